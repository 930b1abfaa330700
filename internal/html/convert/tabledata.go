package convert

import (
	"github.com/okur-reader/okur/internal/grid"
	"github.com/okur-reader/okur/reader/document"
)

// writeGrid writes a data table.
func (c *converter) writeGrid(g *placedTable) {
	anchors := c.flattenCells(g)
	flat := g.Flatten(g.content, g.headerRows(), &c.repeatable)
	for _, title := range flat.Titles {
		c.blocks = append(c.blocks, document.Block{Spans: title, In: c.in})
	}
	if g.Narrowed {
		c.addNote("A table's merged cells were too wide, so some values may be under the wrong heading.")
	}
	if flat.Clipped {
		c.addNote(grid.TooManyRepeats)
	}
	if header := c.loneHeader(len(flat.Rows[0])); header != nil && !flat.Headed {
		header.Rows, header.Anchors = append(header.Rows, flat.Rows[1:]...), append(header.Anchors, anchors...)
		return
	}
	c.blocks = append(c.blocks, document.Block{Kind: document.Table, Rows: flat.Rows, In: c.in, Anchors: anchors})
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
func (c *converter) flattenCells(g *placedTable) (anchors []string) {
	for i := range g.cells {
		cell := &g.cells[i]
		anchors = append(anchors, cell.anchors...)
		for j := range cell.blocks {
			anchors = append(anchors, cell.blocks[j].Anchors...)
		}
		c.repeatable += grid.RepeatsPerCell
		// A table in a cell has had its allowance, which must not multiply.
		if size := grid.Weight(cell.flat()); !g.nested || cell.blocks == nil {
			c.repeatable += grid.RepeatsPerByte * size
		}
	}
	return anchors
}
