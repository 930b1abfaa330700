package layout

import (
	"slices"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
)

// findFramedTable reads the text in a frame as a table, if lines divide it both ways.
func (p *Page) findFramedTable(frame ruling.Frame, drawing Drawing) {
	const inner = 2 * ruling.Slack
	if len(frame.Down.Between(frame.Left+inner, frame.Right-inner)) == 0 {
		return
	}
	fragments := append(p.within(frame.Box), p.turnedWithin(frame.Box, drawing)...)
	if len(fragments) < 2 || holdsInset(fragments) || !fitIn(fragments, frame.Grown(4*fragments[0].Size)) {
		return
	}
	slices.SortStableFunc(fragments, byHeight)
	var lines []line
	for _, band := range splitLines(fragments, func(a, b fragment) bool { return len(frame.Across.Between(a.middle(), b.middle())) > 0 }) {
		lines = append(lines, linesOf(band)...)
	}
	// A title or notes across the whole frame are not rows.
	isAcross := func(l line) bool {
		return len(l.cells) == 1 && !frame.Down.Between(frame.Left+inner, frame.Right-inner).Passes(l.middle())
	}
	count := len(lines)
	for len(lines) > 0 && isAcross(lines[0]) && frame.Down.Passes(lines[0].middle()) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isAcross(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	walls := wallsOf(frame.Down, lines)
	if len(walls) == 0 || len(walls) >= maxColumns {
		return
	}
	if len(lines) == count { // stripes and borders may leave out the first row or the last
		fits := func(l line) bool {
			return len(l.cells) >= max(2, len(walls)) && !slices.ContainsFunc(l.cells, func(f fragment) bool {
				return slices.ContainsFunc(walls, func(x float32) bool { return f.left < x-1 && x+1 < f.right })
			})
		}
		lines = p.withOuterRows(lines, frame.Box, fits, fits)
	}
	d := newDraft(lines, frame.Rules, walls)
	// Boxes side by side have no rule across them, and no values.
	if len(frame.Across.Between(lines[0].middle(), lines[len(lines)-1].middle())) == 0 && !d.holdsSeveralRows(d.lines) {
		return
	}
	if t := d.table(); t != nil && t.holdsData() && !p.isChart(t) {
		p.setApart(fragmentsOf(lines), t)
	}
}

// turnedWithin returns the text in a box that runs in another direction, as a
// narrow column's name may, placed as if it were upright.
func (p *Page) turnedWithin(box ruling.Box, d Drawing) []fragment {
	var found []fragment
	for _, f := range p.fragments {
		if f.Turns == p.turns {
			continue
		}
		width, height := d.Width, d.Height
		if f.Turns%2 == 1 {
			width, height = height, width
		}
		place := f.box()
		if p.mirrored {
			place.Left, place.Right = d.Width-place.Right, d.Width-place.Left
		}
		x, y := place.Turned(p.turns-f.Turns, width, height).Middle()
		if p.mirrored {
			x = d.Width - x
		}
		if box.Holds(x, y) {
			f.left, f.right, f.y, f.spaces = x-1, x+1, y, nil
			found = append(found, f)
		}
	}
	return found
}

// withOuterRows adds the lines just above and below a box that belong to the table in it.
func (p *Page) withOuterRows(lines []line, box ruling.Box, isHeader, isLastRow func(line) bool) []line {
	const reach = 6 // ems
	em := lines[0].Size
	fits := func(l, neighbour line) bool {
		return abs(l.y-neighbour.y) < 2.6*em && l.Size < 1.2*em && !holdsInset(l.cells) && fitIn(l.cells, box.Grown(em))
	}
	above, below := box, box
	above.Top, above.Bottom = box.Top-reach*em, box.Top-0.01
	below.Top, below.Bottom = box.Bottom+0.01, box.Bottom+reach*em
	for _, l := range slices.Backward(linesOf(p.within(above))) {
		if !fits(l, lines[0]) || !isHeader(l) {
			break
		}
		lines = slices.Insert(lines, 0, l)
	}
	for _, l := range linesOf(p.within(below)) {
		if !fits(l, lines[len(lines)-1]) || !isLastRow(l) {
			break
		}
		lines = append(lines, l)
	}
	return lines
}

// findStackedTables looks for tables between rules of one length. Whatever is
// between two of them is part of a table, or lies between tables.
func (p *Page) findStackedTables(stack ruling.Set) {
	box := ruling.Box{Left: stack[0].From, Top: stack[0].At, Right: stack[0].To}
	var lines []line
	for i := 1; i <= len(stack); i++ {
		if i < len(stack) {
			band := ruling.Box{Left: box.Left, Top: stack[i-1].At, Right: box.Right, Bottom: stack[i].At}
			if rows := linesOf(p.within(band)); areRows(rows, band, len(lines) > 0) {
				lines = append(lines, rows...)
				continue
			}
		}
		if box.Bottom = stack[i-1].At; len(lines) > 1 {
			p.takeStackedTable(lines, box)
		}
		if lines = nil; i < len(stack) {
			box.Top = stack[i].At
		}
	}
}

func (p *Page) takeStackedTable(lines []line, box ruling.Box) {
	widest := slices.MaxFunc(lines, func(a, b line) int { return len(a.cells) - len(b.cells) })
	end := lines[len(lines)-1].y
	fits := func(l line) bool { return isRow(l) && !bridges(l, widest) && !isCaption(l.text) }
	// Above a rule that has the header under it, only the names of groups can be.
	isHeaded := !isData(lines[0].cells, widest.cells[0].right)
	lines = p.withOuterRows(lines, box, func(l line) bool {
		return fits(l) && !isHeaded || l.left > widest.cells[0].right+l.Size && !isCaption(l.text) && !l.endsSentence() && (!isHeaded || len(l.cells) > 1)
	}, fits)
	// Rules that end well before the rows do say nothing of where the table ends.
	if len(lines) > 2 && lines[len(lines)-3].y > end {
		return
	}
	if d := newDraft(lines, ruling.Rules{Across: p.rules.Across}, nil); d.isAligned() {
		if t := d.table(); t != nil && t.holdsData() && !p.isChart(t) {
			p.setApart(fragmentsOf(lines), t)
		}
	}
}

// areRows reports whether the lines between two rules can be all or part of a table.
func areRows(lines []line, band ruling.Box, inTable bool) bool {
	if len(lines) == 0 {
		return band.Height() < 4*ruling.Slack
	}
	var firsts, lasts []fragment
	rows, above := 0, band.Top
	for _, l := range lines {
		isAcross := len(l.cells) == 1 && l.width() > 0.75*band.Width()
		if isAcross || isCaption(l.text) || holdsInset(l.cells) || l.y-above > maxRowGap*l.Size || !fitIn(l.cells, band.Grown(l.Size)) {
			return false
		}
		if above = l.y; isRow(l) {
			rows, firsts, lasts = rows+1, append(firsts, l.cells[0]), append(lasts, l.cells[len(l.cells)-1])
		}
	}
	if band.Bottom-above > maxRowGap*lines[0].Size || isProse(firsts) && isProse(lasts) {
		return false
	}
	return 4*rows >= len(lines) || len(lines) <= 2 && (inTable || lines[0].left > band.Left+band.Width()/5)
}

func fragmentsOf(lines []line) []fragment {
	var fragments []fragment
	for _, l := range lines {
		fragments = append(fragments, l.cells...)
	}
	return fragments
}
