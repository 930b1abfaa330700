package convert

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/reader/document"
)

// The most bytes in a cell that is still a value rather than a column of the page.
const (
	longestValue       = 1000
	longestBlocksValue = 400  // of several blocks, under no header
	longestHeadedValue = 2500 // of several blocks, under a header
)

// writeTable writes data as a table, and dissolves anything else into its cells' blocks.
func (c *converter) writeTable(t *table) {
	headed := slices.ContainsFunc(t.cells, func(c cell) bool { return c.header && !c.isEmpty() }) ||
		len(t.rows) > 0 && t.rows[0].in(atom.Thead)
	if !t.isGrid(headed) {
		c.dissolve(t, nil)
		return
	}
	g, ok := place(t)
	switch {
	case !ok:
		c.addNote("A table with too many merged or missing cells was written as paragraphs.")
		c.dissolve(t, nil)
	case slices.ContainsFunc(t.cells, func(c cell) bool { return t.overflows(&c, headed) }):
		c.dissolve(t, g)
	default:
		c.writeGrid(g)
	}
}

// isGrid reports whether enough rows hold several cells for columns to mean something.
func (t *table) isGrid(headed bool) bool {
	filled, several := 0, 0
	for _, r := range t.rows {
		count := 0
		for i := r.start; i < r.end; i++ {
			if cell := &t.cells[i]; cell.length > 0 || headed && !cell.isEmpty() {
				count++
			}
		}
		filled += min(count, 1)
		several += min(count/2, 1)
	}
	if headed {
		return several > 0
	}
	return several >= 2 && 2*several >= filled
}

// overflows reports whether a cell's content would be spoiled on one line of a table.
func (t *table) overflows(c *cell, headed bool) bool {
	for i := range c.blocks {
		b := &c.blocks[i]
		if b.Kind == document.Code && isMultiline(b.Text) || !headed && b.Kind == document.Heading && len(c.blocks) > 2 {
			return true
		}
	}
	switch {
	case headed:
		return len(c.blocks) > 1 && c.length > longestHeadedValue
	case len(c.blocks) > 2 || t.nested && len(c.blocks) > 0:
		return c.length > longestBlocksValue
	}
	return c.length > longestValue
}

// dissolve writes the cells one after another. Given their grid, it names each
// by its column's header, as no column is left to do so.
func (c *converter) dissolve(t *table, g *placedTable) {
	const longestMarker = 4 // a bullet or a number in a cell of its own
	var names []string
	first := 0
	if g != nil && g.headerRows() > 0 && g.headerRows() < len(t.rows) && g.hasShortHeader() {
		first = g.headerRows()
		for _, name := range g.Header(g.content, 0, first) {
			names = append(names, document.TextOf(name))
		}
	}
	for _, r := range t.rows[first:] {
		joins := false
		for i := r.start; i < r.end; i++ {
			cell := &t.cells[i]
			if cell.isEmpty() {
				continue
			}
			if names != nil {
				c.writeColumnName(names[g.Column(i)])
			}
			if last := len(c.blocks) - 1; joins && names == nil && cell.blocks == nil {
				c.blocks[last].Spans = append(append(c.blocks[last].Spans, document.Span{Text: " "}), cell.spans...)
				c.blocks[last].Anchors = append(c.blocks[last].Anchors, cell.anchors...)
			} else if cell.blocks == nil {
				c.blocks = append(c.blocks, document.Block{Spans: cell.spans, In: c.in, Anchors: cell.anchors})
			}
			c.blocks = append(c.blocks, cell.blocks...)
			joins = cell.blocks == nil && cell.length <= longestMarker
		}
	}
}

// hasShortHeader reports whether the header can be repeated before each cell
// with nothing lost: it has no title row, and only names.
func (g *placedTable) hasShortHeader() bool {
	const longestName = 100
	for y := range g.headerRows() {
		if g.IsBanner(y) || slices.ContainsFunc(g.cellsOf(g.rows[y]), func(c cell) bool { return c.length > longestName }) {
			return false
		}
	}
	return true
}

func (c *converter) writeColumnName(name string) {
	if name != "" {
		c.blocks = append(c.blocks, document.Block{Spans: []document.Span{{Text: name, Marks: document.Strong}}, In: c.in})
	}
}
