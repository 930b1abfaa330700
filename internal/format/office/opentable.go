package office

import (
	"iter"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// openTable reads a table from its rows, each with whether it is in the header.
func (o *openReader) openTable(rows iter.Seq2[*xmlscan.Node, bool]) []document.Block {
	o.openTables++
	defer func() { o.openTables-- }()
	var t table
	var only []document.Block
	for tr, isHeader := range rows {
		across := 0 // how many more places the last cell covers
		for tc := range tr.Children() {
			isCovered := tc.Name() != "table-cell"
			var cell document.Cell
			if !isCovered {
				only = o.blocksIn(tc, nil)
				cell, across = cellOf(only), number(tc.Attr("number-columns-spanned"))
			}
			for count := repeats(tc.Attr("number-columns-repeated")); count > 0 && len(t.row) < maxTableColumns; count, across = count-1, across-1 {
				switch {
				case !isCovered:
					t.add(cell)
				case across > 0:
					t.mergeLeft()
				default:
					t.mergeUp()
				}
			}
		}
		if !o.takeCells(t.endRow(isHeader)) {
			return nil
		}
	}
	if len(t.cells) == 1 { // a frame around some text
		return only
	}
	return o.blocksOf(&t)
}

// rowsIn yields the rows of a table, or of a group of rows in it.
func rowsIn(parent *xmlscan.Node) iter.Seq2[*xmlscan.Node, bool] {
	return func(yield func(*xmlscan.Node, bool) bool) {
		for child := range parent.Children() {
			if !yieldRows(child, yield) {
				return
			}
		}
	}
}

// scanRows is rowsIn for the table at which s stands. It holds one row at a time.
func scanRows(s *xmlscan.Scanner) iter.Seq2[*xmlscan.Node, bool] {
	return func(yield func(*xmlscan.Node, bool) bool) {
		for depth := s.Depth(); s.NextIn(depth); {
			if (s.Name == "table-row" || s.Name == "table-header-rows") && !yieldRows(s.Tree(), yield) {
				return
			}
		}
	}
}

func yieldRows(n *xmlscan.Node, yield func(*xmlscan.Node, bool) bool) bool {
	if n.Name() == "table-row" {
		return yield(n, false)
	}
	for row := range n.All("table-row") {
		if !yield(row, n.Name() == "table-header-rows") {
			return false
		}
	}
	return true
}
