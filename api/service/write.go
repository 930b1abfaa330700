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
	s.together = false // Each item keeps the address that its passage has.
	s.writeWhole(ctx, feeds, remainder(s.budget, used), "", logger)
	for _, r := range feeds {
		r.Passages = slices.DeleteFunc(r.Passages, func(p passage.Passage) bool { return r.Truncated && !strings.Contains(r.Text, p.Text) })
	}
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
