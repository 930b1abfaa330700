package office

import (
	"slices"

	"github.com/okur-reader/okur/internal/grid"
	"github.com/okur-reader/okur/reader/document"
)

// maxTableColumns is far above Word's 63 and PowerPoint's 75.
const maxTableColumns = 1000

// A table collects cells for the shared grid. Office files list every place of
// a row, and mark those that a cell to the left or above covers.
type table struct {
	rows  []grid.Row
	spans []grid.Span
	cells []document.Cell
	// row and above hold the cell in each place of the open row, and of the one before.
	row, above []int
	width      int
	// marked counts the rows at the top that the file calls a header.
	marked int
}

func (t *table) content(cell int) document.Cell { return t.cells[cell] }

// start returns the first cell of the open row.
func (t *table) start() int {
	if len(t.rows) == 0 {
		return 0
	}
	return t.rows[len(t.rows)-1].End
}

func (t *table) add(cell document.Cell) {
	t.row = append(t.row, len(t.cells))
	t.cells, t.spans = append(t.cells, cell), append(t.spans, grid.Span{Columns: 1, Rows: 1})
}

// mergeLeft gives the next place to the cell on its left.
func (t *table) mergeLeft() {
	if len(t.row) == 0 {
		t.add(nil)
		return
	}
	left := t.row[len(t.row)-1]
	if t.row = append(t.row, left); left >= t.start() {
		t.spans[left].Columns++
	}
}

// mergeUp gives the next place to the cell above it.
func (t *table) mergeUp() {
	x := len(t.row)
	if x >= len(t.above) {
		t.add(nil)
		return
	}
	if x == 0 || t.row[x-1] != t.above[x] {
		t.spans[t.above[x]].Rows++
	}
	t.row = append(t.row, t.above[x])
}

// linesUp reports whether the cell above the next place starts there and has so many columns.
func (t *table) linesUp(columns int) bool {
	x := len(t.row)
	return x < len(t.above) && t.spans[t.above[x]].Columns == columns && (x == 0 || t.above[x-1] != t.above[x])
}

// endRow returns how many places the row has added to the grid, whose rows are all of one width.
func (t *table) endRow(isHeader bool) (places int) {
	if isHeader && t.marked == len(t.rows) {
		t.marked++
	}
	before := t.width * len(t.rows)
	t.rows, t.width = append(t.rows, grid.Row{Start: t.start(), End: len(t.cells)}), max(t.width, len(t.row))
	t.row, t.above = t.above[:0], t.row
	return t.width*len(t.rows) - before
}

// blocksOf writes a table as one in a web page is written.
func (a *archive) blocksOf(t *table) (blocks []document.Block) {
	hasContent := func(cell document.Cell) bool { return len(cell) > 0 }
	if !slices.ContainsFunc(t.cells, hasContent) {
		return nil
	}
	// Empty rows at the top are no header, but one whose cells reach down holds their places.
	first := slices.IndexFunc(t.rows, func(r grid.Row) bool {
		return slices.ContainsFunc(t.cells[r.Start:r.End], hasContent) ||
			slices.ContainsFunc(t.spans[r.Start:r.End], func(s grid.Span) bool { return s.Rows > 1 })
	})
	g, ok := grid.PlaceWithin(t.rows[first:], t.spans, t.width)
	if !ok {
		for _, cell := range slices.DeleteFunc(t.cells, func(cell document.Cell) bool { return !hasContent(cell) }) {
			blocks = append(blocks, document.Block{Spans: cell})
		}
		return blocks
	}
	headerRows := g.GroupedRows(t.content)
	if marked := t.marked - first; t.marked < len(t.rows) && marked <= grid.MostHeaderRows {
		headerRows = max(headerRows, marked)
	}
	allowance := int(a.bytesLeft)
	if a.openTables > 1 { // A table in a cell becomes lines of text, which need no repeats.
		allowance = -1
	}
	granted := allowance
	flat := g.Flatten(t.content, headerRows, &allowance)
	if !a.takeBytes(uint64(granted - allowance)) {
		return nil
	}
	for _, title := range flat.Titles {
		blocks = append(blocks, document.Block{Spans: title})
	}
	return append(blocks, document.Block{Kind: document.Table, Rows: flat.Rows})
}
