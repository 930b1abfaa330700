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
			if cloak != nil || n == titles[0] || HasAttr(n, "hidden") {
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
			if shownText(n, enough) >= enough && slices.ContainsFunc(scripts, func(script *html.Node) bool {
				return ContainsAny(Source(script), `"`+id+`"`, `'`+id+`'`, "#"+id)
			}) {
				return
			}
			n.Attr = attributes
		}
		n = Next(n, root, !hidden)
	}
}

func mayBeCloak(n *html.Node, id string) bool {
	names := strings.ToLower(id + " " + Attr(n, "class"))
	return (isBox(n) || n.DataAtom == atom.Main || n.DataAtom == atom.Article) && !strings.HasSuffix(Attr(n, "role"), "dialog") &&
		!namesOverlay(names) && !ContainsAny(names, "cookie", "consent", "privacy", "paywall", "premium", "subscri")
}

func withoutConcealment(attributes []html.Attribute) []html.Attribute {
	var kept []html.Attribute
	for _, a := range attributes {
		if a.Key == "class" {
			names := slices.DeleteFunc(strings.Fields(a.Val), func(name string) bool { return concealmentByClass(name) != shown })
			a.Val = strings.Join(names, " ")
		}
		if a.Key != "style" {
			kept = append(kept, a)
		}
	}
	return kept
}
