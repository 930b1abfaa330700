// Package sheet turns rows of cells into a table, and reads CSV.
package sheet

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// MaxCells is how many cells, empty ones included, the tables of one file may have.
const MaxCells = 2_000_000

// ErrTooManyCells says that a file is over MaxCells.
var ErrTooManyCells = fmt.Errorf("%w: the tables are over the limit of %d cells", document.ErrTooLarge, MaxCells)

// A Cell is a cell that is not empty.
type Cell struct {
	Column int
	Text   string
	Link   string
}

// Blocks returns the lines above the header as paragraphs, and the rest as a
// table without its empty columns. No row may be empty, and each is sorted by
// column. The table's cells are taken from budget.
func Blocks(rows [][]Cell, budget *int) ([]document.Block, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	var blocks []document.Block
	header := headerIndex(rows)
	for _, row := range rows[:header] {
		var spans []document.Span
		for _, cell := range row {
			spans = append(appendSpans(spans, cell), document.Span{Text: " "})
		}
		blocks = append(blocks, document.Block{Spans: spans[:len(spans)-1]})
	}
	rows = rows[header:]
	places, filled := columnPlaces(rows)
	if *budget -= len(rows) * len(places); *budget < 0 {
		return nil, ErrTooManyCells
	}
	table := document.Block{Kind: document.Table, Rows: make([][]document.Cell, len(rows))}
	cells, spans := make([]document.Cell, len(rows)*len(places)), make([]document.Span, 0, filled)
	for i, row := range rows {
		table.Rows[i], cells = cells[:len(places):len(places)], cells[len(places):]
		for _, cell := range row {
			if cap(spans)-len(spans) <= 2*strings.Count(cell.Text, "\n") {
				spans = make([]document.Span, 0, 1024)
			}
			spans = appendSpans(spans, cell)
			table.Rows[i][places[cell.Column]], spans = slices.Clip(spans), spans[len(spans):]
		}
	}
	return append(blocks, table), nil
}

func appendSpans(spans []document.Span, cell Cell) []document.Span {
	const maxBreaks = 100 // so that line ends cannot multiply a cell's memory
	for text, breaks := cell.Text, 0; ; breaks++ {
		line, rest, more := strings.Cut(text, "\n")
		if breaks == maxBreaks {
			line, more = strings.Join(strings.Fields(text), " "), false
		}
		spans = append(spans, document.Span{Text: strings.TrimSuffix(line, "\r"), Link: cell.Link})
		if !more {
			return spans
		}
		spans, text = append(spans, document.Span{Kind: document.LineBreak}), strings.TrimLeft(rest, "\r\n")
	}
}

// columnPlaces numbers the columns that are in use, and counts the cells.
func columnPlaces(rows [][]Cell) (places map[int]int, cells int) {
	places = map[int]int{}
	for _, row := range rows {
		cells += len(row)
		for _, cell := range row {
			places[cell.Column] = 0
		}
	}
	for place, column := range slices.Sorted(maps.Keys(places)) {
		places[column] = place
	}
	return places, cells
}

// headerIndex skips a report's title, date and the like: rows of one or two
// cells above rows that are at least twice as full.
func headerIndex(rows [][]Cell) int {
	const maxTitleRows, sampleRows = 20, 60
	sample := rows[:min(len(rows), sampleRows)]
	fullest := slices.MaxFunc(sample, func(a, b []Cell) int { return len(a) - len(b) })
	for i, row := range rows[:min(len(rows)-1, maxTitleRows+1)] {
		// A header may leave its corner empty, above the names of the rows.
		namesValues := row[0].Column > fullest[0].Column && (len(row) > 1 || len(fullest) == 2)
		namesGroups := len(row) == 2 && row[1].Column > row[0].Column+1
		if len(row) > 2 || 2*len(row) > len(fullest) || namesValues || namesGroups {
			return i
		}
	}
	return 0
}
