package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const (
	maxRowGap  = 3.6 // ems between baselines
	maxColumns = 64
	// maxLoneLines is how many lines of one cell each may lie between two rows.
	maxLoneLines = 8
)

// An extent is the stretch of the page's width that a table column covers.
type extent struct{ left, right float32 }

// tableAt returns the rows of a table that starts at lines[0], if there is one,
// and how many lines were looked at.
func tableAt(lines []line, words vocabulary) (rows [][]richText, length int) {
	if !isRow(lines[0]) {
		return nil, 1
	}
	lines = lines[:tableLength(lines)]
	columns := columnsOf(lines)
	if !isTable(lines, columns) {
		return nil, len(lines)
	}
	var cells [][]richText // of the current row, each cell as its lines
	closeRow := func() {
		row := make([]richText, len(columns))
		for i, cell := range cells {
			row[i] = words.join(cell)
		}
		rows = append(rows, row)
	}
	wrapGap := wrappingGap(lines, columns)
	for i, l := range lines {
		if i == 0 || !wraps(lines[i-1], l, columns, wrapGap) {
			if i > 0 {
				closeRow()
			}
			cells = make([][]richText, len(columns))
		}
		for _, cell := range l.cells {
			first, _ := overlap(columns, cell)
			first = min(first, len(columns)-1)
			cells[first] = append(cells[first], cell.richText)
		}
	}
	closeRow()
	if len(rows) < 2 {
		return nil, len(lines)
	}
	return rows, len(lines)
}

// isRow reports whether a line has cells, as opposed to a list marker or a stretched space.
func isRow(l line) bool {
	if len(l.cells) < 2 || l.level > 0 || leaderIndex(l.text) >= 0 {
		return false
	}
	return len(l.cells) > 2 || markerOf(l.text).length != len(l.cells[0].text)+1
}

func tableLength(lines []line) int {
	end, widest := 1, lines[0]
	for i := 1; i < len(lines) && i-end < maxLoneLines; i++ {
		l, gap := lines[i], lines[i].y-lines[i-1].y
		if gap > maxRowGap*l.Size || l.level > 0 || l.Size > 1.2*widest.Size || bridges(l, widest) {
			break
		}
		startsList := !isRow(l) && markerOf(l.text).length > 0 && l.left < widest.cells[1].left-l.Size
		if startsList || l.Mono && !lines[0].Mono && len(l.cells) < len(widest.cells) && l.left < widest.cells[0].right {
			break
		}
		if isRow(l) {
			if end = i + 1; len(l.cells) >= len(widest.cells) {
				widest = l
			}
		} else if end == i && gap < 1.4*l.Size && (l.left > widest.cells[0].right || l.mayContinue()) {
			end = i + 1 // the last row's wrapped text
		}
	}
	return end
}

// bridges reports whether a line runs across the columns of a row, as text after a table does.
func bridges(l, row line) bool {
	crossed := 0
	for k := 1; k < len(row.cells); k++ {
		gap := extent{row.cells[k-1].right, row.cells[k].left}
		crossed += oneIf(slices.ContainsFunc(l.cells, func(cell fragment) bool {
			return cell.left < gap.left && cell.right > gap.right+cell.Size
		}))
	}
	return crossed > 0 && len(l.cells) == 1 || 2*crossed > len(row.cells)
}

// columnsOf lets the fullest rows decide, so that a cell across columns does not merge them.
func columnsOf(lines []line) []extent {
	fullestFirst := slices.Clone(lines)
	slices.SortStableFunc(fullestFirst, func(a, b line) int { return len(b.cells) - len(a.cells) })
	var columns []extent
	for _, l := range fullestFirst {
		for _, cell := range l.cells {
			switch first, count := overlap(columns, cell); {
			case count == 0 && len(columns) <= maxColumns:
				columns = slices.Insert(columns, first, extent{cell.left, cell.right})
			case count == 1:
				columns[first] = extent{min(columns[first].left, cell.left), max(columns[first].right, cell.right)}
			}
		}
	}
	return mergeAlternating(columns, lines)
}

// mergeAlternating joins two columns if one holds only a header and the other
// all but a header, as when numbers are set right under a title set left.
func mergeAlternating(columns []extent, lines []line) []extent {
	inHeader, inBody := make([]bool, len(columns)+1), make([]bool, len(columns)+1)
	for i, l := range lines {
		for _, cell := range l.cells {
			at, _ := overlap(columns, cell)
			inHeader[at], inBody[at] = inHeader[at] || i == 0, inBody[at] || i > 0
		}
	}
	var merged []extent
	for i := 0; i < len(columns); i++ {
		column := columns[i]
		if i+1 < len(columns) && inHeader[i] != inBody[i] && inHeader[i] == inBody[i+1] && inBody[i] == inHeader[i+1] {
			i++
			column.right = columns[i].right
		}
		merged = append(merged, column)
	}
	return merged
}

// overlap returns the first column that does not end before a cell, and how many the cell touches.
func overlap(columns []extent, cell fragment) (first, count int) {
	first, _ = slices.BinarySearchFunc(columns, cell.left, func(c extent, x float32) int { return cmp.Compare(c.right, x) })
	for first+count < len(columns) && columns[first+count].left < cell.right {
		count++
	}
	return first, count
}

// isTable tells a table from formulas, code and loosely justified text.
func isTable(lines []line, columns []extent) bool {
	var rows, cells, straddling, symbols, mono int
	for _, l := range lines {
		rows, mono = rows+oneIf(len(l.cells) > 1), mono+oneIf(l.Mono)
		previous := -1
		for _, cell := range l.cells {
			first, count := overlap(columns, cell)
			cells, straddling, previous = cells+1, straddling+oneIf(count != 1 || first == previous), first
			symbols += oneIf(strings.ContainsFunc(cell.text, isFormulaSign))
		}
	}
	if len(columns) < 2 || len(columns) > maxColumns || rows < 2 || mono == len(lines) {
		return false
	}
	if rows == 2 && (straddling > 0 || len(lines[0].cells) != len(columns) || narrowestGutter(columns) < 1.2*lines[0].Size) {
		return false
	}
	return 6*straddling <= cells && 3*symbols < cells && 4*cells >= len(lines)*len(columns)
}

func isFormulaSign(r rune) bool { return r == '=' || 0x2200 <= r && r <= 0x22FF && r != '−' }

func narrowestGutter(columns []extent) float32 {
	narrowest := columns[1].left - columns[0].right
	for i := 2; i < len(columns); i++ {
		narrowest = min(narrowest, columns[i].left-columns[i-1].right)
	}
	return narrowest
}

// wrappingGap returns the distance under which two lines are of one row, in a
// table whose rows are padded. It is 0 if rows are as close as wrapped lines.
func wrappingGap(lines []line, columns []extent) float32 {
	em := lines[0].Size
	limit := 1.5 * em
	for i := 1; i < len(lines); i++ {
		if gap := lines[i].y - lines[i-1].y; gap > 0.95*em {
			limit = min(limit, 1.12*gap)
		}
	}
	// No row has two beginnings, nor two numbers in one column.
	rows, beginnings, numbers := 1, 0, map[int]bool{}
	for i, l := range lines {
		if i > 0 && l.y-lines[i-1].y >= limit {
			rows, beginnings = rows+1, 0
			clear(numbers)
		}
		beginnings += oneIf(len(l.cells) > 1 && l.left <= columns[0].right && !l.mayContinue() ||
			len(l.cells) == len(columns) && !strings.Contains(l.cells[len(l.cells)-1].text, " "))
		for _, cell := range l.cells {
			if at, _ := overlap(columns, cell); !strings.ContainsFunc(cell.text, unicode.IsLetter) {
				beginnings, numbers[at] = beginnings+2*oneIf(numbers[at]), true
			}
		}
		if beginnings > 1 && rows > 1 {
			return 0
		}
	}
	return limit * float32(oneIf(rows > 2))
}

// wraps reports whether l holds more of the cells that previous began.
func wraps(previous, l line, columns []extent, wrapGap float32) bool {
	gap := l.y - previous.y
	if gap < wrapGap || gap < 0.8*l.Size {
		return true
	}
	if gap > 1.4*l.Size || len(l.cells) >= len(columns) {
		return false
	}
	inFirstColumn := l.left <= columns[0].right
	return !slices.ContainsFunc(l.cells, func(cell fragment) bool {
		return !strings.ContainsFunc(cell.text, unicode.IsLetter) || (inFirstColumn || len(l.cells) > 1) && !cell.mayContinue()
	})
}
