// Package css reads as much CSS as it takes to tell what a page hides.
//
// It does not know the screen, the pointer or what scripts will do. So where a
// selector library answers yes or no, it also says that a rule may apply, and
// it spends a bounded time on a page.
package css

import (
	"iter"
	"strings"
)

// Declarations yields the names and values in a style attribute, in lower case
// and without comments or "!important".
func Declarations(style string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for rest := withoutComments(style); rest != ""; {
			var d Declaration
			if d, rest = cutDeclaration(rest); d.Name != "" && !yield(d.Name, d.Value) {
				return
			}
		}
	}
}

// A Declaration gives a property a value. Both are in lower case.
type Declaration struct {
	Name, Value string
	// Sometimes says that it holds only on some screens or in some states.
	Sometimes bool
	important bool
}

// longestValue cuts off the whole images that some values hold.
const longestValue = 128

func cutDeclaration(block string) (d Declaration, rest string) {
	text, rest, _ := strings.Cut(block, ";")
	name, value, found := strings.Cut(text, ":")
	if !found {
		return d, rest
	}
	isPlain := unusual.index(text, 0) == len(text)
	if !isPlain {
		value, _, d.important = strings.Cut(value, "!")
	}
	d.Name, d.Value = strings.TrimSpace(name), strings.TrimSpace(value[:min(len(value), longestValue)])
	if !isPlain {
		d.Name, d.Value = strings.ToLower(d.Name), strings.ToLower(d.Value)
	}
	return d, rest
}

// unusual are the bytes that few declarations have.
var unusual = setOf("!ABCDEFGHIJKLMNOPQRSTUVWXYZ")

func withoutComments(text string) string {
	if !strings.Contains(text, "/*") {
		return text
	}
	var out strings.Builder
	for text != "" {
		kept, comment, _ := strings.Cut(text, "/*")
		out.WriteString(kept)
		_, text, _ = strings.Cut(comment, "*/")
	}
	return out.String()
}

// A byteSet holds the bytes at which a scan stops.
type byteSet [256]bool

func setOf(members string) *byteSet {
	var set byteSet
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// index returns the offset of the first member in text from start on, or else the length of text.
func (set *byteSet) index(text string, start int) int {
	for ; start+4 <= len(text); start += 4 {
		if four := text[start : start+4]; set[four[0]] || set[four[1]] || set[four[2]] || set[four[3]] {
			break
		}
	}
	for start < len(text) && !set[text[start]] {
		start++
	}
	return start
}

// skipQuoted returns the offset after the string, escape or comment that starts at text[i], or else i+1.
func skipQuoted(text string, i int) int {
	switch c := text[i]; {
	case c == '\\':
		_, size := readEscape(text[i:])
		return i + size
	case c == '/' && strings.HasPrefix(text[i:], "/*"):
		_, rest, _ := strings.Cut(text[i+2:], "*/")
		return len(text) - len(rest)
	case c == '"' || c == '\'':
		for i++; i < len(text) && text[i] != c && text[i] != '\n'; i++ {
			if text[i] == '\\' {
				i++
			}
		}
	}
	return min(i+1, len(text))
}

// readEscape returns the character that the backslash at the start of text
// stands for, and the length of the escape.
func readEscape(text string) (r rune, size int) {
	const mostDigits = 6
	for size = 1; size < len(text) && size <= mostDigits; size++ {
		digit := strings.IndexByte("0123456789abcdefABCDEF", text[size])
		if digit < 0 {
			break
		}
		if digit >= 16 {
			digit -= 6
		}
		r = r<<4 | rune(digit)
	}
	switch {
	case size == len(text):
	case size == 1:
		return rune(text[1]), 2
	case text[size] == ' ':
		size++
	}
	return r, size
}

func unescape(name string) string {
	if !strings.Contains(name, `\`) {
		return name
	}
	var out strings.Builder
	for at := strings.IndexByte(name, '\\'); at >= 0; at = strings.IndexByte(name, '\\') {
		r, size := readEscape(name[at:])
		out.WriteString(name[:at])
		out.WriteRune(r)
		name = name[at+size:]
	}
	return out.String() + name
}

// stops are the bytes that indexOutside looks for.
type stops struct {
	wanted byteSet
	// notable adds those of brackets, strings and escapes, so that any other byte costs one test.
	notable byteSet
}

func stopsAt(wanted string) *stops {
	return &stops{*setOf(wanted), *setOf(wanted + `()[]"'\`)}
}

// indexOutside returns the offset of the first of stops in a selector that is
// outside any brackets, string or escape, or else the length of the selector.
func indexOutside(selector string, at *stops) int {
	depth := 0
	for i := at.notable.index(selector, 0); i < len(selector); i = at.notable.index(selector, skipQuoted(selector, i)) {
		switch c := selector[i]; {
		case at.wanted[c] && depth == 0:
			return i
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth = max(depth-1, 0)
		}
	}
	return len(selector)
}
