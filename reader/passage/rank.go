package passage

import (
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/rank"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

const (
	// orderShare is the part of a score that comes from the order within the page.
	orderShare = 0.05
	leastScore = 0.01
)

// Rank returns, for each source, up to perSource passages that best match query,
// best first. It is [Score] and [Pick], with no deadline.
func Rank(query string, sources []Source, perSource int, opts markdown.Options) [][]Passage {
	rankings := make([]*Ranking, len(sources))
	for i, source := range sources {
		rankings[i], _ = Score(context.Background(), query, source)
	}
	return Pick(rankings, perSource, opts)
}

// A Ranking is a page whose sentences are scored for one query.
type Ranking struct {
	scored *rank.Ranking
	url    string
}

// Score does the part of ranking whose time and memory grow with the page. Its
// only error is that of ctx, which it returns soon after ctx ends.
func Score(ctx context.Context, query string, source Source) (*Ranking, error) {
	page, err := rank.Split(ctx, &document.Document{
		Metadata: document.Metadata{Title: source.Title, Language: source.Language},
		Blocks:   source.Blocks,
		LeftOut:  source.LeftOut,
	})
	if err != nil {
		return nil, err
	}
	scored, err := page.Rank(ctx, query)
	if err != nil {
		return nil, err
	}
	return &Ranking{scored, source.URL}, nil
}

// Pick returns up to perSource passages of each page, best first. Scores compare
// across pages and with [Relevance]. Text that an earlier page already gave is
// passed over. If nothing in a page matches, its opening passages are given,
// marked Unmatched and with a low score.
func Pick(rankings []*Ranking, perSource int, opts markdown.Options) [][]Passage {
	picked := make([][]Passage, len(rankings))
	given := rank.Given{}
	for i, r := range rankings {
		choices, matched := r.scored.Choose(perSource, given)
		picked[i] = r.passages(choices, opts)
		for j := range picked[i] {
			picked[i][j].Unmatched = !matched
		}
	}
	return picked
}

// Relevance judges each text against query, on the scale of [Passage.Score].
func Relevance(query string, texts []string) []float64 {
	scores := rank.Relevance(query, texts)
	for i, score := range scores {
		scores[i] = round(score)
	}
	return scores
}

func round(score float64) float64 {
	return math.Round(score*1e4) / 1e4
}

func (r *Ranking) passages(choices []rank.Choice, opts markdown.Options) []Passage {
	if opts.LinksOnce && opts.Page == "" {
		opts.Page = r.url
	}
	passages := make([]Passage, len(choices))
	relevance := 0.0
	for i := len(choices) - 1; i >= 0; i-- {
		// The order within the page is the finer judge, so a passage is at least
		// as relevant as those it beat.
		relevance = max(relevance, choices[i].Relevance)
		passages[i] = r.passage(choices[i], opts)
		passages[i].Text = trimLines(markdown.Write(r.scored.BlocksOf(choices[i].Span), opts))
		passages[i].Score = round(max(relevance*(1-orderShare+orderShare/float64(i+1)), leastScore))
	}
	return passages
}

// passage returns all of a passage but its text and score.
func (r *Ranking) passage(c rank.Choice, opts markdown.Options) Passage {
	page := r.scored.Page
	section := page.Units[c.Best].Section
	if c.Headed > 0 {
		section = c.Headed
	}
	return Passage{
		HeadingPath: page.Path(section),
		Label:       labelOf(page, c.Span, opts.Plain),
		URL:         citer{page, r.url}.cite(c.Span),
		LeftOut:     page.Sections[section].Omission > 0,
		origin:      origin{r, c, opts},
	}
}

// labelOf says whose text a span is, unless it starts by saying so itself.
func labelOf(page *rank.Page, s rank.Span, plain bool) string {
	escape := markdown.Escape
	if plain {
		escape = func(text string) string { return text }
	}
	first := page.Units[s.From]
	section := &page.Sections[first.Section]
	var lines []string
	if section.Omission > 0 {
		from := "[Okur: from text left out of the main content"
		if label := shortLabel(page.Sections[section.Omission].Title); label != "" {
			from += ", " + escape(strconv.Quote(label))
		}
		lines = append(lines, from+".]")
	}
	entry := &page.Sections[section.Entry]
	if startsEntry := s.Headed > 0 || first.Block == entry.Block && first.From == 0; section.Entry > 0 && !startsEntry {
		title := entry.Title
		if first.Section != section.Entry && first.Block != section.Block {
			title += " > " + section.Title
		}
		lines = append(lines, escape(strings.TrimSuffix(title, ":")+":"))
	}
	return strings.Join(lines, " ")
}

// trimLines drops blank lines at both ends, and keeps the first line's indent.
func trimLines(text string) string {
	return strings.TrimLeft(strings.TrimRight(text, " \n"), "\n")
}
