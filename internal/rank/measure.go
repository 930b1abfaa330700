package rank

import (
	"context"
	"iter"

	"github.com/okur-reader/okur/internal/rank/match"
	"github.com/okur-reader/okur/internal/rank/meaning"
)

// Long blocks and sections are measured in stretches, since their far ends say
// little of each other. The usual lengths are BM25's average. All are in units.
const (
	usualParagraph, longestParagraph = 5, 16
	usualSection, longestSection     = 15, 30
)

// A Measure is what a query has in common with each unit of a page.
type Measure struct {
	*Page
	text    string
	query   *match.Query
	meaning *meaning.Query
	asks    answerKind

	units []signals
	// best is the best unit's word score. coverage is how much of the query the
	// best unit has, and titleShare how much the title has, both from 0 to 1.
	best, bestUntitled, coverage, titleShare float32
}

// signals are the measurements of one unit.
type signals struct {
	alone, near, paragraph, section, heading                     wordScore
	cosine, paragraphCosine, sectionCosine, headingCosine, cover float32
}

// isRelated reports whether a unit has anything in common with the query.
func (m *Measure) isRelated(i int) bool {
	s := &m.units[i]
	return s.near.all+s.paragraph.all > 0 || m.meaning.IsNear(max(s.cosine, s.paragraphCosine, s.headingCosine))
}

// Measure compares query with the page. It fails only if ctx ends.
func (p *Page) Measure(ctx context.Context, query string) (*Measure, error) {
	m := &Measure{Page: p, text: query, query: match.NewQuery(query, p.language), asks: answerKindOf(query), units: make([]signals, len(p.Units))}
	m.meaning = meaning.NewQuery(m.query, sampleOf(len(p.Units), p.prose), p.language)
	vectors := meaning.NewIndex(m.meaning, len(p.Units)+len(p.Sections))
	if words := p.index(ctx, m.query, vectors); ctx.Err() == nil {
		m.measureWords(ctx, words)
		m.measureMeaning(ctx, vectors)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return m, nil
}

// stretches yields the runs of at most longest units, from start up to end, that have the same key.
func (p *Page) stretches(ctx context.Context, start, end, longest int, key func(*Unit) int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, to, step := start, start, 0; from < end && !ended(ctx, step); from, step = to, step+1 {
			for to < end && to-from < longest && key(&p.Units[to]) == key(&p.Units[from]) {
				to++
			}
			if !yield(from, to) {
				return
			}
		}
	}
}

func byBlock(u *Unit) int   { return u.Block }
func bySection(u *Unit) int { return u.Section }

func (m *Measure) measureWords(ctx context.Context, x *wordIndex) {
	for from, to := range m.stretches(ctx, 0, len(m.Units), longestSection, bySection) {
		section := x.score(usualSection, match.Range{From: from, To: to, Weight: 1})
		heading := x.score(1, one(len(m.Units)+m.Units[from].Section, 1))
		for i := from; i < to; i++ {
			s := &m.units[i]
			s.alone, s.near = x.unitScores(i)
			s.section, s.heading = section, heading
			m.best, m.bestUntitled = max(m.best, s.near.all), max(m.bestUntitled, s.near.untitled)
		}
	}
	for from, to := range m.stretches(ctx, 0, len(m.Units), longestParagraph, byBlock) {
		paragraph := x.score(usualParagraph, match.Range{From: from, To: to, Weight: 1})
		for i := from; i < to; i++ {
			m.units[i].paragraph = paragraph
		}
	}
	if most, title := x.Most(); most > 0 {
		m.coverage, m.titleShare = m.best/float32(most), float32(title/most)
	}
}

func (m *Measure) measureMeaning(ctx context.Context, x *meaning.Index) {
	x.Weigh()
	for start, end := range m.stretches(ctx, 0, len(m.Units), longestSection, bySection) {
		var section meaning.Vector
		for from, to := range m.stretches(ctx, start, end, longestParagraph, byBlock) {
			var paragraph meaning.Vector
			for i := from; i < to; i++ {
				unit := x.Vector(i)
				m.units[i].cosine, m.units[i].cover = x.Cosine(&unit), x.Cover(i)
				paragraph.Add(&unit)
			}
			section.Add(&paragraph)
			for i, cosine := from, x.Cosine(&paragraph); i < to; i++ {
				m.units[i].paragraphCosine = cosine
			}
		}
		heading := x.Vector(len(m.Units) + m.Units[start].Section)
		cosine, headingCosine := x.Cosine(&section), x.Cosine(&heading)
		for i := start; i < end; i++ {
			m.units[i].sectionCosine, m.units[i].headingCosine = cosine, headingCosine
		}
	}
}
