package corpus_test

import (
	"math"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/corpus"
)

func TestPlainTextIsWhatAReaderSees(t *testing.T) {
	const markdown = "# A *bold*ly [linked](https://example.org/x) ![alt](y.png)title[^1]\n\n1. 2\\*3 &amp; `a\\*b`\n\n" +
		"```go\nx := *y\n```\n\n| a | b |\n| - | - |\n| c<br>d | e |\n\n[^1]: Note"
	const want = `A boldly linked title 2*3 & a\*b x := *y a b c d e Note`
	if got := strings.Join(strings.Fields(corpus.PlainText(markdown)), " "); got != want {
		t.Errorf("PlainText = %q, want %q", got, want)
	}
}

func TestEachBenchmarkHasItsOwnMetric(t *testing.T) {
	answers := []string{"One two three four five", ""}
	for name, want := range map[string]corpus.Score{
		"wcxb-dev":        {Precision: 0.4, Recall: 0.5, F1: 4.0 / 9},  // means over pages
		"zyte-dev":        {Precision: 0.5, Recall: 0.5, F1: 0.5},      // an empty answer costs recall only
		"trafilatura-dev": {Precision: 0.5, Recall: 0.25, F1: 1.0 / 3}, // snippets over all pages
	} {
		record := corpus.Record{Corpus: name, Text: "One two three four", With: []string{"two  three", "six"}, Without: []string{"five"}}
		got := corpus.Total(name, []corpus.Match{record.Compare(answers[0]), record.Compare(answers[1])})
		if math.Abs(got.Precision-want.Precision)+math.Abs(got.Recall-want.Recall)+math.Abs(got.F1-want.F1) > 1e-9 {
			t.Errorf("%s = %+v, want %+v", name, got, want)
		}
	}
}
