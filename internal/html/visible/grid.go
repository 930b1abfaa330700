package visible

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// The shape of a table that is drawn with boxes.
const (
	leastRows   = 3
	mostColumns = 12
	longestCell = 120 // bytes of text
)

// A grid is a box whose content reads as rows of values.
type grid struct {
	box    *html.Node
	rows   [][]*html.Node // of cells
	flat   bool           // the cells are the box's own children
	headed bool
}

// noteGrid looks at box, which the path has entered and whose content is marked,
// for a table that only CSS grid or flexbox draws.
func (m *marker) noteGrid(box *html.Node) {
	first := dom.FirstElement(box)
	if first == nil || first == box.LastChild || m.tables.kinds[box] != 0 || m.tables.kinds[first] != 0 {
		return
	}
	second := dom.NextElement(first)
	if second == nil || dom.NextElement(second) == nil {
		return
	}
	g := grid{box: box}
	if columns := countCells(first); columns >= 2 && columns == countCells(second) {
		g.rows = m.rowsOf(first, columns)
	} else if columns < 2 && countCells(box) >= 2*leastRows {
		g.rows, g.flat = m.wrappedRows(box), true
	}
	if len(g.rows) >= leastRows && holdsValues(g.rows) && dom.Landmark(box)&dom.Furniture == 0 {
		if g.headed = startsWithHeader(g.rows); g.headed || !g.flat {
			m.tables.grids = append(m.tables.grids, g)
		}
	}
}

// countCells counts, up to one too many for a row, the boxes that n shows. It returns 0 if n shows anything else.
func countCells(n *html.Node) (count int) {
	for child := n.FirstChild; child != nil && count <= mostColumns; child = child.NextSibling {
		switch {
		case child.Type == html.TextNode && !dom.IsSpace(child.Data):
			return 0
		case child.Type != html.ElementNode || child.DataAtom != atom.Svg && Removed(child):
		case !mayBeCell(child.DataAtom):
			return 0
		default:
			count++
		}
	}
	return count
}

func mayBeCell(tag atom.Atom) bool {
	switch tag {
	case atom.Div, atom.Span, atom.P, atom.Li, atom.Strong, atom.B, atom.Code, atom.Time, atom.Svg, atom.I, atom.H4, atom.H5, atom.H6:
		return true
	}
	return false
}

func cellsIn(n *html.Node) (cells []*html.Node) {
	for child := range n.ChildNodes() {
		if child.Type == html.ElementNode && (child.DataAtom == atom.Svg || !Removed(child)) {
			cells = append(cells, child)
		}
	}
	return cells
}

// rowsOf returns the cells of first and its siblings, if each is a row of that
// many, or a title between such rows.
func (m *marker) rowsOf(first *html.Node, columns int) (rows [][]*html.Node) {
	second := dom.NextElement(first)
	if columns > mostColumns || second.DataAtom != atom.Div && second.DataAtom != atom.Li && second.DataAtom != atom.Ul || !isValue(dom.FirstElement(second)) {
		return nil
	}
	titles := 0
	for row := first; row != nil; row = dom.NextElement(row) {
		switch count := countCells(row); {
		case Hidden(row):
		case count == columns:
			rows = append(rows, cellsIn(row))
		case count > 1 || dom.NextElement(row) == nil || !isValue(row):
			return nil
		default:
			titles++
		}
	}
	if len(rows) < leastRows || titles > 0 && columns == 2 || !holdsValues(rows) {
		return nil
	}
	// Two spans are on one line as it is.
	if columns == 2 && !dom.IsBlock(rows[1][1].DataAtom) {
		return nil
	}
	if dom.HasWord(boundedClass(second), "row", "tr") || columns > 2 && namesFigures(rows) {
		return rows
	}
	if m.rules != nil {
		m.path.Enter(second)
		defer m.path.Leave()
	}
	if !m.layoutOf(second).across {
		return nil
	}
	return rows
}

// wrappedRows cuts the children of a grid container into rows.
func (m *marker) wrappedRows(box *html.Node) [][]*html.Node {
	if first := dom.FirstElement(box); box.DataAtom != atom.Div || first.DataAtom == atom.P || !isValue(first) {
		return nil
	}
	// The style is slow to work out, and a header has no links.
	cells := cellsIn(box)
	if holdsControl(cells[1]) || slices.ContainsFunc(cells, func(cell *html.Node) bool { return !isValue(cell) }) {
		return nil
	}
	columns := m.layoutOf(box).columns
	if columns < 2 || columns > mostColumns || len(cells)%columns != 0 {
		return nil
	}
	return slices.Collect(slices.Chunk(cells, columns))
}

// build makes the grid a real table.
func (g *grid) build() {
	g.box.DataAtom = atom.Table
	for y, cells := range g.rows {
		row := cells[0].Parent
		if g.flat {
			row = &html.Node{Type: html.ElementNode, Data: "tr"}
			g.box.InsertBefore(row, cells[0])
			for _, cell := range cells {
				g.box.RemoveChild(cell)
				row.AppendChild(cell)
			}
		}
		row.DataAtom = atom.Tr
		for _, cell := range cells {
			makeCell(cell, y == 0 && g.headed)
		}
	}
	for _, title := range cellsIn(g.box) {
		if title.DataAtom != atom.Tr {
			cell := &html.Node{Type: html.ElementNode, DataAtom: atom.Td, Data: "td"}
			moveChildren(title, cell)
			title.AppendChild(cell)
			title.DataAtom = atom.Tr
		}
	}
}
