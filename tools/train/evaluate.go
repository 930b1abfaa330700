package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content"
	"github.com/okur-reader/okur/internal/html/content/keep"
	"github.com/okur-reader/okur/reader/markdown"
)

// floors are the cross-validated F1 scores under which -check fails.
// They allow for the 0.003 or so that any change moves a score by chance.
var floors = map[string]float64{
	"wcxb-dev": 0.87, "wcxb-dev forum": 0.70, "wcxb-dev listing": 0.70, "wcxb-dev product": 0.68,
	"zyte-dev": 0.96, "trafilatura-dev": 0.93,
}

// A table holds the matches of each corpus, and of each type of page in WCXB.
type table map[string][]corpus.Match

// evaluate scores the Markdown that each page's out-of-fold scores lead to.
func evaluate(pages []*page) table {
	matches := make([]corpus.Match, len(pages))
	parallel(len(pages), func(i int) { matches[i] = pages[i].Compare(pages[i].markdown()) })
	t := table{}
	for i, p := range pages {
		t[p.Corpus] = append(t[p.Corpus], matches[i])
		if p.Corpus == "wcxb-dev" {
			name := p.Corpus + " " + p.PageType
			t[name] = append(t[name], matches[i])
		}
	}
	return t
}

func (p *page) markdown() string {
	if len(p.scores) == 0 {
		blocks, _ := content.Main(p.parsed) // with no text to score, no model is asked
		return markdown.Write(blocks, markdown.Options{Links: true})
	}
	var choice keep.Choice
	choice.Make(&p.features, p.scores)
	blocks, _ := content.Convert(p.parsed, &choice)
	return markdown.Write(blocks, markdown.Options{Links: true})
}

func (t table) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%-24s %6s %6s %9s %6s\n", "out of fold", "pages", "F1", "precision", "recall")
	for _, name := range slices.Sorted(maps.Keys(t)) {
		score := corpus.Total(name, t[name])
		fmt.Fprintf(&text, "%-24s %6d %6.3f %9.3f %6.3f\n", name, len(t[name]), score.F1, score.Precision, score.Recall)
	}
	return text.String()
}

func (t table) check() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(floors)) {
		if f1 := corpus.Total(name, t[name]).F1; f1 < floors[name] {
			errs = append(errs, fmt.Errorf("%s scores %.3f, under its floor of %.3f", name, f1, floors[name]))
		}
	}
	return errors.Join(errs...)
}
