package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A role says what a byte of a line is.
type role uint8

const (
	literal  role = iota // the document's text
	label                // the same, in a link label where brackets need escaping
	markup               // the writer's syntax
	formula              // TeX with its dollar signs
	verbatim             // a code span with its backticks
)

// A line is a block's inline Markdown before escaping.
type line struct {
	bytes []byte
	roles []role
}

func (l *line) reset() {
	l.bytes, l.roles = l.bytes[:0], l.roles[:0]
}

func (l *line) write(text string, r role) {
	start := len(l.bytes)
	l.bytes = append(l.bytes, text...)
	l.roles = slices.Grow(l.roles, len(text))[:len(l.bytes)]
	roles := l.roles[start:]
	if r == literal {
		clear(roles)
		return
	}
	for i := range roles {
		roles[i] = r
	}
}

// text writes a document's text, whose line ends are only white space.
func (l *line) text(text string, r role) {
	l.write(withoutLineEnds(text), r)
}

func withoutLineEnds(text string) string {
	if strings.IndexByte(text, '\n') < 0 && strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }), " ")
}

func (l *line) isText(i int) bool {
	return l.roles[i] <= label
}

// at returns the byte at i, or a line end beyond the line.
func (l *line) at(i int) byte {
	if i < 0 || i >= len(l.bytes) {
		return '\n'
	}
	return l.bytes[i]
}

// runEnd returns the end of the run of equal bytes that i is in.
func (l *line) runEnd(i int) int {
	end := i + 1
	for end < len(l.bytes) && l.bytes[end] == l.bytes[i] {
		end++
	}
	return end
}

// A class is a kind of character, as CommonMark's flanking rules see it.
type class uint8

const (
	space class = iota
	punctuation
	word
)

func (l *line) classBefore(i int) class {
	return classOf(utf8.DecodeLastRune(l.bytes[:i]))
}

func (l *line) classAt(i int) class {
	return classOf(utf8.DecodeRune(l.bytes[i:]))
}

func classOf(r rune, size int) class {
	switch {
	case size == 0 || unicode.IsSpace(r):
		return space
	case unicode.IsPunct(r) || unicode.IsSymbol(r):
		return punctuation
	}
	return word
}

// flanks reports whether a delimiter between these two characters can open or
// close emphasis on the inner one's side.
func flanks(outer, inner class) bool {
	return inner == word || inner == punctuation && outer != word
}
