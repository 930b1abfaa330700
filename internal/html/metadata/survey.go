package metadata

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// Distances from the headline, in bytes of text.
const (
	nearBefore = 150
	nearAfter  = 700
)

const (
	// maxDetail is the length in bytes past which a text is prose, whose names
	// and dates are its subject.
	maxDetail = 160
	// maxSightings bounds the names and the dates that are weighed.
	maxSightings = 40
)

// A sighting is a place that may show the author or the date.
type sighting struct {
	node  *html.Node
	hints hints  // its own and those of the elements closely around it
	at    int    // the bytes of text before it
	label string // the text just before it
}

// A survey is one walk over the body, or a part of it, for names and dates.
type survey struct {
	names, dates []sighting
	claims       []claim // the dates that may be that of publication
	changed      string  // the first that is labelled as that of a change
	headlineAt   int     // where the headline is, or -1

	headline  *html.Node
	ancestors []*html.Node // of the headline
	reach     int          // how far past the headline the walk goes
	at        int
	last      string // the latest text
}

// nearby surveys the headline's surroundings, which settles most pages.
func (s *source) nearby() *survey {
	const levels = 4
	if s.near == nil {
		s.near = &survey{headline: s.headline, headlineAt: -1, ancestors: s.ancestors, reach: nearAfter + listBytes/2}
		if s.headline != nil {
			s.near.walk(s.ancestors[min(levels, len(s.ancestors))-1])
			s.weigh(s.near)
		}
	}
	return s.near
}

// everywhere surveys the whole body.
func (s *source) everywhere() *survey {
	if s.whole == nil {
		s.whole = &survey{headline: s.headline, headlineAt: -1, ancestors: s.ancestors, reach: math.MaxInt}
		s.whole.walk(s.Body)
		s.weigh(s.whole)
	}
	return s.whole
}

// headlineAncestors returns the elements around the headline, innermost first.
// Without one, the last h1 is the best sign of where the content is.
func (s *source) headlineAncestors() []*html.Node {
	switch {
	case s.headline != nil:
		return slices.Collect(s.headline.Ancestors())
	case len(s.H1s) > 0:
		return slices.Collect(s.H1s[len(s.H1s)-1].Ancestors())
	}
	return nil
}

// lasting are the hints that hold for all that is in an element.
const lasting = footerHint | asideHint

// visit walks n's children. The hints of an element fade a few levels down.
func (v *survey) visit(parent *html.Node, near, far hints) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case v.headlineAt >= 0 && v.at-v.headlineAt > v.reach:
			return
		case n.Type == html.TextNode:
			v.read(n, near|far)
		case n == v.headline:
			v.headlineAt = v.at
			v.dropFarNames()
			v.noteDatesIn(n)
		case n.Type != html.ElementNode || isUnread(n):
		case v.enters(n): // its class describes the whole page
			v.visit(n, 0, 0)
		default:
			own := hintsOf(n)
			if own&foreignHint != 0 && !v.wrapsContent(n, own) {
				if v.headlineAt < 0 && own&menuHint != 0 && n.FirstChild != n.LastChild {
					v.at += nearBefore // what stands above a menu is the site's
				}
				continue
			}
			v.note(n, own, near|far)
			if own&^lasting == 0 && n.DataAtom != atom.Div {
				v.visit(n, near|own, far)
			} else {
				v.visit(n, own|near&lasting, near)
			}
		}
	}
}

// enters reports whether n is around the headline. The walk meets those
// elements in order, so only the outermost that is left needs a look.
func (v *survey) enters(n *html.Node) bool {
	last := len(v.ancestors) - 1
	if last < 0 || v.ancestors[last] != n {
		return false
	}
	v.ancestors = v.ancestors[:last]
	return true
}

// walk surveys root, which is the body or an element around the headline.
func (v *survey) walk(root *html.Node) {
	v.ancestors = v.ancestors[:max(0, slices.Index(v.ancestors, root))]
	v.visit(root, 0, 0)
}

// wrapsContent excuses an element near the headline whose class only mentions
// comments.
func (v *survey) wrapsContent(n *html.Node, own hints) bool {
	if own&(detailsHint|authorHint) != 0 {
		return v.isClose(v.at)
	}
	class := dom.Attr(n, "class")
	return strings.Contains(class, "has-") || strings.Contains(class, "with-") || strings.Contains(class, "no-")
}

func isUnread(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Svg, atom.Iframe, atom.Textarea:
		return true
	}
	return false
}

// dropFarNames forgets the names that a page shows well above its headline.
func (v *survey) dropFarNames() {
	v.names = slices.DeleteFunc(v.names, func(s sighting) bool { return !v.isNear(s.at) })
}

// noteDatesIn takes only the marked dates from a headline: any other is its subject.
func (v *survey) noteDatesIn(headline *html.Node) {
	for n := range headline.Descendants() {
		if n.Type == html.ElementNode && hintsOf(n)&dateHint != 0 {
			v.add(&v.dates, n, dateHint)
		}
	}
}

func (v *survey) note(n *html.Node, own, around hints) {
	if own&authorHint != 0 || n.DataAtom == atom.A && isAuthorLink(dom.Attr(n, "href")) {
		v.add(&v.names, n, own|around|authorHint)
	}
	if own&(dateHint|publishedHint) != 0 {
		v.add(&v.dates, n, own|around&(lasting|detailsHint|publishedHint|updatedHint))
	}
}

func (v *survey) read(n *html.Node, around hints) {
	text := dom.TrimSpace(n.Data)
	if text == "" {
		return
	}
	if mayHoldDate(text[:min(len(text), maxDetail)]) && (len(text) <= 2*maxDetail || v.isNear(v.at)) {
		v.add(&v.dates, n, around)
	}
	if len(text) <= maxDetail && v.mayBeByline(text, around) && startsByline(text) {
		v.add(&v.names, n, around&^authorHint)
	}
	v.at, v.last = v.at+len(text), text
}

// mayBeByline is a quick test. Away from the headline, a bare "by" is prose.
func (v *survey) mayBeByline(text string, around hints) bool {
	if v.isNear(v.at) || around&(detailsHint|publishedHint|dateHint) != 0 {
		return true
	}
	for _, start := range []string{"Written ", "Posted ", "Started ", "Aut", "Text", "Geschrieben ", "Yazar"} {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	return false
}

func (v *survey) add(list *[]sighting, n *html.Node, hints hints) {
	if len(*list) == maxSightings {
		if v.headline == nil || v.headlineAt >= 0 {
			return
		}
		*list = slices.Delete(*list, 0, maxSightings/2)
	}
	*list = append(*list, sighting{n, hints, v.at, v.last})
}

func (v *survey) isNear(at int) bool {
	return v.headlineAt >= 0 && v.headlineAt-nearBefore <= at && at <= v.headlineAt+nearAfter
}

// isClose is isNear with as little room after the headline as before it.
func (v *survey) isClose(at int) bool {
	return v.isNear(at) && at <= v.headlineAt+nearBefore
}

// besideHeadline reports whether n is outside the comments and the teasers.
func (s *source) besideHeadline(n *html.Node) bool {
	for ; n != nil && n != s.Body && n != s.HTML && !slices.Contains(s.ancestors, n); n = n.Parent {
		if hintsOf(n)&foreignHint != 0 {
			return false
		}
	}
	return true
}
