package metadata

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/cases"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
)

var word = regexp.MustCompile(`[\pL\pN_]+`)

// The corpora's own rules for a match.

func sameTitle(want, got string) bool {
	return slices.Equal(word.FindAllString(cases.Fold().String(want), -1), word.FindAllString(cases.Fold().String(got), -1))
}

func sameAuthor(want, got string) bool {
	names := func(byline string) []string {
		words := slices.DeleteFunc(word.FindAllString(cases.Fold().String(byline), -1), wordSet(" by and von und ").has)
		slices.Sort(words)
		return slices.Compact(words)
	}
	return slices.Equal(names(want), names(got))
}

func sameDate(want, got string) bool {
	return strings.HasPrefix(got, want)
}

type tally struct{ right, of float64 }

func (t *tally) add(want, got string, same func(want, got string) bool) {
	if want == "" {
		return
	}
	if t.of++; got != "" && same(want, got) {
		t.right++
	}
}

// parsed calls visit with each page of a corpus, parsed without its address.
func parsed(t testing.TB, pattern string, visit func(corpus.Record, *webpage.Page)) {
	t.Helper()
	records, err := corpus.Load(testenv.Shared(t, "corpora"), pattern)
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records {
		page, err := webpage.Parse([]byte(record.HTML), corpus.ContentType, nil)
		if err != nil {
			t.Fatalf("%s: %v", record.ID, err)
		}
		visit(record, page)
	}
}

// The rules were written while looking at these pages, so the floors guard
// against decay and do not say how other pages fare.
func TestAccuracyOnTheCorpora(t *testing.T) {
	for pattern, floors := range map[string][3]float64{"trafilatura*": {0.86, 0.69, 0.88}, "wcxb*": {0.78, 0.80, 0.86}} {
		var tallies [3]tally
		parsed(t, pattern, func(record corpus.Record, page *webpage.Page) {
			got, _ := Of(page)
			page.Release()
			tallies[0].add(record.Title, got.Title, sameTitle)
			tallies[1].add(record.Author, got.Author, sameAuthor)
			tallies[2].add(record.Date, got.Published, sameDate)
		})
		for i, field := range []string{"title", "author", "date"} {
			accuracy := tallies[i].right / tallies[i].of
			if t.Logf("%s %s: %.3f of %.0f", pattern, field, accuracy, tallies[i].of); accuracy < floors[i] {
				t.Errorf("%s %s is under its floor of %.2f", pattern, field, floors[i])
			}
		}
	}
}

// BenchmarkOf takes one page for each iteration. A page reads its JSON-LD once,
// so later rounds leave that out.
func BenchmarkOf(b *testing.B) {
	var pages []*webpage.Page
	parsed(b, "[tz]*", func(_ corpus.Record, page *webpage.Page) { pages = append(pages, page) })
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		Of(pages[i%len(pages)])
	}
}
