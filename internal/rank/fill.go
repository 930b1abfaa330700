package rank

import (
	"cmp"
	"slices"
)

const (
	// namedReach takes the place of reach where the query names an entry, which leaves less doubt.
	namedReach = 1.5
	// addedLength is the characters of a passage that is added.
	addedLength = 250
	// sectionBytes is the most of a section that a passage grows into. In a
	// longer one, it grows into its paragraph.
	sectionBytes = 12_000
	// mostPassages bounds one page's passages, each of which takes a search to cite.
	mostPassages = 50
	// mostMisses is how many spans may be too large before the budget counts as used.
	mostMisses = 20
)

// A Filling is one page's part in a budget.
type Filling struct {
	*Ranking
	// Choices are its passages, best first. Fill adds to them.
	Choices []Choice
	// Cost returns the tokens of a span, and Frame those that a passage takes besides.
	Cost, Frame func(Span) int
}

// A step is a unit that is worth adding to a page's passages.
type step struct {
	page, unit int
	worth      float64
}

// Fill spends up to budget more tokens on the pages' passages. It completes an
// entry that the query names, adds passages while they are relevant, the best of
// all pages first, and then lets the better ones grow into their sections.
func Fill(pages []*Filling, budget int) {
	f := filler{left: budget, given: Given{}, pages: pages}
	var steps []step
	for i, page := range pages {
		c := &chooser{Ranking: page.Ranking, taken: make([]bool, len(page.Units)), choices: slices.Clone(page.Choices)}
		for _, choice := range c.choices {
			c.mark(choice.Span)
			f.given.add(page.Page, choice.Span)
		}
		f.choosers, steps = append(f.choosers, c), append(steps, c.steps(i)...)
	}
	for i, c := range f.choosers {
		if len(c.choices) > 0 && c.choices[0].named {
			f.complete(i, c.choices[0].Span, c.named[0].section)
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(b.worth, a.worth) })
	for _, s := range steps {
		if c := f.choosers[s.page]; !c.taken[s.unit] && f.misses < mostMisses {
			f.add(s.page, c.grow(s.unit, addedLength, c.continues), true)
		}
	}
	f.growIntoSections()
	for i, c := range f.choosers {
		for j := range c.choices {
			if choice := &c.choices[j]; choice.Relevance == 0 {
				choice.Relevance = c.relevance(choice.Span, titleRelevance)
			}
		}
		pages[i].Choices = c.choices
	}
}

// steps lists a page's relevant units. Their worth compares across pages.
func (c *chooser) steps(page int) (steps []step) {
	if len(c.choices) == 0 {
		return nil
	}
	within, relevance := reach, 0.0
	if c.choices[0].named {
		within = namedReach
	}
	for _, choice := range c.choices {
		relevance = max(relevance, choice.Relevance)
	}
	best := slices.Max(c.scores)
	for i := range bestFirst(c.scores) {
		behind := float64(best - c.scores[i])
		if behind > within || len(steps) == mostTries {
			break
		}
		steps = append(steps, step{page, i, reach*relevance - behind})
	}
	return steps
}

// A filler spends one budget.
type filler struct {
	pages        []*Filling
	choosers     []*chooser
	given        Given
	left, misses int
}

// add takes a span if it fits, as a part of the passages that it touches or else
// as a new one. It reports whether it did.
func (f *filler) add(page int, s Span, unlessRepeated bool) bool {
	c := f.choosers[page]
	touched := slices.IndexFunc(c.choices, func(choice Choice) bool { return c.touches(choice.Span, s) })
	if unlessRepeated && f.given.has(c.Page, s) || touched < 0 && len(c.choices) >= mostPassages {
		return false
	}
	cost := f.pages[page].Cost(s)
	if touched < 0 {
		cost += f.pages[page].Frame(s)
	}
	if cost > f.left {
		f.misses++
		return false
	}
	f.left -= cost
	f.given.add(c.Page, s)
	c.take(s)
	c.merge(len(c.choices) - 1)
	return true
}

// touches reports whether two spans make one: they meet within a section or an entry.
func (p *Page) touches(a, b Span) bool {
	if a.From > b.From {
		a, b = b, a
	}
	before, after := &p.Sections[p.Units[a.To-1].Section], &p.Sections[p.Units[b.From].Section]
	return a.To == b.From && (before == after || before.Entry > 0 && before.Entry == after.Entry)
}

// merge joins a choice with those that it touches, in the place of the best of them.
func (c *chooser) merge(at int) {
	for {
		other := slices.IndexFunc(c.choices, func(choice Choice) bool { return c.touches(choice.Span, c.choices[at].Span) })
		if other < 0 {
			return
		}
		kept, gone := &c.choices[min(at, other)], c.choices[max(at, other)]
		kept.From, kept.To, kept.Headed = min(kept.From, gone.From), max(kept.To, gone.To), max(kept.Headed, gone.Headed)
		if !kept.named && c.scores[gone.Best] > c.scores[kept.Best] {
			kept.Best = gone.Best
		}
		c.choices, at = slices.Delete(c.choices, max(at, other), max(at, other)+1), min(at, other)
	}
}

// growIntoSections completes the sections of the passages that are nearly as
// good as their page's best: every page's first, then every page's second.
func (f *filler) growIntoSections() {
	spans := make([][]Span, len(f.pages))
	for page, c := range f.choosers {
		for i, choice := range c.choices {
			if i == 0 || !c.choices[0].named && c.scores[c.choices[0].Best]-c.scores[choice.Best] < reach/2 {
				spans[page] = append(spans[page], choice.Span)
			}
		}
	}
	for place := range mostPassages {
		for page, c := range f.choosers {
			if place < len(spans[page]) {
				f.complete(page, spans[page][place], c.Units[spans[page][place].Best].Section)
			}
		}
	}
}

// complete adds what is missing of a section around a span: first what follows
// the span, and then what leads up to it.
func (f *filler) complete(page int, s Span, section int) {
	c := f.choosers[page]
	entry := c.Sections[section].Entry
	inside := func(i int) bool {
		at := c.Units[i].Section
		return at == section || entry == section && entry > 0 && c.Sections[at].Entry == entry
	}
	from, to, whole := c.extent(s, inside)
	if !whole && entry == 0 {
		from, to, _ = c.extent(s, func(i int) bool { return c.Units[i].Block == c.Units[s.Best].Block })
	}
	unit := func(i int) bool { return c.taken[i] || f.add(page, Span{From: i, To: i + 1, Best: i}, false) }
	for s.To < to && unit(s.To) {
		s.To++
	}
	for s.From > from && unit(s.From-1) {
		s.From--
	}
}

// extent returns the units around a span that are inside, up to sectionBytes of
// them, and whether that is all.
func (p *Page) extent(s Span, inside func(i int) bool) (from, to int, whole bool) {
	from, to = s.From, s.To
	for size := 0; size < sectionBytes; {
		before, after := from > 0 && inside(from-1), to < len(p.Units) && inside(to)
		if !before && !after {
			return from, to, true
		}
		if before {
			from--
			size += len(p.Content(from))
		}
		if after {
			size += len(p.Content(to))
			to++
		}
	}
	return from, to, false
}
