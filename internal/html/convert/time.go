package convert

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

// emptyTime writes the date that a script would have put in n.
func (c *converter) emptyTime(n *html.Node) {
	const longest = len("2006-01-02T15:04:05.000000+07:00")
	hasDigits := func(n *html.Node) bool {
		text, _ := shortText(n, longestTab)
		return digitsIn(text) != ""
	}
	if !dom.HasAttr(n, "datetime") || dom.HasAttr(n, "itemprop") || hasDigits(before(n)) || hasDigits(after(n)) {
		return // it is there for machines
	}
	if stamp := dom.Attr(n, "datetime"); len(stamp) <= longest && len(stamp) >= len("2006-01") && strings.Trim(stamp, "0123456789-:.+TZ ") == "" {
		c.text(" " + stamp + " ")
	}
}
