package office

import (
	"slices"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// A spanWriter joins the runs that editing has split a text into.
type spanWriter struct {
	file  *archive
	spans []document.Span
	open  document.Span // its text is in text
	text  []byte
}

func (w *spanWriter) add(span document.Span) {
	if span.Kind != document.Text || span.Marks != w.open.Marks || span.Link != w.open.Link {
		w.flush()
	}
	if span.Kind != document.Text {
		w.keep(span)
		return
	}
	w.open, w.text = span, append(w.text, span.Text...)
}

func (w *spanWriter) flush() {
	if len(w.text) > 0 {
		w.open.Text, w.text = string(w.text), w.text[:0]
		w.keep(w.open)
	}
}

func (w *spanWriter) keep(span document.Span) {
	if w.file.takeSpan() {
		w.spans = append(w.spans, span)
	}
}

// finish returns nil if there is nothing but blank space.
func (w *spanWriter) finish() []document.Span {
	w.flush()
	if !slices.ContainsFunc(w.spans, func(span document.Span) bool { return strings.TrimSpace(span.Text) != "" }) {
		return nil
	}
	return w.spans
}

// paragraphOf makes a formula that stands alone a block of its own.
func paragraphOf(spans []document.Span) document.Block {
	if len(spans) == 1 && spans[0].Kind == document.InlineMath {
		return document.Block{Kind: document.Math, Text: spans[0].Text}
	}
	return document.Block{Spans: spans}
}

func headingOf(level int, spans []document.Span) document.Block {
	for i := range spans {
		spans[i].Marks &^= document.Strong
	}
	return document.Block{Kind: document.Heading, Level: min(level, 6), Spans: spans}
}

// A list holds the open items by their level, which may skip steps.
type list struct {
	items  []*document.Container
	levels []int
}

func (l *list) end() { l.items, l.levels = l.items[:0], l.levels[:0] }

// item opens an item; itemNumber is negative for a bullet.
func (l *list) item(level, itemNumber int) *document.Container {
	depth, _ := slices.BinarySearch(l.levels, level)
	item := &document.Container{Kind: document.BulletItem}
	if itemNumber >= 0 {
		item.Kind, item.Number = document.NumberedItem, itemNumber
	}
	if depth > 0 {
		item.Parent = l.items[depth-1]
	}
	l.items, l.levels = append(l.items[:depth], item), append(l.levels[:depth], level)
	return item
}

// openAt returns the innermost open item that is no deeper than level, or nil.
func (l *list) openAt(level int) *document.Container {
	depth, _ := slices.BinarySearch(l.levels, level+1)
	if l.items, l.levels = l.items[:depth], l.levels[:depth]; depth == 0 {
		return nil
	}
	return l.items[depth-1]
}

// cellOf flattens blocks into one cell, a line for each.
func cellOf(blocks []document.Block) document.Cell {
	if len(blocks) == 1 && blocks[0].In == nil && blocks[0].Spans != nil {
		return blocks[0].Spans
	}
	var cell document.Cell
	newLine := func() {
		if len(cell) > 0 {
			cell = append(cell, document.Span{Kind: document.LineBreak})
		}
	}
	for _, block := range blocks {
		for _, row := range block.Rows {
			newLine()
			for i, inner := range row {
				if i > 0 && len(inner) > 0 {
					cell = append(cell, document.Span{Text: "; "})
				}
				cell = append(cell, inner...)
			}
		}
		if block.Rows == nil {
			newLine()
			cell = append(append(cell, document.Plain(itemLabel(block.In))...), spansOf(block)...)
		}
	}
	return cell
}

func itemLabel(in *document.Container) string {
	switch {
	case in != nil && in.Kind == document.NumberedItem:
		return strconv.Itoa(in.Number) + ". "
	case in != nil && in.Kind == document.BulletItem:
		return "• "
	}
	return ""
}

func spansOf(block document.Block) []document.Span {
	switch block.Kind {
	case document.Math:
		return []document.Span{{Kind: document.InlineMath, Text: block.Text}}
	case document.Code:
		return []document.Span{{Marks: document.InlineCode, Text: block.Text}}
	default:
		return block.Spans
	}
}

// picture returns a picture's description, which is all that is kept of it.
func (a *archive) picture(properties *xmlscan.Node) document.Span {
	a.losses[pictures]++
	return document.Span{Kind: document.Image, Text: words.OneLine(properties.Attr("descr"))}
}
