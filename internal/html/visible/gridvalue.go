package visible

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// holdsValues reports whether all cells are short, most are no links, and the
// rows have more than an icon or a number before one text.
func holdsValues(rows [][]*html.Node) bool {
	links, named, worded := 0, 0, 0
	for y, row := range rows {
		texts := 0
		for i, cell := range row {
			if !isValue(cell) || y > 0 && dom.StartsWith(cell, dom.IsHeading) {
				return false
			}
			if holdsControl(cell) {
				links++
			}
			if text := TextUpTo(cell, len("10. ")); text != "" && cell.DataAtom != atom.Svg {
				if texts++; i == 0 && len(text) > len("10.") {
					named++
				}
			}
		}
		worded += min(texts/2, 1)
	}
	columns := len(rows[0])
	return 2*links < len(rows)*columns && worded > 0 && (2*named >= len(rows) || columns > 2 && 2*worded > len(rows))
}

func holdsControl(cell *html.Node) bool {
	return dom.StartsWith(cell, func(n *html.Node) bool { return n.DataAtom == atom.A || n.DataAtom == atom.Button })
}

// isValue reports whether a cell holds one short text or an icon, and no structure.
func isValue(cell *html.Node) bool {
	size, count, texts, headed := 0, 0, 0, false
	for n := cell; n != nil; n = dom.Next(n, cell, n.DataAtom != atom.Svg) {
		switch n.DataAtom {
		case atom.H3, atom.H4, atom.H5, atom.H6:
			headed = true
		case atom.H1, atom.H2, atom.Ul, atom.Ol, atom.Table, atom.Pre, atom.Input, atom.Select, atom.Textarea:
			return false
		}
		if n.Type == html.TextNode && !dom.IsSpace(n.Data) {
			size, texts = size+len(strings.TrimSpace(n.Data)), texts+1
		}
		if count++; count > dom.MaxNearbyNodes || size > longestCell || headed && texts > 1 {
			return false
		}
	}
	return cell != nil
}

// startsWithHeader reports whether the first row is styled as a header and the last is not, or names the figures below it.
func startsWithHeader(rows [][]*html.Node) bool {
	isStyled := func(row []*html.Node) bool {
		cell := row[len(row)-1]
		return dom.HasWord(boundedClass(cell)+" "+boundedClass(cell.Parent), "head", "header", "heading", "th", "thead", "bold", "semibold", "medium", "uppercase") ||
			dom.StartsWith(cell, func(n *html.Node) bool { return n.DataAtom == atom.B || n.DataAtom == atom.Strong || dom.IsHeading(n) })
	}
	return isStyled(rows[0]) && !isStyled(rows[1]) && !isStyled(rows[len(rows)-1]) || len(rows[0]) > 2 && namesFigures(rows)
}

// namesFigures reports whether the first row has only words, over a column that has only figures or icons.
func namesFigures(rows [][]*html.Node) bool {
	hasDigit := func(cell *html.Node) bool { return strings.ContainsAny(TextUpTo(cell, longestCell), "0123456789") }
	if slices.ContainsFunc(rows[0], hasDigit) {
		return false
	}
	for x, name := range rows[0] {
		isWords := func(row []*html.Node) bool { return !hasDigit(row[x]) && !isEmpty(row[x]) }
		if !isEmpty(name) && !slices.ContainsFunc(rows[1:], isWords) {
			return true
		}
	}
	return false
}
