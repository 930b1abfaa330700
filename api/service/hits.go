package service

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/okur-reader/okur/reader/markdown"
	"github.com/okur-reader/okur/reader/passage"
)

const (
	// Some clients drop an answer's notes, so this one goes into each result.
	timeFilterLine = "[Okur: not filtered by date.]"
	repeatedLine   = "[Okur: its passages repeat another result's.]"
	noTextLine     = "[Okur: the page has no text to quote.]"
	snippetLine    = "[Okur: the search provider's snippet follows.] "
	snippetsCut    = "Some snippets were left out to fit max_tokens."
)

// writeHits gives each hit its content and score.
func (s searchSettings) writeHits(ctx context.Context, answer *SearchAnswer, unfiltered bool, logger *slog.Logger) {
	hits, notes := slices.Clone(answer.Hits), slices.Clip(answer.Notes)
	s.withinBytes(func(within settings) {
		s.settings, answer.Notes = within, notes
		copy(answer.Hits, hits)
		s.spendBudget(ctx, answer, unfiltered, logger)
	}, func() string { return answer.AsText(s.write.Plain) })
}

// spendBudget writes snippets first, then passages, then whole pages.
func (s searchSettings) spendBudget(ctx context.Context, answer *SearchAnswer, unfiltered bool, logger *slog.Logger) {
	var read, unread []*Hit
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
			read = append(read, hit)
		} else {
			unread = append(unread, hit)
		}
	}
	s.scoreSnippets(answer.Hits)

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
	if s.textOnly && s.fills {
		// Passages may fill what the titles and addresses of the other hits leave.
		for _, hit := range unread {
			used += min(passage.Tokens(hit.Title+"\nSource: "+hit.URL+pageSeparator), left/(4*len(unread)))
		}
	}
	s.writeRead(ctx, read, remainder(left, used), logger)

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
func (s searchSettings) writeRead(ctx context.Context, hits []*Hit, budget int, logger *slog.Logger) {
	pages, rankings := make([]*Result, len(hits)), make([]*passage.Ranking, len(hits))
	for i, hit := range hits {
		pages[i], rankings[i] = &hit.Result, hit.ranking
	}
	if s.noPassages {
		s.writeWhole(ctx, pages, budget, "", logger)
		return
	}
	forPassages := budget
	if s.whole {
		forPassages = portion(budget, 1, 2)
	}
	used := 0
	for i, passages := range passage.Pick(rankings, s.chunks, s.write) {
		hit := hits[i]
		if hit.Passages = passages; len(passages) > 0 {
			hit.Score = max(hit.Score, passages[0].Score)
		}
		snippet := snippetLine + asText(hit.Snippet, s.write.Plain)
		if tokens := passage.Tokens(snippet) + 1; (budget == 0 || used+tokens <= forPassages/2) && s.snippetAnswersBetter(hit) {
			hit.keptSnippet, used = snippet, used+tokens
		}
	}
	used += s.writePassages(pages, remainder(forPassages, used))
	for _, hit := range hits {
		hit.Content, hit.Text = hit.Text, ""
		if hit.Content == "" && !hit.Truncated {
			hit.Content = s.whyNoPassages(&hit.Result)
		}
		if hit.keptSnippet != "" {
			hit.Content = strings.TrimLeft(hit.Content+"\n\n"+hit.keptSnippet, "\n")
		}
	}
	if s.whole {
		// Those who ask for whole pages often drop the passages, so these give their addresses anew.
		s.writeWhole(ctx, pages, remainder(budget, used), "", logger)
	}
}

// snippetAnswersBetter reports whether a hit would be worse with its passages
// than it was with its snippet. Each is judged with the title.
func (s searchSettings) snippetAnswersBetter(hit *Hit) bool {
	if strings.TrimSpace(hit.Snippet) == "" || !hit.quotesPassages() {
		return strings.TrimSpace(hit.Snippet) != ""
	}
	texts := []string{hit.Title + "\n" + hit.Snippet}
	for _, p := range hit.Passages {
		if strings.Contains(p.Text, strings.Trim(hit.Snippet, " .…")) {
			return false
		}
		texts = append(texts, hit.Title+"\n"+strings.Join(p.HeadingPath, "\n")+"\n"+p.Text)
	}
	scores := passage.Relevance(s.query, texts)
	return scores[0] > slices.Max(scores[1:])
}

func (s searchSettings) whyNoPassages(r *Result) string {
	if alone := passage.Pick([]*passage.Ranking{r.ranking}, 1, s.write); len(alone[0]) > 0 {
		return repeatedLine
	}
	return noTextLine
}
