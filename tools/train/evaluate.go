package main

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content"
	"github.com/okur-reader/okur/internal/html/content/keep"
	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
	"github.com/okur-reader/okur/reader/passage"
)

// A result says how the answer for one page compares with its reference.
type result struct {
	*corpus.Record
	kept  []bool
	match corpus.Match
	loss  corpus.Loss // of a documentation page
	// It lacks a tenth of the reference's words that the whole page has; and
	// what it names as left out is not half of that.
	lossy, silent bool
}

// evaluate judges the answers that the pages' out-of-fold scores lead to,
// without one rule if it is named. Where the choice is the same as in an
// earlier result, so is the answer.
func evaluate(pages []*page, without string, earlier []result) []result {
	results := make([]result, len(pages))
	parallel(len(pages), func(i int) {
		p, choice := pages[i], keep.Choice{Without: without}
		if len(p.scores) == 0 { // with no text to score, no model is asked
			results[i] = p.judge(content.Main(p.parsed, metadata.Headline(p.parsed)))
			return
		}
		choice.Make(&p.features, p.scores)
		kept := make([]bool, len(p.scores))
		for unit := range kept {
			kept[unit] = choice.Keeps(unit)
		}
		if earlier != nil && slices.Equal(kept, earlier[i].kept) {
			results[i] = earlier[i]
			return
		}
		results[i] = p.judge(content.Convert(p.parsed, p.features.Outline, &choice))
		results[i].kept = kept
	})
	return results
}

func (p *page) judge(doc document.Document) result {
	r := result{Record: p.Record}
	if p.Generator != "" {
		r.loss = p.CompareBlocks(plainText(doc.Blocks))
		return r
	}
	r.match = p.Compare(markdown.Write(doc.Blocks, markdown.Options{Links: true}))
	if p.Corpus != wcxb {
		return r
	}
	const fewestWords = 20
	least := max(fewestWords, float64(r.match.Wanted)/10)
	if float64(r.match.Wanted-r.match.Shared) < least/2 {
		return r
	}
	whole, _ := convert.Blocks([]*html.Node{p.parsed.Root}, convert.Options{})
	lost := p.SharedWords(plainText(whole)) - p.SharedWords(plainText(doc.Blocks))
	var told strings.Builder
	for _, part := range doc.LeftOut {
		told.WriteString(plainText(part.Blocks) + "\n")
	}
	r.lossy = float64(lost) >= least
	r.silent = r.lossy && 2*passage.Tokens(told.String()) < lost
	return r
}

func plainText(blocks []document.Block) string {
	return markdown.Write(blocks, markdown.Options{Plain: true})
}
