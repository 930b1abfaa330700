package boost

import (
	"encoding/binary"
	"math"
	"slices"
)

const (
	depth  = 6
	leaves = 1 << depth
)

// Unit is the Score of log-odds 1.
const Unit = 4096

// A Score is log-odds in fixed point, so that it is the same on every machine.
type Score int32

// Probability returns the chance that s stands for.
func (s Score) Probability() float32 {
	return chances[min(max(int(s)/chanceStep+len(chances)/2, 0), len(chances)-1)]
}

const chanceStep = Unit / 32

// chances tabulates the logistic function from log-odds -8 to 8.
var chances = func() (table [512]float32) {
	for i := range table {
		table[i] = float32(1 / (1 + math.Exp(-float64((i-len(table)/2)*chanceStep)/Unit)))
	}
	return table
}()

// A Tree asks of a row whether each of its Features reaches the threshold
// beside it. The answers are the bits of an index into Leaves, lowest first.
type Tree struct {
	Features   [depth]uint16
	Thresholds [depth]uint8
	Leaves     [leaves]int16
}

// A Forest scores a row with the sum of its trees.
type Forest []Tree

// Predict returns the score of each row of m, reusing the room in scores.
func (f Forest) Predict(m *Matrix, scores []Score) []Score {
	scores = slices.Grow(scores[:0], m.stride)[:m.stride]
	clear(scores)
	// A batch of rows stays in the cache while all the trees pass over it.
	const batch = 1024
	var found [3][batch]byte
	for start := 0; start < m.stride; start += batch {
		part := scores[start:min(start+batch, m.stride)]
		a, b, c := found[0][:len(part)], found[1][:len(part)], found[2][:len(part)]
		rest := f
		// Three trees at a time save two of three writes to each score.
		for ; len(rest) >= 3; rest = rest[3:] {
			trees := (*[3]Tree)(rest)
			trees[0].findLeaves(m, start, a)
			trees[1].findLeaves(m, start, b)
			trees[2].findLeaves(m, start, c)
			for i := range part {
				part[i] += Score(trees[0].Leaves[a[i]%leaves]) + Score(trees[1].Leaves[b[i]%leaves]) + Score(trees[2].Leaves[c[i]%leaves])
			}
		}
		for t := range rest {
			rest[t].findLeaves(m, start, a)
			rest[t].addLeaves(a, part)
		}
	}
	return scores[:m.rows]
}

// findLeaves fills found, a whole number of words, with the leaf of each row from start on.
func (t *Tree) findLeaves(m *Matrix, start int, found []byte) {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	n := len(found)
	column := func(level int) []byte { return m.cells[int(t.Features[level])*m.stride+start:][:n:n] }
	// Adding this to a value sets its top bit just when it reaches the threshold.
	lift := func(level int) uint64 { return uint64(0x80-t.Thresholds[level]) * ones }
	c0, c1, c2, c3, c4, c5 := column(0), column(1), column(2), column(3), column(4), column(5)
	l0, l1, l2, l3, l4, l5 := lift(0), lift(1), lift(2), lift(3), lift(4), lift(5)
	order := binary.LittleEndian
	for i := 0; i <= n-lanes; i += lanes {
		end := i + lanes
		order.PutUint64(found[i:end:end],
			(order.Uint64(c0[i:end:end])+l0)&tops>>7|(order.Uint64(c1[i:end:end])+l1)&tops>>6|
				(order.Uint64(c2[i:end:end])+l2)&tops>>5|(order.Uint64(c3[i:end:end])+l3)&tops>>4|
				(order.Uint64(c4[i:end:end])+l4)&tops>>3|(order.Uint64(c5[i:end:end])+l5)&tops>>2)
	}
}

func (t *Tree) addLeaves(found []byte, scores []Score) {
	for i, leaf := range found {
		scores[i] += Score(t.Leaves[leaf%leaves])
	}
}
