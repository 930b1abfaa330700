package feature

import (
	"math/bits"

	"github.com/okur-reader/okur/internal/html/content/outline"
)

// countRepeatedPairs finds what is said again in nearly the same words.
func (p *Page) countRepeatedPairs() {
	// With 32 bits or more for each pair, few are taken for another.
	width := bits.Len(uint(len(p.Words))|1) + 5
	p.seenPairs = zeroed(p.seenPairs, 1<<width/64)
	seen := p.seenPairs
	p.repeatedPairs = zeroed(p.repeatedPairs, len(p.Units))
	for i := range p.Units {
		words := p.wordsIn(p.Units[i].Words)
		for j := 1; j < len(words); j++ {
			pair := (uint32(words[j-1])*outline.WordHashes + uint32(words[j])) * 0x9e3779b1 >> max(32-width, 0)
			p.repeatedPairs[i] += int32(seen[pair/64] >> (pair % 64) & 1)
			seen[pair/64] |= 1 << (pair % 64)
		}
	}
}

// RepeatedShare returns the share of unit i's wording that the page has used before.
func (p *Page) RepeatedShare(i int) float32 {
	return float32(p.repeatedPairs[i]) / float32(max(p.Units[i].Words.Len()-1, 1))
}
