package passage

import (
	"net/url"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/reader/markdown"
)

// realPages returns saved pages with all their text, menus included.
func realPages(t *testing.T) []Source {
	t.Helper()
	records, err := corpus.Load(testenv.Shared(t, "corpora"), "[rd]e*") // readability and defuddle
	if err != nil {
		t.Fatal(err)
	}
	var sources []Source
	for _, record := range records {
		base, err := url.Parse(record.URL)
		if err != nil {
			t.Fatal(err)
		}
		page, err := webpage.Parse([]byte(record.HTML), corpus.ContentType, base)
		if err != nil {
			t.Fatal(err)
		}
		blocks, _ := convert.Blocks([]*html.Node{page.Root}, convert.Options{Base: page.Base})
		sources = append(sources, Source{Blocks: blocks, URL: record.URL + "?" + record.ID, Title: record.Title})
	}
	return sources
}

func TestBudgetHoldsOnRealPages(t *testing.T) {
	const budget = 1000
	hugeLink := regexp.MustCompile(`\]\(\S{400}`)
	count, least, most := 0, 1.0, 0.0
	for _, source := range realPages(t) {
		// A link's target cannot be split, so a huge one may leave a gap.
		gapless := !hugeLink.MatchString(markdown.Write(source.Blocks, withLinks))
		for _, part := range readAll(t, source.Blocks, withLinks, func() int { return budget }) {
			if !part.Truncated {
				continue
			}
			use := float64(realTokens(t, part.Text)) / budget
			if count, most = count+1, max(most, use); gapless {
				least = min(least, use)
			}
			if use > 1.05 || gapless && use < 0.75 {
				t.Errorf("%s: a part uses %.0f%% of the budget, up to %s", source.URL, use*100, part.NextCursor)
			}
		}
	}
	t.Logf("%d parts used %.2f to %.2f of the budget", count, least, most)
}

func TestCitationsOfRealPagesCanBeReadBack(t *testing.T) {
	for _, source := range realPages(t) {
		for _, p := range Rank(source.Title, []Source{source}, 5, withLinks)[0] {
			_, fragment, _ := strings.Cut(p.URL, "#")
			if at, ok := findFragment(source.Blocks, fragment); !ok || at.block > p.origin.ranking.scored.Units[p.origin.choice.To-1].Block {
				t.Errorf("%s does not open at or before %q", p.URL, p.Text)
			}
		}
	}
}
