package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A line is the fragments of one column that share a baseline.
type line struct {
	fragment                 // the cells joined
	cells         []fragment // from left to right
	level         int        // in the outline, if it is named there
	startsHeading bool
}

// linesOf groups fragments, sorted from top to bottom, and reorders them.
func linesOf(fragments []fragment) []line {
	lines := make([]line, 0, len(fragments))
	for len(fragments) > 0 {
		length, main := 1, &fragments[0]
		for ; length < len(fragments); length++ {
			f := &fragments[length]
			if f.y-main.y > 0.5*min(max(f.Size, main.Size), 1.5*min(f.Size, main.Size)) {
				break
			}
			if len(f.text) > 2*len(main.text) && len(main.text) < 8 { // a superscript came first
				main = f
			}
		}
		lines = append(lines, newLine(fragments[:length]))
		fragments = fragments[length:]
	}
	return lines
}

func newLine(cells []fragment) line {
	l := line{fragment: cells[0], cells: cells}
	if len(cells) == 1 {
		return l
	}
	slices.SortStableFunc(cells, func(a, b fragment) int { return cmp.Compare(a.left, b.left) })
	l.fragment = slices.MaxFunc(cells, func(a, b fragment) int { return len(a.text) - len(b.text) })
	l.left, l.firstWord = cells[0].left, cells[0].firstWord
	var j joiner
	for i, cell := range cells {
		if i > 0 && abs(cell.left-cells[i-1].right) < 0.1*cell.Size { // one word, drawn in two parts
			j.add("", cell.richText)
		} else {
			j.add(" ", cell.richText)
		}
		l.right = max(l.right, cell.right)
		l.Mono = l.Mono && (cell.Mono || len(cell.text) < 4)
		l.Bold = l.Bold && (cell.Bold || len(cell.text) < 4)
	}
	l.richText = j.result()
	return l
}

// codeOf restores the indents, spaces and blank lines of text in a fixed-width font.
func codeOf(lines []line) string {
	const maxSpaces = 200
	left, pitch, longest, leading := lines[0].left, float32(0), 0, 1.5*lines[0].Size
	for i, l := range lines {
		left = min(left, l.left)
		if i > 0 {
			leading = min(leading, l.y-lines[i-1].y)
		}
		for _, cell := range l.cells {
			if count := utf8.RuneCountInString(cell.text); count > longest {
				pitch, longest = cell.width()/float32(count), count
			}
		}
	}
	var code strings.Builder
	for i, l := range lines {
		if i > 0 {
			code.WriteString("\n\n"[:1+oneIf(l.y-lines[i-1].y > 1.5*leading)])
		}
		at := left
		for k, cell := range l.cells {
			spaces := int(math.Round(float64((cell.left - at) / max(pitch, 1))))
			code.WriteString(strings.Repeat(" ", min(max(spaces, oneIf(k > 0 && cell.left > at+1)), maxSpaces)))
			code.WriteString(cell.text)
			at = cell.right
		}
	}
	return code.String()
}
