package match

import (
	"math"
	"math/bits"
	"slices"
)

// A Field is text whose matches count as Weight, from 0 to 1.
type Field struct {
	Text   string
	Weight float64
}

// A relevant text holds neededShare of a short query's words. Of n words in a
// long one, it holds neededBase × n^neededPower.
const (
	neededShare = 0.56
	neededBase  = 0.85
	neededPower = 0.6
)

// Relevance returns how much of the query the fields hold, from 0 to 1. It
// depends on nothing else, so it compares across pages. It passes 0.5 at a share
// of the query's meaningful words that falls as the query grows: both of two
// keywords, two of three, but only about half of a long question.
func (q *Query) Relevance(fields ...Field) float64 {
	found := make([]float64, len(q.terms))
	for _, field := range fields {
		for i, share := range q.findTerms(field.Text) {
			found[i] = max(found[i], share*field.Weight)
		}
	}
	var have, all float64
	for i := range q.terms {
		size := q.size(&q.terms[i])
		have, all = have+size*found[i], all+size
	}
	if have == 0 {
		return 0
	}
	needed := min(neededShare*all, neededBase*math.Pow(all, neededPower))
	if have < needed {
		return 0.5 * have / needed
	}
	return 0.5 + 0.5*math.Sqrt((have-needed)/(all-needed))
}

// lettersPerWord is for scripts that do not show where words end.
var lettersPerWord = [...]float64{ideograph: 2, unspaced: 6}

const wordsPerSyllable = 0.4

// size returns how many words a term stands for.
func (q *Query) size(term *word) float64 {
	switch {
	case !term.spaced():
		return float64(len(term.letters)) / lettersPerWord[term.script]
	case q.syllabic:
		return wordsPerSyllable
	}
	return 1
}

// findTerms returns how much of each term text holds, from 0 to 1.
func (q *Query) findTerms(text string) []float64 {
	found := make([]float64, len(q.terms))
	pieces := make([]uint64, len(q.terms))
	var phrases []uint16
	var s camelScanner
	for s.reset(text); s.next(); {
		if !s.word.spaced() {
			phrases = append(append(phrases, s.word.letters...), edge)
			continue
		}
		for i := range q.terms {
			if term := &q.terms[i]; term.script == s.word.script && found[i] < 1 {
				found[i] = max(found[i], q.likeness(term, &s.word, &pieces[i]))
			}
		}
	}
	for i := range q.terms {
		if !q.terms[i].spaced() {
			found[i] = covered(&q.terms[i], phrases)
		}
	}
	return found
}

// How much a word counts for a term that it is not equal to.
const (
	inflected = 0.9
	compound  = 0.7
)

// likeness judges whether a word is the term, a form of it, or shares a root
// with it. pieces has a bit for each of the term's letters that earlier words covered.
func (q *Query) likeness(term, other *word, pieces *uint64) float64 {
	a, b := term.letters, other.letters
	switch {
	case slices.Equal(a, b) && (!q.syllabic || term.accents == other.accents):
		return 1
	case q.syllabic || len(a) == 0 || isDigit(a[len(a)-1]): // 1990 is no form of 1999.
		return 0
	case isInflection(a, b, gramLengths[term.script]+1):
		return inflected
	case partOf(b, a, term.script) != 0:
		return compound
	}
	// A compound may be found in pieces, each of them a word of the text.
	if letters := partOf(a, b, term.script); letters != 0 {
		*pieces |= letters
		return compound * math.Sqrt(min(float64(bits.OnesCount64(*pieces))/float64(len(a)), 1))
	}
	return 0
}

// isInflection reports whether two words differ only in a short ending.
func isInflection(a, b []uint16, root int) bool {
	shared, short, long := 0, min(len(a), len(b)), max(len(a), len(b))
	for shared < short && a[shared] == b[shared] {
		shared++
	}
	switch {
	case shared < 3:
		return false
	case shared == short && long-shared <= 2:
		return true
	case shared < root-1:
		// In Latin letters, too many short words differ by their last one.
		return long-shared <= 1 && a[0] > 'z'
	}
	return short-shared <= 3 && long-shared <= 3 && 2*shared > long
}

// partOf returns a bit for each letter of whole that part covers, if whole holds
// part but for its ending.
func partOf(whole, part []uint16, s script) uint64 {
	root := gramLengths[s] + 1
	least := root
	if s == abjad {
		least-- // Particles join even the shortest words.
	}
	if len(part) < least || len(whole) < len(part) {
		return 0
	}
	at := index(whole, part[:min(len(part), max(len(part)-3, root))])
	if at < 0 {
		return 0
	}
	return (1<<len(part) - 1) << at
}

func isDigit(l uint16) bool {
	return '0' <= l && l <= '9'
}

// covered returns the share of a phrase's letters that lie in a word-sized run
// which text has too.
func covered(phrase *word, text []uint16) float64 {
	length := min(len(phrase.letters), gramLengths[phrase.script])
	if phrase.script == unspaced {
		length = min(len(phrase.letters), length+2)
	}
	count, end := 0, 0
	for i := 0; i+length <= len(phrase.letters); i++ {
		if index(text, phrase.letters[i:i+length]) >= 0 {
			count, end = count+i+length-max(i, end), i+length
		}
	}
	return float64(count) / float64(len(phrase.letters))
}

func index(text, part []uint16) int {
	for i := 0; i+len(part) <= len(text); i++ {
		if text[i] == part[0] && slices.Equal(text[i:i+len(part)], part) {
			return i
		}
	}
	return -1
}
