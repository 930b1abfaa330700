// Package match finds a query's words in text, in any script and without a
// dictionary: an [Index] orders the parts of one page, and [Query.Relevance]
// judges a text on a scale that is the same for every page.
package match

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A script is a way of writing words.
type script uint8

const (
	separator script = iota // not part of a word
	silent                  // an accent or a joiner, which matching ignores
	alphabet                // words with spaces between them
	abjad                   // the same, but short, and with particles in front: Arabic, Hebrew
	ideograph               // a character or two to the word: Chinese, Japanese, Korean
	unspaced                // letters without spaces: Thai, Lao, Khmer, Burmese
)

// gramLengths is how many characters say something in each script.
var gramLengths = [...]int{alphabet: 4, abjad: 3, ideograph: 2, unspaced: 3}

// A letter is what a character is compared as: one or two characters without
// case or accent, such as "ss" for "ß".
type letter struct {
	first, second uint16
	// accent is the sum of the accents that the character lost.
	accent uint16
	script script
}

const pageSize = 256

// letterPages is filled as characters are met, so that start-up costs nothing.
var letterPages [(unicode.MaxRune + 1) / pageSize]atomic.Pointer[[pageSize]letter]

func pageOf(r rune) *[pageSize]letter {
	if page := letterPages[r/pageSize].Load(); page != nil {
		return page
	}
	return fillPage(r / pageSize)
}

func fillPage(number rune) *[pageSize]letter {
	page, caser := new([pageSize]letter), cases.Fold()
	for i := range page {
		page[i] = fold(number*pageSize+rune(i), caser)
	}
	letterPages[number].Store(page)
	return page
}

// Pairs of characters that people use for one another and that Unicode does not relate.
const (
	variants  = "ıđłøةىیکँ"
	standards = "idloهييكं"
)

func fold(r rune, caser cases.Caser) letter {
	s := scriptOf(r)
	switch {
	case s == silent && unicode.IsMark(r):
		return letter{script: silent, accent: uint16(r)}
	case s == separator || s == silent:
		return letter{script: s}
	case unicode.IsDigit(r):
		return letter{first: '0' + digitValue(r), script: alphabet}
	case s == ideograph || s == unspaced:
		composed, _ := utf8.DecodeRuneInString(norm.NFKC.String(string(r)))
		return letter{first: narrow(composed), script: s}
	}
	l := letter{script: s}
	for _, part := range caser.String(norm.NFKD.String(string(r))) {
		if i := strings.IndexRune(variants, part); i >= 0 {
			part = []rune(standards)[utf8.RuneCountInString(variants[:i])]
		}
		switch {
		case scriptOf(part) == silent:
			l.accent += uint16(part)
		case l.first == 0:
			l.first = narrow(part)
		default:
			l.second = narrow(part)
		}
	}
	return l
}

// narrow maps the rare characters beyond 16 bits onto the private use area.
func narrow(r rune) uint16 {
	const privateUse, size = 0xe000, 0x1900
	if r > 0xffff {
		r = privateUse + r%size
	}
	return uint16(r)
}

// digitValue relies on every script's digits being encoded in order from zero.
func digitValue(r rune) uint16 {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return uint16(r-zero) % 10
}

func scriptOf(r rune) script {
	const tatweel, nukta, softHyphen, longVowel = 'ـ', '\u093c', '\u00ad', 'ー'
	switch {
	case r == tatweel || r == nukta || r == softHyphen || unicode.Is(unicode.Join_Control, r):
		return silent
	case unicode.IsMark(r) && unicode.In(r, unicode.Inherited, unicode.Arabic, unicode.Hebrew, unicode.Cyrillic):
		return silent
	case unicode.IsDigit(r):
		return alphabet
	case !unicode.IsLetter(r) && !unicode.IsMark(r):
		return separator
	case r == longVowel || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
		return ideograph
	case unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return unspaced
	case unicode.In(r, unicode.Arabic, unicode.Hebrew):
		return abjad
	}
	return alphabet
}
