package feature

import (
	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// context holds the sums over an earlier stage's scores.
type context struct {
	scores  []boost.Score
	chances []float32
	before  []belief // before[i] sums the units before unit i
	paths   []belief
	mass    float32 // the expected size of the main content
	// core and body are the innermost boxes with most, and nearly all, of the mass.
	core, body int32
	wordMass   [outline.WordHashes]float32
}

// A belief sums the chances of units, by size (mass) and one each (count).
type belief struct{ mass, count float64 }

func (c *context) over(r outline.Range) (mass, count float32) {
	return float32(c.before[r.End].mass - c.before[r.First].mass), float32(c.before[r.End].count - c.before[r.First].count)
}

// AddContext adds to m how an earlier stage scored each unit, its neighbours,
// its boxes, its like and the page.
func (p *Page) AddContext(m *boost.Matrix, scores []boost.Score) {
	p.sumScores(scores)
	p.findCore()
	p.weighWords()
	m.AddColumns(func(row []byte, i int) []byte {
		row = p.nearScores(row, i)
		row = p.boxScores(row, i)
		return p.pageScores(row, i)
	})
	m.AddConstants(p.confidence())
}

func (p *Page) sumScores(scores []boost.Score) {
	c := &p.context
	c.scores, c.chances, c.before = scores, c.chances[:0], append(c.before[:0], belief{})
	c.paths = zeroed(c.paths, len(p.pathSums))
	for i, score := range scores {
		chance := score.Probability()
		mass, path := float64(chance)*float64(p.Units[i].Size), &c.paths[p.paths.of[i]]
		c.chances = append(c.chances, chance)
		c.before = append(c.before, belief{c.before[i].mass + mass, c.before[i].count + float64(chance)})
		*path = belief{path.mass + mass, path.count + float64(chance)}
	}
	c.mass = float32(c.before[len(scores)].mass)
}

func (p *Page) findCore() {
	c := &p.context
	for i := range p.Boxes {
		mass, _ := c.over(p.Boxes[i].Units)
		if mass > 0.6*c.mass && (i == 0 || p.Boxes[i].Units.Len() > 1) {
			c.core = int32(i)
			if mass > 0.9*c.mass {
				c.body = int32(i)
			}
		}
	}
	for i := range p.Boxes {
		if parent := p.Boxes[i].Parent; p.encloses(parent, c.core) {
			p.boxes[i].branch = int32(i)
		} else {
			p.boxes[i].branch = p.boxes[parent].branch
		}
	}
}

func (p *Page) weighWords() {
	c := &p.context
	for _, word := range p.Words { // which takes less time than to clear all of them
		c.wordMass[word%outline.WordHashes] = 0
	}
	for i, chance := range c.chances {
		for _, word := range p.wordsIn(p.Units[i].Words) {
			c.wordMass[word%outline.WordHashes] += chance
		}
	}
}

// cohesion is the share of a unit's words that the rest of the content uses too.
func (p *Page) cohesion(i int) byte {
	c, words := &p.context, p.wordsIn(p.Units[i].Words)
	var found float32
	for _, word := range words {
		if others := c.wordMass[word%outline.WordHashes] - c.chances[i]; others > 0.5 {
			found++
		}
	}
	return share(found+0.5, float32(len(words)+1))
}

func (c *context) level(i int) byte {
	if i < 0 || i >= len(c.scores) {
		return 0
	}
	return clamp(boost.Levels/2 + int32(c.scores[i])*3/boost.Unit)
}

// others returns the mean chance by size of the units in r, leaving out unit i.
func (p *Page) others(r outline.Range, i int) byte {
	mass, _ := p.context.over(r)
	size := p.Size(r)
	if r.Has(i) {
		mass -= p.context.chances[i] * float32(p.Units[i].Size)
		size -= p.Units[i].Size
	}
	if size == 0 {
		return p.context.level(i)
	}
	return share(mass, float32(size))
}

func (p *Page) nearScores(row []byte, i int) []byte {
	c, section := &p.context, p.sectionAround(i)
	row = append(row,
		c.level(i), c.level(i-1), c.level(i+1), c.level(i-2), c.level(i+2), min(c.level(i-1), c.level(i+1)),
		c.level(int(section.First)), p.others(section, i), p.cohesion(i),
	)
	for _, r := range [...]outline.Range{p.span(i-4, i), p.span(i+1, i+5), p.span(i-15, i), p.span(i+1, i+16)} {
		row = append(row, p.others(r, i))
	}
	return row
}

func (p *Page) boxScores(row []byte, i int) []byte {
	c, at := &p.context, p.Units[i].Box
	for range 3 {
		at = p.boxes[at].wider
		units := p.Boxes[at].Units
		mass, count := c.over(units)
		row = append(row, p.others(units, i), share(count, float32(units.Len())), rate(mass, c.mass))
	}
	path := &c.paths[p.paths.of[i]]
	return append(row,
		p.others(p.Boxes[p.Item(i)].Units, i),
		share(float32(path.count), float32(p.paths.size(i))), rate(float32(path.mass), c.mass),
	)
}

func (p *Page) pageScores(row []byte, i int) []byte {
	c := &p.context
	before, _ := c.over(p.span(0, i))
	after, _ := c.over(p.span(i+1, len(p.Units)))
	// The units from the headline to this one: a gap in them ends an article.
	between := p.span(min(i, p.headline), max(i, p.headline))
	mass, count := c.over(between)
	row = append(row,
		scale(int32(before)/16), rate(before, c.mass), rate(after, c.mass), rate(float32(p.Units[i].Size), c.mass),
		scale(int32(float32(p.Size(between))-mass)), scale(int32(float32(between.Len())-count)),
	)
	for _, at := range [...]int32{c.core, c.body} {
		units := p.Boxes[at].Units
		row = append(row, offset(min(int32(i)-units.First, 0)+max(int32(i)-units.End+1, 0)))
	}
	branch := p.boxes[p.Units[i].Box].branch
	units := p.Boxes[branch].Units
	mass, _ = c.over(units)
	return append(row,
		share(mass, float32(p.Size(units))), rate(mass, c.mass), scale(units.Len()),
		clamp(p.Boxes[p.Units[i].Box].Depth-p.Boxes[branch].Depth),
	)
}

func (p *Page) encloses(outer, inner int32) bool {
	a, b := p.Boxes[outer].Units, p.Boxes[inner].Units
	return a.First <= b.First && b.End <= a.End
}

// confidence says how much content the page seems to have, and how clearly.
func (p *Page) confidence() []byte {
	c := &p.context
	var sure, linked, text float32
	for i, chance := range c.chances {
		u := &p.Units[i]
		sure += chance * chance * float32(u.Size)
		linked += chance * float32(u.Linked)
		text += chance * float32(prose(u))
	}
	core := p.Boxes[c.core].Units
	coreMass, _ := c.over(core)
	return []byte{
		scale(int32(c.mass) / 16), share(sure, c.mass), rate(linked, c.mass), share(text, c.mass),
		share(c.mass, float32(p.all.size)), share(coreMass, c.mass), share(coreMass, float32(p.Size(core))),
	}
}
