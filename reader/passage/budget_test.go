package passage

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

// checkBudgets reads a page at several budgets and counts each part for real.
func checkBudgets(t *testing.T, blocks []document.Block) {
	t.Helper()
	const partsEach = 6
	whole := markdown.Write(blocks, withLinks)
	least, most := 1.0, 0.0
	for _, budget := range []int{150, 300, 1000, 2500} {
		w := Window{MaxTokens: budget}
		for range partsEach {
			part := mustCut(t, blocks, w)
			use := float64(realTokens(t, part.Text)) / float64(budget)
			if use > 1.05 || part.Truncated && use < 0.75 {
				t.Errorf("a part uses %.0f%% of %d tokens:\n%s", use*100, budget, part.Text)
			}
			if w.Cursor = part.NextCursor; w.Cursor == "" {
				break
			}
			least, most = min(least, use), max(most, use)
		}
	}
	t.Logf("estimate/real %.3f, budget used %.2f to %.2f", float64(Tokens(whole))/float64(realTokens(t, whole)), least, most)
}

func TestBudgetHoldsByTheRealTokenizer(t *testing.T) {
	for name, blocks := range samplePages() {
		t.Run(name, func(t *testing.T) { checkBudgets(t, blocks) })
	}
}

func TestBudgetHoldsInTwelveLanguages(t *testing.T) {
	for _, q := range loadQuizzes(t) {
		t.Run(q.Lang, func(t *testing.T) { checkBudgets(t, q.source().Blocks) })
	}
}

// The estimate can miss a word by a token, which is over 5% of a tiny budget.
func TestTinyBudgetsHold(t *testing.T) {
	parts, over := 0, 0
	for name, blocks := range samplePages() {
		draft := NewDraft(blocks[:min(len(blocks), 10)], withLinks)
		for budget := 1; budget <= 60; budget++ {
			// A fragment and a stale cursor each lengthen the cut line.
			for _, w := range []Window{{}, {Fragment: ":~:text=1"}, {Cursor: "b1p0s000000000000000"}} {
				w.MaxTokens = budget
				part, err := draft.Cut(w)
				if err != nil || part.Tokens > budget && (w.Cursor == "" || utf8.RuneCountInString(strings.TrimPrefix(part.Text, `\`)) > 1) {
					t.Fatalf("%s: Cut(%+v) = %q, %v", name, w, part.Text, err)
				}
				if parts++; realTokens(t, part.Text)*100 > budget*105 {
					over++
				}
			}
		}
	}
	t.Logf("%d of %d parts are more than 5%% over", over, parts)
	if over > parts/100 {
		t.Error("that is more than one in a hundred")
	}
}

func TestShareLeavesWhatShortPagesDoNotNeedToLongOnes(t *testing.T) {
	tests := []struct {
		needs  []int
		budget int
		want   []int
	}{
		{[]int{100, 5000, 5000}, 1100, []int{100, 500, 500}},
		{[]int{5000, 400, 100}, 1100, []int{600, 400, 100}},
		{[]int{10, 20}, 1000, []int{10, 20}},
		{[]int{50, 50, 50}, 2, []int{1, 1, 0}},
		{[]int{0, 50}, 20, []int{0, 20}},
		{nil, 20, []int{}},
	}
	for _, tt := range tests {
		if got := Share(tt.needs, tt.budget); !slices.Equal(got, tt.want) {
			t.Errorf("Share(%v, %d) = %v, want %v", tt.needs, tt.budget, got, tt.want)
		}
	}
}

func BenchmarkTokens(b *testing.B) {
	for _, q := range loadQuizzes(b) {
		text := strings.Join(q.Paragraphs, "\n\n")
		b.Run(q.Lang, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Tokens(text)
			}
		})
	}
}
