package metadata

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/format/xmlscan"
)

// line returns text as one line of at most limit bytes, without the characters
// that nobody sees.
func line(text string, limit int) string {
	var out strings.Builder
	out.Grow(min(len(text), limit))
	gap := false
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			gap = out.Len() > 0
		case isUnseen(r):
		case out.Len()+utf8.RuneLen(r) > limit || gap && out.Len()+utf8.RuneLen(r) == limit:
			return out.String()
		default:
			if gap {
				out.WriteByte(' ')
			}
			out.WriteRune(r)
			gap = false
		}
	}
	return out.String()
}

// isUnseen is true of control and format characters, Unicode tags among them,
// but for the joiners that Persian, Indic scripts and emoji are spelt with.
func isUnseen(r rune) bool {
	const nonJoiner, joiner, firstTag, lastSelector = 0x200C, 0x200D, 0xE0000, 0xE01EF
	if r < '\u00AD' {
		return unicode.IsControl(r)
	}
	return r >= firstTag && r <= lastSelector || r != nonJoiner && r != joiner && unicode.Is(unicode.Cf, r)
}

// declaredLine is line for a value from a meta tag or JSON-LD, where sites
// leave character references undecoded.
func declaredLine(text string, limit int) string {
	for range 2 {
		if strings.IndexByte(text, ';') >= 0 {
			text = xmlscan.Unescape(text[:min(len(text), 8*limit)])
		}
	}
	return line(text, limit)
}

// keyOf keeps the letters and digits of text, in lower case, for comparing.
func keyOf(text string) string {
	var key strings.Builder
	key.Grow(len(text))
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			key.WriteRune(lower(r))
		}
	}
	return key.String()
}

// lower also takes dotless i for i, since Turkish capitals do not lower to it.
func lower(r rune) rune {
	if r == 'ı' {
		return 'i'
	}
	return unicode.ToLower(r)
}

func fold(text string) string {
	return strings.Map(lower, text)
}

// A wordSet is a list of lower-case words, each with a space on both sides. It
// needs no building at start-up.
type wordSet string

func (set wordSet) has(word string) bool {
	for rest := string(set); word != ""; {
		at := strings.Index(rest[1:], word) + 1
		if at == 0 {
			break
		}
		if rest[at-1] == ' ' && at+len(word) < len(rest) && rest[at+len(word)] == ' ' {
			return true
		}
		rest = rest[at:]
	}
	return false
}

// hasAny reports whether text holds one of the set's words.
func (set wordSet) hasAny(text string) bool {
	for word := range strings.FieldsFuncSeq(fold(text), isNotLetter) {
		if set.has(word) {
			return true
		}
	}
	return false
}

func isNotLetter(r rune) bool {
	return !unicode.IsLetter(r)
}
