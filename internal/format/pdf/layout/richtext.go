package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okur-reader/okur/reader/document"
)

// A richText is text with links.
type richText struct {
	text  string
	links []link
}

// A link covers text[start:end].
type link struct {
	start, end int
	target     string
}

func (t richText) first() rune {
	r, _ := utf8.DecodeRuneInString(t.text)
	return r
}

func (t richText) last() rune {
	r, _ := utf8.DecodeLastRuneInString(t.text)
	return r
}

func (t richText) endsSentence() bool { return strings.ContainsRune(".:!?。！？؟", t.last()) }

// mayContinue reports whether t starts as the middle of a sentence may.
func (t richText) mayContinue() bool { return unicode.In(t.first(), unicode.Ll, unicode.Lo) }

// from returns t without its first bytes.
func (t richText) from(offset int) richText {
	rest := richText{text: t.text[offset:]}
	for _, l := range t.links {
		if l.end > offset {
			rest.links = append(rest.links, link{max(0, l.start-offset), l.end - offset, l.target})
		}
	}
	return rest
}

// upTo returns the first bytes of t.
func (t richText) upTo(offset int) richText {
	start := richText{text: t.text[:offset]}
	for _, l := range t.links {
		if l.start < offset {
			start.links = append(start.links, link{l.start, min(l.end, offset), l.target})
		}
	}
	return start
}

// A joiner builds one text of many.
type joiner struct {
	text  []byte
	links []link
}

func (j *joiner) add(separator string, t richText) {
	end := len(j.text)
	if end > 0 {
		j.text = append(j.text, separator...)
	}
	for _, l := range t.links {
		if last := len(j.links) - 1; last >= 0 && l.start == 0 && j.links[last].end == end && j.links[last].target == l.target {
			j.links[last].end = len(j.text) + l.end
		} else {
			j.links = append(j.links, link{len(j.text) + l.start, len(j.text) + l.end, l.target})
		}
	}
	j.text = append(j.text, t.text...)
}

func (j *joiner) dropLastByte() {
	j.text = j.text[:len(j.text)-1]
	if last := len(j.links) - 1; last >= 0 {
		j.links[last].end = min(j.links[last].end, len(j.text))
	}
}

func (j *joiner) result() richText { return richText{string(j.text), j.links} }

func (t richText) spans() []document.Span {
	var spans []document.Span
	at := 0
	for _, l := range t.links {
		// An address that links to itself is clearer, and shorter, as it is.
		if label := t.text[l.start:l.end]; label != "" && (!strings.Contains(label, ".") || !strings.Contains(l.target, label)) {
			spans = append(spans, document.Plain(withoutLeaders(t.text[at:l.start]))...)
			spans = append(spans, document.Span{Text: label, Link: l.target})
			at = l.end
		}
	}
	return append(spans, document.Plain(withoutLeaders(t.text[at:]))...)
}

// withoutLeaders shortens the rows of dots in a table of contents.
func withoutLeaders(text string) string {
	var short strings.Builder
	for at := leaderIndex(text); at >= 0; at = leaderIndex(text) {
		short.WriteString(strings.TrimRight(text[:at], " ") + " … ")
		text = strings.TrimLeft(text[at:], ". ")
	}
	if short.Len() == 0 {
		return text
	}
	return short.String() + text
}

func leaderIndex(text string) int {
	at := strings.Index(text, "..")
	if spaced := strings.Index(text, ". ."); at < 0 || 0 <= spaced && spaced < at {
		at = spaced
	}
	if at < 0 || !strings.HasPrefix(text[at:], "......") && !strings.HasPrefix(text[at:], ". . . . .") {
		return -1
	}
	return at
}
