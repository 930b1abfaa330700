package office

import (
	"iter"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

func (w *wordReader) addTable(f *flow, rows iter.Seq[*xmlscan.Node]) {
	f.list.end()
	f.add(w.wordTable(rows)...)
}

// wordTable repeats a merged cell's value in every place that it covers.
func (w *wordReader) wordTable(source iter.Seq[*xmlscan.Node]) []document.Block {
	w.tables++
	defer func() { w.tables-- }()
	var rows [][]document.Cell
	var only []document.Block
	count := 0
	for tr := range source {
		if tr.Child("trPr", "del") != nil {
			w.losses[trackedChanges]++
			continue
		}
		skipped := min(max(0, number(tr.Child("trPr", "gridBefore").Attr("val"))), maxTableColumns)
		row := make([]document.Cell, skipped)
		for tc := range tr.All("tc") {
			only, count = w.blocksIn(tc), count+1
			row = w.appendCell(row, rows, tc.Child("tcPr"), cellOf(only))
		}
		if rows = append(rows, row); !w.takeCells(len(row)) {
			return nil
		}
	}
	if count == 1 { // a frame around some text
		return only
	}
	return w.table(rows)
}

func (w *wordReader) appendCell(row []document.Cell, above [][]document.Cell, properties *xmlscan.Node, cell document.Cell) []document.Cell {
	if w.tables > 1 { // a nested table becomes lines of text, which need no repeats
		return append(row, cell)
	}
	continues := func(merge string) bool {
		return len(cell) == 0 && properties.Child(merge) != nil && properties.Child(merge).Attr("val") != "restart"
	}
	if continues("vMerge") {
		cell = cellAbove(above, len(row))
	} else if continues("hMerge") && len(row) > 0 {
		cell = row[len(row)-1]
	}
	row = append(row, cell)
	for span := number(properties.Child("gridSpan").Attr("val")); span > 1 && len(row) < maxTableColumns; span-- {
		row = append(row, cell)
	}
	return row
}
