package main

import (
	"math"
	"strings"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// label returns, for each unit, the share of it that is main content and how
// much a mistake on it matters. A page's weights add up to about 1.
func label(record *corpus.Record, o *outline.Outline) (labels, weights []float32) {
	labels, weights = make([]float32, len(o.Units)), make([]float32, len(o.Units))
	texts := make([]string, len(o.Units))
	for i := range texts {
		texts[i] = strings.ToLower(o.Text(i))
	}
	if record.Generator != "" {
		labelBlocks(record, o, texts, labels, weights)
		return labels, weights
	}
	if record.Text == "" {
		if strings.HasPrefix(record.Corpus, "trafilatura") {
			labelSnippets(record, texts, labels, weights)
		}
		return labels, weights
	}
	reference := corpus.Words(strings.ToLower(record.Text))
	a := align(texts, reference)
	// A reference that is mostly not on the page says little about what is.
	trust := min(1, 1.25*float64(a.matched)/float64(len(reference)+1))
	trust *= trust * corpusWeight(record.Corpus)
	// A unit moves the page's F1 by its share of the reference. Counting some of
	// the other text keeps a page with a tiny reference from outweighing the rest.
	stake := float64(len(reference)+50) + 0.3*float64(len(a.page)-a.matched)
	for i := range labels {
		labels[i] = a.share(i)
		// Very short units count for more than their words, and no unit for a whole page.
		words := float64(a.units[i].Len()) + 3
		weights[i] = float32(trust * math.Min(words/stake, 0.3))
	}
	return labels, weights
}

// corpusWeight favours the small set of careful references over those that are a tool's output.
func corpusWeight(name string) float64 {
	switch name {
	case "zyte-dev":
		return 3
	case "readability", "defuddle":
		return 0.5
	}
	return 1
}

// labelSnippets labels only the units that hold one of the record's snippets.
func labelSnippets(record *corpus.Record, texts []string, labels, weights []float32) {
	const snippetWeight = 0.15
	squeeze := func(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), "") }
	for i := range texts {
		texts[i] = squeeze(texts[i])
	}
	find := func(snippet string) (units []int) {
		snippet = squeeze(snippet)
		for i, text := range texts {
			if strings.Contains(text, snippet) {
				units = append(units, i)
			}
		}
		return units
	}
	for _, snippet := range record.Without {
		units := find(snippet)
		for _, i := range units {
			weights[i] = snippetWeight / float32(len(units))
		}
	}
	for _, snippet := range record.With {
		if units := find(snippet); len(units) == 1 {
			labels[units[0]], weights[units[0]] = 1, snippetWeight
		}
	}
}
