package markdown

import (
	"bytes"
	"strings"
)

// blockMarker returns the offset of the byte that would make the line at start
// something other than a paragraph, or -1.
func (l *line) blockMarker(start int) int {
	if start >= len(l.bytes) || !l.isText(start) {
		return -1
	}
	c := l.bytes[start]
	if isDigit(c) {
		end := start
		for isDigit(l.at(end)) {
			end++
		}
		if end-start <= 9 && (l.at(end) == '.' || l.at(end) == ')') && isBlank(l.at(end+1)) {
			return end
		}
		return -1
	}
	if isASCIIPunctuation(c) && l.startsBlock(start) {
		return start
	}
	return -1
}

func (l *line) startsBlock(start int) bool {
	rest, _, _ := bytes.Cut(l.bytes[start:], []byte("\n"))
	run := l.runEnd(start) - start
	spaced := isBlank(l.at(start + run))
	only := func(set string) bool { return len(bytes.Trim(rest, set)) == 0 }
	switch c := rest[0]; c {
	case '>':
		return true
	case '#':
		return run <= 6 && spaced
	case '+':
		return run == 1 && spaced
	case '-':
		return run == 1 && spaced || only("-|: \t")
	case '*':
		return run == 1 && spaced || only("* \t")
	case '_':
		return only("_ \t")
	case '=':
		return start > 0 && only("= \t")
	case '|', ':':
		return start > 0 && only("-|: \t")
	case '`', '~':
		return run >= 3
	case '$':
		return run == 2 && spaced
	case '<':
		return startsTag(l.at(start + 1))
	case '[':
		return start == 0 && (startsWithCheckbox(rest) || bytes.Contains(l.bytes, []byte("]:")))
	}
	return false
}

func startsWithCheckbox(text []byte) bool {
	return len(text) >= 3 && text[0] == '[' && text[2] == ']' && strings.IndexByte(" \txX", text[1]) >= 0
}

// headingCloser returns the offset of the "#" signs that a heading would drop
// from its end, or -1.
func (l *line) headingCloser() int {
	start := len(bytes.TrimRight(l.bytes, "#"))
	if start < len(l.bytes) && isBlank(l.at(start-1)) {
		return start
	}
	return -1
}
