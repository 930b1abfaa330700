package convert

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/grid"
	"github.com/okur-reader/okur/reader/document"
)

// A placedTable is a table whose cells have their places.
type placedTable struct {
	*table
	*grid.Grid
}

func place(t *table) (*placedTable, bool) {
	rows, spans := make([]grid.Row, len(t.rows)), make([]grid.Span, len(t.cells))
	for y, r := range t.rows {
		rows[y] = grid.Row{Start: r.start, End: r.end, StartsSection: y > 0 && r.section != t.rows[y-1].section}
	}
	for i := range t.cells {
		spans[i] = grid.Span{Columns: t.cells[i].colspan, Rows: t.cells[i].rowspan}
	}
	g, ok := grid.Place(rows, spans)
	return &placedTable{t, g}, ok
}

func (t *table) content(cell int) document.Cell { return t.cells[cell].flat() }

// headerRows returns how many rows at the top name the columns.
func (g *placedTable) headerRows() int {
	const most = 5
	count := 0
	for y := 0; y < min(len(g.rows), most) && g.namesColumns(y, count == 0); y++ {
		if !g.IsBanner(y) {
			count = y + 1
		}
	}
	if count > 1 && count == len(g.rows) || count == most && !g.rows[count-1].in(atom.Thead) {
		return 1 // a table of nothing but <th>
	}
	if count <= 1 && len(g.rows) > 2 && !g.rows[0].in(atom.Thead) && g.hasGroups() {
		if grouped := g.GroupedRows(g.content); grouped > 1 && !slices.ContainsFunc(g.cells[g.rows[1].start:g.rows[grouped-1].end], isValue) {
			return grouped
		}
	}
	return count
}

// isValue reports whether a cell holds what no column is named by: a long text, a picture or a sign.
func isValue(c cell) bool {
	const longestName = 40
	spans := c.flat()
	return c.length > longestName || startsWithSign(document.TextOf(spans)) ||
		slices.ContainsFunc(spans, func(s document.Span) bool { return s.Kind == document.Image })
}

// hasGroups reports whether the first row has several cells, of which one spans columns.
func (g *placedTable) hasGroups() bool {
	cells := g.cellsOf(g.rows[0])
	return len(cells) > 1 && slices.ContainsFunc(cells, func(c cell) bool { return c.colspan > 1 })
}

func (g *placedTable) namesColumns(y int, first bool) bool {
	if g.rows[y].in(atom.Thead) {
		return true
	}
	headers, bold, filled := 0, 0, 0
	cells := g.cellsOf(g.rows[y])
	for i := range cells {
		if cells[i].isEmpty() {
			continue
		}
		filled++
		if cells[i].header {
			headers++
		} else if isBold(&cells[i]) {
			bold++
		}
	}
	// A header beside an empty cell names its row, not a column.
	namesRow := filled == 1 && len(cells) > 1 && !cells[0].isEmpty()
	return filled > 0 && !namesRow && (headers == filled || first && bold == filled)
}

func isBold(c *cell) bool {
	spans := c.spans
	if len(c.blocks) == 1 {
		spans = c.blocks[0].Spans
	}
	return len(spans) > 0 && !slices.ContainsFunc(spans, func(s document.Span) bool {
		return s.Marks&document.Strong == 0 && s.Kind == document.Text && s.Text != " "
	})
}
