package visible

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// maxTableWrappers is how many boxes may stand between a table and a row, or a row and a cell.
const maxTableWrappers = 4

// tableParts gathers the elements that a role or a style makes parts of a table.
type tableParts struct {
	kinds map[*html.Node]atom.Atom
	rows  []*html.Node
	grids []grid
}

func (t *tableParts) note(n *html.Node, display string) {
	if len(n.Attr) == 0 && display == "" || isTablePart(n.DataAtom) {
		return
	}
	kind := partByAttributes(n)
	if kind == 0 {
		kind = partByDisplay(display)
	}
	if kind == 0 {
		return
	}
	if t.kinds == nil {
		t.kinds = map[*html.Node]atom.Atom{}
	}
	if t.kinds[n] = kind; kind == atom.Tr {
		t.rows = append(t.rows, n)
	}
}

func isTablePart(kind atom.Atom) bool {
	switch kind {
	case atom.Table, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr, atom.Td, atom.Th:
		return true
	}
	return false
}

func partByAttributes(n *html.Node) atom.Atom {
	switch dom.Attr(n, "role") {
	case "table", "grid", "treegrid":
		return atom.Table
	case "row":
		return atom.Tr
	case "cell", "gridcell":
		return atom.Td
	case "columnheader", "rowheader":
		return atom.Th
	}
	names := dom.Attr(n, "class")
	if !strings.Contains(names, "able") {
		return 0
	}
	for name := range strings.FieldsSeq(names) {
		switch name {
		case "divTableHeading", "rTableHeading": // as table generators write them
			return atom.Thead
		case "divTableRow", "rTableRow":
			return atom.Tr
		case "divTableCell", "rTableCell":
			return atom.Td
		case "divTableHead", "rTableHead":
			return atom.Th
		}
		if _, utility := cutVariant(name); partByDisplay(utility) != 0 {
			return partByDisplay(utility)
		}
	}
	return 0
}

func partByDisplay(display string) atom.Atom {
	switch display {
	case "table", "inline-table":
		return atom.Table
	case "table-header-group":
		return atom.Thead
	case "table-row":
		return atom.Tr
	case "table-cell":
		return atom.Td
	}
	return 0
}

// build makes real tables of the parts. Only their atoms change, so that a
// caller's selector still finds them by the tags that the page gave them.
func (t *tableParts) build() {
	for _, row := range t.rows {
		table, cells := t.tableAround(row), t.cellsOf(row)
		if table == nil || len(cells) == 0 {
			continue
		}
		for n := row.Parent; n != table; n = n.Parent {
			if t.kinds[n] == atom.Thead {
				n.DataAtom = atom.Thead
			}
		}
		if row.DataAtom == atom.A && cells[0].DataAtom != atom.A {
			linkContent(cells[0], dom.Attr(row, "href"))
		}
		table.DataAtom, row.DataAtom = atom.Table, atom.Tr
		for _, cell := range cells {
			makeCell(cell, t.kinds[cell] == atom.Th)
		}
	}
	// An outer grid is noted after those in it, and takes their boxes for its rows and cells.
	for _, g := range slices.Backward(t.grids) {
		if !isTablePart(g.box.DataAtom) && !slices.ContainsFunc(g.rows, func(row []*html.Node) bool { return isTablePart(row[0].DataAtom) }) {
			g.build()
		}
	}
}

// tableAround returns the table of a row, which as in CSS is its parent if none is declared.
func (t *tableParts) tableAround(row *html.Node) *html.Node {
	for n, up := row.Parent, 0; n != nil && up <= maxTableWrappers; n, up = n.Parent, up+1 {
		if t.kinds[n] == atom.Table {
			return n
		}
		if isTablePart(n.DataAtom) && n.DataAtom != atom.Thead {
			break
		}
	}
	table := row.Parent
	if t.kinds[table] == atom.Thead || dom.Attr(table, "role") == "rowgroup" {
		table = table.Parent
	}
	if table.DataAtom != atom.Table && table.DataAtom != atom.Div && table.DataAtom != atom.Ul {
		return nil
	}
	return table
}

// cellsOf returns a row's cells. A child that holds no marked cell is one itself,
// unless it is empty and its neighbours are marked.
func (t *tableParts) cellsOf(row *html.Node) (cells []*html.Node) {
	anyMarked := len(t.markedCells(row, 0)) > 0
	for child := range row.ChildNodes() {
		if marked := t.markedCells(child, 1); len(marked) > 0 {
			cells = append(cells, marked...)
		} else if child.Type == html.ElementNode && !neverShows(child.DataAtom) && t.kinds[child] == 0 && (!anyMarked || !isEmpty(child)) {
			cells = append(cells, child)
		}
	}
	return cells
}

// markedCells returns n if it is a cell, or else the cells that it wraps.
func (t *tableParts) markedCells(n *html.Node, depth int) (cells []*html.Node) {
	switch kind := t.kinds[n]; {
	case kind == atom.Td || kind == atom.Th:
		return []*html.Node{n}
	case (kind == 0 || depth == 0) && depth <= maxTableWrappers:
		for child := range n.ChildNodes() {
			cells = append(cells, t.markedCells(child, depth+1)...)
		}
	}
	return cells
}

// linkContent gives a cell the link that its row had.
func linkContent(cell *html.Node, href string) {
	link := &html.Node{Type: html.ElementNode, DataAtom: atom.A, Data: "a", Attr: []html.Attribute{{Key: "href", Val: href}}}
	moveChildren(cell, link)
	cell.AppendChild(link)
}

// makeCell makes n a cell, or puts it in one if its tag has a meaning of its own, as a link's has.
func makeCell(n *html.Node, header bool) {
	kind := atom.Td
	if header {
		kind = atom.Th
	}
	switch n.DataAtom {
	case 0, atom.Div, atom.Span, atom.P, atom.Li, atom.Dt, atom.Dd:
		n.DataAtom = kind
	default:
		cell := &html.Node{Type: html.ElementNode, DataAtom: kind, Data: kind.String()}
		n.Parent.InsertBefore(cell, n)
		n.Parent.RemoveChild(n)
		cell.AppendChild(n)
	}
}
