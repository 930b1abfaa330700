// Package layout turns the glyphs of PDF pages into paragraphs, headings,
// lists, code and tables, in reading order. It knows nothing of the file format.
package layout

import (
	"slices"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
	"github.com/okur-reader/okur/internal/grid"
)

// A Drawing is all that one page shows.
type Drawing struct {
	Glyphs        []Glyph // in the order they were drawn
	Shapes        []ruling.Shape
	Fields        []Field
	Structure     Structure
	Scanned       bool // the glyphs were recognised in a picture
	Width, Height float32
}

// A Glyph is one character as drawn. Coordinates are points, with the page
// turned so that the glyph stands upright and Y grows downwards.
type Glyph struct {
	Rune        rune // white space stands for a break between words and has no position
	Left, Right float32
	Baseline    float32
	Style
	Italic bool
	// Inferred marks a space beside a letter or two that the file does not hold.
	Inferred bool
	Fixed    bool  // it was set here, not drawn, and is where it belongs
	Tag      int32 // its index in the Structure's Tags
	Link     string
}

// A Style is how text is set.
type Style struct {
	Size       float32
	Bold, Mono bool
	Turns      uint8 // quarter turns, counterclockwise, from the unrotated page
}

// A Structure is what the author of a tagged PDF says of one page.
type Structure struct {
	Tags   []Tag // the first is that of untagged text
	Tables []TaggedTable
}

// A Tag says what some text is part of. A field is 0 if it does not apply.
type Tag struct {
	Order       int32 // in reading
	Block, Cell int32 // its paragraph and table cell
	Level       uint8 // of a heading
}

// A TaggedTable has the rows of a table that are on the page.
type TaggedTable struct{ Rows [][]TaggedCell }

// A TaggedCell holds the text whose Tag names it as its Cell.
type TaggedCell struct {
	grid.Span
	ID     int32
	Header bool
}

// A Page is the text of one page, from top to bottom.
type Page struct {
	fragments []fragment
	count     int // of fragments, with those in insets
	height    float32
	turns     uint8 // of most text; rules and curves are turned like it
	rules     ruling.Rules
	curves    []ruling.Box
	mirrored  bool // left and right are swapped, so that a right-to-left page is laid out like any other
}

// Fragments returns how many separate stretches of text the page has.
func (p Page) Fragments() int { return p.count }

// NewPage gathers glyphs into fragments, and finds the tables that tags or
// lines mark out. It may change the drawing, and keeps no glyph.
func NewPage(d Drawing) Page {
	page := Page{height: d.Height}
	if d.Scanned {
		evenOutSizes(d.Glyphs)
	}
	d.Glyphs, page.mirrored = toVisualOrder(d.Glyphs)
	turnVerticalText(d.Glyphs, d.Width)
	page.turns = mainDirection(d.Glyphs)
	for i := range d.Shapes {
		d.Shapes[i].Box = d.Shapes[i].Turned(page.turns, d.Width, d.Height)
	}
	for i := range d.Fields {
		d.Fields[i].Box = d.Fields[i].Turned(page.turns, d.Width, d.Height)
	}
	page.rules = ruling.Of(d.Shapes)
	d.Glyphs = mendStrays(withFractions(d.Glyphs, page.rules, page.turns))
	d.Glyphs = withFields(d.Glyphs, append(drawnCheckboxes(d, page.turns), d.Fields...), page.turns)
	if page.fragments = page.gather(d); page.mirrored {
		page.mirror(d)
	}
	sortByPosition(page.fragments)
	page.fragments = withoutOverprints(page.fragments)
	page.count = len(page.fragments)
	page.findInsets(d)
	return page
}

func (p *Page) mirror(d Drawing) {
	for i := range p.fragments {
		f := &p.fragments[i]
		f.left, f.right, f.spaces = d.Width-f.right, d.Width-f.left, nil
	}
	for i := range d.Shapes {
		s := &d.Shapes[i]
		s.Left, s.Right = d.Width-s.Right, d.Width-s.Left
	}
	p.rules = ruling.Of(d.Shapes)
}

func mainDirection(glyphs []Glyph) uint8 {
	var amounts [4]int
	for i := range glyphs {
		amounts[glyphs[i].Turns] += oneIf(glyphs[i].Rune != ' ')
	}
	return uint8(slices.Index(amounts[:], slices.Max(amounts[:])))
}

// A Bookmark is one entry of a document's outline.
type Bookmark struct {
	Title       string
	Level, Page int // both from 1
}
