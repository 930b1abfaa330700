package webpage

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// contentBox returns the article or the main region that the page's title
// heads, or else the body.
func (p *Page) contentBox() *html.Node {
	for _, title := range p.H1s[:min(len(p.H1s), 3)] {
		for n := title.Parent; n != nil; n = n.Parent {
			if dom.Landmark(n) == dom.Main || n.DataAtom == atom.Article && holdsMoreThan(n, title) {
				return n
			}
		}
	}
	return p.Body
}

// holdsMoreThan is false for the article that is only a banner around the title.
func holdsMoreThan(article, title *html.Node) bool {
	for title.Parent != article {
		title = title.Parent
	}
	return dom.NextElement(title) != nil
}

// standsIn reports whether n is visible in box, and in no furniture, control or side matter.
func standsIn(n, box *html.Node) bool {
	in := region{main: box.DataAtom != atom.Body}
	for at := n; at != box; at = at.Parent {
		if at == nil || at != n && visible.Hidden(at) || at.DataAtom == atom.A || isFurniture(at, in) {
			return false
		}
		// A wrapper of the title is no side matter, whatever its classes boast of.
		if (namesSideMatter(dom.Attr(at, "class")) || namesSideMatter(dom.Attr(at, "id"))) && !holdsTitle(at) {
			return false
		}
	}
	return n.DataAtom == atom.Script || visible.Visible(n)
}

func holdsTitle(box *html.Node) bool {
	const glance = 300
	for n, i := box, 0; n != nil && i < glance; n, i = dom.Next(n, box, true), i+1 {
		if n.DataAtom == atom.H1 || n.DataAtom == atom.Main {
			return true
		}
	}
	return false
}

// sideMatter names what scripts fill in on many a page that is whole without it.
var sideMatter = []string{
	"ad", "ads", "adv", "advert", "advertisement", "adsbygoogle", "dfp", "gpt", "sponsor", "sponsored", "promo", "banner", "taboola", "outbrain",
	"related", "recommended", "recommendations", "recs", "similar", "recent", "recently", "popular", "trending", "more",
	"share", "sharing", "social", "like", "likes", "newsletter", "subscribe", "signup", "login", "captcha", "recaptcha", "disqus",
	"modal", "popup", "overlay", "drawer", "dropdown", "tooltip", "toast", "cart", "minicart", "chat", "autocomplete", "suggestions",
	"sidebar", "rail", "toc", "cookie", "consent", "skip", "anchor", "error", "errormsg", "fb", "ratings",
}

func namesSideMatter(names string) bool {
	for start, end := dom.NextWord(names, 0); start < end; start, end = dom.NextWord(names, end) {
		if slices.Contains(sideMatter, strings.ToLower(names[start:end])) {
			return true
		}
	}
	return false
}
