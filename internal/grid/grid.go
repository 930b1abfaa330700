// Package grid is the table model that web pages and documents share. It lays
// out cells that span rows and columns, and flattens them so that each value
// stays under its header.
package grid

// Bounds that keep a table's size in step with its source.
const (
	maxSlotsPerCell = 40 // places in the grid for each cell in the source
	minSpanLimit    = 32 // a colspan is cut to this, or to the cells in the longest row
)

// A Span says how many places a cell covers. Rows of 0 means the rest of its section.
type Span struct{ Columns, Rows int }

// A Row holds the cells from Start up to End, by their index in the table.
type Row struct {
	Start, End    int
	StartsSection bool // no cell above reaches into it
}

// A Grid says which cell covers each place of a table.
type Grid struct {
	// Narrowed says that a span was cut, which moved the cells after it to other columns.
	Narrowed bool

	rows    []Row
	spans   []Span
	slots   [][]int32 // by row and column: a cell's index plus one, or 0
	columns []int     // where each cell starts
	width   int
}

// Place lays the cells out as a browser does. It fails if the grid would be
// out of all proportion to them.
func Place(rows []Row, spans []Span) (*Grid, bool) {
	longestRow := 0
	for _, r := range rows {
		longestRow = max(longestRow, r.End-r.Start)
	}
	return PlaceWithin(rows, spans, max(longestRow, minSpanLimit))
}

// PlaceWithin is Place that cuts no span of up to so many columns, for a table whose width is known.
func PlaceWithin(rows []Row, spans []Span, columns int) (*Grid, bool) {
	g := &Grid{rows: rows, spans: spans, slots: make([][]int32, len(rows)), columns: make([]int, len(spans))}
	maxWidth := maxSlotsPerCell * (len(spans) + minSpanLimit) / max(len(rows), 1)
	var slab, above []int32 // above holds the cell that last covered each column
	var until []int         // and the row before which it does
	for y, r := range rows {
		if r.StartsSection {
			clear(until)
		}
		x := 0
		for i := r.Start; i < r.End; i++ {
			for x < len(until) && until[x] > y {
				x++
			}
			g.columns[i] = x
			end, bottom := x+min(spans[i].Columns, columns), len(rows)
			g.Narrowed = g.Narrowed || end-x < spans[i].Columns && i+1 < r.End
			if end > maxWidth {
				return nil, false
			}
			if spans[i].Rows != 0 {
				bottom = y + max(spans[i].Rows, 1)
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

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Column returns the column in which a cell starts.
func (g *Grid) Column(cell int) int { return g.columns[cell] }

// At returns the index of the cell that covers a place, or -1.
func (g *Grid) At(y, x int) int {
	if x >= len(g.slots[y]) {
		return -1
	}
	return int(g.slots[y][x]) - 1
}

// IsBanner reports whether a row is one cell across the table: a title, or a section's.
func (g *Grid) IsBanner(y int) bool {
	r := g.rows[y]
	return r.End-r.Start == 1 && g.spans[r.Start].Columns > 1 && g.At(y, 0) == r.Start && g.At(y, g.width-1) == r.Start
}
