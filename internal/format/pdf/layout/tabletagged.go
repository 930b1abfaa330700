package layout

import (
	"slices"

	"github.com/okur-reader/okur/internal/grid"
)

// findTaggedTables takes the author's word for each table whose tags are sound.
func (p *Page) findTaggedTables(tables []TaggedTable) {
	if len(tables) == 0 {
		return
	}
	byCell := map[int32][]fragment{}
	for _, f := range p.fragments {
		if f.tag.Cell != 0 && f.Turns == p.turns {
			byCell[f.tag.Cell] = append(byCell[f.tag.Cell], f)
		}
	}
	for _, tagged := range tables {
		t, fragments := taggedTable(tagged, byCell)
		if t == nil {
			continue
		}
		box := fragments[0].box()
		for _, f := range fragments {
			box = box.Union(f.box())
		}
		if len(p.within(box)) == len(fragments) { // else some of its text is not tagged as such
			p.setApart(fragments, t)
		}
	}
}

// taggedTable returns nil for a table that only lays out a page, or whose
// cells do not stand where their tags put them.
func taggedTable(tagged TaggedTable, byCell map[int32][]fragment) (*table, []fragment) {
	t := &table{}
	var all []fragment
	for y, row := range tagged.Rows {
		start, headers := len(t.cells), 0
		for _, c := range row {
			t.cells, all = append(t.cells, tableCell{c.Span, byCell[c.ID]}), append(all, byCell[c.ID]...)
			headers += oneIf(c.Header || len(byCell[c.ID]) == 0)
		}
		t.rows = append(t.rows, grid.Row{Start: start, End: len(t.cells)})
		if t.headerRows == y && headers == len(row) && y < len(tagged.Rows)-1 {
			t.headerRows++
		}
	}
	g, ok := grid.Place(t.rows, t.spans())
	if !ok || !t.holdsData() {
		return nil, nil
	}
	t.columns = make([]extent, g.Width())
	for i, c := range t.cells {
		for _, f := range c.fragments {
			if column := &t.columns[g.Column(i)]; c.Columns == 1 && *column == (extent{}) {
				*column = extent{f.left, f.right}
			} else if c.Columns == 1 {
				*column = column.with(f)
			}
		}
	}
	t.columns = slices.DeleteFunc(t.columns, func(c extent) bool { return c == extent{} })
	for x := 1; x < len(t.columns); x++ {
		if t.columns[x].left < t.columns[x-1].right-1 {
			return nil, nil
		}
	}
	for y := range t.rows {
		if g.At(y, g.Width()-1) < 0 {
			return nil, nil
		}
	}
	if t.headerRows == 0 {
		t.headerRows = t.untaggedHeaderRows(g)
	}
	return t, all
}

// untaggedHeaderRows takes the first row under any title, and those that name the parts of its groups.
func (t *table) untaggedHeaderRows(g *grid.Grid) int {
	const most = 4
	for y, r := range t.rows[:min(len(t.rows)-1, most)] {
		if !slices.ContainsFunc(t.cells[r.Start:r.End], func(c tableCell) bool { return c.Columns > 1 }) ||
			!g.IsBanner(y) && isData(t.lineOf(y+1), t.columns[0].right) {
			return y + 1
		}
	}
	return 1
}
