// Package feature describes each unit of an outline to the trees. Training
// and serving both use it.
package feature

import (
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// A Page holds the sums over an outline that features are drawn from. Its
// room is reused from one Read to the next.
type Page struct {
	*outline.Outline
	before []sums // before[i] sums the units before unit i
	all    sums
	boxes  []boxFacts

	paths, texts  grouping // units with the same path, and with the same text
	kinds         grouping // sibling boxes of one kind
	pathSums      []sums
	words         [outline.WordHashes]uint8 // inTitle, inDescription and inContent
	seenPairs     []uint64
	repeatedPairs []int32 // of each unit: its pairs of words that an earlier unit has too

	headline    int // the unit that best repeats the title
	hasHeadline bool
	densest     int32 // the box with the most prose close under it

	clues    []Clue
	genre    [Genres]float32
	names    []nameFacts
	sections []section
	wording  []wordFacts
	context  context
}

// sums add up over runs of units.
type sums struct {
	size, linked, prose, repeated int32 // sizes
	// Counts of units. Closers are comments, reviews and teasers, which tend to follow the content.
	paragraphs, headings, prices, credits, closers, carts, buttons int32
}

func (s *sums) add(t *sums, sign int32) {
	s.size += sign * t.size
	s.linked += sign * t.linked
	s.prose += sign * t.prose
	s.repeated += sign * t.repeated
	s.paragraphs += sign * t.paragraphs
	s.headings += sign * t.headings
	s.prices += sign * t.prices
	s.credits += sign * t.credits
	s.closers += sign * t.closers
	s.carts += sign * t.carts
	s.buttons += sign * t.buttons
}

func (p *Page) sum(r outline.Range) sums {
	s := p.before[r.End]
	s.add(&p.before[r.First], -1)
	return s
}

type boxFacts struct {
	sums
	wider    int32 // the nearest box around it that holds more units
	item     int32 // the nearest box, itself included, that repeats and has several units; or 0
	card     int32 // the nearest box, itself included, that is a teaser for another page; or 0
	twins    int32 // its siblings of the same kind, itself included
	position int32 // among them
	density  int32 // prose in it, counting less the deeper it lies
	// The nearest boxes, itself included, that hold the headline and the start of the
	// densest box. On a deep page, a climb to them from each unit would take seconds.
	withHeadline, withDensest int32
	// branch is the widest box around it that is still a part beside the core, or within it.
	branch int32
	// marks holds, for each mark, how small a part of the page the nearest box
	// with that mark is. A "sidebar" that holds the whole page means nothing.
	marks [outline.MarkCount]byte
}

// Read prepares p to describe o, which must have at least one unit.
func (p *Page) Read(o *outline.Outline) {
	p.Outline = o
	p.groupUnits()
	p.countRepeatedPairs()
	p.sumUnits()
	p.findHeadline()
	p.readBoxes()
	p.findTitles()
	p.findDensest()
	p.placeBoxes()
}

func (p *Page) placeBoxes() {
	for i := range p.Boxes {
		box, facts := &p.Boxes[i], &p.boxes[i]
		parent := &p.boxes[box.Parent]
		facts.withHeadline, facts.withDensest = parent.withHeadline, parent.withDensest
		if box.Units.Has(p.headline) {
			facts.withHeadline = int32(i)
		}
		if box.Units.Has(int(p.Boxes[p.densest].Units.First)) {
			facts.withDensest = int32(i)
		}
	}
}

// Item returns the post, card or other repeated box around unit i, or 0.
func (p *Page) Item(i int) int32 { return p.boxes[p.Units[i].Box].item }

// Card returns the box around unit i that repeats and has a picture, a link and little text, or 0.
func (p *Page) Card(i int) int32 { return p.boxes[p.Units[i].Box].card }

// Twins returns the number of siblings that are of a box's kind, itself included.
func (p *Page) Twins(box int) int32 { return p.kinds.size(box) }

// PathOf numbers the path that leads to unit i, from 0 up to Paths.
func (p *Page) PathOf(i int) int32 { return p.paths.of[i] }

// Headline returns the unit that best repeats the page's title.
func (p *Page) Headline() int { return p.headline }

// HasHeadline reports whether Headline is an h1 or much like the title, and so no mere guess.
func (p *Page) HasHeadline() bool { return p.hasHeadline }

// Paths returns the number of distinct paths that lead to text.
func (p *Page) Paths() int { return len(p.paths.counts) }

// Original returns the first unit that has the same words as unit i.
func (p *Page) Original(i int) int { return int(p.texts.firsts[p.texts.of[i]]) }

// Copies returns the number of units that have the same words as unit i, itself included.
func (p *Page) Copies(i int) int32 { return p.texts.size(i) }

// HasPrice reports whether a box holds a price.
func (p *Page) HasPrice(box int32) bool { return p.boxes[box].prices > 0 }

// HasButton reports whether a box holds a control with a label.
func (p *Page) HasButton(box int32) bool { return p.boxes[box].buttons > 0 }

// IsInPricedRow reports whether a box holds a price, and has twins that seem to hold one each.
func (p *Page) IsInPricedRow(box int32) bool {
	facts := &p.boxes[box]
	return facts.prices > 0 && p.boxes[facts.wider].prices-facts.prices >= max(facts.twins/2, 2)
}

// LinkShare returns the share of a box's text that is in links.
func (p *Page) LinkShare(box int32) float32 {
	return float32(p.boxes[box].linked) / float32(max(p.boxes[box].size, 1))
}

// Size returns the size of the text in a run of units.
func (p *Page) Size(r outline.Range) int32 { return p.before[r.End].size - p.before[r.First].size }

// prose is the part of a unit's size that reads like sentences.
func prose(u *outline.Unit) int32 {
	const label, longest = 25, 2000
	return min(max(u.Size-2*u.Linked-u.Control-label*max(1, u.Items/2), 0), longest)
}

func (p *Page) sumUnits() {
	p.before, p.all = append(p.before[:0], sums{}), sums{}
	p.pathSums = zeroed(p.pathSums, len(p.paths.counts))
	for i := range p.Units {
		u := &p.Units[i]
		box, text := &p.Boxes[u.Box], prose(u)
		marks := u.Marks | box.Marks
		own := sums{
			size: u.Size, linked: u.Linked, prose: text, repeated: min(p.texts.rank[i], 1) * u.Size,
			paragraphs: int32(flag(text > 50)),
			headings:   int32(flag(p.HeadingLevel(i) > 0)),
			prices:     int32(flag(u.Currency > 0 && u.Size < 200 && u.Stops <= 3)),
			credits:    int32(flag(marks&(outline.Meta|outline.Author) != 0)),
			buttons:    min(u.Control, 1),
			carts:      int32(flag((marks|p.Boxes[box.Parent].Marks)&outline.Cart != 0)),
			closers:    int32(flag((marks|p.Boxes[box.Parent].Marks)&(outline.Comment|outline.Review|outline.Related) != 0)),
		}
		p.all.add(&own, 1)
		p.pathSums[p.paths.of[i]].add(&own, 1)
		p.before = append(p.before, p.all)
	}
}

func (p *Page) groupUnits() {
	p.texts.group(len(p.Units), func(i int) uint32 { return p.Units[i].Hash })
	p.paths.group(len(p.Units), func(i int) uint32 { return p.Boxes[p.Units[i].Box].Path })
}

// span returns the units from first up to end that exist.
func (p *Page) span(first, end int) outline.Range {
	n := len(p.Units)
	return outline.Range{First: int32(min(max(first, 0), n)), End: int32(min(max(end, 0), n))}
}

func (p *Page) readBoxes() {
	const longestCard = 400
	p.kinds.group(len(p.Boxes), func(i int) uint32 { return p.Boxes[i].Kind + uint32(p.Boxes[i].Parent)*0x9e3779b1 })
	p.boxes = zeroed(p.boxes, len(p.Boxes))
	for i := range p.Boxes {
		box, facts := &p.Boxes[i], &p.boxes[i]
		parent := &p.boxes[box.Parent]
		facts.sums = p.sum(box.Units)
		facts.twins, facts.position = p.kinds.size(i), p.kinds.rank[i]
		facts.wider, facts.item, facts.card, facts.marks = box.Parent, parent.item, parent.card, parent.marks
		if box.Units == p.Boxes[box.Parent].Units {
			facts.wider = parent.wider
			facts.twins, facts.position = parent.twins, parent.position
		} else if facts.twins >= 3 && box.Units.Len() >= 2 {
			facts.item = int32(i)
		}
		if facts.twins >= 2 && box.Images > 0 && box.Links > 0 && facts.size <= longestCard {
			facts.card = int32(i)
		}
		if box.Marks != 0 {
			setMarks(&facts.marks, box.Marks, top-share(facts.size+3*facts.prose, p.all.size+3*p.all.prose)*7/8-2)
			if p.hasHeadline && !box.Units.Has(p.headline) {
				setMarks(&facts.marks, box.Marks&outline.Landmarks, top-2)
			}
		}
	}
}

// Wider returns the nearest box that holds more than unit i.
func (p *Page) Wider(i int) int32 {
	box := p.Units[i].Box
	if p.Boxes[box].Units.Len() > 1 {
		return box
	}
	return p.boxes[box].wider
}
