package outline

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

// WordHashes is the number of values that the hash of a word can take.
const WordHashes = 1 << 15

// An Ending is the kind of character that a text ends with.
type Ending uint8

// The kinds of ending, from the least like a sentence's to the most.
const (
	EndsInSymbol Ending = iota
	EndsInEllipsis
	EndsInDigit
	EndsInLetter
	EndsInColon
	EndsInQuestion
	EndsInQuote
	EndsInStop
)

// A class is a kind of character.
type class uint8

const (
	small class = iota
	capital
	digit
	ideograph
	space
	comma
	stop
	question
	colon
	quote
	ellipsis
	currency
	divider
	copyright
	symbol
	classes
)

var endings = [classes]Ending{
	small: EndsInLetter, capital: EndsInLetter, ideograph: EndsInLetter, digit: EndsInDigit,
	stop: EndsInStop, question: EndsInQuestion, colon: EndsInColon, quote: EndsInQuote, ellipsis: EndsInEllipsis,
}

var asciiClasses = func() (table [utf8.RuneSelf]class) {
	for r := range table {
		table[r] = classify(rune(r))
	}
	return table
}()

func classify(r rune) class {
	switch r {
	case ',', ';', '،', '、', '，', '；':
		return comma
	case '.', '!', '。', '！', '।', '۔', '։', '።':
		return stop
	case '?', '？', '؟':
		return question
	case ':', '：':
		return colon
	case '"', '”', '“', '’', ')', '」':
		return quote
	case '…':
		return ellipsis
	case '|', '·', '•', '»', '›', '>', '/', '→':
		return divider
	case '©':
		return copyright
	case '\u200b', '\ufeff':
		return space
	}
	switch {
	case dom.IsIdeograph(r):
		return ideograph
	case unicode.IsUpper(r):
		return capital
	case unicode.IsLetter(r):
		return small
	case unicode.IsSpace(r):
		return space
	case unicode.IsDigit(r):
		return digit
	case unicode.IsMark(r):
		return small
	case unicode.Is(unicode.Sc, r):
		return currency
	}
	return symbol
}

// A reading is what one pass over a text finds.
type reading struct {
	counts    [classes]int32
	gaps      int32
	hash      uint32
	last      class
	ideograph uint32 // the last one
}

// read counts the characters of text, and appends its longer words to words.
// Each pair of ideographs stands for a word.
func (r *reading) read(text string, words []uint16) []uint16 {
	const shortestWord = 4
	var word, letters uint32
	// The step past the end reads a space, which closes the last word.
	for i := 0; i <= len(text); {
		start := i
		for ; i < len(text) && text[i]-'a' < 26; i++ { // most of all text
			word = word*31 + uint32(text[i])
		}
		if i > start {
			letters += uint32(i - start)
			r.counts[small] += int32(i - start)
			r.last = small
		}
		char, c, width := ' ', space, 1
		if i < len(text) && text[i] < utf8.RuneSelf {
			char, c = rune(text[i]), asciiClasses[text[i]]
		} else if i < len(text) {
			char, width = utf8.DecodeRuneInString(text[i:])
			c = classify(char)
		}
		i += width
		if c != space {
			r.counts[c]++
			r.last = c
		}
		if c <= digit {
			word = word*31 + uint32(char|0x20)
			letters++
			continue
		}
		if letters > 0 {
			if letters >= shortestWord {
				words = append(words, wordHash(word))
			}
			r.gaps++
			r.hash = r.hash*31 + word
			word, letters = 0, 0
		}
		if c == ideograph {
			words = append(words, wordHash(r.ideograph<<16|uint32(char)))
			r.ideograph = uint32(char)
			r.hash = r.hash*0x9e3779b1 + uint32(char)
		}
	}
	return words
}

func wordHash(sum uint32) uint16 { return uint16(sum * 0x9e3779b1 >> 16 % WordHashes) }

func mix(a, b uint32) uint32 {
	h := (a ^ b + a<<6) * 0x9e3779b1
	return h ^ h>>15
}

func (w *walker) text(n *html.Node) {
	text := dom.TrimSpace(n.Data)
	if text == "" {
		return
	}
	u := &w.unit
	r := reading{hash: u.Hash}
	w.Words = r.read(text, w.Words)
	// This is dom.TextLength, from the counts at hand.
	size := (dom.LettersPerIdeograph - 1) * r.counts[ideograph]
	for _, count := range r.counts {
		size += count
	}
	if size == 0 {
		return
	}
	w.Leaves, w.broken = append(w.Leaves, n), false
	u.Hash, u.Ending, u.EndsInLink = r.hash, endings[r.last], w.style&linked != 0
	if strings.HasSuffix(text, "...") {
		u.Ending = EndsInEllipsis
	}
	u.Size += size
	u.Gaps += r.gaps + r.counts[ideograph]/2
	u.Commas += r.counts[comma]
	u.Stops += r.counts[stop] + r.counts[question]
	u.Digits += r.counts[digit]
	u.Capitals += r.counts[capital]
	u.Currency += r.counts[currency]
	if (r.counts[digit] > 0 || r.gaps == 1) && namesCurrency(text) {
		u.Currency++
	}
	u.Dividers += r.counts[divider]
	if r.counts[copyright] > 0 {
		u.Marks |= Legal
	}
	if w.style != 0 {
		w.style.credit(&u.Counts, size)
	}
}

func (s style) credit(c *Counts, size int32) {
	if s&linked != 0 {
		c.Linked += size
	}
	if s&jump != 0 {
		c.Jumps += size
	}
	if s&away != 0 {
		c.Away += size
	}
	if s&bold != 0 {
		c.Bold += size
	}
	if s&italic != 0 {
		c.Italic += size
	}
	if s&control != 0 {
		c.Control += size
	}
}
