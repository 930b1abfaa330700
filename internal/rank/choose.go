package rank

import (
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/okur-reader/okur/reader/document"
)

// Lengths, in characters.
const (
	passageLength = 500
	// longestLength is for a passage that gets what shorter ones left.
	longestLength = 700
	// shortBlock is the length under which a paragraph does not stand alone.
	shortBlock = 200
	// introducedLength is the most that "Run this:" and what follows may take.
	introducedLength = 1000
)

// continues reports whether unit i is read together with the one before it:
// in the same block, or across short blocks of one section, as in a list.
func (p *Page) continues(i int) bool {
	if i <= 0 || i >= len(p.Units) {
		return false
	}
	before, u := &p.Units[i-1], &p.Units[i]
	switch {
	case before.Section != u.Section:
		return false
	case before.Block == u.Block || p.introduces(i-1) || p.Blocks[before.Block].Term:
		return true
	case before.Header != "" || u.Header != "":
		return false
	}
	return p.isSlight(before.Block) || p.isSlight(u.Block)
}

func (p *Page) isSlight(block int) bool {
	view := &p.Views[block]
	return view.Kind == document.Code || view.Kind == document.Math || len(view.Content) <= shortBlock ||
		len(view.Content) < shortBlock*utf8.UTFMax && utf8.RuneCountInString(view.Content) <= shortBlock
}

// introduces reports whether unit i ends with a colon.
func (p *Page) introduces(i int) bool {
	text := strings.TrimSpace(p.Content(i))
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// sharesSection reports whether unit i is in the section of the one before it.
func (p *Page) sharesSection(i int) bool {
	return i > 0 && i < len(p.Units) && p.Units[i-1].Section == p.Units[i].Section
}

const (
	// rivals is how many of the best units compete for each passage.
	rivals = 10
	// mostTries bounds the passages that are passed over as repeats.
	mostTries = 500
)

// A Choice is a span that was chosen as a passage.
type Choice struct {
	Span
	// Relevance is on the scale of [Relevance].
	Relevance float64
	named     bool
}

// A chooser hands out a page's passages, with no unit twice.
type chooser struct {
	*Ranking
	taken   []bool
	choices []Choice
}

// Choose returns up to count passages, best first, and adds them to given. It
// passes over what was given before. If nothing matches, it returns the page's opening.
func (r *Ranking) Choose(count int, given Given) (choices []Choice, matched bool) {
	c := &chooser{Ranking: r, taken: make([]bool, len(r.Units))}
	if count > 0 {
		c.takeNamed(count)
	}
	c.choices = slices.DeleteFunc(c.choices, func(choice Choice) bool { return given.has(r.Page, choice.Span) })
	c.takeBest(count, given, bestFirst(r.scores), rivals)
	matched = slices.ContainsFunc(c.choices, func(choice Choice) bool { return choice.named || r.relevance(choice.Span, 0) > 0 })
	if !matched {
		c = &chooser{Ranking: &Ranking{Page: r.Page, scores: make([]float32, len(r.Units))}, taken: make([]bool, len(r.Units))}
		c.takeBest(count, given, r.inOrder, 1)
	}
	for i, choice := range c.choices {
		c.choices[i].Relevance = r.relevance(choice.Span, titleRelevance)
		if choice.named {
			c.choices[i].Relevance = max(c.choices[i].Relevance, namedRelevance)
		}
		given.add(r.Page, choice.Span)
	}
	return c.choices, matched
}

// inOrder yields the units of the main content.
func (p *Page) inOrder(yield func(int) bool) {
	for i, u := range p.Units {
		if p.Sections[u.Section].Omission > 0 || !yield(i) {
			return
		}
	}
}

// takeBest grows passages around units until there are count. Of the next few
// units, it takes the one whose passage is the likeliest to hold the answer.
func (c *chooser) takeBest(count int, given Given, units iter.Seq[int], few int) {
	own, left := Given{}, lengthOfAll(count)
	for _, choice := range c.choices {
		own.add(c.Page, choice.Span)
		left -= passageLength
	}
	next, stop := iter.Pull(units)
	defer stop()
	var seeds []int
	for tries := 0; len(c.choices) < count && tries < mostTries; tries++ {
		seeds = slices.DeleteFunc(seeds, func(i int) bool { return c.taken[i] })
		for ok := true; ok && len(seeds) < few; {
			var i int
			if i, ok = next(); ok && !c.taken[i] {
				seeds = append(seeds, i)
			}
		}
		if len(seeds) == 0 {
			return
		}
		s := c.likeliest(seeds, min(max(left/(count-len(c.choices)), shortBlock), longestLength))
		if c.mark(s); given.has(c.Page, s) || own.has(c.Page, s) {
			continue
		}
		own.add(c.Page, s)
		c.take(s)
		for i := s.From; i < s.To; i++ {
			left -= c.length(i) + 1
		}
	}
}

// lengthOfAll returns the characters that count passages share. Those after the
// third are less likely to hold the answer, so they add less.
func lengthOfAll(count int) int {
	count = min(count, mostTries)
	return passageLength*count - passageLength/2*max(count-3, 0)
}

// likeliest returns the passage, around one of seeds, whose units have the highest odds in all.
func (c *chooser) likeliest(seeds []int, room int) (best Span) {
	most := -1.0
	for _, seed := range seeds {
		s, odds := c.grow(seed, room, c.joins), 0.0
		for i := s.From; i < s.To; i++ {
			odds += math.Exp(float64(c.scores[i] - c.scores[seeds[0]]))
		}
		if odds > most {
			best, most = s, odds
		}
	}
	return best
}

// joins reports whether unit i may share a passage with the one before it.
func (c *chooser) joins(i int) bool {
	return c.continues(i) || c.sharesSection(i) && c.scores[i] != unrelated && c.scores[i-1] != unrelated
}

func (c *chooser) take(s Span) {
	c.mark(s)
	c.choices = append(c.choices, Choice{Span: s})
}

func (c *chooser) mark(s Span) {
	for i := s.From; i < s.To; i++ {
		c.taken[i] = true
	}
}

// grow returns the passage around a unit: it takes the better neighbour that
// joins it, again and again, while it stays within room characters.
func (c *chooser) grow(best, room int, joins func(i int) bool) Span {
	s := Span{From: best, To: best + 1, Best: best}
	length := c.length(best) + utf8.RuneCountInString(c.Units[best].Header)
	fits := func(i, limit int) bool {
		return !c.taken[i] && len(c.Content(i)) <= limit*utf8.UTFMax && length+c.length(i) <= limit
	}
	for {
		before := joins(s.From) && fits(s.From-1, room)
		// Neither a term nor "Run this:" is of use without what follows it.
		after := joins(s.To) && (fits(s.To, room) || fits(s.To, introducedLength) &&
			(c.Blocks[c.Units[s.To-1].Block].Term || c.Blocks[c.Units[s.To].Block].Kind == document.Code && c.introduces(s.To-1)))
		switch {
		case before && (!after || c.scores[s.From-1] > c.scores[s.To] && !c.Blocks[c.Units[s.To-1].Block].Term):
			s.From--
			length += c.length(s.From)
		case after:
			length += c.length(s.To)
			s.To++
		default:
			return s
		}
	}
}
