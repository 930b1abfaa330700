package passage

import (
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/internal/rank/match"
	"github.com/okur-reader/okur/reader/document"
)

// What a unit's surroundings add to its score, against 1 for its own words. The
// answer to a question often stands beside the sentence that has its words.
const (
	nearWeight      = 1.5 // the unit read with its neighbours, whose words count as:
	beforeWeight    = 0.4
	afterWeight     = 0.3
	paragraphWeight = 1.5
	// paragraphUnits is the usual length of a paragraph.
	paragraphUnits = 5
)

// How a word in a heading counts, against 1 for one in the unit.
const (
	headingWeight = 1.0
	parentWeight  = 0.5 // for each level further up
	// openingWeight favours the first unit under a heading that matches.
	openingWeight = 0.6
)

// maxParagraphUnits splits long blocks, whose far ends say little of each other.
const maxParagraphUnits = 16

// A scorer gives each unit of a page its score for one query.
type scorer struct {
	*page
	index *match.Index
	// The index holds the units, then the sections' titles, then the headers.
	headers []int // each unit's table header in the index, or 0
	ranges  []match.Range
}

func (p *page) score(query *match.Query) []float64 {
	s := scorer{page: p, index: match.NewIndex(query), headers: make([]int, len(p.units))}
	s.read()
	scores := make([]float64, len(p.units))
	for from, to := 0, 0; from < len(p.units); from = to {
		for to < len(p.units) && to-from < maxParagraphUnits && p.units[to].block == p.units[from].block {
			to++
		}
		around := paragraphWeight * s.index.Score(paragraphUnits, match.Range{From: from, To: to, Weight: 1})
		substance := substanceOf(&p.views[p.units[from].block])
		for i := from; i < to; i++ {
			scores[i] = substance * (around + s.unitScore(i))
		}
	}
	return scores
}

// substanceOf discounts scraps and link labels. Bylines and tables of contents
// match a query as well as the text does, but answer nothing.
func substanceOf(view *excerpt.Block) float64 {
	const scrapDiscount, linkDiscount = 0.3, 0.4
	if view.Kind != document.Paragraph {
		return 1
	}
	// A long block is no list of labels, and would be walked again for each part.
	if len(view.Content) > passageLength*utf8.UTFMax {
		return 1
	}
	linked := 0
	for i := range view.Spans {
		if view.Spans[i].Link != "" {
			linked += len(view.Spans[i].Text)
		}
	}
	length := float64(len(view.Content))
	return (1 - scrapDiscount*max(1-length/shortBlock, 0)) * (1 - linkDiscount*min(float64(linked)/length, 1))
}

func (s *scorer) read() {
	for i := range s.units {
		s.index.Add(s.content(i))
	}
	for _, section := range s.sections {
		s.index.Add(section.title)
	}
	for i, u := range s.units {
		switch {
		case u.Header == "":
		case i > 0 && s.units[i-1].Header == u.Header:
			s.headers[i] = s.headers[i-1]
		default:
			s.headers[i] = s.index.Add(u.Header[:min(len(u.Header), passageLength)])
		}
	}
}

func one(text int, weight float64) match.Range {
	return match.Range{From: text, To: text + 1, Weight: weight}
}

// unitScore scores a unit under its headings, alone and with its neighbours.
func (s *scorer) unitScore(i int) float64 {
	section := s.units[i].section
	ranges := s.ranges[:0]
	ranges = append(ranges, one(i, 1))
	for at, weight := section, headingWeight; at > 0; at, weight = s.sections[at].parent, weight*parentWeight {
		ranges = append(ranges, one(len(s.units)+at, weight))
	}
	if s.headers[i] > 0 {
		ranges = append(ranges, one(s.headers[i], headingWeight))
	}
	score := s.index.Score(1, ranges...)
	if s.continues(i) {
		ranges = append(ranges, one(i-1, beforeWeight))
	}
	if s.continues(i + 1) {
		ranges = append(ranges, one(i+1, afterWeight))
	}
	score += nearWeight * s.index.Score(1, ranges...)
	if i == 0 || s.units[i-1].section != section {
		score += openingWeight * s.index.Score(1, one(len(s.units)+section, 1))
	}
	s.ranges = ranges
	return score
}
