// Package passage gives an agent the right part of a page: the passages that
// answer a query ([Rank]), or as much as fits a budget of tokens, with a cursor
// to the rest ([Cut]). Nothing is kept between calls, and every function is safe
// for concurrent use.
package passage

import (
	"github.com/okur-reader/okur/internal/rank"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
	"github.com/okur-reader/okur/reader/passage/internal/tokens"
)

// A Passage is a verbatim part of a page, with what it takes to cite it.
type Passage struct {
	Text string
	// HeadingPath is the headings and terms above the passage, outermost first.
	HeadingPath []string
	// Label is a line to show before Text, in the same format, or empty. It names
	// the entry that Text is from, and says if Text was left out of the main content.
	Label string
	// URL opens the page at the passage. Its fragment works in a [Window] too.
	URL string
	// Score runs from 0 to 1. Above 0.5, the passage is about the query.
	Score float64
	// Truncated is set when [Fit] shortened Text.
	Truncated bool
	// LeftOut is set if the passage is from a part in [Source.LeftOut].
	LeftOut bool
	// Unmatched is set if nothing on the page matches the query, so that the
	// passage is only a part of its opening.
	Unmatched bool

	origin origin
}

// NamesItself reports whether Text starts with the name of the entry that it is from.
func (p Passage) NamesItself() bool {
	return p.origin.ranking != nil && p.Label == "" && p.origin.ranking.scored.EntryOf(p.origin.choice.Best) > 0
}

// An origin is what a passage was written from, so that it can be written again.
type origin struct {
	ranking *Ranking
	choice  rank.Choice
	opts    markdown.Options
}

// A Source is one page to take passages from.
type Source struct {
	Blocks []document.Block
	// LeftOut is searched too, at a discount.
	LeftOut []document.Omission
	// URL is the page's address after redirects.
	URL   string
	Title string
	// Language is a BCP 47 tag, or empty. It helps to tell which of the query's
	// words carry no meaning.
	Language string
}

// Tokens estimates the number of o200k_base tokens in text.
func Tokens(text string) int {
	return tokens.Count(text)
}
