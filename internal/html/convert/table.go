package convert

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// A table holds the converted cells of a table, until their content shows
// whether it is data or only layout.
type table struct {
	rows    []row
	cells   []cell
	section *html.Node // the <thead>, <tbody> or <tfoot> being read
	skipped bool       // within a part that Skip left out
	nested  bool
}

type row struct {
	start, end int // in cells
	section    *html.Node
}

// A cell has spans if its content is one paragraph, and otherwise blocks.
type cell struct {
	spans            []document.Span
	blocks           []document.Block
	outside          *document.Container // the container that the table is in
	anchors          []string
	length           int // of its text
	colspan, rowspan int
	header           bool
}

func (c *cell) isEmpty() bool {
	return len(c.spans) == 0 && len(c.blocks) == 0
}

func (t *table) cellsOf(r row) []cell {
	return t.cells[r.start:r.end]
}

func (r row) in(section atom.Atom) bool {
	return r.section != nil && r.section.DataAtom == section
}

func (c *converter) convertTable(e *element) {
	if isCodeTable(e.Node) {
		c.code(e.Node, false, nil)
		return
	}
	role := dom.Attr(e.Node, "role")
	if role == "presentation" || role == "none" || isPost(e) || c.startsThread(e.Node) ||
		dom.ContainsAny(e.class, "ltx_eqn", "equation", "disp-formula") {
		c.table = nil
		c.children(e.Node)
		return
	}
	c.gatherTable(e.ChildNodes())
}

// isPost knows the table in which older forums lay out each post.
func isPost(table *element) bool {
	number, found := strings.CutPrefix(table.id, "post")
	return found && isDigits(number)
}

// startsThread reports whether a table's rows are posts, of which some are replies.
func (c *converter) startsThread(table *html.Node) bool {
	row := find(table, 4, isKind(atom.Tr))
	return row != nil && c.findThread(row)
}

func isRows(n *html.Node) bool {
	return n != nil && (n.DataAtom == atom.Tr || n.DataAtom == atom.Tbody || n.DataAtom == atom.Thead)
}

func (c *converter) gatherTable(parts iter.Seq[*html.Node]) {
	t := &table{}
	c.tableCount++
	count := c.tableCount
	c.table = t
	for part := range parts {
		c.walk(part) // a caption becomes a paragraph before the table
	}
	c.endParagraph()
	c.table, t.nested = nil, c.tableCount > count
	t.moveFooterLast()
	c.writeTable(t)
}

// tablePart gathers n if it is a section, row or cell, and reports whether it
// was. A part that Skip leaves out keeps its place, so that no value moves.
func (c *converter) tablePart(n *html.Node) bool {
	t, kind := c.table, n.DataAtom
	switch kind {
	case atom.Thead, atom.Tbody, atom.Tfoot:
		t.section = n
	case atom.Tr:
		t.rows = append(t.rows, row{start: len(t.cells), end: len(t.cells), section: t.section})
	case atom.Td, atom.Th:
		if len(t.rows) == 0 {
			return false
		}
		if !visible.Removed(n) {
			t.cells = append(t.cells, c.cell(n, kind == atom.Th))
			t.rows[len(t.rows)-1].end = len(t.cells)
		}
		return true
	default:
		return false
	}
	// Headers that are styled away, as in responsive tables, still name the columns.
	if visible.Hidden(n) && (kind != atom.Thead || visible.Removed(n)) {
		if kind == atom.Tr {
			t.rows = t.rows[:len(t.rows)-1]
		}
		return true
	}
	outer := t.skipped
	t.skipped = outer || c.skips(n)
	if id := dom.Attr(n, "id"); id != "" && !t.skipped {
		c.anchors = append(c.anchors, id)
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode || !t.skipped && !isBlank(child) {
			c.walk(child)
		}
	}
	t.skipped = outer
	return true
}

func (c *converter) cell(n *html.Node, header bool) cell {
	result := cell{colspan: 1, rowspan: 1, header: header, outside: c.in}
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "colspan", "aria-colspan":
			result.colspan = max(number(a.Val, 1), 1)
		case "rowspan", "aria-rowspan":
			result.rowspan = number(a.Val, 1)
		}
	}
	if c.table.skipped || c.skips(n) || visible.Hidden(n) {
		return result
	}
	c.endParagraph()
	outer, start, e := c.scope, len(c.blocks), describe(n)
	if e.id != "" {
		c.anchors = append(c.anchors, e.id)
	}
	c.table, c.list, c.inCell, c.inTitle = nil, nil, true, header
	c.inherit(&e)
	c.cellContent(&e)
	if len(c.blocks) == start {
		if len(c.spans) > 0 {
			result.spans, result.anchors = c.takeSpans(), c.takeAnchors()
		}
		result.length = spansLength(result.spans)
	} else {
		c.endParagraph()
		result.blocks = slices.Clone(c.blocks[start:])
		result.length, c.blocks = textLength(result.blocks), c.blocks[:start]
	}
	c.scope = outer
	return result
}

// cellContent converts what is in a cell, with the word or sign for its icon.
func (c *converter) cellContent(e *element) {
	start := len(c.blocks)
	if sign, icon := leadingSign(e.Node); (sign == dom.Tick || sign == dom.Cross) && !startsWithSign(firstText(e.Node)) {
		c.signs.due, c.signs.icon = sign, icon
	}
	if e.traits&rated == 0 || !c.rating(e) {
		c.spacedChildren(e)
	}
	c.signs.due = dom.NoSign
	saysSomething := func(s document.Span) bool { return !s.Decorative && s.Text != " " }
	hasText := func(b document.Block) bool { return b.Spans == nil || slices.ContainsFunc(b.Spans, saysSomething) }
	if !slices.ContainsFunc(c.spans, saysSomething) && !slices.ContainsFunc(c.blocks[start:], hasText) {
		c.text(cellIcon(e.Node))
	}
}

func (t *table) moveFooterLast() {
	rank := func(r row) int {
		if r.in(atom.Tfoot) {
			return 1
		}
		return 0
	}
	if i := slices.IndexFunc(t.rows, func(r row) bool { return rank(r) == 1 }); i >= 0 {
		slices.SortStableFunc(t.rows[i:], func(a, b row) int { return rank(a) - rank(b) })
	}
}
