package convert

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// drawing writes what an inline SVG says: a rating, a word in a sentence, or a diagram's labels.
func (c *converter) drawing(svg *html.Node) {
	if e := describe(svg); e.traits&rated != 0 && !visible.HiddenInDrawing(svg) && c.rating(&e) || c.link != "" || c.namedIcon(svg) {
		return
	}
	labels := appendLabels(nil, svg)
	name := ""
	if len(labels) > 1 || dom.Attr(svg, "role") == "img" {
		name = accessibleName(svg)
	}
	// One label is a logo or a badge.
	if len(labels) < 2 && !namesGraphic(name) || !slices.ContainsFunc(labels, hasWord) && !strings.Contains(name, " ") || visible.HiddenInDrawing(svg) {
		return
	}
	if description := clean(dom.Source(find(svg, 4, isKind(atom.Desc)))); description != "" && !strings.HasPrefix(description, "Created with") {
		labels = slices.Insert(labels, 0, description)
	}
	if name != "" {
		labels = slices.Insert(labels, 0, name)
	}
	c.endParagraph()
	c.text("Diagram: " + strings.Join(slices.Compact(labels), "; "))
	c.endParagraph()
}

// appendLabels appends the texts that are drawn in n.
func appendLabels(labels []string, n *html.Node) []string {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.FirstChild == nil {
			if n.Data == "switch" && child.Data == "g" { // an empty choice, which hides the others
				break
			}
			continue
		}
		label := ""
		switch strings.ToLower(child.Data) {
		case "g", "a", "svg", "switch":
			start := len(labels)
			if labels = appendLabels(labels, child); len(labels) > start && visible.HiddenInDrawing(child) {
				labels = labels[:start]
			}
		case "text", "foreignobject":
			label = clean(string(appendDrawnText(nil, child)))
		case "title":
			if strings.Contains(dom.Source(child), "->") { // Graphviz names the ends of each arrow
				label = clean(strings.Replace(dom.Source(child), "->", " → ", 1))
			}
		}
		if label != "" {
			labels = append(labels, label)
		}
		if n.Data == "switch" { // the rest are fallbacks
			break
		}
	}
	return labels
}

func appendDrawnText(text []byte, n *html.Node) []byte {
	if n.Type == html.TextNode {
		return append(text, n.Data...)
	}
	if n.Type != html.ElementNode || visible.Hidden(n) || visible.HiddenInDrawing(n) {
		return text
	}
	if dom.IsBlock(n.DataAtom) || n.DataAtom == atom.Br || n.Data == "tspan" && len(dom.Source(n)) > 1 {
		text = append(text, ' ')
	}
	for child := range n.ChildNodes() {
		text = appendDrawnText(text, child)
	}
	return text
}

// diagramSource writes, as a listing, the text that a script would draw a diagram from, and reports whether e holds such.
func (c *converter) diagramSource(e *element) bool {
	if e.DataAtom == atom.Code || find(e.Node, glance, func(n *html.Node) bool { return n.DataAtom != atom.Br }) != nil {
		return false
	}
	start := len(c.blocks)
	c.code(e.Node, true, nil)
	for _, name := range [...]string{"mermaid", "plantuml", "graphviz"} {
		if len(c.blocks) > start && strings.Contains(e.Data+" "+e.class, name) {
			c.blocks[len(c.blocks)-1].Language = name
		}
	}
	return true
}
