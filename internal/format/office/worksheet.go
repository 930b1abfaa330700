package office

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/format/tabular"
	"github.com/okur-reader/okur/internal/format/xmlscan"
)

const sheetColumns = 16384

// A worksheet holds only the cells that have a value, so a sparse one costs little.
type worksheet struct {
	*workbook
	cells         []placedCell // by row, then column
	hiddenColumns [sheetColumns + 1]bool
	merges        []area
	links         []linkedArea
	steps         int // spent on merges and links
}

// A placedCell is kept small, since there may be millions.
type placedCell struct {
	row, column int32
	text        string
	link        *string
}

func cellAt(row, column int) placedCell { return placedCell{row: int32(row), column: int32(column)} }

// An area's rows and columns count from 1, and include its last.
type area struct{ top, left, bottom, right int }

type linkedArea struct {
	area
	relation, fragment string
}

func (b *workbook) readSheet(part string) tabular.Rows {
	text := b.read(part)
	// Counted by their end tags, since a slice that grows takes several times its size.
	w := &worksheet{workbook: b, cells: make([]placedCell, 0, max(0, min(strings.Count(text, "c>"), b.budget.CellsLeft())))}
	s := xmlscan.New(text)
	for row := 0; s.Next() && b.canContinue(0); {
		switch s.Name {
		case "col":
			w.hideColumns(s.Tag)
		case "row":
			row = cmp.Or(number(s.Attr("r")), row+1)
			w.readRow(s, row)
		case "mergeCell":
			w.merges = append(w.merges, areaOf(s.Attr("ref")))
			b.takeCells(1)
		case "hyperlink":
			w.links = append(w.links, linkedArea{areaOf(s.Attr("ref")), s.Attr(":id"), s.Attr("location")})
			b.takeCells(1)
		case "drawing":
			b.drawings = append(b.drawings, b.relationsOf(part)[s.Attr(":id")].target)
		case "legacyDrawing":
			b.losses[comments]++
		case "extLst":
			s.Skip()
		}
	}
	b.fail(s.Err())
	w.sort()
	if len(w.links) > 0 {
		w.applyLinks(b.relationsOf(part))
	}
	w.applyMerges()
	if b.err != nil {
		w.cells = nil
	}
	return w.rows
}

func (w *worksheet) hideColumns(columns xmlscan.Tag) {
	last := min(number(columns.Attr("max")), sheetColumns)
	for column := max(1, number(columns.Attr("min"))); isTrue(columns.Attr("hidden")) && column <= last && w.step(); column++ {
		w.hiddenColumns[column] = true
	}
}

// step bounds the work that a few bytes can ask for by naming large areas.
func (w *worksheet) step() bool {
	if w.steps++; w.steps > 4*tabular.MaxCells || len(w.cells) > w.budget.CellsLeft() {
		w.fail(tabular.ErrTooManyCells)
	}
	w.sheetCells = max(w.sheetCells, tabular.MaxCells-w.budget.CellsLeft()+len(w.cells))
	return w.countMemory()
}

func (w *worksheet) readRow(s *xmlscan.Scanner, row int) {
	hidden := isTrue(s.Attr("hidden"))
	for depth, column := s.Depth(), 0; s.NextIn(depth); {
		if s.Name != "c" {
			continue
		}
		_, stated := parseReference(s.Attr("r"))
		column = min(cmp.Or(stated, column+1), sheetColumns)
		text, link := w.value(s)
		switch text = strings.TrimSpace(text); {
		case text == "":
		case hidden || w.hiddenColumns[column]:
			w.losses[hiddenCells]++
		case w.step():
			cell := cellAt(row, column)
			if cell.text = text; link != "" {
				cell.link = new(link)
			}
			w.cells = append(w.cells, cell)
		}
	}
}

// parseReference reads a reference such as "B7".
func parseReference(reference string) (row, column int) {
	for reference != "" && 'A' <= reference[0] && reference[0] <= 'Z' && column <= sheetColumns {
		column, reference = 26*column+int(reference[0]-'A')+1, reference[1:]
	}
	return number(reference), column
}

func areaOf(reference string) area {
	first, last, _ := strings.Cut(strings.ReplaceAll(reference, "$", ""), ":")
	var a area
	a.top, a.left = parseReference(first)
	a.bottom, a.right = parseReference(cmp.Or(last, first))
	return a
}

func byRowAndColumn(a, b placedCell) int {
	return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
}

// sort keeps the first of two cells in one place.
func (w *worksheet) sort() {
	if !slices.IsSortedFunc(w.cells, byRowAndColumn) {
		slices.SortStableFunc(w.cells, byRowAndColumn)
	}
	w.cells = slices.CompactFunc(w.cells, func(a, b placedCell) bool { return byRowAndColumn(a, b) == 0 })
}

func find(cells []placedCell, row, column int) (int, bool) {
	return slices.BinarySearchFunc(cells, cellAt(row, column), byRowAndColumn)
}

func (w *worksheet) applyLinks(related relations) {
	for _, l := range w.links {
		target := w.link(related, l.relation, l.fragment)
		at, _ := find(w.cells, l.top, l.left)
		for ; at < len(w.cells) && byRowAndColumn(w.cells[at], cellAt(l.bottom, l.right)) <= 0 && w.step(); at++ {
			if cell := &w.cells[at]; l.left <= int(cell.column) && int(cell.column) <= l.right {
				cell.link = &target
			}
		}
	}
}

// applyMerges repeats a merged value in the rows and columns, of those in use, that it covers.
func (w *worksheet) applyMerges() {
	if len(w.merges) == 0 {
		return
	}
	written := w.cells
	rows, columns := inUse(written)
	for _, merge := range w.merges {
		at, found := find(written, merge.top, merge.left)
		if !found {
			continue
		}
		covered := between(rows, merge.top, merge.bottom)
		isAlone := (at == 0 || written[at-1].row != written[at].row) && (at+1 == len(written) || int(written[at+1].row) > merge.bottom)
		if isAlone && merge.left <= columns[0] { // a title across the table is not repeated
			continue
		}
		across := between(columns, merge.left, merge.right)
		for i := 0; i < len(covered) && len(across) > 0; i++ {
			row := covered[i]
			for _, column := range across {
				if !w.step() {
					return
				}
				if row != merge.top || column != merge.left {
					w.cells = append(w.cells, placedCell{int32(row), int32(column), written[at].text, written[at].link})
				}
			}
		}
	}
	w.sort()
	w.joinHeader()
}

// inUse returns the rows and the columns that hold one of cells, in order.
func inUse(cells []placedCell) (rows, columns []int) {
	used := map[int]bool{}
	for i, cell := range cells {
		if used[int(cell.column)] = true; i == 0 || cell.row != cells[i-1].row {
			rows = append(rows, int(cell.row))
		}
	}
	return rows, slices.Sorted(maps.Keys(used))
}

func between(sorted []int, first, last int) []int {
	from, _ := slices.BinarySearch(sorted, first)
	to, _ := slices.BinarySearch(sorted, last+1)
	return sorted[from:max(from, to)]
}

func (w *worksheet) rows(yield func(int, []tabular.Cell) bool) {
	var row []tabular.Cell
	index := 0
	for i, cell := range w.cells {
		if row = append(row, tabular.Cell{Column: int(cell.column), Text: cell.text}); cell.link != nil {
			row[len(row)-1].Link = *cell.link
		}
		if i+1 < len(w.cells) && w.cells[i+1].row == cell.row {
			continue
		}
		if !yield(index, row) {
			return
		}
		row, index = row[:0], index+1
	}
}
