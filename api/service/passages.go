package service

import (
	"slices"
	"strings"

	"github.com/okur-reader/okur/reader/markdown"
	"github.com/okur-reader/okur/reader/passage"
)

const (
	// passagesCut ends the text of a page whose passages did not all fit.
	passagesCut = "[Okur: cut to fit max_tokens.]"
	noteNoMatch = "Nothing on the page matches the query, so the text is only the page's opening."
	// noteNoMatchInWhole stands in its place where the whole page comes too.
	noteNoMatchInWhole = "Nothing on the page matches the query."
)

// writePassages joins each page's passages: the best of all that fit budget, or
// more if they may fill it. It returns the tokens used.
func (s settings) writePassages(pages []*Result, budget int) (used int) {
	ranked := make([][]passage.Passage, len(pages))
	noMatch := noteNoMatch
	if s.whole {
		noMatch = noteNoMatchInWhole
	}
	for i, r := range pages {
		if ranked[i] = r.Passages; r.isUnmatched() {
			r.notes = append(r.notes, noMatch)
		}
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
	allFit := true
	for i, r := range pages {
		r.Truncated = !samePassages(kept[i], ranked[i])
		allFit = allFit && !r.Truncated
	}
	if s.fills && allFit {
		kept = s.fill(pages, kept, budget)
	}
	var given markdown.Given
	for i, r := range pages {
		if !s.together {
			given = markdown.Given{}
		}
		r.Passages = passage.LinkOnce(kept[i], &given)
		if r.Text = passage.Join(r.Passages); r.Truncated && line > 0 {
			r.Text = strings.TrimLeft(r.Text+"\n\n"+passagesCut, "\n")
		}
		r.Tokens = passage.Tokens(r.Text)
		used += r.Tokens
		s.listImages(r)
	}
	return used
}

// fill spends the rest of the budget. Where there is only text, all of it counts.
func (s settings) fill(pages []*Result, ranked [][]passage.Passage, budget int) [][]passage.Passage {
	if !s.textOnly {
		return passage.Fill(ranked, budget, passage.Join)
	}
	for _, r := range pages {
		budget -= passage.Tokens(r.framed(r.Page.Title, "", s.write.Plain) + pageSeparator)
	}
	return passage.Fill(ranked, budget, func(passages []passage.Passage) string { return cited(passages, s.write.Plain) })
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

func (r *Result) isUnmatched() bool {
	return len(r.Passages) > 0 && r.Passages[0].Unmatched
}

// quotesPassages reports whether the page's text, as text alone, is its passages with their citations.
func (r *Result) quotesPassages() bool {
	return len(r.Passages) > 0 && !r.isUnmatched()
}

// citedPassages is the page's passages as text alone.
func (r *Result) citedPassages(plain bool) string {
	text := cited(r.Passages, plain)
	if r.Truncated && r.NextCursor == "" && r.TopCursor == "" {
		return paragraphs(text, passagesCut)
	}
	return text
}

// cited gives each passage between the place that it is from and its address.
func cited(passages []passage.Passage, plain bool) string {
	const mostHeadings = 2
	var parts []string
	for _, p := range passages {
		from := p.Label
		if path := p.HeadingPath; from == "" && len(path) > 1 && !p.NamesItself() {
			from = "Section: " + asText(strings.Join(path[max(len(path)-mostHeadings, 1):], " > "), plain)
		}
		if parts = append(parts, from, p.Text); strings.Contains(p.URL, "#") {
			parts = append(parts, "Cite: "+asAddress(p.URL, plain))
		}
	}
	return paragraphs(parts...)
}
