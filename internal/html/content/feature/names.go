package feature

import (
	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// A Lexicon says how strongly each class name or id that many sites use goes
// with main content (above 0) or against it. It is a hash table that keeps
// one name in a slot.
type Lexicon [1 << 14]struct {
	Check  uint8
	Weight int8
}

// LexiconUnit is the weight of log-odds 1.
const LexiconUnit = 16

func (l *Lexicon) locate(name uint32) (slot uint32, check uint8) {
	name *= 0x9e3779b1
	return name >> 18, uint8(name >> 10)
}

func (l *Lexicon) find(name uint32) (slot uint32, known bool) {
	slot, check := l.locate(name)
	return slot, l[slot].Check == check && l[slot].Weight != 0
}

// Add records a name's weight, unless its slot is taken.
func (l *Lexicon) Add(name uint32, weight int8) {
	if slot, check := l.locate(name); l[slot].Weight == 0 {
		l[slot].Check, l[slot].Weight = check, weight|1 // 0 is an empty slot
	}
}

// weights sums up the known names of one element.
type weights struct{ lowest, highest, mean int32 }

func (l *Lexicon) weigh(names []uint32) (w weights, known bool) {
	var count int32
	for _, name := range names {
		if slot, known := l.find(name); known {
			weight := int32(l[slot].Weight)
			w.lowest, w.highest = min(w.lowest, weight), max(w.highest, weight)
			w.mean += weight
			count++
		}
	}
	if count == 0 {
		return w, false
	}
	w.mean /= count
	return w, true
}

// nameFacts sum up the names of a box and of the boxes around it.
type nameFacts struct {
	nearest         weights // of the nearest box with a known name
	lowest, highest int32
	total, faded    int32 // sums of the boxes' means; the second favours the nearer boxes
}

// AddNames adds to m what lexicon knows about the names around each unit.
func (p *Page) AddNames(m *boost.Matrix, lexicon *Lexicon) {
	p.names = zeroed(p.names, len(p.Boxes))
	for i := range p.Boxes {
		facts := p.names[p.Boxes[i].Parent]
		// The names of a box around the whole page say nothing about its parts.
		if 20*p.boxes[i].size < 19*p.all.size {
			if w, known := lexicon.weigh(p.namesIn(p.Boxes[i].Names)); known {
				facts = nameFacts{w, min(facts.lowest, w.lowest), max(facts.highest, w.highest), facts.total + w.mean, (2*facts.faded + w.mean) / 3}
			}
		}
		p.names[i] = facts
	}
	m.AddColumns(func(row []byte, i int) []byte {
		u := &p.Units[i]
		inner, _ := lexicon.weigh(p.namesIn(u.Names))
		facts, wider := &p.names[u.Box], &p.names[p.boxes[u.Box].wider]
		return append(row,
			weightLevel(inner.lowest), weightLevel(inner.mean), weightLevel(facts.nearest.lowest), weightLevel(facts.nearest.highest), weightLevel(facts.nearest.mean),
			weightLevel(facts.lowest), weightLevel(facts.highest), weightLevel(facts.total/3), weightLevel(2*facts.faded),
			weightLevel(wider.nearest.mean), weightLevel(facts.total-wider.total),
		)
	})
}

func (p *Page) namesIn(r outline.Range) []uint32 {
	const most = 32 // a list or table can hold thousands
	return p.Names[r.First:min(r.End, r.First+most)]
}
