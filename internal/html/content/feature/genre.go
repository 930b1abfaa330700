package feature

import (
	"math"

	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// A Genre is a type of page.
type Genre int

// The genres, and their number.
const (
	News Genre = iota
	Article
	Listing
	Collection // of products
	Forum
	Product
	Service
	Documentation

	Genres = iota
)

const (
	summaryLevels  = 8 // to which each figure of a page's summary is rounded
	summaryFigures = 18
)

// Clues is the number of clues to a page's type: a name in the Lexicon, or a
// rounded figure of its summary.
const Clues = len(Lexicon{}) + summaryFigures*summaryLevels

// SorterUnit is the weight in a Sorter of log-odds 1.
const SorterUnit = 24

// A Sorter is a linear model of a page's type: for each clue, a weight for each genre.
type Sorter [Clues][Genres]int8

// A Clue is one that a page gives, and how much it counts.
type Clue struct {
	Index    int32
	Strength float32
}

// Clues returns the page's clues to its type. They are valid until the next call.
func (p *Page) Clues(lexicon *Lexicon) []Clue {
	const fullStrength = 0.3
	var seen [len(Lexicon{}) / 64]uint64
	clues, declared := p.clues[:0], 0
	for i, name := range p.Names {
		if slot, known := lexicon.find(name); known && seen[slot/64]>>(slot%64)&1 == 0 {
			seen[slot/64] |= 1 << (slot % 64)
			clues = append(clues, Clue{int32(slot), fullStrength})
			if p.Boxes[0].Names.Has(i) {
				declared++
			}
		}
	}
	// A page with many names must not be surer for that.
	strength := float32(2.5 / math.Sqrt(float64(len(clues)+20)))
	for i := declared; i < len(clues); i++ {
		clues[i].Strength = strength
	}
	for i, level := range p.summary() {
		clues = append(clues, Clue{int32(len(Lexicon{}) + i*summaryLevels + int(level)), fullStrength})
	}
	p.clues = clues
	return clues
}

// Softmax turns the genres' log-odds into their chances.
func Softmax(odds *[Genres]float32) {
	var total float32
	for genre := range odds {
		odds[genre] = float32(math.Exp(float64(odds[genre])))
		total += odds[genre]
	}
	for genre := range odds {
		odds[genre] /= total
	}
}

// AddGenre adds to m the chance that the page is of each type.
func (p *Page) AddGenre(m *boost.Matrix, lexicon *Lexicon, sorter *Sorter) {
	var chances [Genres]float32
	for _, clue := range p.Clues(lexicon) {
		for genre, weight := range &sorter[clue.Index] {
			chances[genre] += clue.Strength / SorterUnit * float32(weight)
		}
	}
	Softmax(&chances)
	p.genre = chances
	var levels [Genres + 2]byte
	// Few levels, or the trees would learn single pages by them.
	level := func(chance float32) byte {
		return flag(chance > .03) + flag(chance > .1) + byte(4*chance) + flag(chance > .9)
	}
	for genre, chance := range chances {
		levels[genre] = level(chance)
	}
	levels[Genres] = level(p.Chance(News, Article))
	levels[Genres+1] = level(p.Chance(Listing, Collection))
	m.AddConstants(levels[:])
}

// Chance returns the chance, as of AddGenre, that the page is of one of the genres.
func (p *Page) Chance(genres ...Genre) (chance float32) {
	for _, genre := range genres {
		chance += p.genre[genre]
	}
	return chance
}

// summary describes the whole page.
func (p *Page) summary() [summaryFigures]byte {
	units, densest := int32(len(p.Units)), &p.boxes[p.densest]
	var marks outline.Marks
	var threads int32
	for i := range p.Boxes {
		marks |= p.Boxes[i].Marks
		threads += int32(flag(p.Boxes[i].Marks&outline.Thread != 0))
	}
	declared := p.Head.Declared
	const step = boost.Levels / summaryLevels
	return [...]byte{
		scale(units) / step, scale(p.all.prose/16) / step, share(p.all.linked, p.all.size) / step, share(p.all.paragraphs, units) / step,
		rate(p.all.prices, units) / step, rate(p.all.credits, units) / step, rate(p.all.headings, units) / step, rate(threads, units) / step,
		share(densest.prose, p.all.prose) / step, scale(densest.density/16) / step,
		flag(marks&outline.MainTag != 0), flag(marks&outline.ArticleTag != 0),
		flag(declared&outline.Story != 0) + flag(p.Head.Dated), flag(declared&outline.Product != 0),
		flag(declared&outline.Thread != 0), flag(declared&outline.Technical != 0),
		flag(p.Head.Products > 0) + flag(p.Head.Products > 3), flag(p.sum(p.span(p.headline, p.headline+10)).prices > 0),
	}
}
