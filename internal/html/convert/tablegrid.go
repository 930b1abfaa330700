package convert

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/reader/document"
)

// Bounds that keep a table's size in step with its markup.
const (
	maxSlotsPerCell = 40 // places in the grid for each cell in the markup
	minSpanLimit    = 32 // a colspan is cut to this, or to the cells in the longest row
)

// A grid says which cell covers each place of a table.
type grid struct {
	*table
	slots   [][]int32 // by row and column: an index in cells plus one, or 0
	columns []int     // where each cell starts
	width   int
}

// place lays the cells out as a browser does. It fails if the grid would be
// out of all proportion to them.
func place(t *table) (*grid, bool) {
	g := &grid{table: t, slots: make([][]int32, len(t.rows)), columns: make([]int, len(t.cells))}
	longestRow := 0
	for _, r := range t.rows {
		longestRow = max(longestRow, r.end-r.start)
	}
	maxWidth := maxSlotsPerCell * (len(t.cells) + minSpanLimit) / len(t.rows)
	var slab, above []int32 // above holds the cell that last covered each column
	var until []int         // and the row before which it does
	for y, r := range t.rows {
		if y > 0 && r.section != t.rows[y-1].section {
			clear(until)
		}
		x := 0
		for i := r.start; i < r.end; i++ {
			for x < len(until) && until[x] > y {
				x++
			}
			g.columns[i] = x
			end, bottom := x+min(t.cells[i].colspan, max(longestRow, minSpanLimit)), len(t.rows)
			if end > maxWidth {
				return nil, false
			}
			if rows := t.cells[i].rowspan; rows != 0 {
				bottom = y + max(rows, 1)
			}
			for ; x < end; x++ {
				if x == len(until) {
					above, until = append(above, 0), append(until, 0)
				}
				above[x], until[x] = int32(i+1), bottom
			}
		}
		start := len(slab)
		for x, cell := range above {
			if until[x] <= y {
				cell = 0
			}
			slab = append(slab, cell)
		}
		g.slots[y] = slab[start:]
	}
	g.width = len(above)
	return g, true
}

// at returns the index of the cell that covers a place, or -1.
func (g *grid) at(y, x int) int {
	if x >= len(g.slots[y]) {
		return -1
	}
	return int(g.slots[y][x]) - 1
}

// isBanner reports whether a row is one cell across the table: a title, or a section's.
func (g *grid) isBanner(y int) bool {
	r := g.rows[y]
	return r.end-r.start == 1 && g.cells[r.start].colspan > 1 && g.at(y, 0) == r.start && g.at(y, g.width-1) == r.start
}

// headerRows returns how many rows at the top name the columns.
func (g *grid) headerRows() int {
	const most = 5
	count := 0
	for y := 0; y < min(len(g.rows), most) && g.namesColumns(y, count == 0); y++ {
		if !g.isBanner(y) {
			count = y + 1
		}
	}
	if count > 1 && count == len(g.rows) || count == most && !g.rows[count-1].in(atom.Thead) {
		return 1 // a table of nothing but <th>
	}
	return count
}

func (g *grid) namesColumns(y int, first bool) bool {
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

// header joins the rows from start to end into one name for each column.
func (g *grid) header(start, end int) []document.Cell {
	const longestShared = 200
	names := make([]document.Cell, g.width)
	for x := range names {
		for y := start; y < end; y++ {
			i := g.at(y, x)
			if i < 0 || y > start && i == g.at(y-1, x) || g.columns[i] != x && g.cells[i].length+len(g.cells[i].flat()) > longestShared {
				continue
			}
			if part := g.cells[i].flat(); len(names[x]) == 0 {
				names[x] = part
			} else if len(part) > 0 {
				names[x] = slices.Concat(names[x], document.Cell{{Text: " / "}}, part)
			}
		}
	}
	return names
}

// usedColumns returns the columns in which a cell with content starts.
func (g *grid) usedColumns() []int {
	used := make([]bool, g.width)
	for i := range g.cells {
		used[g.columns[i]] = used[g.columns[i]] || !g.cells[i].isEmpty()
	}
	columns := make([]int, 0, g.width)
	for x := range used {
		if used[x] {
			columns = append(columns, x)
		}
	}
	return columns
}
