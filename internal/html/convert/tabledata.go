package convert

import (
	"slices"

	"github.com/okur-reader/okur/reader/document"
)

// The bytes that repeating merged cells may add.
const (
	repeatsPerByte = 8
	repeatsPerCell = 64
)

// writeGrid writes a data table. A merged cell is repeated in each place it
// covers, so that every row can be read alone.
func (c *converter) writeGrid(g *grid) {
	anchors := c.flattenCells(g)
	titles, body := 0, g.headerRows()
	for ; titles < len(g.rows)-1 && g.isBanner(titles) && (titles < body || titles == 0); titles++ {
		if title := g.cells[g.rows[titles].start].spans; len(title) > 0 {
			c.blocks = append(c.blocks, document.Block{Spans: title, In: c.in})
		}
	}
	body = max(body, titles)

	columns, names := g.usedColumns(), g.header(titles, body)
	slab := make([]document.Cell, 0, len(columns)*(len(g.rows)-body+1))
	for _, x := range columns {
		slab = append(slab, names[x])
	}
	rows := append(make([][]document.Cell, 0, len(g.rows)-body+1), slices.Clip(slab))
	for y := body; y < len(g.rows); y++ {
		if slices.ContainsFunc(g.cellsOf(g.rows[y]), func(c cell) bool { return !c.isEmpty() }) {
			start := len(slab)
			for _, x := range columns {
				slab = append(slab, c.contentAt(g, y, x))
			}
			rows = append(rows, slices.Clip(slab[start:]))
		}
	}
	if header := c.loneHeader(len(columns)); header != nil && body == 0 {
		header.Rows, header.Anchors = append(header.Rows, rows[1:]...), append(header.Anchors, anchors...)
		return
	}
	c.blocks = append(c.blocks, document.Block{Kind: document.Table, Rows: rows, In: c.in, Anchors: anchors})
}

// loneHeader returns the table just written if it is only a header of that
// width. Pages set one apart so that it stays put while the rows scroll.
func (c *converter) loneHeader(width int) *document.Block {
	if len(c.blocks) == 0 || c.inCell {
		return nil
	}
	if last := &c.blocks[len(c.blocks)-1]; last.In == c.in && len(last.Rows) == 1 && len(last.Rows[0]) == width {
		return last
	}
	return nil
}

// flattenCells gives every cell its spans, and returns the anchors in them all.
func (c *converter) flattenCells(g *grid) (anchors []string) {
	for i := range g.cells {
		cell := &g.cells[i]
		anchors = append(anchors, cell.anchors...)
		for j := range cell.blocks {
			anchors = append(anchors, cell.blocks[j].Anchors...)
		}
		c.repeatable += repeatsPerCell
		// A table in a cell has had its allowance, which must not multiply.
		if size := weight(cell.flat()); !g.nested || cell.blocks == nil {
			c.repeatable += repeatsPerByte * size
		}
	}
	return anchors
}

func (c *converter) contentAt(g *grid, y, x int) document.Cell {
	i := g.at(y, x)
	switch r := g.rows[y]; {
	case i < 0 || x != g.columns[i] && g.isBanner(y):
		return nil
	case x == g.columns[i] && i >= r.start && i < r.end:
		return g.cells[i].spans
	case c.repeatable < 0:
		c.addNote("A table's merged cells were too many to repeat, and some places they cover are blank.")
		return nil
	}
	c.repeatable -= weight(g.cells[i].spans)
	return g.cells[i].spans
}

// weight returns about how many bytes spans take when written.
func weight(spans []document.Span) int {
	total := len(spans)
	for i := range spans {
		total += len(spans[i].Text) + len(spans[i].Link) + len(spans[i].Src)
	}
	return total
}
