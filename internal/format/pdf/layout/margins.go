package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A marginRow is a line at the top or bottom of a page, set apart from the rest.
type marginRow struct {
	page   int
	line   line
	marks  []rowMark
	atEdge bool // in the outer eighth of the page
}

// A rowMark is something that running headers share from page to page: their
// place and either their words or a number that rises with the page.
type rowMark struct {
	y          int
	words      string
	offset     int
	hasLetters bool
}

// dropRunningText removes running headers, footers and page numbers.
func dropRunningText(pages []Page, bodySize float32) {
	var rows []marginRow
	counts := map[rowMark]int{}
	for i, page := range pages {
		for _, row := range marginRows(page, i, bodySize) {
			rows = append(rows, row)
			for _, mark := range row.marks {
				counts[mark]++
			}
		}
	}
	enough := min(3, max(2, len(pages)))
	repeats := func(row marginRow) bool {
		return slices.ContainsFunc(row.marks, func(mark rowMark) bool {
			// Away from the edge, a few pages may have the same words by chance.
			return counts[mark] >= enough && (row.atEdge || !mark.hasLetters || counts[mark] >= len(pages)/3)
		})
	}
	running := map[int]int{} // by place
	for _, row := range rows {
		running[placeOf(row.line)] += oneIf(repeats(row))
	}
	for _, row := range rows {
		inUsualPlace := row.atEdge && running[placeOf(row.line)] >= max(3, len(pages)/2)
		if repeats(row) || inUsualPlace || row.line.text == strconv.Itoa(row.page+1) {
			if counts[row.marks[0]] < enough { // its words are its own
				row.line.cells = slices.DeleteFunc(row.line.cells, isFootnote)
			}
			pages[row.page].remove(row.line)
		}
	}
}

// isFootnote reports whether text in a margin starts with a raised mark, or is a long paragraph by its tag.
func isFootnote(f fragment) bool {
	const longestHeader = 60
	return f.tag.Block != 0 && len(f.text) > longestHeader || slices.Contains(superscripts[:10], f.first())
}

func placeOf(l line) int { return int(math.Round(float64(l.y) / 2)) }

func (p *Page) remove(l line) {
	p.fragments = slices.DeleteFunc(p.fragments, func(f fragment) bool {
		return slices.ContainsFunc(l.cells, func(cell fragment) bool { return cell.order == f.order })
	})
}

// marginRows returns up to two lines from each end of a page.
func marginRows(page Page, index int, bodySize float32) []marginRow {
	if len(page.fragments) == 0 {
		return nil
	}
	lines := linesOf(slices.Clone(directions(page.fragments)[0]))
	var rows []marginRow
	for i, l := range lines {
		fromTop, fromBottom := i, len(lines)-1-i
		isTop := fromTop < 2 && l.y < page.height/4 && isSetApart(lines, i, 1, 2-fromTop)
		isBottom := fromBottom < 2 && l.y > page.height*3/4 && isSetApart(lines, i, -1, 2-fromBottom)
		if !isTop && !isBottom || l.Size > 1.25*bodySize || len(l.cells) > 4 || holdsInset(l.cells) || isTop && startsRows(lines, i, 1) || isBottom && startsRows(lines, i, -1) {
			continue
		}
		row := marginRow{page: index, line: l, atEdge: l.y < page.height/8 || l.y > page.height*7/8}
		row.marks = marksOf(row, bodySize)
		rows = append(rows, row)
	}
	return rows
}

// startsRows reports whether the lines from i on, going by step, are evenly spaced rows of a table.
func startsRows(lines []line, i, step int) bool {
	if last := i + 2*step; last < 0 || last >= len(lines) {
		return false
	}
	first, second, third := lines[i], lines[i+step], lines[i+2*step]
	return len(first.cells) > 1 && abs(len(second.cells)-len(first.cells)) <= 1 && len(second.cells) > 1 && len(third.cells) > 1 &&
		abs(second.y-first.y) < 2.6*first.Size && abs(third.y-second.y) < 2.6*first.Size
}

// isSetApart reports whether blank space follows one of the count lines from
// i on, going by step. A page's only text is never set apart.
func isSetApart(lines []line, i, step, count int) bool {
	for ; count > 0 && 0 <= i+step && i+step < len(lines); i, count = i+step, count-1 {
		if abs(lines[i+step].y-lines[i].y) > 1.8*lines[i].Size {
			return true
		}
	}
	return false
}

func marksOf(row marginRow, bodySize float32) []rowMark {
	text, y := row.line.text, placeOf(row.line)
	if strings.Trim(text, "ivxlc") == "" {
		return []rowMark{{y: y, words: "roman"}}
	}
	hasLetters := strings.ContainsFunc(text, unicode.IsLetter)
	marks := []rowMark{{y: y, words: text, hasLetters: hasLetters}}
	// "Chapter 3" at the top of the third page is a heading, not a header.
	isProminent := row.line.Size > bodySize || row.line.Bold
	words := ""
	if len(row.line.cells) == 1 && hasLetters {
		if isProminent || !row.atEdge || row.line.endsSentence() {
			return marks
		}
		// A number among words is the page's only if the words stay the same.
		words = "#" + strings.Join(strings.FieldsFunc(text, isDigit), "#")
	}
	for _, number := range strings.FieldsFunc(text, func(r rune) bool { return !isDigit(r) }) {
		value, err := strconv.Atoi(number)
		if mark := (rowMark{y: y, words: words, offset: value - row.page}); err == nil && !slices.Contains(marks, mark) {
			marks = append(marks, mark)
		}
	}
	return marks
}
