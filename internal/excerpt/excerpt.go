// Package excerpt takes parts of a block that are valid blocks themselves.
//
// Every kind of block is seen as one string, and a part as a range of it, so
// that passages, cursors and fragments all name places in the same way.
package excerpt

import (
	"slices"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// Placeholder stands in a Block's text for an image or a footnote mark.
const Placeholder = "\x1a"

// A Block is a block of a document with its content as one string.
type Block struct {
	*document.Block
	// Content is the words of a paragraph or heading, the lines of code, the
	// Source where there is one, or a table's rows on lines with a tab after
	// each cell but the last.
	Content string

	starts []int   // where each row of a table, or each span, starts
	frames []frame // the fences and tables in a Source
}

// Of returns the view of block.
func Of(block *document.Block) Block {
	b := Block{Block: block}
	switch {
	case block.Source != "":
		b.Content, b.frames = block.Source, findFrames(block.Source)
	case block.Kind == document.Code || block.Kind == document.Math:
		b.Content = block.Text
	case block.Kind == document.Table:
		b.Content, b.starts = tableContent(block.Rows)
	case len(block.Spans) == 1:
		b.Content = spanContent(block.Spans[0])
	default:
		b.Content, b.starts = spansContent(block.Spans)
	}
	return b
}

// Slice returns Content[from:to] as a block. Code keeps its fence, a table its
// header, and text its marks, links and containers.
func (b *Block) Slice(from, to int) document.Block {
	part := *b.Block
	if from == 0 && to == len(b.Content) {
		return part
	}
	switch {
	case b.Source != "":
		part.Source = b.sliceSource(from, to)
	case b.Kind == document.Code || b.Kind == document.Math:
		part.Text = strings.TrimSuffix(b.Content[from:to], "\n")
	case b.Kind == document.Table:
		part.Rows = b.sliceRows(from, to)
	default:
		first, start := b.locate(from)
		part.Spans = trimSpans(sliceSpans(b.Spans[first:], from-start, to-start))
	}
	return part
}

// Bare returns Content[from:to] as a paragraph of plain words, for when the
// block's markup alone would take more room than there is.
func (b *Block) Bare(from, to int) document.Block {
	words := strings.Fields(strings.ReplaceAll(b.Content[from:to], Placeholder, " "))
	return document.Block{Spans: document.Plain(strings.Join(words, " "))}
}

// locate returns the index and the start of the row or span that holds offset.
func (b *Block) locate(offset int) (index, start int) {
	if len(b.starts) == 0 {
		return 0, 0
	}
	after, _ := slices.BinarySearch(b.starts, offset+1)
	return after - 1, b.starts[after-1]
}

func spanContent(span document.Span) string {
	switch span.Kind {
	case document.LineBreak:
		return "\n"
	case document.Image, document.FootnoteRef:
		return Placeholder
	default:
		return span.Text
	}
}

func spansLength(spans []document.Span) int {
	length := 0
	for _, span := range spans {
		length += len(spanContent(span))
	}
	return length
}

func spansContent(spans []document.Span) (content string, starts []int) {
	var text strings.Builder
	text.Grow(spansLength(spans))
	starts = make([]int, len(spans))
	for i, span := range spans {
		starts[i] = text.Len()
		text.WriteString(spanContent(span))
	}
	return text.String(), starts
}

// sliceSpans returns the spans that make up the range of their content, which
// may reach beyond it on either side.
func sliceSpans(spans []document.Span, from, to int) []document.Span {
	var part []document.Span
	start := 0
	for _, span := range spans {
		if start >= to {
			break
		}
		length := len(spanContent(span))
		if start+length > from {
			if span.Kind == document.Text || span.Kind == document.InlineMath {
				span.Text = span.Text[max(from-start, 0):min(to-start, length)]
			}
			part = append(part, span)
		}
		start += length
	}
	return part
}

// trimSpans drops the white space and line breaks at both ends, in place.
func trimSpans(spans []document.Span) []document.Span {
	for len(spans) > 0 && trimSpan(&spans[0], strings.TrimLeft) {
		spans = spans[1:]
	}
	for len(spans) > 0 && trimSpan(&spans[len(spans)-1], strings.TrimRight) {
		spans = spans[:len(spans)-1]
	}
	return spans
}

func trimSpan(span *document.Span, trim func(text, cutset string) string) (empty bool) {
	if span.Kind != document.Text {
		return span.Kind == document.LineBreak
	}
	span.Text = trim(span.Text, " \t\n")
	return span.Text == ""
}
