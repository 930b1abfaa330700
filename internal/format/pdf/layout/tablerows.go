package layout

import (
	"slices"
	"strings"
	"unicode"
)

// rowsOf groups the lines of a table's body into rows.
func (d *draft) rowsOf(lines []line) [][]line {
	if len(lines) == 0 {
		return nil
	}
	bands := splitLines(lines, func(previous, l line) bool {
		rules := d.rules.Across.Between(previous.middle(), l.middle())
		return len(d.walls) > 0 && len(rules) > 0 || rules.Share(d.left, d.right) > 0.5
	})
	longest := len(slices.MaxFunc(bands, func(a, b []line) int { return len(a) - len(b) }))
	isRuled := len(bands) >= 3 && 3*longest < 2*len(lines) || len(bands) == 2 && len(d.walls) > 0
	wrapGap := d.wrappingGap(lines) * float32(oneIf(!isRuled)) // the room that a rule takes is no padding
	var rows [][]line
	for _, band := range bands {
		if isRuled && !d.holdsSeveralRows(band) {
			rows = append(rows, band)
		} else {
			rows = append(rows, splitLines(band, func(previous, l line) bool { return !wraps(previous, l, d.columns, wrapGap) })...)
		}
	}
	return rows
}

// splitLines cuts a run of lines, or of fragments, wherever two are apart.
func splitLines[T any](lines []T, areApart func(previous, l T) bool) [][]T {
	var groups [][]T
	start := 0
	for i := 1; i <= len(lines); i++ {
		if i == len(lines) || areApart(lines[i-1], lines[i]) {
			groups, start = append(groups, lines[start:i]), i
		}
	}
	return groups
}

// holdsSeveralRows reports whether the lines between two rules have several
// names, each with its values, or are a list in every column.
func (d *draft) holdsSeveralRows(band []line) bool {
	named, full := 0, 0
	for _, l := range band {
		if len(l.cells) < 2 {
			continue
		}
		value := slices.ContainsFunc(l.cells[1:], func(f fragment) bool { return isValue(f.text) && f.first() != '(' })
		named += oneIf((value || l.cells[0].last() == ':') && d.columnAt(l.cells[0].centre()) <= oneIf(len(l.cells) > 2))
		full += oneIf(len(l.cells) == len(d.columns) && !slices.ContainsFunc(l.cells, fragment.mayContinue))
	}
	return named >= 2 && 3*named >= len(band) || full == len(band) && full >= 3
}

// wrappingGap returns the distance under which two lines are of one row, in a
// table whose rows are padded. It is 0 if rows are as close as wrapped lines.
func (d *draft) wrappingGap(lines []line) float32 {
	em, columns := lines[0].Size, d.columns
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
		beginnings += oneIf(len(l.cells) > 1 && l.left <= columns[0].right && !l.cells[0].mayContinue() ||
			len(l.cells) == len(columns) && !strings.Contains(l.cells[len(l.cells)-1].text, " "))
		for _, cell := range l.cells {
			if at, _ := overlap(columns, cell); !strings.ContainsFunc(cell.text, unicode.IsLetter) {
				beginnings, numbers[at] = beginnings+2*oneIf(numbers[at]), true
			}
		}
		if beginnings > 1 && (rows > 1 || i > 3 || d.headerLines > 0) {
			return 0
		}
	}
	return limit * float32(oneIf(rows > 1))
}

// wraps reports whether l holds more of the cells that previous began.
func wraps(previous, l line, columns []extent, wrapGap float32) bool {
	gap := l.y - previous.y
	if gap < wrapGap || gap < 0.8*l.Size {
		return true
	}
	if gap > 1.4*l.Size {
		return false
	}
	inFirstColumn := l.left <= columns[0].right
	// A long name has its values beside its last line.
	if len(previous.cells) == 1 && previous.left <= columns[0].right && inFirstColumn && unicode.IsLower(l.first()) &&
		!previous.mayContinue() && previous.last() != ':' {
		return true
	}
	return len(l.cells) < len(columns) && !slices.ContainsFunc(l.cells, func(cell fragment) bool {
		return !strings.ContainsFunc(cell.text, unicode.IsLetter) || (inFirstColumn || len(l.cells) > 1) && !cell.mayContinue()
	})
}

// mergeDown finds the cells that span rows: rules pass them by on either side.
func (d *draft) mergeDown() {
	if len(d.walls) == 0 {
		return
	}
	middles := make([]extent, len(d.places)) // the highest and lowest text of each row
	for y := d.headerLines; y < len(d.places); y++ {
		middles[y] = extent{1e9, -1e9}
		for _, c := range d.places[y] {
			if c != nil {
				middles[y] = extent{min(middles[y].left, c.fragments[0].middle()), max(middles[y].right, c.fragments[len(c.fragments)-1].middle())}
			}
		}
	}
	for x, column := range d.columns {
		top := d.headerLines
		for y := top + 1; y <= len(d.places); y++ {
			if y < len(d.places) {
				if rules := d.rules.Across.Between(middles[y-1].right, middles[y].left); len(rules) > 0 && !rules.Passes(column.centre()) {
					continue
				}
			}
			if y-top > 1 {
				d.mergeRows(x, top, y-1)
			}
			top = y
		}
	}
}

// mergeRows makes one cell of a column's places in some rows, unless each has a value of its own.
func (d *draft) mergeRows(x, top, bottom int) {
	var cells []*draftCell
	for y := top; y <= bottom; y++ {
		if c := d.places[y][x]; c != nil {
			if c.first != x || c.last != x || c.top != c.bottom {
				return
			}
			cells = append(cells, c)
		}
	}
	for i := 1; i < len(cells); i++ {
		above, f := cells[i-1].fragments[len(cells[i-1].fragments)-1], cells[i].fragments[0]
		if isValue(f.text) && isValue(above.text) || f.y-above.y > 1.5*f.Size || len(cells) > max(2, bottom-top) && !f.mayContinue() {
			return
		}
	}
	if len(cells) > 0 {
		for _, c := range cells[1:] {
			d.merge(cells[0], c)
		}
		d.stretch(cells[0], top, bottom)
	}
}
