package rank

import (
	"container/heap"
	"context"
	"iter"
	"math"

	"github.com/okur-reader/okur/internal/rank/match"
	"github.com/okur-reader/okur/internal/rank/meaning"
)

// unrelated is the score of a unit that has nothing in common with the query.
const unrelated = -math.MaxFloat32

// reach is how far behind its page's best a unit may score and still be relevant.
// Scores are logarithms of odds.
const reach = 6.5

// A Ranking is a page whose units are scored for one query.
type Ranking struct {
	*Page
	query   *match.Query
	meaning *meaning.Query
	scores  []float32
	named   []namedEntry
}

// Rank scores a page's units by the compiled-in model. It fails only if ctx ends.
func (p *Page) Rank(ctx context.Context, query string) (*Ranking, error) {
	m, err := p.Measure(ctx, query)
	if err != nil {
		return nil, err
	}
	return m.Rank(ctx, &fitted)
}

// Rank scores the units by a model's weights. It fails only if ctx ends.
func (m *Measure) Rank(ctx context.Context, model *Model) (*Ranking, error) {
	weights := &model.Other
	if m.meaning.IsEnglish() {
		weights = &model.English
	}
	r := &Ranking{Page: m.Page, query: m.query, meaning: m.meaning, scores: m.scores(ctx, weights)}
	r.named = m.lookUp(ctx, weights, r.scores)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return r, nil
}

func (m *Measure) scores(ctx context.Context, weights *Features) []float32 {
	scores := make([]float32, len(m.Units))
	for i := 0; i < len(scores) && !ended(ctx, i); i++ {
		if !m.isRelated(i) {
			scores[i] = unrelated
			continue
		}
		features := m.Features(i)
		scores[i] = features.Dot(weights) - m.discount(i)
	}
	return scores
}

// bestFirst yields the units that are within reach of the best, by falling
// score, and among equals in the page's order. It sorts only as many as are taken.
func bestFirst(scores []float32) iter.Seq[int] {
	return func(yield func(int) bool) {
		q := &queue{scores: scores}
		least := float32(unrelated)
		for _, score := range scores {
			least = max(least, score-reach)
		}
		for i, score := range scores {
			if score > least {
				q.units = append(q.units, int32(i))
			}
		}
		heap.Init(q)
		for q.Len() > 0 {
			if !yield(int(heap.Pop(q).(int32))) {
				return
			}
		}
	}
}

type queue struct {
	scores []float32
	units  []int32
}

func (q *queue) Len() int      { return len(q.units) }
func (q *queue) Swap(i, j int) { q.units[i], q.units[j] = q.units[j], q.units[i] }
func (q *queue) Push(unit any) { q.units = append(q.units, unit.(int32)) }

func (q *queue) Less(i, j int) bool {
	a, b := q.units[i], q.units[j]
	return q.scores[a] > q.scores[b] || q.scores[a] == q.scores[b] && a < b
}

func (q *queue) Pop() any {
	last := q.units[len(q.units)-1]
	q.units = q.units[:len(q.units)-1]
	return last
}
