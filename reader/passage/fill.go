package passage

import (
	"slices"

	"github.com/okur-reader/okur/internal/rank"
	"github.com/okur-reader/okur/reader/markdown"
)

// Fill lets the passages from [Pick] use a budget: more are added while they are
// relevant, and the better ones grow into their sections. write gives the text
// that one page's passages are shown as, such as [Join]. If that is over the
// budget already, ranked is returned as it is.
func Fill(ranked [][]Passage, budget int, write func([]Passage) string) [][]Passage {
	const tries = 4
	size := func(pages [][]Passage) (tokens int) {
		for _, passages := range pages {
			tokens += Tokens(write(passages))
		}
		return tokens
	}
	room := budget - size(ranked)
	for try := 0; try < tries && room >= leastRoom; try++ {
		filled := fill(ranked, room, write)
		// Parts that are written as one can take more than each did alone.
		over := size(filled) - budget
		if over <= 0 {
			return filled
		}
		room -= over<<try + leastRoom
	}
	return ranked
}

func fill(ranked [][]Passage, room int, write func([]Passage) string) [][]Passage {
	var fillings []*rank.Filling
	var sources []int
	for source, passages := range ranked {
		if len(passages) > 0 && !passages[0].Unmatched && !slices.ContainsFunc(passages, Passage.isAltered) {
			fillings, sources = append(fillings, newFilling(passages, write)), append(sources, source)
		}
	}
	rank.Fill(fillings, room)
	filled := slices.Clone(ranked)
	for i, source := range sources {
		o := ranked[source][0].origin
		filled[source] = o.ranking.passages(fillings[i].Choices, o.opts)
	}
	return filled
}

// isAltered reports whether a passage is not as Pick wrote it.
func (p Passage) isAltered() bool {
	return p.Truncated || p.origin.ranking == nil
}

func newFilling(passages []Passage, write func([]Passage) string) *rank.Filling {
	r, opts := passages[0].origin.ranking, passages[0].origin.opts
	f := &rank.Filling{
		Ranking: r.scored,
		Cost:    func(s rank.Span) int { return Tokens(markdown.Write(r.scored.BlocksOf(s), opts)) },
		Frame: func(s rank.Span) int {
			return Tokens(write([]Passage{r.passage(rank.Choice{Span: s}, opts)}) + separator)
		},
	}
	for _, p := range passages {
		f.Choices = append(f.Choices, p.origin.choice)
	}
	return f
}

// LinkOnce writes passages again without the addresses that are in given or in an
// earlier one of them, and adds their own to given. It needs [markdown.Options.LinksOnce].
// Call it last, since a passage that is dropped afterwards would take its addresses along.
func LinkOnce(passages []Passage, given *markdown.Given) []Passage {
	passages = slices.Clone(passages)
	for i, p := range passages {
		if o := &p.origin; o.opts.LinksOnce && given.RepeatedIn(p.Text) {
			if o.opts.Given = given; p.Truncated {
				p = shorten(p, Tokens(Join(passages[i:i+1])))
			} else {
				p.Text = trimLines(markdown.Write(o.ranking.scored.BlocksOf(o.choice.Span), o.opts))
			}
			passages[i].Label, passages[i].Text = p.Label, p.Text
		}
		given.Add(p.Text)
	}
	return passages
}
