package boost

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomMatrix(random *rand.Rand, rows, columns int) *Matrix {
	m := new(Matrix)
	m.Reset(rows)
	m.AddColumns(func(row []byte, _ int) []byte {
		for range columns {
			row = append(row, byte(random.IntN(Levels)))
		}
		return row
	})
	return m
}

func TestPredictAgreesWithOneRowAtATime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	forest := make(Forest, 5)
	for i := range forest {
		for level := range depth {
			forest[i].Features[level], forest[i].Thresholds[level] = uint16(random.IntN(9)), uint8(random.IntN(Levels))
		}
		for leaf := range leaves {
			forest[i].Leaves[leaf] = int16(random.Int32())
		}
	}
	for _, rows := range []int{1, 7, 8, 9, 1024, 2500} {
		m := randomMatrix(random, rows, 9)
		want := make([]Score, rows)
		for row := range want {
			for _, tree := range forest {
				leaf := 0
				for level, feature := range tree.Features {
					if m.Column(int(feature))[row] >= tree.Thresholds[level] {
						leaf |= 1 << level
					}
				}
				want[row] += Score(tree.Leaves[leaf])
			}
		}
		if got := forest.Predict(m, nil); !slices.Equal(got, want) {
			t.Errorf("%d rows: scores differ", rows)
		}
	}
}

func TestFitLearnsARuleAndRepeatsItself(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	rule := func(m *Matrix, row int) bool { return (m.Column(1)[row] >= 20) != (m.Column(4)[row] >= 7) }
	examples := Examples{Rows: randomMatrix(random, 2000, 6)}
	for row := range 2000 {
		examples.Labels, examples.Weights = append(examples.Labels, 0), append(examples.Weights, 1)
		if rule(examples.Rows, row) {
			examples.Labels[row] = 1
		}
		if row%10 == 9 {
			examples.GroupEnds = append(examples.GroupEnds, row+1)
		}
	}
	settings := Settings{Trees: 20, Rate: 0.3, Shrink: 1, SampleRows: 500, ColumnShare: 1, GroupShare: 0.5, Doubt: 1, Seed: 3}
	forest := Fit(examples, settings)
	fresh := randomMatrix(random, 500, 6)
	for row, score := range forest.Predict(fresh, nil) {
		if (score > 0) != rule(fresh, row) {
			t.Fatalf("new row %d has chance %.2f", row, score.Probability())
		}
	}
	if !slices.Equal(forest, Fit(examples, settings)) {
		t.Error("a second fit gave other trees")
	}
}
