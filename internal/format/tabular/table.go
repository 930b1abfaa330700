// Package tabular turns rows of cells into a table, and reads CSV.
package tabular

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// A Cell is a cell that is not empty.
type Cell struct {
	Column int
	Text   string
	Link   string
}

// Rows yields the rows that are not empty, by their index, each sorted by
// column and valid until the next. It is read several times, so that a large
// sheet is measured first and then held only once.
type Rows iter.Seq2[int, []Cell]

// Blocks returns the lines above the header as paragraphs, and the rest as a
// table without its empty columns.
func Blocks(rows Rows, budget *Budget) ([]document.Block, error) {
	header := HeaderIndex(rows)
	size, err := measure(rows, header, budget)
	if err != nil || size.rows == 0 {
		return nil, err
	}
	var blocks []document.Block
	table := make([][]document.Cell, 0, size.rows)
	cells, spans := make([]document.Cell, size.rows*size.columns), make([]document.Span, 0, size.spans)
	for i, row := range rows {
		if i < header {
			blocks = append(blocks, titleOf(row))
			continue
		}
		for _, cell := range row {
			spans = appendSpans(spans, cell)
			cells[size.places[cell.Column]], spans = slices.Clip(spans), spans[len(spans):]
		}
		table, cells = append(table, slices.Clip(cells[:size.columns])), cells[size.columns:]
	}
	return append(blocks, document.Block{Kind: document.Table, Rows: table}), nil
}

// A tableSize is what a table needs of memory.
type tableSize struct {
	rows, columns, spans int
	places               []int // in the table, by a cell's Column
}

func measure(rows Rows, header int, budget *Budget) (tableSize, error) {
	var size tableSize
	for i, row := range rows {
		last := row[len(row)-1].Column
		if last >= maxColumns || size.spans > MaxCells {
			return size, ErrTooManyCells
		}
		size.places = append(size.places, make([]int, max(0, last+1-len(size.places)))...)
		for _, cell := range row {
			// A line break and the line after it each take the memory of a cell.
			extra := 2 * strings.Count(cell.Text, "\n")
			if err := cmp.Or(budget.TakeText(len(cell.Text)), budget.TakeCells(extra)); err != nil {
				return size, err
			}
			if size.spans += 1 + extra; i >= header {
				size.places[cell.Column], size.rows = 1, i+1-header
			}
		}
	}
	for column, used := range size.places {
		size.places[column], size.columns = size.columns, size.columns+used
	}
	return size, budget.TakeCells(size.rows * size.columns)
}

func titleOf(row []Cell) document.Block {
	var spans []document.Span
	for _, cell := range row {
		spans = append(appendSpans(spans, cell), document.Span{Text: " "})
	}
	return document.Block{Spans: spans[:len(spans)-1]}
}

func appendSpans(spans []document.Span, cell Cell) []document.Span {
	for text := cell.Text; ; {
		line, rest, more := strings.Cut(text, "\n")
		spans = append(spans, document.Span{Text: strings.TrimSuffix(line, "\r"), Link: cell.Link})
		if !more {
			return spans
		}
		spans, text = append(spans, document.Span{Kind: document.LineBreak}), strings.TrimLeft(rest, "\r\n")
	}
}

// HeaderIndex skips a report's title, date and the like: rows of one or two
// cells above rows that are at least twice as full.
func HeaderIndex(rows Rows) int {
	const maxTitleRows, sampleRows = 20, 60
	type extent struct{ cells, first, last int }
	var sample []extent
	for i, row := range rows {
		if sample = append(sample, extent{len(row), row[0].Column, row[len(row)-1].Column}); i+1 == sampleRows {
			break
		}
	}
	if len(sample) == 0 {
		return 0
	}
	fullest := slices.MaxFunc(sample, func(a, b extent) int { return a.cells - b.cells })
	for i, row := range sample[:min(len(sample)-1, maxTitleRows+1)] {
		// A header may leave its corner empty, above the names of the rows.
		namesValues := row.first > fullest.first && (row.cells > 1 || fullest.cells == 2)
		namesGroups := row.cells == 2 && row.last > row.first+1
		if row.cells > 2 || 2*row.cells > fullest.cells || namesValues || namesGroups {
			return i
		}
	}
	return 0
}
