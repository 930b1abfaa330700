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

func (w *wordReader) wordTable(rows iter.Seq[*xmlscan.Node]) []document.Block {
	w.openTables++
	defer func() { w.openTables-- }()
	var t table
	var only []document.Block
	count := 0
	for tr := range rows {
		if tr.Child("trPr", "del") != nil {
			w.losses[trackedChanges]++
			continue
		}
		for range min(number(tr.Child("trPr", "gridBefore").Attr("val")), maxTableColumns) {
			t.add(nil)
		}
		for tc := range tr.All("tc") {
			only, count = w.blocksIn(tc), count+1
			addWordCell(&t, tc.Child("tcPr"), cellOf(only))
		}
		if mark := tr.Child("trPr", "tblHeader"); !w.takeCells(t.endRow(mark != nil && isOn(mark))) {
			return nil
		}
	}
	if count == 1 { // a frame around some text
		return only
	}
	return w.blocksOf(&t)
}

func addWordCell(t *table, properties *xmlscan.Node, cell document.Cell) {
	continues := func(merge string) bool {
		return len(cell) == 0 && properties.Child(merge) != nil && properties.Child(merge).Attr("val") != "restart"
	}
	columns := max(number(properties.Child("gridSpan").Attr("val")), 1)
	switch {
	case continues("hMerge"):
		t.mergeLeft()
	case continues("vMerge") && (t.linesUp(columns) || properties.Child("hMerge") != nil):
		t.mergeUp()
	default:
		t.add(cell)
	}
	for ; columns > 1 && len(t.row) < maxTableColumns; columns-- {
		t.mergeLeft()
	}
}
