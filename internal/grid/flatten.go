package grid

import (
	"slices"

	"github.com/okur-reader/okur/reader/document"
)

// The bytes that repeating merged cells may add.
const (
	RepeatsPerByte = 8
	RepeatsPerCell = 64
)

// TooManyRepeats is the note for a Flat that is Clipped.
const TooManyRepeats = "A table's merged cells were too many to repeat, and some places they cover are blank."

// Content returns what the cell with an index holds.
type Content func(cell int) document.Cell

// A Flat is a table without merged cells.
type Flat struct {
	Titles  []document.Cell   // of the rows across the table's top
	Rows    [][]document.Cell // the first is the header
	Headed  bool              // some row was taken for a title or the header
	Clipped bool              // the allowance ran out
}

// Flatten joins the first headerRows into one, and repeats a merged cell in
// each place that it covers, so that every row can be read alone. The repeats'
// Weight is taken from allowance. Empty rows and columns are left out.
func (g *Grid) Flatten(content Content, headerRows int, allowance *int) Flat {
	var flat Flat
	titles := 0
	for ; titles < len(g.rows)-1 && g.IsBanner(titles) && (titles < headerRows || titles == 0); titles++ {
		if title := content(g.rows[titles].Start); len(title) > 0 {
			flat.Titles = append(flat.Titles, title)
		}
	}
	body := max(headerRows, titles)
	columns, names := g.usedColumns(content), g.Header(content, titles, body)
	slab := make([]document.Cell, 0, len(columns)*(len(g.rows)-body+1))
	for _, x := range columns {
		slab = append(slab, names[x])
	}
	flat.Rows, flat.Headed = append(make([][]document.Cell, 0, len(g.rows)-body+1), slices.Clip(slab)), body > 0
	for y := body; y < len(g.rows); y++ {
		r, start := g.rows[y], len(slab)
		if r.isEmpty(content) {
			continue
		}
		for _, x := range columns {
			var cell document.Cell
			switch i := g.At(y, x); {
			case i < 0 || x != g.columns[i] && g.IsBanner(y):
			case x == g.columns[i] && i >= r.Start:
				cell = content(i)
			case *allowance < 0:
				flat.Clipped = true
			default:
				cell = content(i)
				*allowance -= Weight(cell)
			}
			slab = append(slab, cell)
		}
		flat.Rows = append(flat.Rows, slices.Clip(slab[start:]))
	}
	return flat
}

func (r Row) isEmpty(content Content) bool {
	for i := r.Start; i < r.End; i++ {
		if len(content(i)) > 0 {
			return false
		}
	}
	return true
}

// Header joins the rows from start to end into one name for each column.
func (g *Grid) Header(content Content, start, end int) []document.Cell {
	names := make([]document.Cell, g.width)
	for x := range names {
		for y := start; y < end; y++ {
			i := g.At(y, x)
			if i < 0 || y > start && i == g.At(y-1, x) {
				continue
			}
			switch part := content(i); {
			case len(part) == 0, g.columns[i] != x && !isShort(part):
			case len(names[x]) == 0:
				names[x] = part
			default:
				names[x] = slices.Concat(names[x], document.Cell{{Text: " / "}}, part)
			}
		}
	}
	return names
}

// isShort reports whether a group's name may be repeated above each of its columns.
func isShort(name document.Cell) bool {
	const longest = 200
	length := len(name)
	for i := 0; i < len(name) && length <= longest; i++ {
		length += len(name[i].Text)
	}
	return length <= longest
}

// usedColumns returns the columns in which a cell with content starts.
func (g *Grid) usedColumns(content Content) []int {
	used := make([]bool, g.width)
	for i, x := range g.columns {
		used[x] = used[x] || len(content(i)) > 0
	}
	columns := make([]int, 0, g.width)
	for x := range used {
		if used[x] {
			columns = append(columns, x)
		}
	}
	return columns
}

// Weight returns about how many bytes spans take when written.
func Weight(spans []document.Span) int {
	total := len(spans)
	for i := range spans {
		total += len(spans[i].Text) + len(spans[i].Link) + len(spans[i].Src)
	}
	return total
}
