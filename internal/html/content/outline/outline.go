// Package outline cuts a page into units of text and the boxes around them.
// It counts and builds no strings, so that a page can be judged before any of
// it is converted.
package outline

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/words"
)

// An Outline is the visible part of one page. Its slices are in page order.
type Outline struct {
	Boxes    []Box // the first is the document, whose names are what the page declares
	Units    []Unit
	Pictures []Picture
	Leaves   []*html.Node // the text, image and formula nodes of the units
	Names    []uint32     // hashes of class names and ids, and of their parts
	Words    []uint16     // hashes of the longer words, below WordHashes

	Head Head
}

// A Range is the part of a slice from First up to End.
type Range struct{ First, End int32 }

// Only returns the range that holds i alone.
func Only(i int) Range { return Range{int32(i), int32(i + 1)} }

// Len returns the number of items in r.
func (r Range) Len() int32 { return r.End - r.First }

// Has reports whether i lies in r.
func (r Range) Has(i int) bool { return int(r.First) <= i && i < int(r.End) }

// A Box is an element that holds units.
type Box struct {
	Node   *html.Node
	Tag    atom.Atom
	Parent int32 // the first box is its own parent
	Depth  int32
	Units  Range
	Names  Range
	Marks  Marks  // its own
	Kind   uint32 // a hash of its tag and first class, which like siblings share
	Path   uint32 // a hash of the kinds from the root down to it
	Images int32
	Links  int32 // to other pages, with or without text
	Fields int32 // form controls
}

// A Unit is a run of text that is kept or dropped as one: a paragraph, a
// heading, or a whole code block, plain list or data table.
type Unit struct {
	Counts
	Box    int32
	Marks  Marks // of the elements inside it
	Items  int32 // the items or cells of a list or table
	Hash   uint32
	Ending Ending
	Lead   Ending // of the text before its first link, as in "Related: ..."

	EndsInLink, AfterPicture, AfterRule bool

	Leaves Range
	Names  Range // of the elements inside it
	Words  Range
}

// A Picture is an image that has no text beside it.
type Picture struct {
	Node *html.Node
	Box  int32
	Next int32 // the unit that follows it
}

// Counts measure text. Sizes are in letters, weighed so that a sentence has
// about the same size in every script.
type Counts struct {
	Size int32
	// The sizes of the text in links, links within the page, links to other
	// sites, bold, italics and controls.
	Linked, Jumps, Away, Bold, Italic, Control int32

	Links, Images, Breaks, Gaps                         int32
	Commas, Stops, Digits, Capitals, Currency, Dividers int32
}

func (c *Counts) add(d *Counts) {
	c.Size += d.Size
	c.Linked += d.Linked
	c.Jumps += d.Jumps
	c.Away += d.Away
	c.Bold += d.Bold
	c.Italic += d.Italic
	c.Control += d.Control
	c.Links += d.Links
	c.Images += d.Images
	c.Breaks += d.Breaks
	c.Gaps += d.Gaps
	c.Commas += d.Commas
	c.Stops += d.Stops
	c.Digits += d.Digits
	c.Capitals += d.Capitals
	c.Currency += d.Currency
	c.Dividers += d.Dividers
}

// Read replaces o with the outline of page, reusing o's room. The headline may be nil.
func (o *Outline) Read(page *webpage.Page, headline *html.Node) {
	o.Clear()
	o.Head.Headline = headline
	o.readHead(page)
	w := walker{Outline: o}
	if page.Canonical != nil {
		w.host = strings.TrimPrefix(page.Canonical.Host, "www.")
	}
	w.box(page.Root, label{names: Range{End: int32(len(o.Names))}})
}

// Clear empties o and lets go of the page's nodes.
func (o *Outline) Clear() {
	clear(o.Boxes)
	clear(o.Pictures)
	clear(o.Leaves)
	*o = Outline{
		Boxes: o.Boxes[:0], Units: o.Units[:0], Pictures: o.Pictures[:0],
		Leaves: o.Leaves[:0], Names: o.Names[:0], Words: o.Words[:0],
	}
}

// Text returns the words of unit i, with single spaces between its nodes.
func (o *Outline) Text(i int) string {
	var texts []string
	leaves := o.Units[i].Leaves
	for _, leaf := range o.Leaves[leaves.First:leaves.End] {
		if leaf.Type == html.TextNode {
			texts = append(texts, leaf.Data)
		}
	}
	return words.OneLine(strings.Join(texts, " "))
}

// HeadingLevel returns 1 to 6 if unit i is a heading, else 0.
func (o *Outline) HeadingLevel(i int) int {
	return dom.HeadingLevel(o.Boxes[o.Units[i].Box].Tag)
}

// Around returns the innermost box that holds both box and unit i.
func (o *Outline) Around(box int32, i int) int32 {
	for box != 0 && !o.Boxes[box].Units.Has(i) {
		box = o.Boxes[box].Parent
	}
	return box
}
