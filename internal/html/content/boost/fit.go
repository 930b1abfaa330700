package boost

import (
	"math"
	"math/rand/v2"
)

// Settings steer Fit.
type Settings struct {
	Trees       int
	Rate        float64 // the share of each tree's correction that is applied
	Shrink      float64 // the L2 penalty on leaves, in units of row weight
	SampleRows  int     // about how many rows choose a tree's questions
	ColumnShare float64 // the share of the features that a tree may choose from
	GroupShare  float64 // the share of the groups that a sample is drawn from
	// Doubt shrinks a leaf as far as its rows' pull comes from few groups, so
	// that the trees learn what groups have in common.
	Doubt float64
	Seed  uint64
}

// treesPerSample spreads the cost of drawing a sample over several trees.
const treesPerSample = 5

// A fitter holds the state of one run of Fit.
type fitter struct {
	Settings
	Examples
	random *rand.Rand

	scores        []Score
	slope, curve  []float32 // the loss's first and second derivative at each row
	sample        Matrix
	sampled       []int32   // the row behind each row of sample
	sampleWeights []float32 // the inverse of its chance to be drawn
	histograms    []histogram
}

// Examples are rows to learn from.
type Examples struct {
	Rows    *Matrix
	Labels  []float32 // from 0 to 1
	Weights []float32
	// GroupEnds cuts the rows into runs that are not independent, such as those of one site.
	GroupEnds []int
}

// Fit returns trees that minimise the weighted log loss. Equal input gives equal trees.
func Fit(examples Examples, settings Settings) Forest {
	data := examples.Rows
	f := fitter{
		Settings: settings, Examples: examples,
		random: rand.New(rand.NewPCG(settings.Seed, 0)),
		scores: make([]Score, data.stride),
		slope:  make([]float32, data.rows), curve: make([]float32, data.rows),
	}
	forest := make(Forest, settings.Trees)
	found := make([]byte, data.stride)
	for i := range forest {
		f.differentiate()
		if i%treesPerSample == 0 {
			f.drawSample()
		}
		tree := &forest[i]
		f.chooseQuestions(tree)
		tree.findLeaves(data, 0, found)
		f.fillLeaves(tree, found)
		tree.addLeaves(found, f.scores)
	}
	return forest
}

func (f *fitter) differentiate() {
	for i, weight := range f.Weights {
		p := f.scores[i].Probability()
		f.slope[i] = weight * (p - f.Labels[i])
		f.curve[i] = weight * p * (1 - p)
	}
}

// drawSample draws rows in proportion to how much they can still teach.
func (f *fitter) drawSample() {
	worth := func(i int) float32 { return max(f.slope[i], -f.slope[i]) + f.curve[i] }
	var total float32
	for i := range f.slope {
		total += worth(i)
	}
	f.sampled, f.sampleWeights = f.sampled[:0], f.sampleWeights[:0]
	first := 0
	for _, end := range f.GroupEnds {
		drawn := f.random.Float64() < f.GroupShare
		for i := first; i < end && drawn; i++ {
			if chance := min(1, worth(i)*float32(f.SampleRows)/(total*float32(f.GroupShare))); f.random.Float32() < chance {
				f.sampled = append(f.sampled, int32(i))
				f.sampleWeights = append(f.sampleWeights, 1/chance)
			}
		}
		first = end
	}
	f.sample.Reset(len(f.sampled))
	f.sample.Resize(f.Rows.columns)
	for feature := range f.Rows.columns {
		from, to := f.Rows.Column(feature), f.sample.Column(feature)
		for i, row := range f.sampled {
			to[i] = from[row]
		}
	}
}

// fillLeaves takes a Newton step in each leaf, over all the rows.
func (f *fitter) fillLeaves(tree *Tree, found []byte) {
	var slope, curve, spread [leaves]float64
	first := 0
	for _, end := range f.GroupEnds {
		var own [leaves]float32
		for i := first; i < end; i++ {
			own[found[i]%leaves] += f.slope[i]
			curve[found[i]%leaves] += float64(f.curve[i])
		}
		for leaf, sum := range own {
			slope[leaf] += float64(sum)
			spread[leaf] += float64(sum * sum)
		}
		first = end
	}
	for leaf := range tree.Leaves {
		agreement := slope[leaf] * slope[leaf]
		trust := agreement / (agreement + f.Doubt*spread[leaf] + 1e-12)
		step := -f.Rate * trust * slope[leaf] / (curve[leaf] + f.Shrink)
		tree.Leaves[leaf] = int16(math.Round(Unit * min(max(step, -2), 2)))
	}
}
