package match

import (
	"slices"
	"unicode/utf8"
)

// A word is a run of letters in one script. Where a script has no spaces, that
// is a whole phrase.
type word struct {
	letters []uint16
	// accents is a hash of the accents that the letters lost.
	accents uint64
	script  script
	// from and to are the word's place in the text.
	from, to int
}

// A scanner reads the words of a text. Each word's letters last until the next.
type scanner struct {
	text string
	word word

	// A text keeps to ASCII and one other page of letters for long stretches.
	ascii, page *[pageSize]letter
	number      rune
}

func (s *scanner) reset(text string) {
	s.text, s.word.to = text, 0
	s.ascii, s.page, s.number = pageOf(0), pageOf(0), 0
}

func (s *scanner) next() bool {
	text, letters := s.text, s.word.letters[:0]
	i, from, current, accents := s.word.to, 0, separator, uint64(0)
	for i < len(text) {
		l, size := &s.ascii[text[i]], 1
		if text[i] >= utf8.RuneSelf {
			var r rune
			r, size = utf8.DecodeRuneInString(text[i:])
			if r/pageSize != s.number {
				s.page, s.number = pageOf(r), r/pageSize
			}
			l = &s.page[uint8(r)]
		}
		if l.script != current && l.script != silent {
			if current != separator {
				break
			}
			from, current = i, l.script
		}
		i += size
		if l.first != 0 {
			letters = append(letters, l.first)
			if l.second != 0 {
				letters = append(letters, l.second)
			}
		}
		// A sum, so that the order and the composition of accents do not matter.
		accents += uint64(l.accent) * uint64(len(letters))
	}
	if current == abjad {
		letters = dropArticle(letters)
	}
	w := &s.word
	w.letters, w.accents, w.script, w.from, w.to = letters, accents, current, from, i
	return current != separator
}

// arabicArticles are "the" and its contractions, which are written onto the noun.
var arabicArticles = [][]uint16{{'ا', 'ل'}, {'و', 'ا', 'ل'}, {'ب', 'ا', 'ل'}, {'ك', 'ا', 'ل'}, {'ف', 'ا', 'ل'}, {'ل', 'ل'}}

func dropArticle(letters []uint16) []uint16 {
	for _, article := range arabicArticles {
		if len(letters) >= len(article)+2 && slices.Equal(letters[:len(article)], article) {
			return slices.Delete(letters, 0, len(article))
		}
	}
	return letters
}

func (w *word) spaced() bool {
	return w.script == alphabet || w.script == abjad
}

// Keys name what is matched. A gram's key is its letters; the others are hashes.
const (
	edge       = ' ' // stands before and after a spaced word
	multiplier = 0x9e3779b97f4a7c15
	stemLength = 5
)

// appendGrams appends the keys of the word's runs of letters, in order.
func (w *word) appendGrams(keys []uint64) []uint64 {
	length := gramLengths[w.script]
	mask := ^uint64(0) >> (64 - 16*length)
	var window uint64
	filled := 0
	if w.spaced() {
		window, filled = edge, 1
	}
	for _, l := range w.letters {
		window = window<<16 | uint64(l)
		if filled++; filled >= length {
			keys = append(keys, window&mask)
		}
	}
	if w.spaced() {
		return append(keys, (window<<16|edge)&mask)
	}
	if filled < length {
		return append(keys, window)
	}
	return keys
}

func hash(letters []uint16) uint64 {
	sum := uint64(1)
	for _, l := range letters {
		sum = (sum + uint64(l)) * multiplier
	}
	return sum
}

// exactKey is the key of the whole word with its accents.
func (w *word) exactKey() uint64 {
	return hash(w.letters) + w.accents
}

// stemKey is the key of the word's start, which most inflections share.
func (w *word) stemKey() uint64 {
	return ^hash(w.letters[:min(len(w.letters), stemLength)])
}

// pairKey is the key of two stems in a row.
func pairKey(first, second uint64) uint64 {
	return first*31 + second
}

// Fingerprint hashes the words of text, whatever their case and punctuation.
func Fingerprint(text string) uint64 {
	var s scanner
	var sum uint64
	for s.reset(text); s.next(); {
		sum = sum*multiplier + s.word.exactKey()
	}
	return sum
}
