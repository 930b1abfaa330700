package passage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
)

const (
	separator = " [...] "
	// blockSeparator keeps the mark off the lines of a fence or a table.
	blockSeparator = "\n\n" + separator + "\n\n"
)

// Join returns the passages' text with " [...] " between them. Beside code or a
// table that mark is a paragraph of its own, so that both stay valid.
func Join(passages []Passage) string {
	var text strings.Builder
	for i, p := range passages {
		if i > 0 && (excerpt.Framed(passages[i-1].Text) || excerpt.Framed(p.Text)) {
			text.WriteString(blockSeparator)
		} else if i > 0 {
			text.WriteString(separator)
		}
		text.WriteString(p.Text)
	}
	return text.String()
}

// Fit keeps the best passages that fit in budget when each list is joined. The
// lists keep their order. A passage is shortened only if it is the best of all
// or if much of the budget would go unused; then it is marked Truncated. A budget
// of 0 or less is no limit.
func Fit(ranked [][]Passage, budget int) (kept [][]Passage) {
	if budget <= 0 {
		return ranked
	}
	kept = make([][]Passage, len(ranked))
	used := 0
	keep := func(source int, p Passage) bool {
		list := append(slices.Clone(kept[source]), p)
		slices.SortStableFunc(list, func(a, b Passage) int { return cmp.Compare(b.Score, a.Score) })
		total := used + Tokens(Join(list)) - Tokens(Join(kept[source]))
		if total > budget {
			return false
		}
		kept[source], used = list, total
		return true
	}
	var left []entrant
	for i, e := range bestFirst(ranked) {
		if keep(e.source, e.Passage) {
			continue
		}
		if i == 0 {
			keep(e.source, shorten(e.Passage, budget))
		} else {
			left = append(left, e)
		}
	}
	for _, e := range left {
		if room := budget - used - Tokens(blockSeparator); used < enoughOf(budget) && room >= leastRoom {
			keep(e.source, shorten(e.Passage, room))
		}
	}
	return kept
}

// An entrant is a passage with the number of its source.
type entrant struct {
	Passage
	source int
}

func bestFirst(ranked [][]Passage) []entrant {
	var all []entrant
	for source, passages := range ranked {
		for _, p := range passages {
			all = append(all, entrant{p, source})
		}
	}
	slices.SortStableFunc(all, func(a, b entrant) int { return cmp.Compare(b.Score, a.Score) })
	return all
}

// shorten returns the part of p that fits in room and holds its best sentence,
// or at least how that starts.
func shorten(p Passage, room int) Passage {
	o := p.origin
	if o.page == nil { // The passage is not one of Rank's.
		o.page = split(Source{Blocks: []document.Block{{Source: p.Text}}})
		o.span.to = len(o.page.units)
	}
	if o.span.to == 0 {
		return p
	}
	from := func(unit int) run { return newRun(o.page.blocksOf(span{from: unit, to: o.span.to}), o.opts) }
	// Earlier sentences come in only while all that follows fits too.
	start := o.span.best
	for start > o.span.from && Tokens(from(start-1).text) <= room {
		start--
	}
	text, _, _ := from(start).fill(room, enoughOf(room))
	p.Text, p.Truncated = trimLines(text), true
	return p
}
