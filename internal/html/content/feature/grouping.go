package feature

import (
	"math/bits"
	"math/rand/v2"
)

// scatter is random so that no page can be written to crowd one slot. The groups do not depend on it.
var scatter = rand.Uint64() | 1

// A grouping sorts items into groups of equal hash.
type grouping struct {
	of     []int32 // the group of each item
	rank   []int32 // how many items of its group come before it
	counts []int32 // the size of each group
	firsts []int32 // the first item of each group
	hashes []uint32
	slots  []int32 // an open-addressed table of groups, counted from 1
}

func (g *grouping) group(items int, hashOf func(i int) uint32) {
	g.of, g.rank, g.counts, g.hashes = g.of[:0], g.rank[:0], g.counts[:0], g.hashes[:0]
	g.firsts = g.firsts[:0]
	width := bits.Len(uint(2 * items))
	g.slots = zeroed(g.slots, 1<<width)
	for i := range items {
		hash := hashOf(i)
		slot := uint64(hash) * scatter >> (64 - width)
		for g.slots[slot] != 0 && g.hashes[g.slots[slot]-1] != hash {
			slot = (slot + 1) & (1<<width - 1)
		}
		if g.slots[slot] == 0 {
			g.hashes, g.counts = append(g.hashes, hash), append(g.counts, 0)
			g.firsts = append(g.firsts, int32(i))
			g.slots[slot] = int32(len(g.counts))
		}
		group := g.slots[slot] - 1
		g.of, g.rank = append(g.of, group), append(g.rank, g.counts[group])
		g.counts[group]++
	}
}

// size returns the size of item i's group.
func (g *grouping) size(i int) int32 { return g.counts[g.of[i]] }
