package office

import (
	"cmp"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/format/sheet"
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

type placedCell struct {
	row int
	sheet.Cell
}

// An area's rows and columns count from 1, and include its last.
type area struct{ top, left, bottom, right int }

type linkedArea struct {
	area
	relation, fragment string
}

func (b *workbook) readSheet(part string) [][]sheet.Cell {
	w := &worksheet{workbook: b}
	s := xmlscan.New(b.read(part))
	for row := 0; s.Next() && b.goesOn(0); {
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
			b.losses[drawings]++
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
		return nil
	}
	return w.rows()
}

func (w *worksheet) hideColumns(columns xmlscan.Tag) {
	last := min(number(columns.Attr("max")), sheetColumns)
	for column := max(1, number(columns.Attr("min"))); isTrue(columns.Attr("hidden")) && column <= last && w.step(); column++ {
		w.hiddenColumns[column] = true
	}
}

// step bounds the work that a few bytes can ask for by naming large areas.
func (w *worksheet) step() bool {
	if w.steps++; w.steps > 4*sheet.MaxCells || len(w.cells) > w.cellsLeft {
		w.fail(sheet.ErrTooManyCells)
	}
	return w.err == nil
}

func (w *worksheet) readRow(s *xmlscan.Scanner, row int) {
	hidden := isTrue(s.Attr("hidden"))
	for depth, column := s.Depth(), 0; s.NextIn(depth); {
		if s.Name != "c" {
			continue
		}
		_, stated := placeOf(s.Attr("r"))
		column = min(cmp.Or(stated, column+1), sheetColumns)
		text, link := w.value(s)
		switch text = strings.TrimSpace(text); {
		case text == "":
		case hidden || w.hiddenColumns[column]:
			w.losses[hiddenCells]++
		case w.step():
			w.cells = append(w.cells, placedCell{row, sheet.Cell{Column: column, Text: text, Link: link}})
		}
	}
}

// placeOf reads a reference such as "B7".
func placeOf(reference string) (row, column int) {
	for reference != "" && 'A' <= reference[0] && reference[0] <= 'Z' && column <= sheetColumns {
		column, reference = 26*column+int(reference[0]-'A')+1, reference[1:]
	}
	return number(reference), column
}

func areaOf(reference string) area {
	first, last, _ := strings.Cut(strings.ReplaceAll(reference, "$", ""), ":")
	var a area
	a.top, a.left = placeOf(first)
	a.bottom, a.right = placeOf(cmp.Or(last, first))
	return a
}

func byPlace(a, b placedCell) int { return cmp.Or(a.row-b.row, a.Column-b.Column) }

// sort keeps the first of two cells in one place.
func (w *worksheet) sort() {
	if !slices.IsSortedFunc(w.cells, byPlace) {
		slices.SortStableFunc(w.cells, byPlace)
	}
	w.cells = slices.CompactFunc(w.cells, func(a, b placedCell) bool { return byPlace(a, b) == 0 })
}

func find(cells []placedCell, row, column int) (int, bool) {
	return slices.BinarySearchFunc(cells, placedCell{row, sheet.Cell{Column: column}}, byPlace)
}

func (w *worksheet) applyLinks(related relations) {
	for _, l := range w.links {
		target := related.link(l.relation)
		if target != "" && l.fragment != "" {
			target = webAddress(target + "#" + l.fragment)
		}
		at, _ := find(w.cells, l.top, l.left)
		for ; at < len(w.cells) && byPlace(w.cells[at], placedCell{l.bottom, sheet.Cell{Column: l.right}}) <= 0 && w.step(); at++ {
			if cell := &w.cells[at]; l.left <= cell.Column && cell.Column <= l.right {
				cell.Link = target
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
	var rows, columns []int
	for _, cell := range written {
		rows, columns = append(rows, cell.row), append(columns, cell.Column)
	}
	slices.Sort(columns)
	rows, columns = slices.Compact(rows), slices.Compact(columns)
	for _, merge := range w.merges {
		at, found := find(written, merge.top, merge.left)
		if !found {
			continue
		}
		covered := between(rows, merge.top, merge.bottom)
		isAlone := (at == 0 || written[at-1].row != merge.top) && (at+1 == len(written) || written[at+1].row > merge.bottom)
		if isAlone && merge.left <= columns[0] { // a title across the table is said once
			continue
		}
		across := between(columns, merge.left, merge.right)
		for i := 0; i < len(covered) && len(across) > 0; i++ {
			row := covered[i]
			for _, column := range across {
				if !w.step() {
					return
				}
				w.cells = append(w.cells, placedCell{row, sheet.Cell{Column: column, Text: written[at].Text, Link: written[at].Link}})
			}
		}
	}
	w.sort()
}

func between(sorted []int, first, last int) []int {
	from, _ := slices.BinarySearch(sorted, first)
	to, _ := slices.BinarySearch(sorted, last+1)
	return sorted[from:max(from, to)]
}

func (w *worksheet) rows() [][]sheet.Cell {
	var rows [][]sheet.Cell
	all := make([]sheet.Cell, len(w.cells))
	start := 0
	for i, cell := range w.cells {
		if all[i] = cell.Cell; i+1 == len(w.cells) || w.cells[i+1].row != cell.row {
			rows, start = append(rows, all[start:i+1]), i+1
		}
	}
	return rows
}
