package content

import (
	"github.com/okur-reader/okur/internal/html/content/keep"
	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// leftOut returns the parts that a choice leaves out, as headings and plain
// paragraphs: enough to measure and search them, at little cost.
func leftOut(o *outline.Outline, choice *keep.Choice) (omissions []document.Omission) {
	for _, units := range choice.LeftOut() {
		part := document.Omission{Blocks: make([]document.Block, 0, len(units))}
		for _, i := range units {
			text := document.StripInvisible(textOf(o, i))
			if text == "" {
				continue
			}
			block := document.Block{Kind: document.Paragraph, Spans: []document.Span{{Text: text}}}
			if block.Level = o.HeadingLevel(i); block.Level > 0 {
				block.Kind = document.Heading
			}
			part.Label = extendLabel(part, text)
			part.Blocks = append(part.Blocks, block)
		}
		if len(part.Blocks) > 0 {
			omissions = append(omissions, part)
		}
	}
	return omissions
}

// extendLabel adds text to the label of a part that has no heading, until it says something.
func extendLabel(part document.Omission, text string) string {
	const enough = 30
	switch {
	case len(part.Blocks) == 0:
		return text
	case part.Blocks[0].Kind == document.Heading || len(part.Label) >= enough:
		return part.Label
	}
	return part.Label + " " + text
}

// textOf returns unit i's text with the page's own spacing, if it has an element to itself.
func textOf(o *outline.Outline, i int) string {
	if box := &o.Boxes[o.Units[i].Box]; box.Units.Len() == 1 {
		return visible.Text(box.Node)
	}
	return o.Text(i)
}
