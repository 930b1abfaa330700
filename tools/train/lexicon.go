package main

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// A name must be used by this many sites to be learned, so nothing is learned about a single site.
const fewestSites = 5

// A fraction is a weighted share of main content.
type fraction struct{ content, all float64 }

// A vote is one site's share of main content under a name.
type vote struct {
	fold  int
	share float64
}

// collectVotes returns the votes on each name, in an order that does not vary.
func collectVotes(pages []*page) map[uint32][]vote {
	bySite := map[string][]*page{}
	for _, p := range pages {
		bySite[p.site] = append(bySite[p.site], p)
	}
	votes := map[uint32][]vote{}
	for _, site := range slices.Sorted(maps.Keys(bySite)) {
		fractions := map[uint32]fraction{}
		for _, p := range bySite[site] {
			p.sumByName(fractions)
		}
		for name, f := range fractions {
			votes[name] = append(votes[name], vote{bySite[site][0].fold, f.content / f.all})
		}
	}
	return votes
}

func (p *page) sumByName(fractions map[uint32]fraction) {
	o := p.features.Outline
	add := func(names, units outline.Range) {
		var sum fraction
		for i := units.First; i < units.End; i++ {
			sum = fraction{sum.content + float64(p.labels[i]*p.weights[i]), sum.all + float64(p.weights[i])}
		}
		if sum.all == 0 {
			return
		}
		for _, name := range o.Names[names.First:names.End] {
			f := fractions[name]
			fractions[name] = fraction{f.content + sum.content, f.all + sum.all}
		}
	}
	for _, box := range o.Boxes {
		add(box.Names, box.Units)
	}
	for i, unit := range o.Units {
		add(unit.Names, outline.Range{First: int32(i), End: int32(i + 1)})
	}
}

// fitLexicon weighs each name by the votes from outside the fold left out.
func fitLexicon(votes map[uint32][]vote, leftOut int) *feature.Lexicon {
	const prior, priorSites = 0.35, 4
	type entry struct {
		name   uint32
		sites  float64
		weight float64
	}
	var entries []entry
	for name, list := range votes {
		var sum fraction
		for _, v := range list {
			if v.fold != leftOut {
				sum = fraction{sum.content + v.share, sum.all + 1}
			}
		}
		if sum.all >= fewestSites {
			share := (sum.content + prior*priorSites) / (sum.all + priorSites)
			entries = append(entries, entry{name, sum.all, logOdds(share) - logOdds(prior)})
		}
	}
	// Where two names want one slot, the commoner has it.
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(b.sites, a.sites), cmp.Compare(a.name, b.name)) })
	lexicon := new(feature.Lexicon)
	for _, e := range entries {
		lexicon.Add(e.name, int8(math.Round(max(e.weight*feature.LexiconUnit, math.MinInt8))))
	}
	return lexicon
}

func logOdds(p float64) float64 { return math.Log(p / (1 - p)) }
