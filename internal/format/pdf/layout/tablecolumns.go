package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
)

const (
	maxColumns = 64
	// tightGap, in ems, is wider than any space in text that is not justified.
	tightGap = 0.45
)

// wallsOf returns where upright rules have text on both sides, from left to right.
func wallsOf(down ruling.Set, lines []line) []float32 {
	var centres, walls []float32
	for _, f := range fragmentsOf(lines) {
		centres = append(centres, f.centre())
	}
	slices.Sort(centres)
	passed := 0
	for _, rule := range down {
		count, _ := slices.BinarySearch(centres, rule.At)
		if count > passed && count < len(centres) {
			walls, passed = append(walls, rule.At), count
		}
	}
	return walls
}

// withTightCells cuts a line where cells stand closer than they mostly do,
// and keeps a bullet with its text and a currency sign with its amount.
func withTightCells(l line, walls []float32) line {
	var cells []fragment
	for _, f := range l.cells {
		for i := 0; i < len(f.spaces) && !f.Mono; i++ {
			if f.endsCellAt(i) {
				var first fragment
				first, f = f.cutAt(i)
				cells, i = append(cells, first), -1
			}
		}
		cells = append(cells, f)
	}
	joined := cells[:1]
	for _, f := range cells[1:] {
		last := &joined[len(joined)-1]
		isBullet := markerOf(last.text+" x").certain && utf8.RuneCountInString(last.text) == 1 && f.left-last.right < 3*f.Size &&
			unicode.IsLetter(f.first()) && !slices.ContainsFunc(walls, func(x float32) bool { return last.left < x && x < f.left })
		isLeader := strings.Trim(f.text, ". ") == "" && len(f.text) > 3
		isClosing := strings.Trim(f.text, "%)") == "" && unicode.IsDigit(last.last()) && f.left-last.right < f.Size
		if isBullet || isLeader || isClosing || isCurrency(last.text) && isValue(f.text) && !isCurrency(f.text) {
			whole := newLine([]fragment{*last, f}).fragment
			whole.spaces = nil
			*last = whole
		} else {
			joined = append(joined, f)
		}
	}
	l.cells = joined
	return l
}

// endsCellAt reports whether a space in f is the narrow gutter between two cells.
func (f fragment) endsCellAt(i int) bool {
	s := f.spaces[i]
	text := f.text[:s.offset]
	before, after := lastToken(text), firstToken(f.text[s.offset+1:])
	switch gap := s.right - s.left; {
	case strings.HasPrefix(after, "."):
		return false
	case strings.HasSuffix(text, "..") || strings.HasSuffix(text, ". ."):
		return isValue(after)
	case isCurrency(after) && isValue(before) && i+1 < len(f.spaces):
		return true
	case gap <= tightGap*f.Size:
		return false
	case isValue(before) && isValue(after):
		return true
	default: // justifying widens all spaces alike, and a typist those after a stop
		other := f.spaces[min(i+1, len(f.spaces)-1)]
		if i+1 == len(f.spaces) && i > 0 {
			other = f.spaces[i-1]
		}
		return gap > 1.6*(other.right-other.left) && !strings.ContainsAny(text[len(text)-1:], ".:;,?!") && markerOf(f.text).length != len(text)+1
	}
}

func isCurrency(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size == len(text) && unicode.Is(unicode.Sc, r)
}

func firstToken(text string) string {
	token, _, _ := strings.Cut(text, " ")
	return token
}

// findColumns takes the walls' word, and looks between each two for columns that only alignment shows.
func (d *draft) findColumns() {
	// The names of groups stand over several columns, or between two.
	body := d.lines[max(0, d.headerLines-1):]
	if len(d.walls) == 0 {
		d.columns = columnsOf(body)
		return
	}
	edges := slices.Concat([]float32{d.left}, d.walls, []float32{d.right})
	for i := range len(edges) - 1 {
		strip := extent{edges[i] + 0.5, edges[i+1] - 0.5}
		var lines []line
		several := 0
		for _, l := range body {
			l.cells = slices.DeleteFunc(slices.Clone(l.cells), func(f fragment) bool { return f.left < strip.left-2 || f.right > strip.right+2 })
			if len(l.cells) > 0 {
				lines, several = append(lines, l), several+oneIf(len(l.cells) > 1 && markerOf(l.cells[0].text+" x").length != len(l.cells[0].text)+1)
			}
		}
		if inner := columnsOf(lines); several >= 3 && 3*several > 2*len(lines) && 10*straddling(lines, inner) <= len(lines) && d.namesEach(inner) {
			d.columns = append(d.columns, inner...)
		} else {
			d.columns = append(d.columns, strip)
		}
	}
}

// namesEach reports whether a line of the header has separate text for most of some columns.
func (d *draft) namesEach(columns []extent) bool {
	return slices.ContainsFunc(d.lines[:max(1, d.headerLines)], func(l line) bool {
		names := 0
		for _, f := range l.cells {
			_, count := overlap(columns, f)
			names += oneIf(count == 1)
		}
		return names > 1 || names == 1 && columns[0].left <= d.left+1
	})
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
				columns[first] = columns[first].with(cell)
			}
		}
	}
	return mergeAlternating(columns, lines)
}

// mergeAlternating joins neighbouring columns that no line has text in both of,
// if one holds little: numbers set right under a title set left, or a centred dash.
func mergeAlternating(columns []extent, lines []line) []extent {
	counts, withNext := make([]int, len(columns)+1), make([]bool, len(columns)+1)
	for _, l := range lines {
		previous := -2
		for _, cell := range l.cells {
			at, count := overlap(columns, cell)
			if counts[at] += oneIf(count == 1); at == previous+1 {
				withNext[previous] = true
			}
			previous = at
		}
	}
	var merged []extent
	for i := 0; i < len(columns); i++ {
		column := columns[i]
		if i+1 < len(columns) && !withNext[i] && (min(counts[i], counts[i+1]) == 1 || columns[i+1].left-column.right < lines[0].Size) {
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

// straddling counts the cells that do not have one column to themselves.
func straddling(lines []line, columns []extent) int {
	total := 0
	for _, l := range lines {
		previous := -1
		for _, cell := range l.cells {
			first, count := overlap(columns, cell)
			total, previous = total+oneIf(count != 1 || first == previous), first
		}
	}
	return total
}

// cutAtGutters parts the cells of a line that only a narrow gutter was between.
func (d *draft) cutAtGutters(l line, inHeader bool) line {
	var cells []fragment
	for _, f := range l.cells {
		for i := 0; i < len(f.spaces); i++ {
			first, count := overlap(d.columns, f)
			if count < 2 {
				break
			}
			s, this, next := f.spaces[i], d.columns[first], d.columns[first+1]
			if s.right < this.right-f.Size/2 || s.left > next.left+f.Size/2 {
				continue
			}
			before, after := f.cutAt(i)
			areValues := isValue(lastToken(before.text)) && isValue(firstToken(after.text))
			if s.right-s.left > tightGap*f.Size && !f.Mono || areValues && (!inHeader || isValue(before.text)) || inHeader && linesUp(before, this) && (count == 2 && linesUp(after, next) || count > 2 && abs(after.right-d.columns[first+count-1].right) < 1.5) {
				cells, f, i = append(cells, before), after, -1
			}
		}
		cells = append(cells, f)
	}
	l.cells = cells
	return l
}

func linesUp(f fragment, column extent) bool {
	return min(abs(f.left-column.left), abs(f.right-column.right), abs(f.centre()-column.centre())) < 1.5
}
