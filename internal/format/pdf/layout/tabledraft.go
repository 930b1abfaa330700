package layout

import (
	"slices"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
	"github.com/okur-reader/okur/internal/grid"
)

// A draft is lines of text that may be a table, however they were found. Rules
// decide its columns and rows where it has them, and alignment does the rest.
type draft struct {
	extent
	lines       []line
	rules       ruling.Rules
	walls       []float32 // upright rules between columns
	headerLines int       // 0 if only its first row can be taken for the header
	columns     []extent
	places      [][]*draftCell // by row and column
}

// A draftCell covers the places from its first row and column to its last.
type draftCell struct {
	top, bottom, first, last int
	fragments                []fragment
}

func newDraft(lines []line, rules ruling.Rules, walls []float32) *draft {
	d := &draft{extent: extent{lines[0].left, lines[0].right}, rules: rules, walls: walls}
	for _, l := range lines {
		d.lines, d.extent = append(d.lines, withTightCells(l, walls)), d.with(l.fragment)
	}
	d.headerLines = d.countHeaderLines()
	d.findColumns()
	for i, l := range d.lines {
		d.lines[i] = d.cutAtGutters(l, i < d.headerLines)
	}
	return d
}

// table returns nil if the lines do not make two rows and two columns.
func (d *draft) table() *table {
	if len(d.columns) < 2 || len(d.columns) > maxColumns {
		return nil
	}
	for i := range d.headerLines {
		d.addHeaderLine(i)
	}
	for _, row := range d.rowsOf(d.lines[d.headerLines:]) {
		d.addRow(row)
	}
	if len(d.places) < 2 {
		return nil
	}
	d.mergeDown()
	t := &table{headerRows: max(1, d.headerLines), columns: d.columns}
	for y, row := range d.places {
		start := len(t.cells)
		for x, c := range row {
			if c == nil {
				t.cells = append(t.cells, tableCell{Span: grid.Span{Columns: 1, Rows: 1}})
			} else if c.top == y && c.first == x {
				t.cells = append(t.cells, tableCell{grid.Span{Columns: c.last - x + 1, Rows: c.bottom - y + 1}, c.fragments})
			}
		}
		t.rows = append(t.rows, grid.Row{Start: start, End: len(t.cells)})
	}
	return t
}

// columnAt returns the column that a point is in or nearest to.
func (d *draft) columnAt(x float32) int {
	at, _ := overlap(d.columns, fragment{left: x, right: x})
	if at == len(d.columns) || at > 0 && x-d.columns[at-1].right < d.columns[at].left-x {
		return at - 1
	}
	return at
}

// wallsAfter returns the upright rules between a column and the next, at any height.
func (d *draft) wallsAfter(x int) ruling.Set {
	return d.rules.Down.Between(d.columns[x].right-ruling.Slack, d.columns[x+1].left+ruling.Slack)
}

// enclosure returns the columns between the rules on either side of some text.
// It is not found where the table has no upright rule at that height.
func (d *draft) enclosure(f fragment) (first, last int, found bool) {
	first = d.columnAt(f.centre())
	if last = first; !d.rules.Down.Passes(f.middle()) {
		return first, last, false
	}
	for first > 0 && !d.wallsAfter(first-1).Passes(f.middle()) {
		first--
	}
	for last < len(d.columns)-1 && !d.wallsAfter(last).Passes(f.middle()) {
		last++
	}
	return first, last, true
}

// isAlone reports whether f is all that lines have in some columns, but for what is above and below it.
func (d *draft) isAlone(f fragment, lines []line, first, last int) bool {
	for _, l := range lines {
		for _, other := range l.cells {
			if at := d.columnAt(other.centre()); first <= at && at <= last && (other.right <= f.left || other.left >= f.right) {
				return false
			}
		}
	}
	return true
}

// addRow puts a merged cell in all the columns that its borders enclose, and other text in its first.
func (d *draft) addRow(lines []line) {
	d.places = append(d.places, make([]*draftCell, len(d.columns)))
	for _, f := range fragmentsOf(lines) {
		first, last, enclosed := d.enclosure(f)
		for x := first; x < last; x++ {
			enclosed = enclosed && len(d.wallsAfter(x)) > 0
		}
		if !enclosed || first < last && !d.isAlone(f, lines, first, last) {
			at, count := overlap(d.columns, f)
			if first = at; count == 0 {
				first = d.columnAt(f.centre())
			} else if count > 1 && len(d.walls) == 0 && len(lines) == 1 && len(lines[0].cells) == 1 {
				first = 0 // the title of a section
			}
			last = first
		}
		d.put(f, first, last)
	}
}

// put adds text to the last row: to the cell that is in its place, or to a new one.
func (d *draft) put(f fragment, first, last int) {
	y := len(d.places) - 1
	row := d.places[y][first : last+1]
	if at := slices.IndexFunc(row, func(c *draftCell) bool { return c != nil }); at >= 0 {
		row[at].fragments = append(row[at].fragments, f)
		return
	}
	c := &draftCell{y, y, first, last, []fragment{f}}
	for x := range row {
		row[x] = c
	}
}

// merge makes one cell of two that cover the same columns, and of the empty places between them.
func (d *draft) merge(upper, lower *draftCell) {
	upper.fragments = append(upper.fragments, lower.fragments...)
	d.stretch(upper, upper.top, lower.bottom)
}

func (d *draft) stretch(c *draftCell, top, bottom int) {
	c.top, c.bottom = top, bottom
	for y := top; y <= bottom; y++ {
		for x := c.first; x <= c.last; x++ {
			d.places[y][x] = c
		}
	}
}
