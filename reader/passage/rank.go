package passage

import (
	"math"
	"strings"

	"github.com/okur-reader/okur/internal/rank/match"
	"github.com/okur-reader/okur/reader/markdown"
)

const (
	// How much a query's word counts toward relevance when only a heading above
	// the passage, or only the page's title, has it.
	headingRelevance = 0.9
	titleRelevance   = 0.75
	// orderShare is the part of a score that comes from the order within the page.
	orderShare = 0.05
	leastScore = 0.01
)

// Rank returns, for each source, up to perSource passages that best match query,
// best first. Scores compare across sources and with [Relevance]. Text that an
// earlier source already gave is passed over. If nothing in a source matches,
// its opening passages are given, with a low score.
func Rank(query string, sources []Source, perSource int, opts markdown.Options) [][]Passage {
	ranked := make([][]Passage, len(sources))
	given := givenText{}
	for i, source := range sources {
		r := ranker{split(source), match.NewQuery(query, source.Language), given}
		ranked[i] = r.passages(r.choose(perSource), opts)
	}
	return ranked
}

// Relevance judges each text against query, on the scale of [Passage.Score].
func Relevance(query string, texts []string) []float64 {
	q := match.NewQuery(query, "")
	scores := make([]float64, len(texts))
	for i, text := range texts {
		scores[i] = round(q.Relevance(match.Field{Text: text, Weight: 1}))
	}
	return scores
}

func round(score float64) float64 {
	return math.Round(score*1e4) / 1e4
}

// A ranker ranks one page.
type ranker struct {
	*page
	query *match.Query
	given givenText
}

// A choice is a span with its score within the page, and its relevance.
type choice struct {
	span
	order, relevance float64
}

func (r ranker) choose(count int) []choice {
	choices := r.take(r.score(r.query), count)
	matched := false
	for _, c := range choices {
		matched = matched || c.order > 0 && r.relevance(c.span, 0) > 0
	}
	if !matched {
		choices = r.take(make([]float64, len(r.units)), count)
	}
	for i, c := range choices {
		choices[i].relevance = r.relevance(c.span, titleRelevance)
		r.given.add(r.page, c.span)
	}
	return choices
}

// take returns the best spans that are no repeats. It gives spans that match
// nothing only if all are such.
func (r ranker) take(scores []float64, count int) []choice {
	c := chooser{r.page, scores, make([]bool, len(scores))}
	var choices []choice
	own := givenText{}
	for best := range c.bestFirst() {
		if len(choices) >= count || len(choices) > 0 && scores[best] == 0 && choices[0].order > 0 {
			break
		}
		room := passageLength
		if len(choices) >= 2 && scores[best] > 0 {
			room = laterLength
		}
		if s := c.grow(best, room); !r.given.has(r.page, s) && !own.has(r.page, s) {
			own.add(r.page, s)
			choices = append(choices, choice{span: s, order: scores[best]})
		}
	}
	return choices
}

func (r ranker) relevance(s span, titleWeight float64) float64 {
	u := r.units[s.best]
	return r.query.Relevance(
		match.Field{Text: r.wordsOf(s), Weight: 1},
		match.Field{Text: u.Header + " " + strings.Join(r.headingPath(u.section), " "), Weight: headingRelevance},
		match.Field{Text: r.Title, Weight: titleWeight},
	)
}

func (r ranker) passages(choices []choice, opts markdown.Options) []Passage {
	passages := make([]Passage, len(choices))
	relevance := 0.0
	for i := len(choices) - 1; i >= 0; i-- {
		c := choices[i]
		// The order within the page is the finer judge, so a passage is at least
		// as relevant as those it beat.
		relevance = max(relevance, c.relevance)
		score := relevance * (1 - orderShare)
		if c.order > 0 {
			score += relevance * orderShare * c.order / choices[0].order
		}
		passages[i] = Passage{
			Text:        trimLines(markdown.Write(r.blocksOf(c.span), opts)),
			HeadingPath: r.headingPath(r.units[c.best].section),
			URL:         r.cite(c.span),
			Score:       round(max(score, leastScore)),
			origin:      origin{r.page, c.span, opts},
		}
	}
	return passages
}

// trimLines drops blank lines at both ends, and keeps the first line's indent.
func trimLines(text string) string {
	return strings.TrimLeft(strings.TrimRight(text, " \n"), "\n")
}
