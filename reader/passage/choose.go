package passage

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
)

// Lengths, in characters.
const (
	passageLength = 500
	// laterLength is for the passages after the best two. They are less likely to
	// hold the answer, so the same tokens do more when spread over more of them.
	laterLength = 350
	// shortBlock is the length under which a paragraph does not stand alone.
	shortBlock = 200
	// introducedLength is the most that "Run this:" and what follows may take.
	introducedLength = 1000
)

// continues reports whether unit i is read together with the one before it:
// in the same block, or across short blocks of one section, as in a list.
func (p *page) continues(i int) bool {
	if i <= 0 || i >= len(p.units) {
		return false
	}
	before, u := &p.units[i-1], &p.units[i]
	switch {
	case before.section != u.section:
		return false
	case before.block == u.block || p.introduces(i-1):
		return true
	case before.Header != "" || u.Header != "":
		return false
	}
	return p.isSlight(before.block) || p.isSlight(u.block)
}

func (p *page) isSlight(block int) bool {
	view := &p.views[block]
	return view.Kind == document.Code || view.Kind == document.Math ||
		len(view.Content) < shortBlock*utf8.UTFMax && excerpt.Advance(view.Content, 0, shortBlock) == len(view.Content)
}

// introduces reports whether unit i ends with a colon.
func (p *page) introduces(i int) bool {
	text := strings.TrimSpace(p.content(i))
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// A chooser hands out a page's passages, best first, with no unit twice.
type chooser struct {
	*page
	scores []float64
	taken  []bool
}

// bestFirst yields the units that are still free, by falling score, and among
// equals in the page's order.
func (c *chooser) bestFirst() iter.Seq[int] {
	order := make([]int, len(c.scores))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(c.scores[b], c.scores[a]), a-b) })
	return func(yield func(int) bool) {
		for _, i := range order {
			if !c.taken[i] && !yield(i) {
				return
			}
		}
	}
}

// grow returns the passage around a unit: it takes the better neighbour, again
// and again, while it stays within room characters.
func (c *chooser) grow(best, room int) span {
	s := span{best, best + 1, best}
	length := c.length(best) + utf8.RuneCountInString(c.units[best].Header)
	fits := func(i, limit int) bool {
		return !c.taken[i] && len(c.content(i)) <= limit*utf8.UTFMax && length+c.length(i) <= limit
	}
	for {
		before := c.continues(s.from) && fits(s.from-1, room)
		after := c.continues(s.to) && (fits(s.to, room) ||
			c.Blocks[c.units[s.to].block].Kind == document.Code && c.introduces(s.to-1) && fits(s.to, introducedLength))
		switch {
		case before && (!after || c.scores[s.from-1] > c.scores[s.to]):
			s.from--
			length += c.length(s.from)
		case after:
			length += c.length(s.to)
			s.to++
		default:
			for i := s.from; i < s.to; i++ {
				c.taken[i] = true
			}
			return s
		}
	}
}
