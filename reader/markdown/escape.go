package markdown

import (
	"bytes"
	"slices"
)

// special holds the bytes that can be markup in the middle of a line.
var special = [256]bool{
	'\\': true, '`': true, '*': true, '_': true, '~': true, '$': true, '[': true, ']': true,
	'(': true, '<': true, '&': true, '|': true, '!': true, '^': true, ':': true, '\n': true,
}

// An escaper decides which of a line's bytes need a backslash. Most markup
// needs a partner later in the line, so a lone "*", "[1]" or "$5" gets none.
type escaper struct {
	*line
	where place
	// asked and paired remember, by ASCII byte, whether it has a partner.
	asked, paired [128]bool
	lastAngle     int  // of ">", once '<' has been asked
	runStop       int  // the end of the last run of delimiters
	runEscaped    bool // and its verdict
}

func (l *line) appendEscaped(out []byte, where place) []byte {
	e := escaper{line: l, where: where}
	done, marker, closer := 0, -1, -1
	if where == inParagraph || where == anywhere {
		marker = e.blockMarker(0)
	}
	if where == inHeading && startsWithCheckbox(l.bytes) {
		marker = 0 // it may be the first thing in a list item
	}
	if where == inHeading || where == anywhere {
		closer = e.headingCloser()
	}
	for i, c := range l.bytes {
		if !special[c] && i != marker && i != closer {
			continue
		}
		if c == '\n' {
			marker = e.blockMarker(i + 1)
		} else if l.isText(i) && (e.needsEscape(i, i == marker) || i == marker || i == closer) {
			out = append(append(out, l.bytes[done:i]...), '\\')
			done = i
		}
	}
	return append(out, l.bytes[done:]...)
}

func (e *escaper) needsEscape(i int, isMarker bool) bool {
	next := e.at(i + 1)
	switch c := e.bytes[i]; c {
	case '\\':
		return isASCIIPunctuation(next) || next == '\n' && e.where == anywhere || next == ' ' && !e.isText(i+1)
	case '*', '_', '~', '`':
		if i >= e.runStop {
			e.runStop = e.runEnd(i)
			e.runEscaped = isMarker || e.isDelimiter(i, e.runStop)
		}
		return e.runEscaped
	case '$':
		return e.hasPartner(c)
	case '[':
		return next == '^' || e.roles[i] == label || e.hasPartner(c)
	case ']':
		return e.roles[i] == label || e.hasPartner('[')
	case '(':
		return e.at(i-1) == ']' && !e.isText(i-1)
	case ':':
		return e.at(i-1) == ']' && !e.isText(i-1) && e.startsLine(i-1)
	case '^':
		return e.at(i-1) == '[' && !e.isText(i-1)
	case '!':
		return next == '[' && !e.isText(i+1)
	case '<':
		return e.opensTag(i)
	case '&':
		return startsEntity(e.bytes[i+1:])
	case '|':
		return e.where == inCell || e.where == anywhere
	}
	return false
}

// isDelimiter reports whether the run from start to end could open or close something.
func (e *escaper) isDelimiter(start, end int) bool {
	c := e.bytes[start]
	if e.at(start-1) == c || slices.Max(e.roles[start:end]) > label {
		return true // it would lengthen the writer's own delimiter
	}
	opens, closes := e.sides(start, end)
	return (opens || closes || e.where == anywhere && (start == 0 || end == len(e.bytes))) && e.hasPartner(c)
}

// sides reports whether the run from start to end can open, and close, a pair.
func (l *line) sides(start, end int) (opens, closes bool) {
	before, after := l.classBefore(start), l.classAt(end)
	switch l.bytes[start] {
	case '`':
		return true, true
	case '$':
		double := end-start > 1
		return double || after != space, double || before != space && !isDigit(l.at(end))
	case '_':
		return flanks(before, after) && before != word, flanks(after, before) && after != word
	}
	return flanks(before, after), flanks(after, before)
}

func (e *escaper) hasPartner(c byte) bool {
	if !e.asked[c] {
		e.asked[c] = true
		switch {
		case e.where == anywhere && c != '$':
			e.paired[c] = true
		case c == '[':
			e.paired[c] = e.spellsLink()
		default:
			e.paired[c] = e.formsPair(c)
		}
	}
	return e.paired[c]
}

// formsPair reports whether a run of c that can open comes before one that can close.
func (l *line) formsPair(c byte) bool {
	opened := false
	for i := 0; ; {
		skip := bytes.IndexByte(l.bytes[i:], c)
		if skip < 0 {
			return false
		}
		start := i + skip
		i = l.runEnd(start)
		if c == '$' && (l.roles[start] == formula || l.roles[i-1] == formula) {
			return true
		}
		opens, closes := l.sides(start, i)
		if opened && closes {
			return true
		}
		opened = opened || opens
	}
}

// spellsLink reports whether the text has the "](" of a link.
func (l *line) spellsLink() bool {
	for i, c := range l.bytes {
		if c == ']' && l.at(i+1) == '(' && l.isText(i) {
			return true
		}
	}
	return false
}

// startsLine reports whether the footnote mark that ends at i is the first
// thing on its line, where a colon would make it a definition.
func (l *line) startsLine(i int) bool {
	return l.at(bytes.LastIndexByte(l.bytes[:i], '[')-1) == '\n'
}

// opensTag reports whether the "<" at i could start HTML or an autolink.
func (e *escaper) opensTag(i int) bool {
	if !e.asked['<'] {
		e.asked['<'], e.lastAngle = true, bytes.LastIndexByte(e.bytes, '>')
	}
	if startsTag(e.at(i + 1)) {
		return e.lastAngle > i || e.where == anywhere
	}
	rest := e.bytes[i+1:]
	end := bytes.IndexAny(rest, "<> ")
	return end > 0 && rest[end] == '>' && bytes.IndexByte(rest[:end], '@') > 0
}

// startsEntity reports whether rest, which follows an "&", could complete a character reference.
func startsEntity[T string | []byte](rest T) bool {
	const longestName = 32
	for i := range min(len(rest), longestName) {
		if c := rest[i]; !isLetter(c) && !isDigit(c) && (c != '#' || i > 0) {
			return c == ';' && i > 1
		}
	}
	return false
}

func startsTag(c byte) bool { return isLetter(c) || c == '/' || c == '!' || c == '?' }
func isLetter(c byte) bool  { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool   { return c >= '0' && c <= '9' }
func isBlank(c byte) bool   { return c == ' ' || c == '\t' || c == '\n' }

func isASCIIPunctuation(c byte) bool {
	return c > ' ' && c < 0x7F && !isLetter(c) && !isDigit(c)
}
