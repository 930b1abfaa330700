package convert

import (
	"slices"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// flat returns the cell's content as spans, with a line for each block, and keeps them in it.
func (c *cell) flat() document.Cell {
	if c.spans != nil || c.blocks == nil {
		return c.spans
	}
	if len(c.blocks) == 1 && c.blocks[0].Spans != nil {
		c.spans = c.blocks[0].Spans
		return c.spans
	}
	var spans []document.Span
	for i := range c.blocks {
		b := &c.blocks[i]
		if b.Kind == document.Rule {
			continue
		}
		spans = newLine(spans)
		if b.In != c.outside && (i == 0 || b.In != c.blocks[i-1].In) {
			spans = append(spans, document.Plain(itemMarker(b.In))...)
		}
		switch b.Kind {
		case document.Code:
			spans = append(spans, document.Span{Text: b.Text, Marks: document.InlineCode})
		case document.Math:
			spans = append(spans, document.Span{Kind: document.InlineMath, Text: b.Text})
		case document.Table:
			spans = appendRows(spans, b.Rows)
		default:
			spans = append(spans, b.Spans...)
		}
	}
	c.spans = slices.Clip(spans)
	return c.spans
}

func newLine(spans []document.Span) []document.Span {
	if len(spans) == 0 || spans[len(spans)-1].Kind == document.LineBreak {
		return spans
	}
	return append(spans, document.Span{Kind: document.LineBreak})
}

func itemMarker(in *document.Container) string {
	switch {
	case in == nil:
		return ""
	case in.Kind == document.BulletItem:
		return "- "
	case in.Kind == document.NumberedItem:
		return strconv.Itoa(in.Number) + ". "
	}
	return ""
}

// appendRows writes a table within a cell: a line for each row.
func appendRows(spans []document.Span, rows [][]document.Cell) []document.Span {
	for _, row := range rows {
		spans = newLine(spans)
		separator, start := "; ", len(spans)
		if len(row) == 2 {
			separator = ": "
		}
		for _, cell := range row {
			if len(spans) > start {
				spans = append(spans, document.Span{Text: separator})
			}
			spans = append(spans, cell...)
		}
	}
	return spans
}

func isMultiline(text string) bool {
	return strings.Contains(text, "\n")
}
