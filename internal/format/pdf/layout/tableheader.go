package layout

import (
	"slices"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
)

const maxHeaderLines = 10

// rulesAbove returns the level rules between a line and the one before it.
func (d *draft) rulesAbove(i int) ruling.Set {
	return d.rules.Across.Between(d.lines[i-1].middle(), d.lines[i].middle())
}

// countHeaderLines ends the header at the first rule across the table, or else at the first values.
func (d *draft) countHeaderLines() int {
	stubEnd := d.stubEnd()
	names, values := 0, -1 // the most names on a line, and the first line of values
	ruled := 0
	for i, l := range d.lines[:min(len(d.lines), maxHeaderLines+1)] {
		if names > 0 && d.rulesAbove(i).Share(d.left, d.right) > 0.93 {
			if ruled = i; !d.namesParts(i, names, stubEnd) {
				return ruled
			}
		}
		// One line of a header may look like values: "(n = 469)", "$10,000".
		if isData(l.cells, stubEnd) && values >= 0 {
			break
		} else if isData(l.cells, stubEnd) {
			values = i
		}
		if len(l.cells) > 1 || l.left > stubEnd && !d.isTitle(i) {
			names = max(names, len(l.cells)-oneIf(l.left < stubEnd))
		}
	}
	if values < 0 {
		return ruled
	}
	// What stands alone in the first column before the values is a section's title.
	for values > 0 && len(d.lines[values-1].cells) == 1 && d.lines[values-1].left < stubEnd {
		values--
	}
	return values
}

// isTitle reports whether a line is alone, and centred over the whole table.
func (d *draft) isTitle(i int) bool {
	return len(d.lines[i].cells) == 1 && abs(d.lines[i].centre()-d.centre()) < d.lines[i].Size
}

// stubEnd returns where the first column ends, as far as is known before the columns are.
func (d *draft) stubEnd() float32 {
	fullest := d.lines[0]
	for _, l := range d.lines {
		if len(l.cells) >= len(fullest.cells) {
			fullest = l
		}
	}
	return fullest.cells[0].right
}

// namesParts reports whether the row that starts at a line names the parts of the groups above it.
func (d *draft) namesParts(i, groups int, stubEnd float32) bool {
	for k := i; k < len(d.lines) && (k == i || len(d.rulesAbove(k)) == 0); k++ {
		l := d.lines[k]
		if isData(l.cells, stubEnd) || k > i+3 || k == len(d.lines)-1 {
			break
		}
		if parts := len(l.cells) - oneIf(l.left < stubEnd); parts >= 2*groups && groups > 0 || l.left > stubEnd && (parts > groups || parts > 1 && d.hasGroup(i-1)) {
			return true
		}
	}
	return false
}

// hasGroup reports whether a name on a line stands over a wall that stops short of it.
func (d *draft) hasGroup(i int) bool {
	return slices.ContainsFunc(d.lines[i].cells, func(f fragment) bool {
		return slices.ContainsFunc(d.walls, func(x float32) bool { return f.left < x && x < f.right })
	})
}

// addHeaderLine makes a row of a line. A name that goes on from the line above joins its cell.
func (d *draft) addHeaderLine(i int) {
	d.places = append(d.places, make([]*draftCell, len(d.columns)))
	for k, f := range d.lines[i].cells {
		first, last := d.headerSpan(i, k)
		d.put(f, first, last)
	}
	for x, c := range d.places[i] {
		if c == nil || c.first != x {
			continue
		}
		y := i - 1
		for y >= 0 && !slices.ContainsFunc(d.places[y][x:c.last+1], func(c *draftCell) bool { return c != nil }) {
			y--
		}
		if y < 0 {
			continue
		}
		above, f := d.places[y][x], c.fragments[0]
		if above != nil && above.first == x && above.last == c.last && !d.rules.Across.Between(d.lines[y].middle(), f.middle()).Passes(f.centre()) {
			d.merge(above, c)
		}
	}
}

// headerSpan returns the columns that the k-th name on a line stands over.
func (d *draft) headerSpan(i, k int) (first, last int) {
	l := d.lines[i]
	f := l.cells[k]
	left, right, enclosed := d.enclosure(f)
	isWalled := enclosed && (left == right || len(d.wallsAfter(left)) > 0 || i < d.headerLines-1)
	if isWalled && d.isAlone(f, d.lines[i:i+1], left, right) {
		return left, right
	}
	first, count := overlap(d.columns, f)
	if last = first + count - 1; count == 0 {
		first = d.columnAt(f.centre())
		last = first
	}
	if i == d.headerLines-1 {
		if len(l.cells) == 1 && i > 0 && len(d.walls) == 0 && d.rulesAbove(i).Passes(f.centre()) { // a unit for all
			return d.centredSpan(l, k, first, last)
		}
		if len(l.cells) > 1 && !d.isAlone(f, d.lines[i:i+1], first, last) {
			return d.columnAt(f.centre()), d.columnAt(f.centre())
		}
		return first, last
	}
	// A rule under a group's name runs as far as the group.
	if rule, found := d.rules.Across.Between(f.middle(), d.lines[min(i+2, d.headerLines-1)].middle()).Passing(f.centre()); found && rule.Length() < 0.95*(d.right-d.left) && d.isCentredOver(f, rule) {
		left, right = first, last
		for left > 0 && d.columns[left-1].centre() > rule.From {
			left--
		}
		for right < len(d.columns)-1 && d.columns[right+1].centre() < rule.To {
			right++
		}
		if d.isAlone(f, d.lines[i:i+1], left, right) && (left < right || rule.Length() > f.width()+f.Size) {
			return left, right
		}
	}
	if count == 1 && !d.namesRepeatedColumns(i, f) {
		return first, last
	}
	return d.centredSpan(l, k, first, last)
}

// isCentredOver allows a name to be set left, too.
func (d *draft) isCentredOver(f fragment, rule ruling.Rule) bool {
	return abs(f.centre()-(rule.From+rule.To)/2) < f.Size+rule.Length()/8 || abs(f.left-rule.From) < f.Size
}

// namesRepeatedColumns reports whether f, on line i, must name a group: the
// name under it comes as often as there are different names on its line.
func (d *draft) namesRepeatedColumns(i int, f fragment) bool {
	names, repeats := map[string]int{}, map[string]int{}
	for _, name := range d.lines[i].cells {
		names[name.text] += oneIf(d.columnAt(name.centre()) > 0)
	}
	under := ""
	for _, name := range d.lines[i+1].cells {
		if repeats[name.text]++; name.left < f.right && f.left < name.right {
			under = name.text
		}
	}
	return names[f.text] == 1 && repeats[under] > 1 && repeats[under] <= len(names) && len(d.lines[i+1].cells) >= 2*repeats[under]
}

// centredSpan widens a span to the most columns that a name is centred over,
// of those that are nearer to it than to its neighbours.
func (d *draft) centredSpan(l line, k, first, last int) (int, int) {
	f := l.cells[k]
	low, high := min(first, 1), len(d.columns)-1
	if k > 0 {
		low = min(first, max(low, d.columnAt(l.cells[k-1].right)+1))
		if before := l.cells[k-1]; d.columnAt(before.centre()) > 0 {
			for low < first && d.columns[low].centre() < (before.centre()+f.centre())/2-f.Size {
				low++
			}
		}
	}
	if k+1 < len(l.cells) {
		after := l.cells[k+1]
		for high > last && (d.columns[high].right > after.left || d.columns[high].centre() > (after.centre()+f.centre())/2+f.Size) {
			high--
		}
	}
	bestFirst, bestLast := first, last
	for left := low; left <= first; left++ {
		for right := last; right <= high; right++ {
			span := extent{d.columns[left].left, d.columns[right].right}
			if abs(span.centre()-f.centre()) < f.Size+(span.right-span.left)/20 && right-left > bestLast-bestFirst {
				bestFirst, bestLast = left, right
			}
		}
	}
	return bestFirst, bestLast
}
