package convert

import (
	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/visible"
)

// drawnToTeX reads back a formula that has no source and no MathML. It knows
// the stacks in which KaTeX draws scripts, fractions and roots.
func drawnToTeX(root *html.Node) string {
	var w texWriter
	w.drawn(root)
	return clean(string(w.out))
}

func (w *texWriter) drawn(n *html.Node) {
	var commands []string
	var layers []*html.Node
	if hasClass(n, "msupsub", "mfrac", "sqrt") {
		layers = stackIn(n)
	}
	switch {
	case n.Type == html.TextNode:
		w.glyphs(n.Data)
	case n.Type != html.ElementNode || visible.Hidden(n):
	case len(layers) == 2 && hasClass(n, "mfrac"):
		commands, layers = []string{`\frac`, ""}, []*html.Node{layers[1], layers[0]}
	case len(layers) == 1 && hasClass(n, "sqrt"):
		commands = []string{`\sqrt`}
	case len(layers) == 2:
		commands = []string{"_", "^"}
	case len(layers) == 1 && hasClass(n.FirstChild, "vlist-t2"): // it reaches below the line
		commands = []string{"_"}
	case len(layers) == 1:
		commands = []string{"^"}
	default:
		for child := range n.ChildNodes() {
			w.drawn(child)
		}
	}
	for i, command := range commands {
		w.write(command + "{")
		w.drawn(layers[i])
		w.write("}")
	}
}

// stackIn returns the layers with text of the first stack in n, from the bottom up.
func stackIn(n *html.Node) (layers []*html.Node) {
	if stack := find(n, 4, func(n *html.Node) bool { return hasClass(n, "vlist") }); stack != nil {
		for layer := range stack.ChildNodes() {
			if text, short := shortText(layer, 0); !short || text != "" {
				layers = append(layers, layer)
			}
		}
	}
	return layers
}
