package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/okur-reader/okur/internal/html/content/feature"
)

// genres holds WCXB's names for the types of page.
var genres = [feature.Genres]string{
	feature.News: "news", feature.Article: "article", feature.Listing: "listing", feature.Collection: "collection",
	feature.Forum: "forum", feature.Product: "product", feature.Service: "service", feature.Documentation: "documentation",
}

// genre returns the page's index in genres, or -1 if its type is unknown.
func (p *page) genre() int {
	if p.Generator != "" {
		return int(feature.Documentation)
	}
	switch p.Corpus {
	case "wcxb-dev":
		return slices.Index(genres[:], p.PageType)
	case "zyte-dev", "trafilatura-dev":
		return int(feature.News)
	}
	return -1
}

// fitSorter fits a softmax regression to the pages outside a fold, by stochastic gradient descent.
func fitSorter(pages []*page, lexicon *feature.Lexicon, leftOut int) *feature.Sorter {
	type example struct {
		clues []feature.Clue
		genre int
	}
	var examples []example
	for _, p := range pages {
		if p.fold != leftOut && !p.isCopy && p.genre() >= 0 {
			examples = append(examples, example{slices.Clone(p.features.Clues(lexicon)), p.genre()})
		}
	}
	const epochs = 20
	weights := new([feature.Clues][feature.Genres]float32)
	random := rand.New(rand.NewPCG(seed, 2))
	for epoch := range epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		rate := 0.2 * float32(epochs-epoch) / epochs
		for _, e := range examples {
			descend(weights, e.clues, e.genre, rate)
		}
	}
	sorter := new(feature.Sorter)
	for clue := range weights {
		for genre, weight := range weights[clue] {
			sorter[clue][genre] = int8(min(max(math.Round(float64(weight)*feature.SorterUnit), math.MinInt8), math.MaxInt8))
		}
	}
	return sorter
}

func descend(weights *[feature.Clues][feature.Genres]float32, clues []feature.Clue, right int, rate float32) {
	const decay = 0.002
	var slopes [feature.Genres]float32
	for _, clue := range clues {
		for genre, weight := range &weights[clue.Index] {
			slopes[genre] += clue.Strength * weight
		}
	}
	feature.Softmax(&slopes)
	slopes[right]--
	for _, clue := range clues {
		for genre, slope := range slopes {
			weight := &weights[clue.Index][genre]
			*weight -= rate * (slope*clue.Strength + decay**weight)
		}
	}
}
