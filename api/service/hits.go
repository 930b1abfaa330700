package service

import (
	"cmp"
	"log/slog"
	"strings"

	"github.com/okur-reader/okur/reader/markdown"
	"github.com/okur-reader/okur/reader/passage"
)

const (
	// Some clients drop an answer's notes, so this one goes into each result.
	timeFilterLine = "[Okur: not filtered by date.]"
	repeatedLine   = "[Okur: its passages repeat another result's.]"
	noTextLine     = "[Okur: the page has no text to quote.]"
	snippetsCut    = "Some snippets were left out to fit max_tokens."
)

// writeHits gives each hit its content and score, within one budget: snippets
// first, then passages, then whole pages.
func (s searchSettings) writeHits(answer *SearchAnswer, unfiltered bool, logger *slog.Logger) {
	var read, unread []*Hit
	var pages []*Result
	for i := range answer.Hits {
		hit := &answer.Hits[i]
		if hit.Refusal != nil && hit.Refusal.NoSnippet {
			hit.Snippet = ""
		}
		if hit.Page != nil {
			hit.Title = cmp.Or(hit.Page.Title, hit.Title)
			hit.Published = cmp.Or(hit.Page.Published, hit.Published)
		}
		if hit.Page != nil && len(hit.Page.Blocks) > 0 {
			read, pages = append(read, hit), append(pages, &hit.Result)
		} else {
			unread = append(unread, hit)
		}
	}
	s.scoreSnippets(answer.Hits)
	eachPage(pages, logger, sumUpLeftOut)

	left := s.budget
	if unfiltered {
		left = remainder(left, len(answer.Hits)*passage.Tokens(timeFilterLine))
	}
	forSnippets := left
	if len(read) > 0 {
		forSnippets = portion(left, 1, 4) // the pages' own words are worth more
	}
	used, complete := s.writeSnippets(unread, forSnippets)
	if !complete {
		answer.Notes = append(answer.Notes, snippetsCut)
	}
	s.writeRead(read, pages, remainder(left, used), logger)

	for i := range answer.Hits {
		if hit := &answer.Hits[i]; unfiltered {
			hit.Content = strings.TrimSpace(hit.Content + "\n\n" + timeFilterLine)
		}
	}
}

func (s searchSettings) scoreSnippets(hits []Hit) {
	texts := make([]string, len(hits))
	for i := range hits {
		texts[i] = hits[i].Title + "\n" + hits[i].Snippet
	}
	for i, score := range passage.Relevance(s.query, texts) {
		hits[i].Score = score
	}
}

// writeSnippets fills the content of hits that have no text of their own. A
// status line is always given; a snippet only while budget lasts.
func (s searchSettings) writeSnippets(hits []*Hit, budget int) (used int, complete bool) {
	for _, hit := range hits {
		if hit.Refusal != nil {
			hit.Content = StatusLine(hit.Refusal, s.write.Plain)
			used += passage.Tokens(hit.Content)
		}
	}
	complete = true
	for _, hit := range hits {
		snippet := hit.Snippet
		if !s.write.Plain {
			snippet = markdown.Escape(snippet)
		}
		tokens := passage.Tokens(snippet)
		if budget != 0 && tokens > 0 && used+tokens > budget {
			hit.Snippet, complete = "", false
			continue
		}
		hit.Content = strings.TrimSpace(hit.Content + "\n\n" + snippet)
		used += tokens
	}
	return used, complete
}

// writeRead fills the content of the hits that were read, and their whole text
// if it was asked for.
func (s searchSettings) writeRead(hits []*Hit, pages []*Result, budget int, logger *slog.Logger) {
	sources := make([]passage.Source, len(pages))
	for i, r := range pages {
		sources[i] = r.source()
	}
	for i, passages := range passage.Rank(s.query, sources, s.chunks, s.write) {
		if hits[i].Passages = passages; len(passages) > 0 {
			hits[i].Score = max(hits[i].Score, passages[0].Score)
		}
	}
	forPassages := budget
	if s.rawContent {
		forPassages = portion(budget, 1, 2)
	}
	used := s.writePassages(pages, forPassages)
	for _, hit := range hits {
		hit.Content, hit.Text = hit.Text, ""
		if hit.Content == "" && !hit.Truncated {
			hit.Content = s.whyNoPassages(&hit.Result)
		}
	}
	if s.rawContent {
		s.writeWhole(pages, remainder(budget, used), "", logger)
	}
}

func (s searchSettings) whyNoPassages(r *Result) string {
	if alone := passage.Rank(s.query, []passage.Source{r.source()}, 1, s.write); len(alone[0]) > 0 {
		return repeatedLine
	}
	return noTextLine
}
