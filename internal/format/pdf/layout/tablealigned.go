package layout

import (
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
)

const (
	maxRowGap = 3.6 // ems between baselines
	// maxLoneLines is how many lines of one cell each may lie between two rows.
	maxLoneLines = 8
)

// tableAt returns the table that alignment shows at lines[0], if there is one,
// and how many lines that settles.
func (c column) tableAt(lines []line) (t *table, length int) {
	if !isRow(lines[0]) || isCaption(lines[0].text) {
		return nil, 1
	}
	lines = lines[:tableLength(lines)]
	if len(lines) < 2 || isHangingList(lines) {
		return nil, len(lines)
	}
	if d := c.draftOf(lines); d.isAligned() {
		t = d.table()
	}
	switch {
	case t != nil && c.source.isChart(t):
		return nil, len(lines)
	case t == nil && len(lines) < 30: // a stray row may hide the table's start; a long run is not tried again
		return nil, 1
	}
	return t, len(lines)
}

// isHangingList reports whether lines are notes, headings or answers, each with its label close to its left.
func isHangingList(lines []line) bool {
	const longestLabel = 8
	return !slices.ContainsFunc(lines, func(l line) bool {
		if len(l.cells) == 1 {
			return false
		}
		label, text := l.cells[0], l.cells[1]
		if label.last() == ':' && text.left-label.right < 3*text.Size && !l.Mono { // a form's label and its answer
			return false
		}
		isMark := len(keyOf(label.text)) <= 1 || label.last() == ':'
		return len(l.cells) > 2 || len(label.text) > longestLabel || !isMark || isValue(text.text) || text.left-label.left > 6*text.Size
	})
}

func (c column) draftOf(lines []line) *draft {
	var rules ruling.Rules
	if lines[0].Turns == c.source.turns {
		rules.Across = c.source.rules.Across
	}
	return newDraft(lines, rules, nil)
}

// groupNames returns how many lines at the end of some text name groups of the table's columns below.
func groupNames(text []line, t *table, first line) int {
	const most = 3
	count := 0
	for _, l := range slices.Backward(text) {
		if count == most || first.y-l.y > 2*l.Size || l.level > 0 || l.Size > 1.1*first.Size || isCaption(l.text) || l.endsSentence() ||
			l.left < t.columns[0].right || l.left < t.columns[1].left-2*l.Size || l.right > t.columns[len(t.columns)-1].right+l.Size {
			break
		}
		count, first = count+1, l
	}
	return count
}

// isRow reports whether a line has cells, as opposed to a list marker or a stretched space.
func isRow(l line) bool {
	if len(l.cells) < 2 || l.level > 0 || leaderIndex(l.text) >= 0 && len(l.cells) < 4 {
		return false
	}
	return len(l.cells) > 2 || markerOf(l.text).length != len(l.cells[0].text)+1
}

func tableLength(lines []line) int {
	end, widest := 1, lines[0]
	for i := 1; i < len(lines) && i-end < maxLoneLines; i++ {
		l, gap := lines[i], lines[i].y-lines[i-1].y
		if gap > maxRowGap*l.Size || l.level > 0 || l.Size > 1.2*widest.Size || bridges(l, widest) || isCaption(l.text) {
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

// isAligned tells a table without walls from formulas, code and loosely justified text.
func (d *draft) isAligned() bool {
	var rows, cells, symbols, mono int
	for _, l := range d.lines {
		rows, mono, cells = rows+oneIf(len(l.cells) > 1), mono+oneIf(l.Mono), cells+len(l.cells)
		for _, cell := range l.cells {
			symbols += oneIf(strings.ContainsFunc(cell.text, isFormulaSign))
		}
	}
	if len(d.columns) < 2 || rows < 2 || mono == len(d.lines) {
		return false
	}
	astray := straddling(d.lines[max(0, d.headerLines-1):], d.columns)
	if rows == 2 && (astray > 0 || len(d.lines[0].cells) != len(d.columns) || narrowestGutter(d.columns) < 1.2*d.lines[0].Size) {
		return false
	}
	return 6*astray <= cells && 3*symbols < cells && 4*cells >= len(d.lines)*len(d.columns)
}

func isFormulaSign(r rune) bool {
	return r == '=' || 0x2200 <= r && r <= 0x22FF && !strings.ContainsRune("−≤≥∗", r)
}

func narrowestGutter(columns []extent) float32 {
	narrowest := columns[1].left - columns[0].right
	for i := 2; i < len(columns); i++ {
		narrowest = min(narrowest, columns[i].left-columns[i-1].right)
	}
	return narrowest
}
