package layout

import (
	"cmp"
	"iter"
	"slices"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
)

// An inset is a part of a page that is read on its own: a table, or the text in a box.
type inset struct {
	box       ruling.Box
	table     *table
	fragments []fragment
}

// findInsets replaces the fragments of each inset by one that stands for it.
// The surest evidence has the first claim on the text.
func (p *Page) findInsets(d Drawing) {
	p.findTaggedTables(d.Structure.Tables)
	if len(d.Shapes) == 0 {
		return
	}
	p.curves = curvesOf(d.Shapes)
	for _, frame := range p.rules.Frames() {
		p.findFramedTable(frame, d)
	}
	p.findBoxes(d.Shapes)
	for _, stack := range p.rules.Stacks() {
		p.findStackedTables(stack)
	}
}

// within returns copies of the upright fragments whose middle is in a box.
func (p *Page) within(box ruling.Box) []fragment {
	var found []fragment
	for i := range p.fragments {
		if f := &p.fragments[i]; f.Turns == p.turns && box.Holds(f.centre(), f.middle()) {
			found = append(found, *f)
		}
	}
	return found
}

func holdsInset(fragments []fragment) bool {
	return slices.ContainsFunc(fragments, func(f fragment) bool { return f.inset != nil })
}

// setApart puts one fragment in the place of several, which are in t if that is not nil.
func (p *Page) setApart(fragments []fragment, t *table) {
	in := &inset{box: fragments[0].box(), table: t}
	if t == nil {
		in.fragments = fragments
	}
	stand := fragment{Style: fragments[0].Style, order: fragments[0].order, inset: in}
	taken := make(map[int]bool, len(fragments))
	for _, f := range fragments {
		in.box, taken[f.order] = in.box.Union(f.box()), true
		stand.tag.Order = cmp.Or(stand.tag.Order, f.tag.Order)
	}
	stand.Turns, stand.left, stand.right, stand.y = p.turns, in.box.Left, in.box.Right, in.box.Top+0.8*stand.Size
	p.fragments = slices.DeleteFunc(p.fragments, func(f fragment) bool { return taken[f.order] })
	// Its direction of writing keeps its place among the page's others.
	at := slices.IndexFunc(p.fragments, func(f fragment) bool { return f.Turns != p.turns || f.y > stand.y })
	if at < 0 {
		at = len(p.fragments)
	}
	p.fragments = slices.Insert(p.fragments, at, stand)
}

// findBoxes sets apart the text in each box that has other text beside it.
func (p *Page) findBoxes(shapes []ruling.Shape) {
	const minWidth, minHeight, maxBoxes = 60, 30, 100
	var boxes []ruling.Box
	for _, s := range shapes {
		if (s.Kind == ruling.Fill || s.Kind == ruling.Outline) && s.Width() > minWidth && s.Height() > minHeight && len(boxes) < maxBoxes {
			boxes = append(boxes, s.Box)
		}
	}
	slices.SortStableFunc(boxes, func(a, b ruling.Box) int { return cmp.Compare(a.Width()*a.Height(), b.Width()*b.Height()) })
	for _, box := range boxes {
		inside := p.within(box)
		if len(inside) < 2 || inside[len(inside)-1].y-inside[0].y < 2*inside[0].Size || !fitIn(inside, box.Grown(ruling.Slack)) {
			continue
		}
		beside := p.within(ruling.Box{Left: -1e6, Top: box.Top, Right: 1e6, Bottom: box.Bottom})
		if len(beside) > len(inside) && !isShadedColumn(inside, beside) {
			p.setApart(inside, nil)
		}
	}
}

func fitIn(fragments []fragment, box ruling.Box) bool {
	return !slices.ContainsFunc(fragments, func(f fragment) bool { return f.left < box.Left || f.right > box.Right })
}

// isShadedColumn reports whether the text in a box is values that stand in rows with what is beside it.
func isShadedColumn(inside, withBeside []fragment) bool {
	values := 0
	for _, f := range inside {
		values += oneIf(isValue(f.text))
	}
	return 2*values > len(inside) && len(withBeside) >= len(inside)+len(inside)/4
}

// outsideTables yields the text of fragments, with that in boxes.
func outsideTables(fragments []fragment) iter.Seq[*fragment] {
	return func(yield func(*fragment) bool) {
		for i := range fragments {
			if f := &fragments[i]; f.inset == nil {
				if !yield(f) {
					return
				}
				continue
			}
			for f := range outsideTables(fragments[i].inset.fragments) {
				if !yield(f) {
					return
				}
			}
		}
	}
}

// appendAll adds the columns that fragments make on c's page, in reading order.
// An inset comes after the text that runs beside it.
func (c column) appendAll(columns []column, fragments []fragment) []column {
	for _, region := range appendColumns(nil, fragments, 0) {
		c.edges = extent{region[0].left, region[0].right}
		for _, f := range region {
			c.edges = c.edges.with(f)
		}
		for len(region) > 0 {
			at := slices.IndexFunc(region, func(f fragment) bool { return f.inset != nil })
			if at < 0 {
				at = len(region)
			}
			var insets []fragment
			text, end := slices.Clip(region[:at]), at
			for bottom := float32(0); end < len(region) && (end == at || region[end].middle() < bottom); end++ {
				if f := region[end]; f.inset == nil {
					text = append(text, f)
				} else {
					insets, bottom = append(insets, f), max(bottom, f.inset.box.Bottom)
				}
			}
			if c.lines, c.table = linesOf(text), nil; len(text) > 0 {
				columns = append(columns, c)
			}
			columns, region = c.appendInsets(columns, insets), region[end:]
		}
	}
	return columns
}

// appendInsets adds insets that are side by side, from left to right.
func (c column) appendInsets(columns []column, insets []fragment) []column {
	slices.SortStableFunc(insets, func(a, b fragment) int { return oneIf(a.left >= b.right) - oneIf(b.left >= a.right) })
	for _, f := range insets {
		if c.lines, c.table = []line{{fragment: f}}, f.inset.table; c.table != nil {
			columns = append(columns, c)
		} else {
			columns = c.appendAll(columns, f.inset.fragments)
		}
	}
	return columns
}
