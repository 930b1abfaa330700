package boost

// A pair packs a slope (high half) and a curvature (low half) in fixed point,
// so that one addition sums both.
type pair int64

// pairUnit leaves room for a total weight of 2^17.
const pairUnit = 1 << 14

func pack(slope, curve float32) pair {
	return pair(slope*pairUnit)<<32 + pair(curve*pairUnit+0.5)
}

// gain is the fall in loss from giving the rows summed in p a leaf of their own.
func (p pair) gain(shrink float32) float32 {
	slope := float32(p >> 32)
	return slope * slope / (float32(uint32(p)) + shrink)
}

// A histogram sums one feature's rows by leaf and value.
type histogram [leaves / 2][Levels]pair

// chooseQuestions picks, level by level, the question that gains most over all leaves.
func (f *fitter) chooseQuestions(tree *Tree) {
	features := f.random.Perm(f.Rows.columns)
	features = features[:max(1, int(f.ColumnShare*float64(len(features))))]
	f.histograms = append(f.histograms[:0], make([]histogram, len(features))...)
	histograms := f.histograms
	all := make([]entry, len(f.sampled))
	for i, row := range f.sampled {
		all[i] = entry{row: int32(i), sums: pack(f.slope[row]*f.sampleWeights[i], f.curve[row]*f.sampleWeights[i])}
	}
	counted, countedYes := all, false
	for level := range depth {
		best := float32(-1)
		for i, feature := range features {
			histograms[i].update(level, f.sample.Column(feature), counted, countedYes)
			if threshold, gain := histograms[i].bestThreshold(level, float32(f.Shrink*pairUnit)); gain > best {
				best, tree.Features[level], tree.Thresholds[level] = gain, uint16(feature), threshold
			}
		}
		counted, countedYes = divide(all, level, f.sample.Column(int(tree.Features[level])), tree.Thresholds[level])
	}
}

// An entry is one row of the sample, in the leaf that it has reached so far.
type entry struct {
	row  int32
	leaf uint8
	sums pair
}

// divide moves each entry down a level, and returns the smaller side and its answer.
func divide(all []entry, level int, values []byte, threshold uint8) (smaller []entry, yes bool) {
	yeses := 0
	for i := range all {
		if values[i] >= threshold {
			all[i].leaf |= 1 << level
			yeses++
		}
	}
	yes = 2*yeses < len(all)
	smaller = make([]entry, 0, min(yeses, len(all)-yeses))
	for i := range all {
		if (values[i] >= threshold) == yes {
			smaller = append(smaller, all[i])
		}
	}
	return smaller, yes
}

// update brings h to the given level. Only one side of the last question is
// counted; the other is what remains of the level above.
func (h *histogram) update(level int, values []byte, counted []entry, countedYes bool) {
	half := 1 << level / 2
	if !countedYes {
		copy(h[half:2*half], h[:half])
		clear(h[:half])
	}
	for i := range counted {
		e := &counted[i]
		h[e.leaf%(leaves/2)][values[e.row]%Levels] += e.sums
	}
	for leaf := range half {
		part, rest := &h[leaf], &h[half+leaf]
		if countedYes {
			part, rest = rest, part
		}
		for value := range rest {
			rest[value] -= part[value]
		}
	}
}

func (h *histogram) bestThreshold(level int, shrink float32) (threshold uint8, gain float32) {
	var gains [Levels]float32
	for leaf := range 1 << level {
		var total, below pair
		for _, sums := range &h[leaf] {
			total += sums
		}
		split := total.gain(shrink)
		for value, sums := range &h[leaf] {
			gains[value] += split
			if sums != 0 {
				below += sums
				split = below.gain(shrink) + (total - below).gain(shrink)
			}
		}
	}
	for value, candidate := range gains {
		if candidate > gain {
			threshold, gain = uint8(value), candidate
		}
	}
	return threshold, gain
}
