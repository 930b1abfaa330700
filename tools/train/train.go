package main

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/model"
)

const seed = 1

// noFold leaves nothing out: it is the fit that ships.
const noFold = folds

// settings steer each stage. The second sees pages whole, and so needs more
// restraint to keep it from learning them one by one.
var settings = [model.Stages]boost.Settings{
	{Trees: model.TreesPerStage, Rate: 0.18, Shrink: 0.3, SampleRows: 15000, ColumnShare: 0.3, GroupShare: 1, Doubt: 1, Seed: seed},
	{Trees: model.TreesPerStage, Rate: 0.18, Shrink: 0.3, SampleRows: 15000, ColumnShare: 0.2, GroupShare: 0.5, Doubt: 4, Seed: seed + 1},
}

// train leaves in each page the scores of a model fitted without its fold.
// Each step learns from the out-of-fold output of the step before, which is
// what it will meet on new pages. It returns the model of each fold, and at noFold,
// if ship is set, the one fitted on all the pages.
func train(pages []*page, ship bool) []model.Model {
	pages = slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return len(p.labels) == 0 })
	slices.SortStableFunc(pages, func(a, b *page) int { return cmp.Compare(a.site, b.site) })
	models := make([]model.Model, folds+1)
	fits := folds
	if ship {
		fits++
	}
	fitLexicons(slices.DeleteFunc(slices.Clone(pages), func(p *page) bool { return p.isCopy }), models[:fits])
	for fold := range fits {
		models[fold].Sorter = *fitSorter(pages, &models[fold].Lexicon, fold)
	}
	for _, p := range pages {
		m := &models[p.fold]
		p.features.AddNames(&p.matrix, &m.Lexicon)
		p.features.AddWording(&p.matrix, &m.Wording)
		p.features.AddGenre(&p.matrix, &m.Lexicon, &m.Sorter)
	}
	shared := pages[0].matrix.Columns()
	for stage := range model.Stages {
		if stage > 0 {
			for _, p := range pages {
				p.matrix.Resize(shared)
				p.features.AddContext(&p.matrix, p.scores)
			}
		}
		parallel(fits, func(fold int) {
			copy(models[fold].Stages[stage][:], boost.Fit(examples(pages, fold, settings[stage].Seed), settings[stage]))
		})
		for _, p := range pages {
			p.scores = boost.Forest(models[p.fold].Stages[stage][:]).Predict(&p.matrix, nil)
		}
	}
	return models
}

// examples returns the labelled units of the pages outside a fold, grouped by site.
func examples(pages []*page, leftOut int, seed uint64) boost.Examples {
	// Lighter units are thinned out at random, and those that stay weigh this much.
	const lightest = 0.007
	random := rand.New(rand.NewPCG(seed, 1))
	var e boost.Examples
	units := make([][]int, len(pages))
	for i, p := range pages {
		if p.fold == leftOut {
			continue
		}
		for unit, weight := range p.weights {
			if weight > lightest*random.Float32() {
				units[i] = append(units[i], unit)
				e.Labels, e.Weights = append(e.Labels, p.labels[unit]), append(e.Weights, max(weight, lightest))
			}
		}
		if i+1 == len(pages) || pages[i+1].site != p.site {
			e.GroupEnds = append(e.GroupEnds, len(e.Labels))
		}
	}
	e.Rows = gather(pages, units, len(e.Labels))
	return e
}

// gather copies the rows of the listed units of each page into one matrix.
func gather(pages []*page, units [][]int, rows int) *boost.Matrix {
	data := new(boost.Matrix)
	data.Reset(rows)
	data.Resize(pages[0].matrix.Columns())
	first := 0
	for i, p := range pages {
		for column := range data.Columns() {
			from, to := p.matrix.Column(column), data.Column(column)[first:]
			for row, unit := range units[i] {
				to[row] = from[unit]
			}
		}
		first += len(units[i])
	}
	return data
}
