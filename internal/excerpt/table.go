package excerpt

import (
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

var cellSeparators = strings.NewReplacer("\n", " ", "\t", " ")

func tableContent(rows [][]document.Cell) (content string, starts []int) {
	var text strings.Builder
	starts = make([]int, len(rows))
	for r, row := range rows {
		starts[r] = text.Len()
		for c, cell := range row {
			if c > 0 {
				text.WriteByte('\t')
			}
			for _, span := range cell {
				text.WriteString(cellSeparators.Replace(spanContent(span)))
			}
		}
		text.WriteByte('\n')
	}
	return text.String(), starts
}

// sliceRows returns the rows in the range under the header. In a row that the
// range only partly covers, the other cells are empty, so columns stay in place.
func (b *Block) sliceRows(from, to int) [][]document.Cell {
	var rows [][]document.Cell
	r, _ := b.locate(from)
	if r > 0 {
		rows = append(rows, b.Rows[0])
	}
	for ; r < len(b.Rows) && b.starts[r] < to; r++ {
		row, start := b.Rows[r], b.starts[r]
		if start < from || r+1 == len(b.Rows) || b.starts[r+1] > to {
			row = sliceCells(row, from-start, to-start)
		}
		rows = append(rows, row)
	}
	return rows
}

func sliceCells(row []document.Cell, from, to int) []document.Cell {
	part := make([]document.Cell, len(row))
	start := 0
	for c, cell := range row {
		part[c] = trimSpans(sliceSpans(cell, from-start, to-start))
		start += spansLength(cell) + len("\t")
	}
	return part
}

// Headless returns the view of a table whose parts after the header do not
// repeat it, for when the header would leave no room for rows.
func (b *Block) Headless(from int) Block {
	view := *b
	if r, _ := b.locate(from); b.Kind == document.Table && b.Source == "" && r > 0 {
		table := *b.Block
		table.Rows = append([][]document.Cell{make([]document.Cell, len(b.Rows[0]))}, b.Rows[1:]...)
		view.Block = &table
	}
	return view
}
