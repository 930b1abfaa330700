package htmltree

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// mostPlainAttrs bounds the search for a repeated attribute.
const mostPlainAttrs = 32

// takePlain moves past a text or tag that the tokenizer would give back just as
// it is written. Most are such, and the tokenizer copies each byte by byte.
func (s *tokens) takePlain(drawing bool) bool {
	rest := s.text[s.at:]
	size := strings.IndexByte(rest, '<')
	switch {
	case size == 0:
		size = s.plainTag(rest, drawing)
	case size > 0 && startsTag(rest[size:]) && isVerbatim(rest[:size]):
		s.token = token{kind: html.TextToken, data: rest[:size]}
	default:
		return false
	}
	s.at += size
	s.given = s.at
	return size > 0
}

func startsTag(text string) bool {
	name := strings.TrimPrefix(text[1:], "/")
	return name != "" && name[0]-'a' < 26
}

// isVerbatim reports whether text has no reference, line end or NUL to be replaced.
func isVerbatim(text string) bool {
	return strings.IndexByte(text, '&') < 0 && strings.IndexByte(text, '\r') < 0 && strings.IndexByte(text, 0) < 0
}

// plainTag sets the token to the tag that text starts with, and returns its
// length. It returns 0 unless the names are in lower case and the values are
// verbatim and quoted, or if the tokenizer must see the tag to read what follows.
func (s *tokens) plainTag(text string, drawing bool) int {
	if !startsTag(text) {
		return 0
	}
	t, rest := token{kind: html.StartTagToken}, text[1:]
	if rest[0] == '/' {
		t.kind, rest = html.EndTagToken, rest[1:]
	}
	t.data, rest = cutName(rest)
	t.atom = atom.Lookup([]byte(t.data))
	if t.traits = traitsOf(t.atom); t.isEnd() {
		t.traits &^= rawText
	}
	s.scratch = s.scratch[:0]
	for t.traits&rawText == 0 {
		spaced := trimSpace(rest)
		if t.selfClosing = strings.HasPrefix(spaced, "/>"); t.selfClosing && t.isStart() || strings.HasPrefix(spaced, ">") {
			if !t.isDrawn(drawing) {
				t.attrs = s.store.attributes(s.scratch)
			}
			s.token = t
			return len(text) - len(spaced) + strings.IndexByte(spaced, '>') + 1
		}
		var ok bool
		if len(spaced) < len(rest) && t.isStart() {
			rest, ok = s.plainAttribute(spaced)
		}
		if !ok {
			break
		}
	}
	return 0
}

// plainAttribute adds the attribute that text starts with to scratch.
func (s *tokens) plainAttribute(text string) (rest string, ok bool) {
	var a html.Attribute
	if a.Key, rest = cutName(text); a.Key == "" || len(s.scratch) == mostPlainAttrs {
		return "", false
	}
	if strings.HasPrefix(rest, `="`) || strings.HasPrefix(rest, `='`) {
		if a.Val, rest, ok = strings.Cut(rest[2:], rest[1:2]); !ok || !isVerbatim(a.Val) {
			return "", false
		}
	}
	for i := range s.scratch {
		if s.scratch[i].Key == a.Key {
			return "", false
		}
	}
	s.scratch = append(s.scratch, a)
	return rest, true
}

func cutName(text string) (name, rest string) {
	end := 0
	for end < len(text) && (text[end]-'a' < 26 || text[end]-'0' < 10 || text[end] == '-' || text[end] == '_' || text[end] == ':') {
		end++
	}
	return text[:end], text[end:]
}
