package convert

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// isOldPrice reports whether n holds one price, beside a lower one. Shops
// give the same class to the only price of what is not on sale.
func isOldPrice(n *html.Node) bool {
	old, ok := onePriceIn(n)
	for up := 0; ok && n != nil && up < 2; n, up = n.Parent, up+1 {
		for _, neighbour := range [...]*html.Node{before(n), after(n)} {
			if neighbour == nil || neighbour.Type == html.ElementNode && (visible.Hidden(neighbour) || !dom.HasWord(class(neighbour), "price", "now", "new", "sale", "current")) {
				continue
			}
			if other, ok := onePriceIn(neighbour); ok && other < old {
				return true
			}
		}
	}
	return false
}

// onePriceIn returns the whole units of the price in n, if n says little else.
func onePriceIn(n *html.Node) (int, bool) {
	text, _ := shortText(n, longestCommand)
	start, end := strings.IndexFunc(text, unicode.IsDigit), strings.LastIndexFunc(text, unicode.IsDigit)+1
	if start < 0 || strings.Trim(text[start:end], "0123456789., ") != "" || !strings.ContainsFunc(text, isCurrency) || dom.HasWord(text, "save", "off", "mo", "month", "per") {
		return 0, false
	}
	if cents := end - len(".00"); cents > start && (text[cents] == '.' || text[cents] == ',') {
		end = cents
	}
	return number(digitsIn(text[start:end]), 0), true
}

// currencySign writes the one that a style gives a bare number.
func (c *converter) currencySign(n *html.Node) {
	if sign := dom.Attr(n, visible.SymbolKey); strings.ContainsFunc(sign, isCurrency) {
		if _, isNumber := parseDecimal(digitsIn(dom.Source(n))); isNumber && !strings.ContainsFunc(dom.Source(n), unicode.IsLetter) && !strings.Contains(dom.Source(n), sign) {
			c.text(sign)
		}
	}
}

// wouldJoinUnits reports whether n holds two digits that touch the number before them.
// A style sets such cents apart, and without it $9.50 would read as $950.
func (c *converter) wouldJoinUnits(n *html.Node) bool {
	if digits := dom.Source(n); len(digits) != 2 || !isDigits(digits) || len(c.spans) == 0 || c.gap > wordGap {
		return false
	}
	last := c.spans[len(c.spans)-1].Text
	return last != "" && isDigits(last[len(last)-1:])
}
