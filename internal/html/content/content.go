// Package content finds the main content of an HTML page, whatever its type.
//
// A page is cut into units of text (package outline), which are described
// (feature), scored (model) and chosen (keep). Only what is kept is converted.
package content

import (
	"fmt"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/keep"
	"github.com/okur-reader/okur/internal/html/content/model"
	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
)

const wholePageNote = "No main content stood out, so this is the whole page."

// Main returns the page's own content, and what was left out of it. If none
// stands out, it returns the whole page and a note. The document has no
// metadata. The headline is that which package metadata finds, or nil.
// Main is safe for concurrent use.
func Main(page *webpage.Page, headline *html.Node) document.Document {
	w := judge(page, headline)
	defer w.release()
	if len(w.outline.Units) == 0 {
		return wholePage(page)
	}
	return Convert(page, &w.outline, &w.choice)
}

// Convert returns what choice keeps of page. It is the last step of Main,
// which the trainer takes with scores of its own.
func Convert(page *webpage.Page, o *outline.Outline, choice *keep.Choice) document.Document {
	blocks, notes := convert.Blocks([]*html.Node{page.Root}, convert.Options{Base: page.Base, Skip: choice.Skip()})
	if len(blocks) == 0 {
		return wholePage(page)
	}
	if choice.LacksDeclaredPrice() {
		price := o.Head.Prices[0]
		amount := strings.TrimSpace(fmt.Sprintf("%.2f %s", price.Amount, price.Currency))
		notes = append(notes, "The page's product data gives a price of "+amount+", which its text does not show.")
	}
	return document.Document{Blocks: blocks, Notes: notes, LeftOut: leftOut(o, choice)}
}

func wholePage(page *webpage.Page) (doc document.Document) {
	doc.Blocks, doc.Notes = convert.Blocks([]*html.Node{page.Root}, convert.Options{Base: page.Base})
	if len(doc.Blocks) > 0 {
		doc.Notes = append(doc.Notes, wholePageNote)
	}
	return doc
}

// A workspace is the room that judging one page takes.
type workspace struct {
	outline  outline.Outline
	features feature.Page
	matrix   boost.Matrix
	scores   []boost.Score
	choice   keep.Choice
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func judge(page *webpage.Page, headline *html.Node) *workspace {
	w := workspaces.Get().(*workspace)
	w.outline.Read(page, headline)
	if len(w.outline.Units) > 0 {
		w.features.Read(&w.outline)
		w.scores = model.Trained().Score(&w.features, &w.matrix, w.scores)
		w.choice.Make(&w.features, w.scores)
	}
	return w
}

// release lets go of the page. The room that a huge page took is not kept.
func (w *workspace) release() {
	const mostLeaves = 20_000
	if len(w.outline.Leaves) <= mostLeaves {
		w.outline.Clear()
		w.choice.Clear()
		workspaces.Put(w)
	}
}
