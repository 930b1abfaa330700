package metadata

import (
	"strings"

	"golang.org/x/text/language"

	"github.com/okur-reader/okur/internal/html/dom"
)

// findLanguage returns the first valid language tag that the page declares.
func (s *source) findLanguage() string {
	for _, declared := range []string{
		dom.Attr(s.HTML, "lang"), dom.Attr(s.HTML, "xml:lang"), dom.Attr(s.Body, "lang"),
		s.meta("content-language"), s.meta("og:locale"), s.meta("citation_language", "dc.language", "language"), s.field("inLanguage"),
	} {
		declared, _, _ = strings.Cut(declared, ",")
		if declared == "" || len(declared) > MaxLanguage {
			continue
		}
		if tag, err := language.Parse(strings.TrimSpace(declared)); err == nil && tag != language.Und {
			return tag.String()
		}
	}
	return ""
}
