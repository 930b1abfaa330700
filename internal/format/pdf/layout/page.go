// Package layout turns the glyphs of PDF pages into paragraphs, headings,
// lists, code and tables, in reading order. It knows nothing of the file format.
package layout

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
	Link     string
}

// A Style is how text is set.
type Style struct {
	Size       float32
	Bold, Mono bool
	Turns      uint8 // quarter turns, counterclockwise, from the unrotated page
}

// A Page is the text of one page, in the order it was drawn.
type Page struct {
	fragments []fragment
	height    float32
}

// Fragments returns how many separate stretches of text the page has.
func (p Page) Fragments() int { return len(p.fragments) }

// A Bookmark is one entry of a document's outline.
type Bookmark struct {
	Title       string
	Level, Page int // both from 1
}
