package visible

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// revealTitledBox shows a page that is styled away until its scripts have run. The
// sign of one is that no title shows, and that the box around the first title
// holds most of the page's text. The hidden attribute does not count: it is
// how a browser's snapshot says what stayed hidden.
func revealTitledBox(root *html.Node, titles []*html.Node) {
	const mostTitles = 8
	if len(titles) == 0 || len(titles) > mostTitles || slices.ContainsFunc(titles, Visible) {
		return
	}
	var wrapper *html.Node
	for n := titles[0]; n != nil; n = n.Parent {
		if n.Type == html.ElementNode && Hidden(n) {
			if wrapper != nil || n == titles[0] || markOf(n) == shown || dom.HasAttr(n, "hidden") {
				return
			}
			wrapper = n
		}
	}
	rest, attributes := shownText(root, math.MaxInt), wrapper.Attr
	wrapper.Attr = withoutHiding(attributes)
	if enough := max(2*rest, leastContent); shownText(wrapper, enough) < enough {
		wrapper.Attr = attributes
	}
}

// revealStyledBox shows a long box that only a style sheet hides, if it holds
// most of the text on a page with scripts, or next to all of it on any page.
func revealStyledBox(root *html.Node, hidden []*html.Node, hasScripts bool) {
	const shortest, mostBoxes = 2000, 16
	boxes := 0
	for _, n := range hidden {
		if markOf(n) == shown || dom.HasAttr(n, "hidden") || dom.HasAttr(n, "style") || !mayBePageWrapper(n, dom.Attr(n, "id")) {
			continue
		}
		size := 0
		for child := range n.ChildNodes() {
			size += shownText(child, math.MaxInt)
		}
		if size < shortest || readClasses(dom.Attr(n, "class")).hiding != shown {
			continue
		}
		if rest := shownText(root, size/2); rest < leastContent || hasScripts && rest < size/2 {
			n.Attr = withoutHiding(n.Attr)
			return
		}
		if boxes++; boxes == mostBoxes {
			return
		}
	}
}

// revealNamedBox shows the box that holds nearly all of a page's text, if an
// inline script names it and it is no menu or dialog: the script is there to show it.
func revealNamedBox(root *html.Node, scripts []*html.Node) {
	const mostBoxes, timesTheRest, longestRest = 16, 4, 1000
	if len(scripts) == 0 {
		return
	}
	rest := shownText(root, longestRest)
	if rest >= longestRest {
		return
	}
	enough := max(timesTheRest*rest, leastContent)
	for n, boxes := root, 0; n != nil && boxes < mostBoxes; {
		hidden := n.Type == html.ElementNode && Hidden(n)
		if id, attributes := dom.Attr(n, "id"), n.Attr; hidden && id != "" && mayBePageWrapper(n, id) {
			boxes++
			n.Attr = withoutHiding(attributes)
			if shownText(n, enough) >= enough && dom.ScriptsName(scripts, id) {
				return
			}
			n.Attr = attributes
		}
		n = dom.Next(n, root, !hidden)
	}
}

func mayBePageWrapper(n *html.Node, id string) bool {
	names := strings.ToLower(id + " " + dom.Attr(n, "class"))
	return (isBox(n) || n.DataAtom == atom.Main || n.DataAtom == atom.Article) && !strings.HasSuffix(dom.Attr(n, "role"), "dialog") &&
		!namesOverlay(names) && !dom.ContainsAny(names, "cookie", "consent", "privacy", "paywall", "premium", "subscri")
}

// withoutHiding returns the attributes of a marked element without its mark and its style.
func withoutHiding(attributes []html.Attribute) []html.Attribute {
	return dom.WithoutAttr(attributes[1:], "style")
}
