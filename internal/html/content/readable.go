package content

import (
	"cmp"

	readability "github.com/go-shiori/go-readability"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
)

// Readable returns go-readability's reader view of page, or the whole page
// with a note if it finds none.
func Readable(page *webpage.Page) (doc document.Document) {
	parser := readability.NewParser()
	parser.KeepClasses = true // they name a code block's language and mark formulas and footnotes
	parser.DisableJSONLD = true
	// With no address, the parser leaves links to the converter.
	view, err := parser.ParseDocument(visibleCopy(page.Root), nil)
	if err == nil && view.Node != nil {
		doc.Blocks, doc.Notes = convert.Blocks([]*html.Node{view.Node.Parent}, convert.Options{Base: page.Base})
	}
	if len(doc.Blocks) == 0 {
		return wholePage(page)
	}
	return doc
}

// visibleCopy copies a tree without its hidden text, which go-readability would
// reveal by stripping styles. The title and lazy images' fallbacks stay for it to use.
func visibleCopy(n *html.Node) *html.Node {
	name := cmp.Or(n.DataAtom.String(), n.Data) // a box that draws a table has a table's atom
	clone := &html.Node{Type: n.Type, DataAtom: n.DataAtom, Data: name, Namespace: n.Namespace, Attr: n.Attr}
	for child := range n.ChildNodes() {
		needed := child.DataAtom == atom.Head || child.DataAtom == atom.Title || child.DataAtom == atom.Noscript
		if child.Type != html.ElementNode || needed || !visible.Hidden(child) {
			clone.AppendChild(visibleCopy(child))
		}
	}
	return clone
}
