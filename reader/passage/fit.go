package passage

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/internal/rank"
	"github.com/okur-reader/okur/reader/document"
)

const (
	separator = " [...] "
	// blockSeparator keeps the mark off the lines of a fence or a table.
	blockSeparator = "\n\n" + separator + "\n\n"
	labelEnd       = "\n\n"
)

// Join returns the passages' labels and text with " [...] " between them. Beside
// code, a table or a heading that mark is a paragraph of its own, so that they stay valid.
func Join(passages []Passage) string {
	var text strings.Builder
	for i, p := range passages {
		if i > 0 && (excerpt.Framed(passages[i-1].Text) || excerpt.Framed(p.Text) || p.Label != "" || p.NamesItself()) {
			text.WriteString(blockSeparator)
		} else if i > 0 {
			text.WriteString(separator)
		}
		if p.Label != "" {
			text.WriteString(p.Label + labelEnd)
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
	var page *rank.Page
	if o.ranking != nil {
		page = o.ranking.scored.Page
	} else { // The passage is not one of Pick's.
		page, _ = rank.Split(context.Background(), &document.Document{Blocks: []document.Block{{Source: p.Text}}})
		o.choice.To = len(page.Units)
	}
	s := o.choice.Span
	if s.To == 0 {
		return p
	}
	// part writes the span from a unit on, and returns the room that its label leaves.
	part := func(unit int) (r run, label string, left int) {
		rest := rank.Span{From: unit, To: s.To}
		if label = labelOf(page, rest, o.opts.Plain); label != "" {
			left = room - Tokens(label+labelEnd)
		}
		if left < leastShortRoom {
			label, left = "", room
		}
		return newRun(page.BlocksOf(rest), o.opts), label, left
	}
	// Earlier sentences come in only while all that follows fits too.
	start := s.Best
	for ; start > s.From; start-- {
		if r, _, left := part(start - 1); !fits(r.text, left) {
			break
		}
	}
	r, label, left := part(start)
	text, _, _ := r.fill(left, enoughOf(left))
	p.Text, p.Label, p.Truncated = trimLines(text), label, true
	return p
}
