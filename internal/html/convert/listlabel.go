package convert

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/format/roman"
	"github.com/okur-reader/okur/internal/html/css"
	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

// numberStyle returns a, A, i or I for a list that counts in letters or Roman numerals, and otherwise 0.
func numberStyle(list *html.Node) byte {
	style := dom.Attr(list, "type")
	for name, value := range css.Declarations(dom.Attr(list, "style")) {
		if name == "list-style-type" || name == "list-style" {
			style, _ = dom.NextToken(value)
		}
	}
	switch style {
	case "a", "lower-alpha", "lower-latin":
		return 'a'
	case "A", "upper-alpha", "upper-latin":
		return 'A'
	case "i", "lower-roman":
		return 'i'
	case "I", "upper-roman":
		return 'I'
	}
	return 0
}

// itemLabel returns what a browser shows for an item's number, or "" if that is digits.
func itemLabel(style byte, number int) string {
	const largestRoman = 3999
	label := ""
	switch {
	case style == 'a' || style == 'A':
		for ; number > 0; number = (number - 1) / 26 {
			label = string(rune('a'+(number-1)%26)) + label
		}
	case style != 0 && number <= largestRoman:
		label = roman.Lower(number)
	}
	if style < 'a' {
		return strings.ToUpper(label)
	}
	return label
}

// labelItem puts label before the item whose blocks begin at start. Markdown
// counts only in digits, and other text may refer to "clause b".
func (c *converter) labelItem(start int, label string) {
	c.endParagraph()
	if start == len(c.blocks) {
		return
	}
	if first := &c.blocks[start]; first.In == c.in && first.Spans != nil {
		first.Spans = append(document.Plain(label+". "), first.Spans...)
		return
	}
	c.blocks = slices.Insert(c.blocks, start, document.Block{Spans: document.Plain(label + "."), In: c.in})
}
