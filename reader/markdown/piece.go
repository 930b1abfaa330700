package markdown

import (
	"strings"
	"unicode"

	"github.com/okur-reader/okur/reader/document"
)

// A gap is the white space before a piece.
type gap uint8

const (
	noGap   gap = iota
	codeGap     // a space that is part of inline code
	spaceGap
	breakGap
)

// A piece is a span that will be written, without the white space at its
// edges: Markdown's delimiters only work when they touch the words.
type piece struct {
	document.Span
	gap gap
}

// minAltWords is the length from which alternative text describes an image
// rather than names it.
const minAltWords = 5

// split fills in.pieces from spans, leaving out what the options do.
func (in *inline) split(spans []document.Span, where place) {
	in.pieces = in.pieces[:0]
	pending := noGap
	for i := range spans {
		span := spans[i]
		if !in.opts.Links {
			span.Link = ""
		}
		if span.Kind == document.Image && (!in.opts.Images || span.Src == "") {
			// An image that is all of a heading or cell stands for a word: a name, a tick.
			needed := where != inParagraph && len(spans) == 1
			if span.Decorative || !needed && !describes(span.Text) {
				continue
			}
			span.Kind, span.Text = document.Text, " "+span.Text+" "
		}
		switch span.Kind {
		case document.LineBreak:
			pending = breakGap
		case document.Text:
			pending = in.addText(span, pending)
		case document.InlineMath:
			if span.Text = oneLineTeX(span.Text, where == inCell && !in.opts.Plain); span.Text == "" {
				continue
			}
			fallthrough
		case document.Image, document.FootnoteRef:
			span.Marks &^= document.InlineCode
			if span.Kind == document.FootnoteRef {
				span.Link, span.Marks = "", span.Marks&^(document.Superscript|document.Subscript)
			}
			in.add(span, pending)
			pending = noGap
		}
	}
}

// addText adds span's words, and returns the gap that follows them.
func (in *inline) addText(span document.Span, pending gap) gap {
	own := spaceGap
	if span.Marks&document.InlineCode != 0 {
		own = codeGap
	}
	rest := strings.TrimLeftFunc(span.Text, unicode.IsSpace)
	if len(rest) < len(span.Text) {
		pending = max(pending, own)
	}
	if rest == "" {
		return pending
	}
	span.Text = strings.TrimRightFunc(rest, unicode.IsSpace)
	in.add(span, pending)
	if len(span.Text) < len(rest) {
		return own
	}
	return noGap
}

func (in *inline) add(span document.Span, before gap) {
	if span.Link != "" && in.given != nil {
		goesOn := len(in.pieces) > 0 && in.pieces[len(in.pieces)-1].Link == span.Link
		if !goesOn && !in.given.isNew(span.Link) {
			span.Link = ""
		}
	}
	if len(in.pieces) == 0 {
		before = noGap
	} else if last := &in.pieces[len(in.pieces)-1]; before == noGap {
		// Delimiters that touched would read as one longer delimiter.
		if last.Marks&span.Marks&document.InlineCode != 0 && last.Link == span.Link {
			span.Marks = last.Marks
		}
		if last.Kind == document.InlineMath && span.Kind == document.InlineMath {
			before = spaceGap
		}
	}
	in.pieces = append(in.pieces, piece{Span: span, gap: before})
}

// describes reports whether alternative text is worth reading without its image.
func describes(alt string) bool {
	words, ideographs := strings.Count(alt, " ")+1, 0
	for _, r := range alt {
		if r >= 0x2E80 {
			ideographs++
		}
	}
	return words+ideographs/2 >= minAltWords
}

func trimSpace(text string) string {
	return strings.TrimFunc(text, unicode.IsSpace)
}
