package webpage

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Remove takes elements out of the page. Each leaves an empty template in its
// place, so that whoever holds one finds nothing in it.
func (p *Page) Remove(elements []*html.Node) {
	for _, n := range elements {
		for n.FirstChild != nil {
			n.RemoveChild(n.FirstChild)
		}
		n.DataAtom, n.Data, n.Attr = atom.Template, "template", nil
	}
	p.H1s = slices.DeleteFunc(p.H1s, func(n *html.Node) bool { return !p.Has(n) })
}

// Has reports whether n is still part of the page.
func (p *Page) Has(n *html.Node) bool {
	for n != nil && n != p.Root && n.DataAtom != atom.Template {
		n = n.Parent
	}
	return n == p.Root
}
