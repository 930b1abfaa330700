package main

import (
	"hash/crc32"
	"math/rand/v2"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// Benchmarks hold few short pages, and a model that has met none takes the
// sidebar beside a two-line notice for the content. So it also learns from
// copies of some pages that are cut down to a few blocks.
const (
	shortenedShare  = 0.5
	shortenedWeight = 0.4
)

// shortened returns a copy of p with the start of its content and some of its
// furniture, or nil if p is not one of those that are copied.
func (p *page) shortened(source string) (*page, error) {
	random := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(p.ID)))))
	if random.Float64() > shortenedShare || p.Corpus != wcxb && p.Corpus != zyte || len(p.labels) == 0 {
		return nil, nil
	}
	parsed, err := webpage.Parse([]byte(source), corpus.ContentType, nil)
	if err != nil {
		return nil, err
	}
	o := new(outline.Outline)
	o.Read(parsed, metadata.Headline(parsed))
	labels := map[*html.Node]float32{}
	var trust float32
	for i, stays := range p.chooseUnits(random) {
		trust += p.weights[i] * p.labels[i]
		for _, leaf := range o.Leaves[o.Units[i].Leaves.First:o.Units[i].Leaves.End] {
			if labels[leaf] = p.labels[i]; !stays {
				leaf.Parent.RemoveChild(leaf)
			}
		}
	}
	if o.Read(parsed, metadata.Headline(parsed)); len(o.Units) == 0 {
		return nil, nil
	}
	short := &page{Record: p.Record, site: p.site, fold: p.fold, isCopy: true}
	short.describe(o)
	var total float32
	for _, u := range o.Units {
		weight := float32(min(u.Size, 200) + 20)
		short.labels, short.weights = append(short.labels, labels[o.Leaves[u.Leaves.First]]), append(short.weights, weight)
		total += weight
	}
	for i := range short.weights {
		short.weights[i] *= shortenedWeight * min(2*trust, 1) / total
	}
	return short, nil
}

// chooseUnits picks the headline, the first few units of the content, and the
// first few of some of the boxes of furniture.
func (p *page) chooseUnits(random *rand.Rand) []bool {
	stays := make([]bool, len(p.labels))
	contentLeft, furnitureShare := 2+random.IntN(12), random.Float64()
	furnitureLeft := 0
	for i, label := range p.labels {
		if label > 0.5 || i == p.features.Headline() {
			stays[i] = contentLeft > 0 || i == p.features.Headline()
			contentLeft--
			furnitureLeft = 0
			continue
		}
		if box := p.features.Boxes[p.features.Around(p.features.Units[i].Box, i+1)]; int(box.Units.First) == i && furnitureLeft <= 0 && random.Float64() < furnitureShare*furnitureShare {
			furnitureLeft = 1 + random.IntN(10)
		}
		stays[i] = furnitureLeft > 0
		furnitureLeft--
	}
	return stays
}
