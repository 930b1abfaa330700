package convert

import (
	"cmp"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

// lineAnchors returns the ids of a listing's first line, in the listing and in a
// column of numbers beside it. The other lines' ids count up from there.
func lineAnchors(listing *html.Node) (anchors []string) {
	const reach = 12 // nodes
	idOf := func(n *html.Node) string { return cmp.Or(dom.Attr(n, "id"), dom.Attr(n, "name")) }
	isNumbered := func(n *html.Node) bool {
		id := idOf(n)
		return id != "" && isDigits(id[len(id)-1:])
	}
	if line := find(listing, reach, isNumbered); line != nil {
		anchors = append(anchors, idOf(line))
	}
	for n, up := listing, 0; n != nil && up < 3; n, up = n.Parent, up+1 {
		if gutter := before(n); gutter != nil {
			if line := find(gutter, reach, isNumbered); line != nil && countsUp(gutter, 2) == 2 {
				anchors = append(anchors, idOf(line))
			}
			break
		}
	}
	return anchors
}
