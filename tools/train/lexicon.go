package main

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/model"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// A name or word must be used by this many sites to be learned, so nothing is learned about a single site.
const fewestSites = 5

// A fraction is a weighted share of main content.
type fraction struct{ content, all float64 }

func (f fraction) plus(g fraction) fraction { return fraction{f.content + g.content, f.all + g.all} }

// votes hold, for each key and fold, the sum of its sites' shares of main content under the key.
type votes map[uint32]*[folds]fraction

// A lister calls add with each key of a page, and the units that it speaks of.
type lister func(p *feature.Page, add func(key uint32, units outline.Range))

// collectVotes gives each site one vote on each key. The pages are in order of site.
func collectVotes(pages []*page, list lister) votes {
	all, site := votes{}, map[uint32]fraction{}
	for i, p := range pages {
		before := make([]fraction, len(p.labels)+1)
		for unit, label := range p.labels {
			before[unit+1] = before[unit].plus(fraction{float64(label * p.weights[unit]), float64(p.weights[unit])})
		}
		list(&p.features, func(key uint32, units outline.Range) {
			if first, end := before[units.First], before[units.End]; end.all > first.all {
				site[key] = site[key].plus(fraction{end.content - first.content, end.all - first.all})
			}
		})
		if i+1 < len(pages) && pages[i+1].site == p.site {
			continue
		}
		for key, f := range site {
			if all[key] == nil {
				all[key] = new([folds]fraction)
			}
			all[key][p.fold] = all[key][p.fold].plus(fraction{f.content / f.all, 1})
		}
		clear(site)
	}
	return all
}

func listNames(p *feature.Page, add func(uint32, outline.Range)) {
	for _, box := range p.Boxes {
		for _, name := range p.Names[box.Names.First:box.Names.End] {
			add(name, box.Units)
		}
	}
	for i, unit := range p.Units {
		for _, name := range p.Names[unit.Names.First:unit.Names.End] {
			add(name, outline.Only(i))
		}
	}
}

func listLabels(p *feature.Page, add func(uint32, outline.Range)) {
	for i := range p.Units {
		if p.UseOf(i) == feature.InLabel {
			add(p.LabelOf(i, feature.InLabel), outline.Only(i))
			add(p.LabelOf(i, feature.InTitle), p.Section(i))
		}
	}
}

func listWords(use feature.Use) lister {
	return func(p *feature.Page, add func(uint32, outline.Range)) {
		for i := range p.Units {
			units := p.Section(i)
			if use != feature.InTitle {
				if units = outline.Only(i); p.UseOf(i) != use {
					continue
				}
			}
			for _, word := range p.WordsOf(i) {
				add(uint32(word), units)
			}
		}
	}
}

// A weight says how much a key speaks for main content.
type weight struct {
	key   uint32
	sites float64
	value int8
}

// weigh returns the weight of each key by the votes from outside a fold, the commonest first.
func (v votes) weigh(leftOut int) (weights []weight) {
	const priorSites = 4
	sums, keys := map[uint32]fraction{}, slices.Sorted(maps.Keys(v))
	var total fraction
	for _, key := range keys {
		var sum fraction
		for fold, f := range v[key] {
			if fold != leftOut {
				sum = sum.plus(f)
			}
		}
		if sum.all >= fewestSites {
			sums[key], total = sum, total.plus(sum)
		}
	}
	prior := total.content / total.all
	for key, sum := range sums {
		odds := logOdds((sum.content+prior*priorSites)/(sum.all+priorSites)) - logOdds(prior)
		weights = append(weights, weight{key, sum.all, int8(math.Round(min(max(odds*feature.LexiconUnit, math.MinInt8), math.MaxInt8)))})
	}
	slices.SortFunc(weights, func(a, b weight) int { return cmp.Or(cmp.Compare(b.sites, a.sites), cmp.Compare(a.key, b.key)) })
	return weights
}

// lexicon gives a slot that two keys want to the commoner.
func (v votes) lexicon(leftOut int) (lexicon feature.Lexicon) {
	for _, w := range v.weigh(leftOut) {
		lexicon.Add(w.key, w.value)
	}
	return lexicon
}

func logOdds(p float64) float64 { return math.Log(p / (1 - p)) }

// fitLexicons weighs the names, labels and words for the model of each fold.
func fitLexicons(pages []*page, models []model.Model) {
	names, labels := collectVotes(pages, listNames), collectVotes(pages, listLabels)
	for fold := range models {
		models[fold].Lexicon, models[fold].Wording.Labels = names.lexicon(fold), labels.lexicon(fold)
	}
	parallel(feature.Uses, func(use int) {
		words := collectVotes(pages, listWords(feature.Use(use)))
		for fold := range models {
			for _, w := range words.weigh(fold) {
				models[fold].Wording.Words[use][w.key] = w.value
			}
		}
	})
}
