package convert

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// isOneOfStars reports whether n is a single star in a row of them.
func isOneOfStars(n *html.Node) bool {
	isStar := func(n *html.Node) bool { return n != nil && n.Type == html.ElementNode && starName(n) != "" }
	previous, next := before(n), after(n)
	return isStar(n) && (isStar(previous) && (isStar(next) || isStar(before(previous))) || isStar(next) && isStar(after(next)))
}

// starName returns what the page calls n, if that is a star.
func starName(n *html.Node) string {
	name := class(n) + " " + dom.Attr(n, "data-testid") + " " + nameInAddress(dom.Attr(n, "src"))
	if isLigature(n) {
		name = dom.Source(n)
	} else if use := dom.FirstElement(n); use != nil && use.Data == "use" {
		name += " " + nameInAddress(cmp.Or(dom.Attr(use, "href"), dom.Attr(use, "xlink:href")))
	}
	if dom.HasWord(name, "star") || isWrittenStar(n) {
		return name + " "
	}
	return ""
}

// isWrittenStar reports whether n holds a star as text, which a style may still grey out.
func isWrittenStar(n *html.Node) bool {
	return strings.TrimSpace(dom.Source(n)) == "★"
}

// countStars counts the stars in root, and those of them that are filled. All is 0 if it cannot tell which are.
func countStars(root *html.Node) (full float64, all int) {
	var lit, unlit, half int
	kinds, isSolid := map[string]bool{}, false
	for n, i := root.FirstChild, 0; n != nil && i < glance; i++ {
		name := ""
		if n.Type == html.ElementNode && (isOneOfStars(n) || isIcon(n)) {
			name = starName(n)
		}
		switch {
		case name == "":
			all--
		case dom.HasWord(name, "half"):
			half++
		case dom.HasWord(name, "o", "far", "regular", "empty", "outline", "border", "off", "inactive", "gray", "grey", "muted") || dom.Attr(n, "fill") == "none":
			unlit++
		case dom.HasWord(name, "fill", "filled", "full", "active", "checked", "on", "fas", "solid", "yellow", "amber", "gold", "warning"):
			lit++
		default:
			// Stars that are all alike may be a backdrop, unless their set draws empty ones by another name.
			kinds[name], isSolid = true, isLigature(n) || hasClass(n, "fa")
		}
		all++
		n = dom.Next(n, root, name == "" && n.DataAtom != atom.Svg)
	}
	switch {
	case lit > 0 && (len(kinds) == 0 || unlit == 0):
		return float64(lit) + float64(half)/2, all
	case lit == 0 && len(kinds) == 1 && (unlit+half > 0 || isSolid):
		return float64(all-unlit) - float64(half)/2, all
	}
	return 0, 0
}
