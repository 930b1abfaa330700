package main

import (
	"context"
	"strings"

	"github.com/okur-reader/okur/internal/rank"
	"github.com/okur-reader/okur/reader/markdown"
	"github.com/okur-reader/okur/reader/passage"
)

const (
	window = 1500 // characters of passages that count
	budget = 2000 // tokens
	// separator is the tokens of the mark between two passages.
	separator = 2
)

// A recall is the share of a set's questions whose evidence is found.
type recall struct {
	passages, filled float64
	// tokens is how much of the budget an answer takes, on average.
	tokens float64
}

// recall ranks each question by the model that modelFor gives, which has not seen it.
func (s *set) recall(modelFor func(*set, *question) *rank.Model) (r recall) {
	share := 1 / float64(len(s.questions))
	for _, q := range s.questions {
		ranking, _ := q.Rank(context.Background(), modelFor(s, q))
		choices, _ := ranking.Choose(s.chunks, rank.Given{})
		if q.isAnswered(choices, window) {
			r.passages += share
		}
		if !s.real {
			continue
		}
		filling := &rank.Filling{Ranking: ranking, Choices: choices, Cost: q.tokens, Frame: func(rank.Span) int { return separator }}
		rank.Fill([]*rank.Filling{filling}, budget-q.tokensOf(choices))
		if q.isAnswered(filling.Choices, 6*budget) {
			r.filled += share
		}
		r.tokens += share * float64(q.tokensOf(filling.Choices))
	}
	return r
}

func (q *question) text(s rank.Span) string {
	return markdown.Write(q.BlocksOf(s), markdown.Options{Plain: true})
}

func (q *question) tokens(s rank.Span) int { return passage.Tokens(q.text(s)) }

func (q *question) tokensOf(choices []rank.Choice) (tokens int) {
	for _, c := range choices {
		tokens += q.tokens(c.Span) + separator
	}
	return tokens
}

// isAnswered reports whether the first characters of the passages hold evidence.
func (q *question) isAnswered(choices []rank.Choice, characters int) bool {
	for _, c := range choices {
		text := []rune(q.text(c.Span))
		text = text[:min(len(text), characters)]
		characters -= len(text)
		found := letters(string(text))
		for _, run := range q.evidence {
			if strings.Contains(found, run) {
				return true
			}
		}
	}
	return false
}

// outOfFold returns, for each question, the model that was fitted on the other folds.
func outOfFold(sets []*set) func(*set, *question) *rank.Model {
	var models [folds]*rank.Model
	for fold := range models {
		models[fold] = fit(sets, func(_ *set, q *question) bool { return q.fold != fold })
	}
	return func(_ *set, q *question) *rank.Model { return models[q.fold] }
}

// outOfSet returns, for each question, the model that was fitted on the other families of sets.
func outOfSet(sets []*set) func(*set, *question) *rank.Model {
	models := map[string]*rank.Model{}
	for _, out := range sets {
		if models[out.family] == nil {
			models[out.family] = fit(sets, func(s *set, _ *question) bool { return s.family != out.family })
		}
	}
	return func(s *set, _ *question) *rank.Model { return models[s.family] }
}
