package office

import (
	"slices"

	"github.com/okur-reader/okur/internal/format/tabular"
	"github.com/okur-reader/okur/internal/grid"
	"github.com/okur-reader/okur/reader/document"
)

// joinHeader makes one row of a header whose merged cells name groups of columns.
// Only the top of the sheet goes through the grid, since the rest may be huge.
func (w *worksheet) joinHeader() {
	skipped := tabular.HeaderIndex(w.rows)
	from, to := w.rowStart(skipped), w.rowStart(skipped+grid.MostHeaderRows+1)
	top := w.cells[from:to]
	rows, columns := inUse(top)
	t := w.tableOf(top, rows, columns)
	g, ok := grid.PlaceWithin(t.rows, t.spans, t.width)
	if !ok || len(rows) == 0 {
		return
	}
	count := g.GroupedRows(t.content)
	if count == 1 {
		return
	}
	var header []placedCell
	for x, name := range g.Header(t.content, 0, count) {
		if len(name) == 0 {
			continue
		}
		cell := cellAt(rows[0], columns[x])
		if cell.text = document.TextOf(name); name[len(name)-1].Link != "" {
			cell.link = &name[len(name)-1].Link
		}
		header = append(header, cell)
	}
	w.cells = slices.Replace(w.cells, from, w.rowStart(skipped+count), header...)
}

// rowStart returns where the cells start that follow so many rows in use.
func (w *worksheet) rowStart(rows int) (at int) {
	for ; rows > 0 && at < len(w.cells); rows-- {
		at, _ = find(w.cells, int(w.cells[at].row), sheetColumns+1)
	}
	return at
}

// tableOf returns the given cells, which lie in rows and columns, with their merges.
func (w *worksheet) tableOf(cells []placedCell, rows, columns []int) *table {
	type place struct{ row, column int }
	merged := map[place]int{} // the number of the merge that covers it, from 1
	for i, merge := range w.merges {
		for _, row := range between(rows, merge.top, merge.bottom) {
			for _, column := range between(columns, merge.left, merge.right) {
				if !w.step() {
					return &table{}
				}
				merged[place{row, column}] = i + 1
			}
		}
	}
	var t table
	for y, row := range rows {
		for x, column := range columns {
			merge := merged[place{row, column}]
			switch at, found := find(cells, row, column); {
			case merge > 0 && x > 0 && merged[place{row, columns[x-1]}] == merge:
				t.mergeLeft()
			case merge > 0 && y > 0 && merged[place{rows[y-1], column}] == merge:
				t.mergeUp()
			case !found:
				t.add(nil)
			case cells[at].link != nil:
				t.add(document.Cell{{Text: cells[at].text, Link: *cells[at].link}})
			default:
				t.add(document.Plain(cells[at].text))
			}
		}
		t.endRow(false)
	}
	return &t
}
