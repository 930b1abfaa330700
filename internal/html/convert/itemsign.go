package convert

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// itemSigns follows the ticks and crosses of repeated items.
type itemSigns struct {
	due    dom.Sign   // to be written before the next text
	icon   *html.Node // that gave the latest sign
	counts map[*html.Node]signCounts
}

// signCounts says how many children of an element have each sign.
type signCounts [dom.Lock + 1]int

// markItem makes an item's sign due, if it tells the item from its siblings, and reports
// whether it did. Where all have ticks, those are only bullets.
func (c *converter) markItem(e *element) bool {
	n := e.Node
	if n.FirstChild == nil || n.Parent == nil || n.PrevSibling == nil && n.NextSibling == nil {
		return false
	}
	if len(n.Attr) > 1 && dom.HasToken("option radio", dom.Attr(n, "role")) && isDisabled(n) { // a choice that is sold out
		c.signs.due = dom.Cross
		return true
	}
	sign, icon, leads := signOfItem(n)
	if sign == dom.NoSign || icon == c.signs.icon {
		return false
	}
	counts := c.signs.countAround(n)
	mixed := counts[dom.Tick] > 0 && counts[dom.Cross]+counts[dom.Dash]+counts[dom.Lock] > 0
	if !mixed && (sign != dom.Cross || !leads || n.DataAtom != atom.Li && counts[dom.Cross] < 2) {
		return false
	}
	if text := strings.TrimSpace(firstText(n)); text == "" || startsWithSign(text) {
		return false
	}
	if _, short := shortText(n, longestHeading); n.DataAtom != atom.Li && (!short || !mixed && find(n, glance, dom.IsHeading) != nil) {
		return false // a card, with a picture
	}
	if sign == dom.Dash {
		sign = dom.Cross
	}
	c.endParagraph()
	c.signs.due, c.signs.icon = sign, icon
	return true
}

func startsWithSign(text string) bool {
	first, _ := dom.NextToken(text)
	return clean(first) != "" && dom.SignOfGlyph(first) != dom.NoSign
}

func (s *itemSigns) countAround(item *html.Node) signCounts {
	counts, known := s.counts[item.Parent]
	if known {
		return counts
	}
	for sibling := range item.Parent.ChildNodes() {
		if sibling.DataAtom == item.DataAtom && !visible.Hidden(sibling) {
			sign, _, _ := signOfItem(sibling)
			counts[sign]++
		}
	}
	if s.counts == nil {
		s.counts = map[*html.Node]signCounts{}
	}
	s.counts[item.Parent] = counts
	return counts
}

// signOfItem returns an item's sign, the element that gives it, and whether it stands before the text.
func signOfItem(item *html.Node) (sign dom.Sign, icon *html.Node, leads bool) {
	sign, icon = leadingSign(item)
	if sign != dom.Cross && len(item.Attr) > 0 && (item.DataAtom == atom.Li || sign != dom.NoSign || dom.HasAttr(item, visible.SymbolKey)) {
		// A theme may grey out the same tick on what is not included.
		if own := signInAttributes(item); own > sign {
			if own == dom.Cross && !dom.HasAttr(item, visible.SymbolKey) && !dom.HasWord(class(item), "not", "excluded", "unavailable", "unsupported", "cross") {
				own = dom.Dash // a generated class may be "no" by chance
			}
			return own, cmp.Or(icon, item), true
		}
	}
	if sign != dom.NoSign {
		return sign, icon, true
	}
	if icons := trailingIcons(item); len(icons) == 1 {
		return signInBox(icons[0]), icons[0], false
	}
	return dom.NoSign, nil, false
}

// trailingIcons returns the children without text that follow an item's text.
func trailingIcons(item *html.Node) (icons []*html.Node) {
	const most = 12
	n := item.LastChild
	if n != nil && isBlank(n) {
		n = before(n)
	}
	for ; n != nil && n.Type == html.ElementNode && len(icons) < most && !isControl(n); n = before(n) {
		if !isIcon(n) {
			if first := notBlank(n.FirstChild); first == nil || !isIcon(first) {
				break
			}
			if text, short := shortText(n, 0); !short || text != "" {
				break
			}
		}
		icons = append(icons, n)
	}
	if n == nil {
		return nil
	}
	slices.Reverse(icons)
	return icons
}

func signInBox(n *html.Node) dom.Sign {
	if isIcon(n) {
		return signOf(n)
	}
	sign, _ := leadingSign(n)
	return sign
}

// writeRowOfSigns ends a row of a comparison, which is not marked up as a table, with the sign in each of its columns.
// Its blocks begin at start.
func (c *converter) writeRowOfSigns(row *html.Node, start int) {
	icons := trailingIcons(row)
	isLike := func(other *html.Node) bool { return other != nil && len(trailingIcons(other)) == len(icons) }
	if len(icons) < 2 || !isLike(before(row)) && !isLike(after(row)) {
		return
	}
	var counts signCounts
	signs := []string{""}
	for _, icon := range icons {
		sign := cmp.Or(signInBox(icon), dom.Dash)
		counts[sign]++
		signs = append(signs, sign.String())
	}
	text := strings.Join(signs, " ")
	switch last := len(c.blocks) - 1; {
	case counts[dom.Tick] == 0 && counts[dom.Dash] > 0:
	case strings.TrimSpace(document.TextOf(c.spans)) != "":
		c.text(text)
	case last >= start && c.blocks[last].Kind == document.Paragraph:
		c.blocks[last].Spans = append(c.blocks[last].Spans, document.Span{Text: text})
	}
}

// writeDueSign starts an item's text with its sign.
func (c *converter) writeDueSign() {
	if len(c.spans) > 0 {
		c.push(document.Span{Text: " "})
	} else {
		slices.Reverse(c.anchors)
	}
	c.push(document.Span{Text: c.signs.due.String() + " "})
	c.signs.due, c.gap, c.spaced = dom.NoSign, noGap, ""
}
