package passage

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/internal/rank"
	"github.com/okur-reader/okur/reader/markdown"
)

// A text fragment quotes from leastQuote bytes, as many as make it the first
// such text on the page, up to the end of the word at mostQuote.
const (
	leastQuote = 24
	mostQuote  = 200
)

// How many blocks and bytes are searched to see that an anchor or a quote is a
// page's first. Beyond that, citing a few passages would cost more than ranking.
const mostSearched, mostSearchedBytes = 20_000, 2 << 20

// A citer writes the addresses of a page's passages.
type citer struct {
	*rank.Page
	url string
}

// cite returns the address that opens the page at a span.
func (p citer) cite(s rank.Span) string {
	address := markdown.PageOf(p.url)
	// In an app, the fragment chooses the page, so it has to stay.
	if strings.Contains(address, "#") {
		if anchor := p.anchorOf(s); anchor != "" && strings.Contains(p.url, routeAnchorMark) {
			return address + routeAnchorMark + url.QueryEscape(anchor)
		}
		return address + p.textDirective(s)
	}
	if fragment := p.fragment(s); fragment != "" {
		return address + "#" + fragment
	}
	return address
}

func (p citer) fragment(s rank.Span) string {
	first, last := p.Units[s.From], p.Units[s.To-1]
	if anchor := p.anchorOf(s); anchor != "" {
		return (&url.URL{Fragment: anchor}).EscapedFragment()
	}
	if page := p.Blocks[p.Units[s.Best].Block].Page; page > 0 {
		return fmt.Sprintf("page=%d", page)
	}
	if p.Blocks[first.Block].Line == 0 {
		return p.textDirective(s)
	}
	end := last.From + len(strings.TrimRight(p.Content(s.To-1), " \r\n"))
	from, to := p.lineAt(first.Block, first.From), p.lineAt(last.Block, end)
	if from == to {
		return fmt.Sprintf("L%d", from)
	}
	return fmt.Sprintf("L%d-L%d", from, to)
}

func (p citer) lineAt(block, offset int) int {
	return p.Blocks[block].Line + strings.Count(p.Views[block].Content[:offset], "\n")
}

// anchorOf returns an anchor that no earlier block has, of the heading or term
// over a span, or else of the entry that it is in.
func (p citer) anchorOf(s rank.Span) string {
	own := cmp.Or(s.Headed, p.Units[s.From].Section)
	for _, number := range [...]int{own, p.Sections[own].Entry} {
		section := &p.Sections[number]
		for _, block := range p.Blocks[section.Block:section.Body] {
			for _, anchor := range block.Anchors {
				if _, earlier := findAnchor(p.Blocks[:min(section.Block, mostSearched)], anchor); !earlier && anchor != "" {
					return anchor
				}
			}
		}
	}
	return ""
}

// textDirective quotes the start of a span. If the page has those words earlier,
// it tries longer quotes, then the span's later cells, lines and sentences.
func (p citer) textDirective(s rank.Span) string {
	quotes := p.quotes(s)
	if len(quotes) == 0 {
		return ""
	}
	first := slices.IndexFunc(quotes, func(quote string) bool { return !p.occursBefore(quote, p.Units[s.From]) })
	return directiveMark + "text=" + escapeQuote(quotes[max(first, 0)])
}

// quotes lists the ways to quote a span, best first.
func (p citer) quotes(s rank.Span) []string {
	const enough = 12 // Trying one reads the page up to the span.
	var quotes []string
	for _, u := range p.Units[s.From:s.To] {
		for _, phrase := range p.Views[u.Block].Phrases(u.Unit) {
			for _, size := range [...]int{leastQuote, 3 * leastQuote, mostQuote} {
				quotes = append(quotes, wholeWords(phrase, size))
			}
			if quotes = slices.Compact(quotes); len(quotes) >= enough {
				return quotes
			}
		}
	}
	return quotes
}

func (p citer) occursBefore(quote string, u rank.Unit) bool {
	left := mostSearchedBytes
	for i := 0; i <= min(u.Block, mostSearched) && left > 0; i++ {
		text := p.Views[i].Content
		if i == u.Block {
			text = text[:u.From]
		}
		if strings.Contains(text[:min(len(text), left)], quote) {
			return true
		}
		left -= len(text)
	}
	return false
}

// wholeWords returns the first size bytes of phrase and the rest of the word
// they end in: a browser matches only whole words.
func wholeWords(phrase string, size int) string {
	if len(phrase) <= size {
		return phrase
	}
	size = excerpt.CharacterStart(phrase, 0, size)
	end := strings.IndexFunc(phrase[size:], func(r rune) bool {
		return r == ' ' || r >= utf8.RuneSelf && unicode.IsPunct(r) && r != '’'
	})
	if end < 0 {
		end = len(phrase) - size
	}
	if end > mostQuote { // This is no word.
		end = 0
	}
	return strings.TrimSpace(phrase[:size+end])
}

// escapeQuote also escapes "-", which has a meaning in a text fragment.
func escapeQuote(quote string) string {
	return strings.ReplaceAll(strings.ReplaceAll(url.QueryEscape(quote), "+", "%20"), "-", "%2D")
}
