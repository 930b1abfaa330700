package layout

import (
	"cmp"
	"slices"
)

// inTagOrder cuts fragments, sorted from top to bottom, into runs that go down
// the page, in the order that their tags give. Text that is mostly untagged is one run.
func inTagOrder(fragments []fragment) [][]fragment {
	tagged, total := 0, 0
	for _, f := range fragments {
		tagged, total = tagged+len(f.text)*oneIf(f.tag.Order > 0), total+len(f.text)
	}
	if 5*tagged <= 4*total {
		return [][]fragment{fragments}
	}
	// What is untagged, such as a bullet, goes with the text on its line or before it.
	orders := make(map[int]int32, len(fragments))
	var before int32
	for i, f := range fragments {
		if next := i + 1; f.tag.Order == 0 && next < len(fragments) && fragments[next].y-f.y < f.Size/2 && fragments[next].tag.Order > 0 {
			before = fragments[next].tag.Order
		}
		before = cmp.Or(f.tag.Order, before)
		orders[f.order] = before
	}
	slices.SortStableFunc(fragments, func(a, b fragment) int { return int(orders[a.order] - orders[b.order]) })
	runs := splitLines(fragments, func(previous, f fragment) bool { return f.y < previous.y-0.9*previous.Size })
	for _, run := range runs {
		slices.SortFunc(run, byHeight)
	}
	return runs
}

// markTaggedHeadings gives lines the level of their tags. A whole paragraph that is tagged so is text.
func markTaggedHeadings(columns []column) {
	for _, c := range columns {
		for _, lines := range splitLines(c.lines, func(previous, l line) bool { return previous.tag.Block != l.tag.Block }) {
			length := 0
			for _, l := range lines {
				length += len(l.text)
			}
			for i := 0; i < len(lines) && lines[0].tag.Level > 0 && length <= maxHeadingBytes; i++ {
				lines[i].level, lines[i].startsHeading = int(lines[0].tag.Level), i == 0
			}
		}
	}
}
