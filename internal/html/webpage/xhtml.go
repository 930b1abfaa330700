package webpage

import (
	"regexp"
	"strings"
	"sync"
)

// selfClosed matches the empty elements that, read as HTML, would take in the text after them.
var selfClosed = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<(script|style|title|textarea|iframe|video|audio|object|canvas|a|b|i|em|strong|span|div)(\s[^<>]*)?/>`)
})

// asHTML gives end tags to the self-closed elements of a page that is served as XHTML.
func asHTML(text, contentType string) string {
	if !strings.HasPrefix(strings.ToLower(contentType), "application/xhtml+xml") {
		return text
	}
	return selfClosed().ReplaceAllString(text, "<$1$2></$1>")
}
