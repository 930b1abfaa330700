package passage

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

func TestFillGrowsPassagesIntoTheirSectionsAndStopsAtWhatIsNotRelevant(t *testing.T) {
	section := append([]string{"Descale the kettle with vinegar."}, remarks("the method", 30)...)
	blocks := amid(slices.Concat([]document.Block{heading(2, "Care")}, paragraphs(section...))...)
	ranked := [][]Passage{rankOne("descale kettle", blocks, 3)}
	if got := Join(Fill(ranked, 20_000, Join)[0]); got != strings.Join(section, "\n\n") {
		t.Errorf("with room for all, the text is %q", got)
	}
	if used := Tokens(Join(Fill(ranked, 400, Join)[0])); used > 400 || used < 350 {
		t.Errorf("%d tokens of 400 are used", used)
	}
}

func TestFillHoldsItsBudgetAndGivesNothingTwice(t *testing.T) {
	for seed := range uint64(60) {
		m := pageMaker{Rand: rand.New(rand.NewPCG(seed, 2))}
		sources := []Source{{Blocks: slices.Concat(m.page(), m.page())}, {Blocks: m.file()}}
		query := strings.Join(series(6, func(int) string { return fmt.Sprintf("%c%dz", "pct"[m.IntN(3)], 1+m.IntN(m.words)) }), " ")
		ranked := Rank(query, sources, 1, withLinks)
		budget, used := Tokens(Join(ranked[0]))+Tokens(Join(ranked[1]))+m.IntN(1500), 0
		for _, passages := range Fill(ranked, budget, Join) {
			checkValid(t, Join(passages))
			used += Tokens(Join(passages))
			slices.SortFunc(passages, func(a, b Passage) int { return a.origin.choice.From - b.origin.choice.From })
			for i := 1; i < len(passages); i++ {
				if passages[i-1].origin.choice.To > passages[i].origin.choice.From {
					t.Errorf("seed %d: two passages overlap", seed)
				}
			}
		}
		if used > budget {
			t.Errorf("seed %d: %d tokens of %d are used", seed, used, budget)
		}
	}
}

func TestAnAddressStandsInOnePassage(t *testing.T) {
	linked := func(text string) document.Block {
		return document.Block{Spans: []document.Span{{Text: text}, {Text: "guide", Link: "https://example.org/guide"}, {Text: " or "}, {Text: "below", Link: address + "#b"}}}
	}
	blocks := []document.Block{heading(2, "One"), linked("For a kettle that leaks, see the "), heading(2, "Two"), linked("A kettle may also whistle, says the ")}
	got := Join(LinkOnce(Rank("kettle", []Source{{Blocks: blocks, URL: address}}, 3, markdown.Options{Links: true, LinksOnce: true})[0], new(markdown.Given)))
	if strings.Count(got, "https://") != 1 || strings.Count(got, " or below") != 2 {
		t.Errorf("the text is %q", got)
	}
}

// endsAfter is a context that ends once it has been asked so many times.
type endsAfter struct {
	context.Context
	looks int
}

func (c *endsAfter) Err() error {
	if c.looks--; c.looks < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestRankingAndCuttingStopWheneverTheirContextEnds(t *testing.T) {
	blocks := slices.Concat(manual(100), settings())
	cursor := mustCut(t, blocks, Window{MaxTokens: 100}).NextCursor
	for name, work := range map[string]func(context.Context) error{
		"Score": func(ctx context.Context) error {
			_, err := Score(ctx, "default of sort_space", Source{Blocks: blocks})
			return err
		},
		"NewDraftContext": func(ctx context.Context) error { _, err := NewDraftContext(ctx, blocks, withLinks); return err },
		"CutContext": func(ctx context.Context) error {
			_, err := NewDraft(blocks, withLinks).CutContext(ctx, Window{Cursor: cursor})
			return err
		},
	} {
		const plenty = 1 << 20
		whole := &endsAfter{t.Context(), plenty}
		if err := work(whole); err != nil || plenty-whole.looks < 4 {
			t.Fatalf("%s: error %v after %d looks at the context", name, err, plenty-whole.looks)
		}
		for looks := range plenty - whole.looks {
			if err := work(&endsAfter{t.Context(), looks}); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s, ended after %d looks: error = %v", name, looks, err)
			}
		}
	}
}

func TestAShortenedPassageDropsAGivenAddressAndDoesNotGrow(t *testing.T) {
	const guide = "https://example.org/guide"
	blocks := []document.Block{{Spans: []document.Span{{Text: "A leaking kettle has a "}, {Text: "guide", Link: guide}, {Text: ". " + prose["English"]}}}}
	short := Fit(Rank("kettle", []Source{{Blocks: blocks, URL: address}}, 1, markdown.Options{Links: true, LinksOnce: true}), 20)[0]
	var given markdown.Given
	first, second := Join(LinkOnce(short, &given)), Join(LinkOnce(short, &given))
	if !short[0].Truncated || !strings.Contains(first, guide) || !strings.HasPrefix(second, "A leaking kettle has a guide.") || Tokens(second) > Tokens(first) {
		t.Errorf("%q is followed by %q", first, second)
	}
}
