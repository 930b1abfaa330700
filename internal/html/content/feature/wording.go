package feature

import (
	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// A Use is a way in which words bear on a unit.
type Use uint32

// The uses, and their number.
const (
	InProse Use = iota
	InLabel     // such as "Add to cart"
	InTitle     // over the unit, such as "Related posts"

	Uses = iota
)

// Wording says how strongly the words and the whole labels that many sites use
// go with main content. In a language that it has not met, it says nothing.
type Wording struct {
	Words  [Uses][outline.WordHashes]int8
	Labels Lexicon
}

// UseOf returns the use of the words of unit i for itself.
func (p *Page) UseOf(i int) Use {
	if u := &p.Units[i]; u.Size <= longestLabel*max(u.Items, 1) {
		return InLabel
	}
	return InProse
}

// WordsOf returns the first words of unit i.
func (p *Page) WordsOf(i int) []uint16 {
	const most = 48
	words := p.wordsIn(p.Units[i].Words)
	return words[:min(len(words), most)]
}

// LabelOf returns the name of unit i's whole text in Wording.Labels.
func (p *Page) LabelOf(i int, use Use) uint32 { return p.Units[i].Hash*Uses + uint32(use) }

// wordFacts sum up the wording of a unit, and of the titles over it.
type wordFacts struct {
	own, title         weights
	label, titleLabel  int32
	lowestTitle, total int32 // total sums the own means of the units up to this one
}

func (w *Wording) weigh(p *Page, i int, use Use) (words weights, label int32) {
	list, table := p.WordsOf(i), &w.Words[use]
	for _, word := range list {
		weight := int32(table[word%outline.WordHashes])
		words = weights{min(words.lowest, weight), max(words.highest, weight), words.mean + weight}
	}
	words.mean = 2 * words.mean / int32(len(list)+1)
	if slot, known := w.Labels.find(p.LabelOf(i, use)); known && use != InProse {
		label = int32(w.Labels[slot].Weight)
	}
	return words, label
}

// AddWording adds to m what w knows about the words in and over each unit.
func (p *Page) AddWording(m *boost.Matrix, w *Wording) {
	p.wording = zeroed(p.wording, len(p.Units))
	var total int32
	for i := range p.Units {
		facts := &p.wording[i]
		facts.own, facts.label = w.weigh(p, i, p.UseOf(i))
		total += facts.own.mean + facts.label
		facts.total = total
		if title := p.Title(i); title >= 0 {
			above := &p.wording[title]
			facts.title, facts.titleLabel, facts.lowestTitle = above.title, above.titleLabel, above.lowestTitle
		}
		if p.Section(i).Len() > 0 {
			facts.title, facts.titleLabel = w.weigh(p, i, InTitle)
			facts.lowestTitle = min(facts.lowestTitle, facts.title.mean+facts.titleLabel)
		}
	}
	mean := func(r outline.Range) int32 {
		first := &p.wording[r.First]
		return (p.wording[r.End-1].total - first.total + first.own.mean + first.label) / r.Len()
	}
	m.AddColumns(func(row []byte, i int) []byte {
		facts, wider := &p.wording[i], p.boxes[p.Units[i].Box].wider
		return append(row,
			weightLevel(facts.own.lowest), weightLevel(facts.own.highest), weightLevel(2*facts.own.mean), weightLevel(facts.label),
			weightLevel(facts.title.lowest), weightLevel(facts.title.mean), weightLevel(facts.titleLabel), weightLevel(facts.lowestTitle/2),
			weightLevel(2*mean(p.span(i-2, i+3))), weightLevel(2*mean(p.Boxes[wider].Units)), weightLevel(2*mean(p.Boxes[p.boxes[wider].wider].Units)),
		)
	})
}

// IsStockPhrase reports whether unit i, as of AddWording, is a label that most
// sites use for furniture, such as "Advertisement".
func (p *Page) IsStockPhrase(i int) bool { return p.wording[i].label < -LexiconUnit }
