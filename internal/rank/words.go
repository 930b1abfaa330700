package rank

import (
	"context"

	"github.com/okur-reader/okur/internal/rank/match"
	"github.com/okur-reader/okur/internal/rank/meaning"
)

// How a word counts for a unit, against 1 for one in the unit itself. The answer
// to a question often stands beside the sentence that has its words.
const (
	beforeWeight  = 0.4
	afterWeight   = 0.3
	headingWeight = 1.0
	parentWeight  = 0.5 // for each level further up
)

// A wordIndex holds the units, then the sections' titles, then the tables' headers.
type wordIndex struct {
	*Page
	*match.Index
	headers []int32 // each unit's table header in the index, or 0
	ranges  []match.Range
}

// index reads the page for query. It gives vectors the units and titles too, under the same numbers.
func (p *Page) index(ctx context.Context, query *match.Query, vectors *meaning.Index) *wordIndex {
	x := &wordIndex{Page: p, Index: match.NewIndex(query), headers: make([]int32, len(p.Units))}
	addWord := vectors.AddWord
	for i := 0; i < len(p.Units)+len(p.Sections) && !ended(ctx, i); i++ {
		if i < len(p.Units) {
			x.Add(p.Content(i), addWord)
		} else {
			x.Add(p.Sections[i-len(p.Units)].Title, addWord)
		}
		vectors.EndText()
	}
	for i, u := range p.Units {
		switch {
		case u.Header == "":
		case i > 0 && p.Units[i-1].Header == u.Header:
			x.headers[i] = x.headers[i-1]
		default:
			x.headers[i] = int32(x.Add(u.Header[:min(len(u.Header), passageLength)], nil))
		}
	}
	x.AddTitle(p.title)
	return x
}

func one(text int, weight float64) match.Range {
	return match.Range{From: text, To: text + 1, Weight: weight}
}

// A wordScore is a BM25 score with all of the query's words, and without the title's.
type wordScore struct{ all, untitled float32 }

func (x *wordIndex) score(usualUnits float64, ranges ...match.Range) wordScore {
	all, untitled := x.Score(usualUnits, ranges...)
	return wordScore{float32(all), float32(untitled)}
}

// unitScores scores a unit under its headings, alone and with its neighbours.
func (x *wordIndex) unitScores(i int) (alone, near wordScore) {
	x.ranges = append(x.ranges[:0], one(i, 1))
	for at, weight := x.Units[i].Section, headingWeight; at > 0; at, weight = x.Sections[at].Parent, weight*parentWeight {
		x.ranges = append(x.ranges, one(len(x.Units)+at, weight))
	}
	if x.headers[i] > 0 {
		x.ranges = append(x.ranges, one(int(x.headers[i]), headingWeight))
	}
	alone = x.score(1, x.ranges...)
	if x.continues(i) {
		x.ranges = append(x.ranges, one(i-1, beforeWeight))
	}
	if x.continues(i + 1) {
		x.ranges = append(x.ranges, one(i+1, afterWeight))
	}
	return alone, x.score(1, x.ranges...)
}
