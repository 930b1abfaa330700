package metadata

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// shownAuthors reads the byline. One away from the headline counts only on a
// page with a date, or if its words say what it is.
func (s *source) shownAuthors(dated bool) []string {
	if names := s.nearbyAuthors(dated); len(names) > 0 || s.isProduct {
		return names
	}
	v := s.everywhere()
	if !dated && startsList(v.claims) {
		return nil
	}
	return firstNames(v, func(seen sighting) bool { return dated || v.isNear(seen.at) || seen.node.Type == html.TextNode })
}

func (s *source) nearbyAuthors(dated bool) []string {
	if s.isProduct || !dated && startsList(s.everywhere().claims) {
		return nil
	}
	v := s.nearby()
	return firstNames(v, func(seen sighting) bool { return v.isNear(seen.at) })
}

func firstNames(v *survey, counts func(sighting) bool) []string {
	for _, seen := range v.names {
		if !counts(seen) || seen.hints&asideHint != 0 && !v.isClose(seen.at) {
			continue
		}
		read := namesIn
		if seen.node.Type == html.TextNode {
			read = namesAfterLabel
		}
		if names := read(seen.node); len(names) > 0 && visible.Visible(seen.node) {
			return names
		}
	}
	return nil
}

// namesIn reads an element that is marked as a byline.
func namesIn(n *html.Node) []string {
	const maxNodes = 60
	var links, marked []string
	count := 0
	for inner := range n.Descendants() {
		if count++; count > maxNodes {
			return nil
		}
		if inner.Type != html.ElementNode {
			continue
		}
		class := dom.Attr(inner, "class")
		switch {
		case inner.DataAtom == atom.A && (isAuthorLink(dom.Attr(inner, "href")) || hintsOf(inner)&authorHint != 0):
			links = appendShown(links, inner)
		case strings.Contains(class, "name") || strings.Contains(class, "Name") || dom.HasToken(class, "fn"):
			marked = appendShown(marked, inner)
		}
	}
	if len(links) > 0 {
		return links
	}
	if len(marked) > 0 {
		return marked[:1]
	}
	return appendShown(nil, n)
}

func appendShown(names []string, n *html.Node) []string {
	if name := shownName(piecesFrom(n, n)); isCapitalised(name) || name != "" && !strings.Contains(name, " ") {
		return append(names, name)
	}
	return names
}

// namesAfterLabel reads a byline that only its words mark, as in "By Ada Lind".
func namesAfterLabel(label *html.Node) []string {
	if next := dom.NextElement(label); next != nil && next.DataAtom == atom.Code {
		return nil // as in "multiplied by <code>scale</code>"
	}
	within := label.Parent
	for range 2 {
		if within.Parent != nil && within.FirstChild == within.LastChild {
			within = within.Parent
		}
	}
	if name := shownName(piecesFrom(label, within)); isCapitalised(name) || name != "" && !strings.Contains(label.Data, name) && !strings.Contains(name, " ") {
		return []string{name}
	}
	return nil
}

// piecesFrom returns the first texts from n to the end of root, with a bar
// between them.
func piecesFrom(n, root *html.Node) string {
	const maxNodes, maxSpace = 200, 4096
	var text strings.Builder
	for count := 0; n != nil && text.Len() < maxDetail && count < maxNodes; count++ {
		if n.Type == html.TextNode {
			if piece := line(n.Data[:min(len(n.Data), maxSpace)], 2*maxDetail); piece != "" {
				text.WriteString(piece + "|")
			}
		}
		n = dom.Next(n, root, n.Type == html.ElementNode && !isUnread(n) && !visible.Hidden(n))
	}
	return text.String()
}

func isAuthorLink(href string) bool {
	for _, folder := range []string{"/author/", "/authors/", "/autor/", "/autoren/", "/auteur/", "/yazar/"} { //nolint:misspell // not English
		if at := strings.Index(href, folder); at >= 0 {
			return at+len(folder) < len(href)
		}
	}
	return false
}
