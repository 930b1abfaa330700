package passage

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/excerpt"
)

// A text fragment quotes from leastQuote bytes, as many as make it the first
// such text on the page, up to the end of the word at mostQuote.
const (
	leastQuote = 24
	mostQuote  = 200
)

// cite returns the address that opens the page at a span.
func (p *page) cite(s span) string {
	address, own, _ := strings.Cut(p.URL, "#")
	own, _, _ = strings.Cut(own, directiveMark)
	// In an app, "#/path" or "#!path" chooses the page, so it has to stay.
	if isRoute(own) {
		return address + "#" + own + p.textDirective(s)
	}
	if fragment := p.fragment(s); fragment != "" {
		return address + "#" + fragment
	}
	return address
}

func isRoute(fragment string) bool {
	return strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!")
}

func (p *page) fragment(s span) string {
	first, last := p.units[s.from], p.units[s.to-1]
	if anchor := p.anchorOf(first.section); anchor != "" {
		return (&url.URL{Fragment: anchor}).EscapedFragment()
	}
	if page := p.Blocks[p.units[s.best].block].Page; page > 0 {
		return fmt.Sprintf("page=%d", page)
	}
	if p.Blocks[first.block].Line == 0 {
		return p.textDirective(s)
	}
	end := last.From + len(strings.TrimRight(p.content(s.to-1), " \r\n"))
	from, to := p.lineAt(first.block, first.From), p.lineAt(last.block, end)
	if from == to {
		return fmt.Sprintf("L%d", from)
	}
	return fmt.Sprintf("L%d-L%d", from, to)
}

func (p *page) lineAt(block, offset int) int {
	return p.Blocks[block].Line + strings.Count(p.views[block].Content[:offset], "\n")
}

// anchorOf returns an anchor of a section's heading that no earlier block has.
func (p *page) anchorOf(section int) string {
	if section == 0 {
		return ""
	}
	heading := p.sections[section].block
	for _, anchor := range p.Blocks[heading].Anchors {
		if _, earlier := findAnchor(p.Blocks[:heading], anchor); !earlier && anchor != "" {
			return anchor
		}
	}
	return ""
}

// textDirective quotes the start of a span. If the page has those words earlier,
// it tries longer quotes, then the span's later cells, lines and sentences.
func (p *page) textDirective(s span) string {
	quotes := p.quotes(s)
	if len(quotes) == 0 {
		return ""
	}
	first := slices.IndexFunc(quotes, func(quote string) bool { return !p.occursBefore(quote, p.units[s.from]) })
	return directiveMark + "text=" + escapeQuote(quotes[max(first, 0)])
}

// quotes lists the ways to quote a span, best first.
func (p *page) quotes(s span) []string {
	const enough = 12 // Trying one reads the page up to the span.
	var quotes []string
	for _, u := range p.units[s.from:s.to] {
		for _, phrase := range p.views[u.block].Phrases(u.Unit) {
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

func (p *page) occursBefore(quote string, u unit) bool {
	for i := range p.views[:u.block] {
		if strings.Contains(p.views[i].Content, quote) {
			return true
		}
	}
	return strings.Contains(p.views[u.block].Content[:u.From], quote)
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
