package service

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/okur-reader/okur/reader/markdown"
	"github.com/okur-reader/okur/reader/passage"
)

// writeWhole gives each page as much of its text as its share of budget holds.
// A budget of 0 is no limit, and a negative one is no room.
func (s settings) writeWhole(ctx context.Context, pages []*Result, budget int, cursor string, logger *slog.Logger) {
	if s.together && len(pages) > 1 {
		s.writeTogether(ctx, pages, budget, logger)
		return
	}
	shares := passage.Share(s.needs(pages), budget)
	eachPage(pages, logger, func(i int, r *Result) {
		window := passage.Window{MaxTokens: budget, Cursor: cursor}
		if budget > 0 && len(pages) > 1 {
			window.MaxTokens = cmp.Or(shares[i], -1)
		}
		s.writePart(ctx, r, r.draft, window)
	})
}

// writeTogether is writeWhole that gives no page an address that an earlier one gave.
func (s settings) writeTogether(ctx context.Context, pages []*Result, budget int, logger *slog.Logger) {
	rewriting, cancel := withGrace(ctx)
	defer cancel()
	// Pages that are too long apart may still fit together.
	if drafts := s.wholeDrafts(rewriting, pages, budget, logger); drafts != nil {
		eachPage(pages, logger, func(i int, r *Result) { s.writePart(ctx, r, drafts[i], passage.Window{}) })
		return
	}
	// What a page gave is known only once it is cut. What the next saves by that goes to the rest.
	var given markdown.Given
	needs := s.needs(pages)
	inTurn(pages, logger, func(i int, r *Result) {
		draft := r.draft.After(rewriting, &given)
		needs[i] += draft.Tokens() - r.draft.Tokens()
		share := passage.Share(needs[i:], budget)[0]
		budget -= share
		s.writePart(ctx, r, draft, passage.Window{MaxTokens: cmp.Or(share, -1)})
		given.Add(r.Text)
	})
}

// wholeDrafts returns each page as it stands after all of those before it, or
// nil if they do not fit budget so.
func (s settings) wholeDrafts(ctx context.Context, pages []*Result, budget int, logger *slog.Logger) []*passage.Draft {
	var given markdown.Given
	drafts, used := make([]*passage.Draft, len(pages)), 0
	fits := func() bool { return budget == 0 || used <= budget }
	inTurn(pages, logger, func(i int, r *Result) {
		if fits() {
			drafts[i] = r.draft.After(ctx, &given)
			whole, _ := drafts[i].Cut(passage.Window{}) // only a cursor can be wrong
			given.Add(whole.Text)
			used += whole.Tokens + s.closingTokens(r)
		}
	})
	if !fits() {
		return nil
	}
	return drafts
}

// needs returns the tokens that each page takes by itself.
func (s settings) needs(pages []*Result) []int {
	needs := make([]int, len(pages))
	for i, r := range pages {
		if r.Page != nil {
			needs[i] = r.draft.Tokens() + s.closingTokens(r)
		}
	}
	return needs
}

// writePart gives a page the part of draft that fits the window, from its URL's fragment on.
func (s settings) writePart(ctx context.Context, r *Result, draft *passage.Draft, window passage.Window) {
	ctx, cancel := withGrace(ctx)
	defer cancel()
	if closing := s.closingTokens(r); closing <= window.MaxTokens/4 {
		window.MaxTokens -= closing
	}
	if r.Page.URL != nil {
		window.Fragment = r.Page.URL.EscapedFragment()
	}
	if s.cut(ctx, r, draft, window) != nil { // settle has refused a bad cursor
		r.outOfTime()
		return
	}
	if r.Unsaid != "" {
		// Those who get only text need the cursor too.
		r.notes = append(r.notes, r.Unsaid)
	}
	s.listImages(r)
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
func (s settings) cut(ctx context.Context, r *Result, draft *passage.Draft, window passage.Window) (err error) {
	if r.Part, err = draft.CutContext(ctx, window); err != nil || !s.textOnly || len(r.Outline) == 0 {
		return err
	}
	outlineTokens := func() int { return passage.Tokens(r.outline(s.write.Plain)) }
	share := window.MaxTokens
	room := min(outlineTokens(), share/5)
	if window.MaxHeadings = len(r.Outline) * room / outlineTokens(); window.MaxHeadings > 0 {
		window.MaxTokens -= room
		r.Part, err = draft.CutContext(ctx, window)
	}
	for len(r.Outline) > 0 && (window.MaxHeadings <= 0 || r.Tokens+outlineTokens() > share) {
		r.Outline, r.SkippedHeadings = r.Outline[:len(r.Outline)-1], r.SkippedHeadings+1
	}
	return err
}
