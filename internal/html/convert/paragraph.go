package convert

import (
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

// spanSlab is how many spans are allocated at a time.
const spanSlab = 128

// A paragraph is the inline content gathered since the last block.
type paragraph struct {
	spans    []document.Span // the unused end of a slab
	anchors  []string        // that lead to the next block
	gap      gap             // due before the next span
	gapMarks document.Marks  // in force where the gap was
	// spaced is the last span's text with the space that follows it in the
	// page, which saves that space a span of its own.
	spaced string
	// closer is a bracket that the next text repeats from a footnote mark.
	closer string
	copies strings.Builder // a slab for text that is not a substring of the page
}

// A gap is white space that counts only if more content follows.
type gap uint8

const (
	noGap   gap = iota
	seamGap     // a space, if the words on either side do not read as one
	wordGap     // the same, where the second is known to be a word of its own
	spaceGap
	lineGap
)

func (c *converter) space() {
	c.gap, c.gapMarks = max(c.gap, spaceGap), c.marks
}

// lineBreak ends the line. Two in a row are how many pages end a paragraph.
func (c *converter) lineBreak() {
	if c.gap == lineGap {
		c.endParagraph()
		return
	}
	c.gap = lineGap
}

// add appends span, with the marks and link in force.
func (c *converter) add(span document.Span) {
	if c.signs.due != dom.NoSign && span.Kind != document.Image {
		c.writeDueSign()
	}
	if (c.gap == seamGap || c.gap == wordGap) && len(c.spans) > 0 && c.marks&(document.Superscript|document.Subscript) == 0 &&
		span.Kind == document.Text && (c.gap.parts(c.spans[len(c.spans)-1].Text, span.Text) || c.followsOldNumber(span.Text)) {
		c.gap = spaceGap
	}
	switch {
	case len(c.spans) == 0:
		slices.Reverse(c.anchors) // the nearest comes first
	case c.gap == lineGap:
		c.push(document.Span{Kind: document.LineBreak})
	case c.gap == spaceGap && c.spaced != "":
		c.spans[len(c.spans)-1].Text = c.spaced
	case c.gap == spaceGap:
		c.push(document.Span{Text: " ", Marks: c.gapMarks & c.marks})
	}
	span.Marks, span.Link = span.Marks|c.marks, c.link
	if n := len(c.spans); n > 0 && c.spans[n-1].Kind == document.FootnoteRef && strings.Trim(span.Text, ",;-– ") == "" {
		span.Marks &^= document.Superscript // between two marks
	}
	c.push(span)
	c.gap, c.spaced = noGap, ""
}

func (c *converter) push(span document.Span) {
	if len(c.spans) == cap(c.spans) {
		c.spans = append(make([]document.Span, 0, max(spanSlab, 2*len(c.spans))), c.spans...)
	}
	c.spans = append(c.spans, span)
}

// takeSpans returns the open paragraph's spans, and starts a new one.
func (c *converter) takeSpans() []document.Span {
	n := len(c.spans)
	spans := c.spans[:n:n]
	c.spans, c.gap, c.spaced = c.spans[n:], noGap, ""
	return spans
}

func (c *converter) takeAnchors() []string {
	n := len(c.anchors)
	if n == 0 {
		return nil
	}
	anchors := c.anchors[:n:n]
	if c.anchors = c.anchors[n:]; cap(c.anchors) == 0 {
		c.anchors = make([]string, 0, 32)
	}
	return anchors
}

func (c *converter) endParagraph() {
	if len(c.spans) == 0 {
		c.gap = noGap
		return
	}
	c.blocks = append(c.blocks, document.Block{Spans: c.takeSpans(), In: c.in, Anchors: c.takeAnchors()})
}

// addBlock ends the open paragraph and appends b.
func (c *converter) addBlock(b document.Block) {
	c.endParagraph()
	b.In = c.in
	if b.Kind != document.Rule {
		slices.Reverse(c.anchors)
		b.Anchors = append(c.takeAnchors(), b.Anchors...)
	}
	c.blocks = append(c.blocks, b)
}

// maxDepth bounds nested lists and quotes, since every line repeats their
// indentation. Deeper ones are written at this depth.
const maxDepth = 24

// enter puts the blocks that follow, until the scope ends, in a new container.
func (c *converter) enter(container document.Container) {
	if c.depth < maxDepth {
		container.Parent = c.in
		c.depth++
	} else {
		container.Parent = c.in.Parent
		c.addNote("Lists and quotes nested more than 24 deep were flattened.")
	}
	if len(c.containers) == cap(c.containers) {
		c.containers = make([]document.Container, 0, 16)
	}
	c.containers = append(c.containers, container)
	c.in = &c.containers[len(c.containers)-1]
}

// textLength returns the number of bytes of text in blocks.
func textLength(blocks []document.Block) int {
	length := 0
	for i := range blocks {
		length += len(blocks[i].Text) + spansLength(blocks[i].Spans)
		for _, row := range blocks[i].Rows {
			for _, cell := range row {
				length += spansLength(cell)
			}
		}
	}
	return length
}

func spansLength(spans []document.Span) int {
	length := 0
	for i := range spans {
		length += len(spans[i].Text)
	}
	return length
}
