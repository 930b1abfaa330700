package service

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/okur-reader/okur/reader/passage"
)

// writeExtracted gives each prepared page its text: all of it, or its best passages.
func (s settings) writeExtracted(ctx context.Context, results []Result, cursor string, logger *slog.Logger) {
	prepared := slices.Clone(results)
	s.withinBytes(func(s settings) {
		copy(results, prepared)
		if s.ranks() {
			s.writeRanked(ctx, pagesOf(results), logger)
		} else {
			s.writeWhole(ctx, pagesOf(results), s.budget, cursor, logger)
		}
	}, func() string { return AsText(results, s.write.Plain) })
}

// withinBytes writes an answer, and again with fewer tokens while its text has too many bytes.
func (s settings) withinBytes(write func(settings), asText func() string) {
	const tries = 4
	write(s)
	for try := 1; s.maxBytes > 0 && try <= tries; try++ {
		text := asText()
		if len(text) <= s.maxBytes {
			return
		}
		// Bytes are not spread evenly over tokens, so each try aims lower.
		aim := float64(s.maxBytes) / float64(len(text)) * (1 - 0.03*float64(try*try))
		s.budget = max(int(aim*float64(min(s.budget, passage.Tokens(text)))), 1)
		write(s)
	}
}

func (s settings) writeRanked(ctx context.Context, pages []*Result, logger *slog.Logger) {
	// Each page is taken alone, since it was asked for even if another repeats it.
	eachPage(pages, logger, func(_ int, r *Result) {
		r.Passages = passage.Pick([]*passage.Ranking{r.ranking}, s.chunks, s.write)[0]
	})
	// The query has already picked a feed's items, and they are wanted whole.
	var feeds, ranked []*Result
	for _, r := range pages {
		switch {
		case r.Page == nil:
		case r.Page.Picked:
			feeds = append(feeds, r)
		default:
			ranked = append(ranked, r)
		}
	}
	used := s.writePassages(ranked, portion(s.budget, len(ranked), len(ranked)+len(feeds)))
	s.writeWhole(ctx, feeds, remainder(s.budget, used), "", logger)
	for _, r := range feeds {
		r.Passages = slices.DeleteFunc(r.Passages, func(p passage.Passage) bool { return r.Truncated && !strings.Contains(r.Text, p.Text) })
	}
}

// writeWhole gives each page as much of its text as its share of budget holds.
// A budget of 0 is no limit, and a negative one is no room.
func (s settings) writeWhole(ctx context.Context, pages []*Result, budget int, cursor string, logger *slog.Logger) {
	ctx, cancel := withGrace(ctx)
	defer cancel()
	needs := make([]int, len(pages))
	for i, r := range pages {
		needs[i] = r.draft.Tokens() + s.closingTokens(r)
	}
	shares := passage.Share(needs, budget)
	eachPage(pages, logger, func(i int, r *Result) {
		window := passage.Window{MaxTokens: budget, Cursor: cursor}
		if budget > 0 && len(pages) > 1 {
			window.MaxTokens = cmp.Or(shares[i], -1)
		}
		if closing := s.closingTokens(r); closing <= window.MaxTokens/4 {
			window.MaxTokens -= closing
		}
		if r.Page.URL != nil {
			window.Fragment = r.Page.URL.EscapedFragment()
		}
		if s.cut(ctx, r, window) != nil { // settle has refused a bad cursor
			r.outOfTime()
			return
		}
		if r.Unsaid != "" {
			// Those who get only text need the cursor too.
			r.notes = append(r.notes, r.Unsaid)
		}
		s.listImages(r)
	})
}

// closingTokens counts the line about what was left out, where it is part of the text.
func (s settings) closingTokens(r *Result) int {
	if !s.textOnly {
		return 0
	}
	return passage.Tokens(r.LeftOutLine(s.write.Plain))
}

// cut gives a page the part in its window. Where the outline is part of the
// text, it takes up to a fifth of the window.
func (s settings) cut(ctx context.Context, r *Result, window passage.Window) (err error) {
	if r.Part, err = r.draft.CutContext(ctx, window); err != nil || !s.textOnly || len(r.Outline) == 0 {
		return err
	}
	outlineTokens := func() int { return passage.Tokens(r.outline(s.write.Plain)) }
	share := window.MaxTokens
	room := min(outlineTokens(), share/5)
	if window.MaxHeadings = len(r.Outline) * room / outlineTokens(); window.MaxHeadings > 0 {
		window.MaxTokens -= room
		r.Part, err = r.draft.CutContext(ctx, window)
	}
	for len(r.Outline) > 0 && (window.MaxHeadings <= 0 || r.Tokens+outlineTokens() > share) {
		r.Outline, r.SkippedHeadings = r.Outline[:len(r.Outline)-1], r.SkippedHeadings+1
	}
	return err
}

func (s settings) listImages(r *Result) {
	if s.write.Images {
		r.Images = r.Page.ImageURLs()
	}
}

func (r *Result) source() passage.Source {
	return passage.Source{
		Blocks:   r.Page.Blocks,
		LeftOut:  r.Page.LeftOut,
		URL:      cmp.Or(r.FinalURL(), r.Page.CanonicalURL),
		Title:    r.Page.Title,
		Language: r.Page.Language,
	}
}

// portion returns part/whole of a budget. No limit stays no limit.
func portion(budget, part, whole int) int {
	if budget <= 0 || whole == 0 {
		return budget
	}
	return max(budget*part/whole, 1)
}

// remainder returns what is left of a budget. No limit stays no limit.
func remainder(budget, used int) int {
	if budget == 0 {
		return 0
	}
	return cmp.Or(budget-used, -1)
}
