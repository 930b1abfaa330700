package webpage

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// Elements lists, in document order, the elements that say something about a
// page as a whole. Those in inert templates and in SVG are left out.
type Elements struct {
	HTML, Body *html.Node
	Title      *html.Node // the first; may be nil

	Metas, Links, Iframes, Forms, H1s, Times []*html.Node
	// Scripts are only those that hold data, if the page's posts were taken from
	// <noscript>: its programs would draw nothing new.
	Scripts []*html.Node
	// Properties are the elements with a microdata itemprop.
	Properties []*html.Node

	baseHref string
	anchors  []*html.Node
	// gaps are the places that a script may be about to fill.
	gaps  []gap
	nodes nodeMemory
}

func (e *Elements) collect(root *html.Node) {
	for n := root; n != nil; {
		e.nodes.add(n)
		if n.Type == html.ElementNode {
			e.add(n)
			e.addGap(n)
		}
		isInert := n.DataAtom == atom.Template || n.DataAtom == atom.Svg
		for inner := n.FirstChild; isInert && inner != nil; inner = dom.Next(inner, n, true) {
			e.nodes.add(inner)
		}
		n = dom.Next(n, root, !isInert)
	}
}

func (e *Elements) add(n *html.Node) {
	if dom.HasAttr(n, "itemprop") {
		e.Properties = append(e.Properties, n)
	}
	switch n.DataAtom {
	case atom.Html:
		e.HTML = cmp.Or(e.HTML, n)
	case atom.Body:
		e.Body = cmp.Or(e.Body, n)
	case atom.Title:
		e.Title = cmp.Or(e.Title, n)
	case atom.Base:
		if e.baseHref == "" {
			e.baseHref = dom.Attr(n, "href")
		}
	case atom.Meta:
		e.Metas = append(e.Metas, n)
	case atom.Link:
		e.Links = append(e.Links, n)
	case atom.Script:
		e.Scripts = append(e.Scripts, n)
	case atom.Iframe:
		e.Iframes = append(e.Iframes, n)
	case atom.A:
		e.anchors = append(e.anchors, n)
	case atom.Form:
		e.Forms = append(e.Forms, n)
	case atom.H1:
		e.H1s = append(e.H1s, n)
	case atom.Time:
		e.Times = append(e.Times, n)
	}
}

// MetaContents returns the content of each <meta> that has the given name or
// property, in any case.
func (e *Elements) MetaContents(name string) []string {
	var contents []string
	for _, meta := range e.Metas {
		if isNamed(meta, name) {
			contents = append(contents, dom.Attr(meta, "content"))
		}
	}
	return contents
}

// Meta returns the first of MetaContents that is not blank, or "".
func (e *Elements) Meta(name string) string {
	for _, meta := range e.Metas {
		if isNamed(meta, name) {
			if content := strings.TrimSpace(dom.Attr(meta, "content")); content != "" {
				return content
			}
		}
	}
	return ""
}

func isNamed(meta *html.Node, name string) bool {
	for i := range meta.Attr {
		a := &meta.Attr[i]
		if len(a.Val) >= len(name) && (a.Key == "name" || a.Key == "property") && strings.EqualFold(strings.TrimSpace(a.Val), name) {
			return true
		}
	}
	return false
}

// Pragma returns the content of the first <meta> with that http-equiv, or "".
func (e *Elements) Pragma(name string) string {
	for _, meta := range e.Metas {
		if strings.EqualFold(strings.TrimSpace(dom.Attr(meta, "http-equiv")), name) {
			return dom.Attr(meta, "content")
		}
	}
	return ""
}

// LinkHref returns the href of the first <link> with that rel, or "".
func (e *Elements) LinkHref(rel string) string {
	for _, link := range e.Links {
		if dom.HasToken(dom.Attr(link, "rel"), rel) {
			return dom.Attr(link, "href")
		}
	}
	return ""
}

func isProgram(script *html.Node) bool {
	return !strings.Contains(dom.Attr(script, "type"), "json")
}
