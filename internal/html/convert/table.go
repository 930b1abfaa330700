package convert

import (
	"cmp"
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
	if role == "presentation" || role == "none" || isPost(e) || dom.ContainsAny(e.class, "ltx_eqn", "equation", "disp-formula") {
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
	c.spacedChildren(&e)
	if len(c.blocks) == start && len(c.spans) == 0 {
		c.text(iconName(n))
	}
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

// iconName returns the word that a cell's only content, such as a tick, has for screen readers.
func iconName(cell *html.Node) string {
	const longest = 16 // too short to carry an instruction
	name := ""
	find(cell, glance/4, func(n *html.Node) bool {
		switch {
		case n.DataAtom == atom.A || n.DataAtom == atom.Button || n.DataAtom == atom.Input:
			return true
		case n.DataAtom == atom.Title || hasClass(n, "sr-only", "visually-hidden", "screen-reader-text"):
			name = dom.Source(n)
		default:
			name = cmp.Or(dom.Attr(n, "aria-label"), dom.Attr(n, "title"), iconSign(n))
		}
		return name != ""
	})
	if name = clean(name); len(name) > longest {
		return ""
	}
	return name
}

// iconSign returns the tick or cross that an icon set's class draws, or "".
func iconSign(n *html.Node) string {
	for name, rest := dom.NextToken(class(n)); name != ""; name, rest = dom.NextToken(rest) {
		switch _, icon, _ := strings.Cut(name, "-"); icon {
		case "check", "check-circle", "circle-check", "checkmark", "tick", "ok":
			return "✓"
		case "times", "times-circle", "xmark", "circle-xmark", "cross":
			return "✗"
		}
	}
	return ""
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
