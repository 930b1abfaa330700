package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/internal/grid"
	"github.com/okur-reader/okur/reader/document"
)

// A table is cells in rows, in the order that HTML lists them.
type table struct {
	rows       []grid.Row
	cells      []tableCell
	headerRows int
	columns    []extent
}

type tableCell struct {
	grid.Span
	fragments []fragment // from top to bottom
}

// An extent is the stretch of the page's width that a table column covers.
type extent struct{ left, right float32 }

func (e extent) centre() float32 { return (e.left + e.right) / 2 }

func (e extent) with(f fragment) extent { return extent{min(e.left, f.left), max(e.right, f.right)} }

func (t *table) spans() []grid.Span {
	spans := make([]grid.Span, len(t.cells))
	for i, c := range t.cells {
		spans[i] = c.Span
	}
	return spans
}

// lineOf returns the first text of each cell that starts in a row.
func (t *table) lineOf(y int) (cells []fragment) {
	for _, c := range t.cells[t.rows[y].Start:t.rows[y].End] {
		if len(c.fragments) > 0 {
			cells = append(cells, c.fragments[0])
		}
	}
	return cells
}

// holdsData tells a table from boxes that lay out a page or a form.
func (t *table) holdsData() bool {
	const longestValue, longestMainCell = 2500, 400
	var filled, several, total, longest int
	for y := range t.rows {
		count := len(t.lineOf(y))
		filled, several = filled+oneIf(count > 0), several+oneIf(count > 1)
	}
	for _, c := range t.cells {
		length := 0
		for _, f := range c.fragments {
			length += len(f.text)
		}
		total, longest = total+length, max(longest, length)
	}
	return several >= 2 && 3*several > filled && longest <= longestValue && (longest <= longestMainCell || 3*longest < 2*total)
}

// isValue reports whether text is a number, perhaps with a unit, or a sign that stands for one.
func isValue(text string) bool {
	letters, digits := 0, 0
	for _, r := range text {
		letters, digits = letters+oneIf(unicode.IsLetter(r)), digits+oneIf(unicode.IsDigit(r))
	}
	return text != "" && 2*letters <= digits
}

// isData reports whether cells are a name, which starts before stubEnd, and its values.
// Years are what columns are named by.
func isData(cells []fragment, stubEnd float32) bool {
	if len(cells) < 2 || cells[0].left >= stubEnd && (len(cells) < 3 || isValue(cells[0].text)) {
		return false
	}
	if cells[0].last() == ':' && cells[1].last() != ':' {
		return true
	}
	values := 0
	for _, f := range cells[1:] {
		year := wholeNumber(f.text[:min(4, len(f.text))])
		values += oneIf(isValue(f.text) && (year < 1900 || year > 2100))
	}
	return 2*values >= len(cells)-1
}

// blocks returns the table's titles, if it has any, and the table.
func (t *table) blocks(words vocabulary) []document.Block {
	contents, allowance := make([]document.Cell, len(t.cells)), 0
	for i, c := range t.cells {
		contents[i] = c.content(words)
		allowance += grid.RepeatsPerCell + grid.RepeatsPerByte*grid.Weight(contents[i])
	}
	var blocks []document.Block
	g, ok := grid.Place(t.rows, t.spans())
	if !ok {
		for _, content := range slices.DeleteFunc(contents, func(c document.Cell) bool { return c == nil }) {
			blocks = append(blocks, document.Block{Spans: content})
		}
		return blocks
	}
	flat := g.Flatten(func(i int) document.Cell { return contents[i] }, t.headerRows, &allowance)
	for _, title := range flat.Titles {
		blocks = append(blocks, document.Block{Spans: title})
	}
	return append(blocks, document.Block{Kind: document.Table, Rows: flat.Rows})
}

// content joins a cell's lines. Each item of a list starts a new one.
func (c tableCell) content(words vocabulary) document.Cell {
	var content document.Cell
	var texts []richText
	for _, l := range linesOf(slices.Clone(c.fragments)) {
		m := markerOf(l.text)
		if m.certain && len(texts) > 0 {
			content = append(append(content, words.join(texts).spans()...), document.Span{Kind: document.LineBreak})
			texts = nil
		}
		if m.certain && unicode.Is(unicode.Co, l.first()) {
			texts, l.richText = append(texts, richText{text: "•"}), l.from(m.length)
		}
		texts = append(texts, l.richText)
	}
	if len(texts) == 0 {
		return nil
	}
	text := words.join(texts)
	if at := leaderIndex(text.text); at > 0 && strings.Trim(text.text[at:], ". ") == "" {
		text = text.upTo(len(strings.TrimRight(text.text[:at], " ")))
	}
	return append(content, text.spans()...)
}

// goesOnIn adds the rows of next, which starts a page, if they are more of t.
func (t *table) goesOnIn(next *table) bool {
	if len(t.columns) != len(next.columns) {
		return false
	}
	from := next.headerRows
	if t.headerText() != next.headerText() {
		if from = 0; !t.linesUpWith(next) || next.hasOwnHeader() {
			return false
		}
	}
	for y, r := range next.rows[from:] {
		t.rows = append(t.rows, grid.Row{Start: len(t.cells), End: len(t.cells) + r.End - r.Start, StartsSection: y == 0})
		t.cells = append(t.cells, next.cells[r.Start:r.End]...)
	}
	return true
}

func (t *table) headerText() string {
	var text strings.Builder
	for _, c := range t.cells[:t.rows[t.headerRows-1].End] {
		for _, f := range c.fragments {
			text.WriteString(f.text)
		}
	}
	return text.String()
}

// linesUpWith allows for the different margins of facing pages.
func (t *table) linesUpWith(next *table) bool {
	linesUp := func(shift float32) bool {
		for x, c := range t.columns {
			if other := next.columns[x]; other.left+shift > c.right || other.right+shift < c.left {
				return false
			}
		}
		return true
	}
	return linesUp(0) || linesUp(t.columns[0].left-next.columns[0].left)
}

// hasOwnHeader reports whether the first row differs from the last as names do from values.
func (t *table) hasOwnHeader() bool {
	first, last := t.lineOf(0), t.lineOf(len(t.rows)-1)
	if len(first) == 0 || len(last) == 0 {
		return true
	}
	stubEnd := t.columns[0].right
	return len(first) > 1 && (first[len(first)-1].Bold && !last[len(last)-1].Bold || !isData(first, stubEnd) && isData(last, stubEnd))
}
