package htmlpage

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// uncloak shows a page that is styled away until its scripts have run. The
// sign of one is that no title shows, and that the box around the first title
// holds most of the page's text. The hidden attribute is no such cloak: it is
// how a browser's snapshot says what stayed hidden.
func uncloak(root *html.Node, titles []*html.Node) {
	const mostTitles = 8
	if len(titles) == 0 || len(titles) > mostTitles || slices.ContainsFunc(titles, Visible) {
		return
	}
	var cloak *html.Node
	for n := titles[0]; n != nil; n = n.Parent {
		if n.Type == html.ElementNode && Hidden(n) {
			if cloak != nil || n == titles[0] || markOf(n) == shown || HasAttr(n, "hidden") {
				return
			}
			cloak = n
		}
	}
	rest, attributes := shownText(root, math.MaxInt), cloak.Attr
	cloak.Attr = withoutConcealment(attributes)
	if enough := max(2*rest, leastContent); shownText(cloak, enough) < enough {
		cloak.Attr = attributes
	}
}

// uncloakStyledBox shows a long box that only a style sheet hides, if it holds
// most of the text on a page with scripts, or next to all of it on any page.
func uncloakStyledBox(root *html.Node, hidden []*html.Node, hasScripts bool) {
	const shortest, mostBoxes = 2000, 16
	boxes := 0
	for _, n := range hidden {
		if markOf(n) == shown || HasAttr(n, "hidden") || HasAttr(n, "style") || !mayBeCloak(n, Attr(n, "id")) {
			continue
		}
		size := 0
		for child := range n.ChildNodes() {
			size += shownText(child, math.MaxInt)
		}
		if size < shortest || readClasses(Attr(n, "class")).concealment != shown {
			continue
		}
		if rest := shownText(root, size/2); rest < leastContent || hasScripts && rest < size/2 {
			n.Attr = withoutConcealment(n.Attr)
			return
		}
		if boxes++; boxes == mostBoxes {
			return
		}
	}
}

// uncloakNamedBox shows the box that holds nearly all of a page's text, if an
// inline script names it and it is no menu or dialog: the script is there to show it.
func uncloakNamedBox(root *html.Node, scripts []*html.Node) {
	const mostBoxes, timesTheRest = 16, 4
	if len(scripts) == 0 {
		return
	}
	rest := shownText(root, thinCharacters)
	if rest >= thinCharacters {
		return
	}
	enough := max(timesTheRest*rest, leastContent)
	for n, boxes := root, 0; n != nil && boxes < mostBoxes; {
		hidden := n.Type == html.ElementNode && Hidden(n)
		if id, attributes := Attr(n, "id"), n.Attr; hidden && id != "" && mayBeCloak(n, id) {
			boxes++
			n.Attr = withoutConcealment(attributes)
			if shownText(n, enough) >= enough && oneNames(scripts, id) {
				return
			}
			n.Attr = attributes
		}
		n = Next(n, root, !hidden)
	}
}

// oneNames reports whether one of scripts looks up id.
func oneNames(scripts []*html.Node, id string) bool {
	return slices.ContainsFunc(scripts, func(script *html.Node) bool {
		return ContainsAny(Source(script), `"`+id+`"`, `'`+id+`'`, "#"+id)
	})
}

func mayBeCloak(n *html.Node, id string) bool {
	names := strings.ToLower(id + " " + Attr(n, "class"))
	return (isBox(n) || n.DataAtom == atom.Main || n.DataAtom == atom.Article) && !strings.HasSuffix(Attr(n, "role"), "dialog") &&
		!namesOverlay(names) && !ContainsAny(names, "cookie", "consent", "privacy", "paywall", "premium", "subscri")
}

// withoutConcealment returns the attributes of a marked element without its mark and its style.
func withoutConcealment(attributes []html.Attribute) []html.Attribute {
	return withoutAttr(attributes[1:], "style")
}
