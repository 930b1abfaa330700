package metadata

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

const (
	// maxHeadings is how many headings of a kind are tried as the headline.
	maxHeadings = 30
	// maxHeadline is the length in bytes past which a heading is a paragraph.
	maxHeadline = 300
	// agreement is the likeness from which a heading shows a declared title.
	agreement = 0.5
	// lesserAgreement is that for a heading below h1.
	lesserAgreement = 0.85
)

// findHeadline returns the heading that shows the page's title, and its text.
func (s *source) findHeadline(declared []string) (*html.Node, string) {
	titles := make([][]string, len(declared))
	for i, title := range declared {
		titles[i] = wordsOf(title)
	}
	if len(declared) > 0 {
		// The last title may still hold a site's or section's name that was not known.
		title := declared[len(declared)-1]
		longest := slices.MaxFunc(splitTitle(title), func(a, b part) int { return (a.to - a.from) - (b.to - b.from) })
		titles = append(titles, wordsOf(title[longest.from:longest.to]))
	}
	best := s.likest(s.H1s, titles)
	if best.likeness >= agreement {
		return best.node, best.text
	}
	if lesser := s.likest(s.lesserHeadings(), titles); lesser.likeness >= lesserAgreement {
		return lesser.node, lesser.text
	}
	if best.node != nil && (len(declared) == 0 || best.rivals == 0 && !dom.InsideLandmark(best.node, dom.Furniture&^dom.Header) && !isBesideMain(best) && (best.likeness > 0 || !s.isHome())) {
		return best.node, best.text
	}
	return nil, ""
}

// isBesideMain reports whether a heading that has no word of the title stands in
// a box, other than a header, next to the page's main region.
func isBesideMain(h heading) bool {
	if h.likeness > 0 || dom.InsideLandmark(h.node, dom.Main|dom.Header) {
		return false
	}
	isMain := func(n *html.Node) bool { return n != nil && dom.Landmark(n)&dom.Main != 0 }
	for n := range h.node.Ancestors() {
		if isMain(dom.PreviousElement(n)) || isMain(dom.NextElement(n)) {
			return !dom.HasWord(dom.Attr(n, "class"), "header", "hero", "banner", "title")
		}
	}
	return false
}

type heading struct {
	node     *html.Node
	text     string
	likeness float64
	rivals   int // other headings that could be the headline
}

// likest returns the first heading that is most like one of the titles.
func (s *source) likest(headings []*html.Node, titles [][]string) heading {
	best := heading{likeness: -1, rivals: -1}
	for _, n := range headings[:min(len(headings), maxHeadings)] {
		text := headingText(n, titles)
		if text == "" || len(text) >= maxHeadline || text == best.text || s.isSiteName(text) {
			continue
		}
		likeness, words := 0.0, wordsOf(text)
		for _, title := range titles {
			likeness = max(likeness, likenessOf(words, title))
		}
		if likeness < 1 && !visible.Visible(n) || s.linksHome(n) {
			continue
		}
		if best.rivals++; likeness > best.likeness {
			best.node, best.text, best.likeness = n, text, likeness
		}
		if likeness == 1 {
			break
		}
	}
	return best
}

// isHome reports whether this is a site's front page, whose heading is a slogan.
func (s *source) isHome() bool {
	return s.Address() != nil && len(s.Address().Path) <= 1 && s.Address().RawQuery == ""
}

// headingText returns a heading's text without the kicker, subtitle, date or
// button that may share its element.
func headingText(heading *html.Node, titles [][]string) string {
	const maxParts, shortestTitle = 12, 25
	isTitle := func(text string) bool {
		words := wordsOf(text)
		return slices.ContainsFunc(titles, func(title []string) bool { return slices.Equal(title, words) })
	}
	text, count := line(visible.TextUpTo(heading, maxHeadline), 2*maxHeadline), 0
	for n := heading.FirstChild; n != nil && count < maxParts; n, count = dom.Next(n, heading, true), count+1 {
		if n.PrevSibling == nil && n.NextSibling == nil {
			continue
		}
		switch part := line(visible.TextUpTo(n, maxHeadline), maxHeadline); {
		case part == "" || part == text || !strings.Contains(text, part):
		case len(part) >= shortestTitle && isTitle(part) && !isTitle(text):
			text = part
		case n.DataAtom == atom.Button || hintsOf(n)&(kickerHint|dateHint) != 0 && !isTitle(text):
			text = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, part), part))
		}
	}
	// The signs that link to the heading itself go too.
	return strings.TrimSuffix(strings.Trim(text, " :¶🔗\uf0c1"), " #")
}

func (s *source) lesserHeadings() []*html.Node {
	var headings []*html.Node
	for n := s.Body; n != nil && len(headings) < maxHeadings; n = dom.Next(n, s.Body, n.DataAtom != atom.Nav && n.DataAtom != atom.Svg && n.DataAtom != atom.Template) {
		if n.DataAtom == atom.H2 || n.DataAtom == atom.H3 {
			headings = append(headings, n)
		}
	}
	return headings
}

// linksHome reports whether a heading is the site's logo.
func (s *source) linksHome(heading *html.Node) bool {
	link := heading.Parent
	for n := heading; n != nil && link.DataAtom != atom.A; n = dom.Next(n, heading, true) {
		link = n
	}
	if link.DataAtom == atom.A {
		href := dom.Attr(link, "href")
		if address := s.Resolve(href); href == "/" || !strings.HasPrefix(href, "#") && address != nil && len(address.Path) <= 1 && address.RawQuery == "" {
			return true
		}
	}
	return (hintsOf(heading)|hintsOf(heading.Parent))&logoHint != 0
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(fold(text), func(r rune) bool { return isNotLetter(r) && (r < '0' || r > '9') })
}

// likenessOf is the share, by length, of their words that two texts have in common.
func likenessOf(one, other []string) float64 {
	shared, all := 0, 0
	for _, pair := range [][2][]string{{one, other}, {other, one}} {
		for _, word := range pair[0] {
			if all += len(word); slices.Contains(pair[1], word) {
				shared += len(word)
			}
		}
	}
	return float64(shared) / float64(max(all, 1))
}
