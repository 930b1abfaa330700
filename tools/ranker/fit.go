package main

import (
	"math"
	"math/rand/v2"

	"github.com/okur-reader/okur/internal/rank"
)

// Adam's settings. The decay keeps weights small where few questions speak for them.
const (
	steps        = 3000
	learningRate = 0.03
	decay        = 0.005
)

// fit returns the model for the questions that keep lets through.
func fit(sets []*set, keep func(*set, *question) bool) *rank.Model {
	return &rank.Model{
		English: fitWeights(sets, keep, func(s *set) int { return s.share }),
		Other:   fitWeights(sets, keep, func(s *set) int { return s.share + s.foreignShare }),
	}
}

// fitWeights returns the weights under which a softmax over a page's units gives
// the most to those that answer.
func fitWeights(sets []*set, keep func(*set, *question) bool, share func(*set) int) rank.Features {
	var pools [][]example
	for _, s := range sets {
		var pool []example
		for _, q := range s.questions {
			if q.example != nil && keep(s, q) {
				pool = append(pool, q.example)
			}
		}
		for i := 0; i < share(s) && len(pool) > 0; i++ {
			pools = append(pools, pool)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	var weights, mean rank.Features
	var speed, spread [len(weights)]float64
	for step := range steps {
		var gradient rank.Features
		for _, pool := range pools {
			pool[random.IntN(len(pool))].addGradient(&gradient, &weights)
		}
		for i := range weights {
			g := float64(gradient[i])/float64(len(pools)) + decay*float64(weights[i])
			speed[i], spread[i] = 0.9*speed[i]+0.1*g, 0.99*spread[i]+0.01*g*g
			weights[i] -= float32(learningRate * speed[i] / (math.Sqrt(spread[i]) + 1e-6))
			// The mean of the second half is steadier than the last step.
			if step >= steps/2 {
				mean[i] += weights[i] / float32(steps/2)
			}
		}
	}
	return mean
}

// addGradient adds that of minus the logarithm of the answers' probability.
func (e example) addGradient(gradient, weights *rank.Features) {
	odds := make([]float64, len(e))
	var all, answers float64
	for i := range e {
		odds[i] = math.Exp(float64(e[i].features.Dot(weights) + e[i].offset))
		if all += odds[i]; e[i].answers {
			answers += odds[i]
		}
	}
	for i := range e {
		share := odds[i] / all
		if e[i].answers {
			share -= odds[i] / answers
		}
		for j, feature := range &e[i].features {
			gradient[j] += float32(share) * feature
		}
	}
}
