package service

import (
	"cmp"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/passage"
)

// passagesCut ends the text of a page whose passages did not all fit.
const passagesCut = "[Okur: cut to fit max_tokens.]"

// writeExtracted gives each page its text: all of it, or its best passages.
func (s settings) writeExtracted(pages []*Result, cursor string, logger *slog.Logger) {
	eachPage(pages, logger, sumUpLeftOut)
	if s.query == "" || s.read.Scope == reader.ScopeHead {
		s.writeWhole(pages, s.budget, cursor, logger)
		return
	}
	// Each page is ranked alone, since it was asked for even if another repeats it.
	eachPage(pages, logger, func(_ int, r *Result) {
		r.Passages = passage.Rank(s.query, []passage.Source{r.source()}, s.chunks, s.write)[0]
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
	s.writeWhole(feeds, remainder(s.budget, used), "", logger)
	for _, r := range feeds {
		r.Passages = slices.DeleteFunc(r.Passages, func(p passage.Passage) bool { return r.Truncated && !strings.Contains(r.Text, p.Text) })
	}
}

// writeWhole gives each page as much of its text as its share of budget holds.
// A budget of 0 is no limit, and a negative one is no room.
func (s settings) writeWhole(pages []*Result, budget int, cursor string, logger *slog.Logger) {
	drafts, needs := make([]*passage.Draft, len(pages)), make([]int, len(pages))
	eachPage(pages, logger, func(i int, r *Result) {
		drafts[i] = passage.NewDraft(r.Page.Blocks, s.write)
		needs[i] = drafts[i].Tokens()
	})
	shares := passage.Share(needs, budget)
	eachPage(pages, logger, func(i int, r *Result) {
		window := passage.Window{MaxTokens: budget, Cursor: cursor}
		if budget > 0 && len(pages) > 1 {
			window.MaxTokens = cmp.Or(shares[i], -1)
		}
		if r.Page.URL != nil {
			window.Fragment = r.Page.URL.EscapedFragment()
		}
		r.Part, _ = drafts[i].Cut(window) // its only error is a cursor that settle refuses
		if r.Unsaid != "" {
			// A page's notes also reach those who get only text, and they need the cursor.
			r.Page.Notes = append(r.Page.Notes, r.Unsaid)
		}
		s.listImages(r)
	})
}

// writePassages joins each page's passages, keeping the best of all that fit
// budget. It returns the tokens used.
func (s settings) writePassages(pages []*Result, budget int) (used int) {
	ranked := make([][]passage.Passage, len(pages))
	for i, r := range pages {
		ranked[i] = r.Passages
	}
	// The lines that tell of a cut may take at most half of the budget.
	line := passage.Tokens(passagesCut) + 1
	if budget < 2*line*len(pages) {
		line = 0
	}
	kept := ranked
	if budget > 0 {
		kept = fitWithCutLines(ranked, budget, line)
	} else if budget < 0 {
		kept = make([][]passage.Passage, len(ranked))
	}
	for i, r := range pages {
		r.Passages, r.Text = kept[i], passage.Join(kept[i])
		if r.Truncated = !samePassages(kept[i], ranked[i]); r.Truncated && line > 0 {
			r.Text = strings.TrimLeft(r.Text+"\n\n"+passagesCut, "\n")
		}
		r.Tokens = passage.Tokens(r.Text)
		used += r.Tokens
		s.listImages(r)
	}
	return used
}

// fitWithCutLines fits passages so that the pages which lose some have room to say so.
func fitWithCutLines(ranked [][]passage.Passage, budget, line int) [][]passage.Passage {
	for lines := 0; ; {
		kept := passage.Fit(ranked, budget-lines*line)
		cut := 0
		for i := range ranked {
			if !samePassages(kept[i], ranked[i]) {
				cut++
			}
		}
		if cut <= lines {
			return kept
		}
		lines = cut
	}
}

func samePassages(a, b []passage.Passage) bool {
	return slices.EqualFunc(a, b, func(a, b passage.Passage) bool { return a.Text == b.Text })
}

func sumUpLeftOut(_ int, r *Result) {
	r.LeftOut = passage.SumUp(r.Page.LeftOut)
}

func (s settings) listImages(r *Result) {
	if s.write.Images {
		r.Images = r.Page.ImageURLs()
	}
}

func (r *Result) source() passage.Source {
	return passage.Source{Blocks: r.Page.Blocks, URL: cmp.Or(r.FinalURL(), r.Page.CanonicalURL), Title: r.Page.Title, Language: r.Page.Language}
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

// eachPage works on the pages at once. A panic costs only its own page.
func eachPage(pages []*Result, logger *slog.Logger, work func(i int, r *Result)) {
	contained := func(i int, r *Result) {
		defer func() {
			if recover() != nil {
				logger.Error("panic while writing a page", "stack", string(debug.Stack()))
				*r = Result{URL: r.URL, Refusal: reader.Fault()}
			}
		}()
		if r.Page != nil {
			work(i, r)
		}
	}
	if len(pages) == 1 {
		contained(0, pages[0])
		return
	}
	var group sync.WaitGroup
	for i, r := range pages {
		group.Go(func() { contained(i, r) })
	}
	group.Wait()
}
