package tree

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// takeCode cuts out the content and the end tag of the current script or style,
// which are much of a page's bytes. If anything in it could make it end
// elsewhere, it is left to the tokenizer.
func (s *tokens) takeCode() (code string, ok bool) {
	if s.at != s.given || s.token.atom != atom.Script && s.token.atom != atom.Style {
		return "", false
	}
	name, text := s.token.data, s.text[s.at:]
	for end := 0; ; end++ {
		next := strings.IndexByte(text[end:], '<')
		if end += next; next < 0 || strings.HasPrefix(text[end:], "<!--") {
			return "", false
		}
		closing := end + len("</") + len(name)
		if closing >= len(text) || text[end+1] != '/' || !strings.EqualFold(text[end+2:closing], name) {
			continue
		}
		if text[closing] != '>' {
			return "", false
		}
		s.tokenizer.NextIsNotRawText()
		s.at += closing + 1
		s.given = s.at
		return withoutNUL(withNewlines(text[:end]), "\uFFFD"), true
	}
}

// withNewlines turns each kind of line end into "\n".
func withNewlines(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	if rest, ok := strings.CutPrefix(text, "\r\n"); ok && strings.IndexByte(rest, '\r') < 0 {
		return text[1:] // the usual indent needs no copy
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
