package document

import "strings"

// SpanKind says what a Span is.
type SpanKind uint8

// The kinds of span, and what their Text holds.
const (
	Text        SpanKind = iota // plain text, never markup
	InlineMath                  // TeX
	Image                       // the alternative text; Src is the address
	FootnoteRef                 // the footnote's label
	LineBreak                   // nothing
)

// Marks is a set of inline styles.
type Marks uint8

// The inline styles.
const (
	Strong Marks = 1 << iota
	Emphasis
	Strike
	InlineCode
	Superscript
	Subscript
)

// A Span is a run of inline content with one set of marks and one link.
type Span struct {
	Kind  SpanKind
	Marks Marks
	// Decorative says that an Image's alternative text adds nothing to the
	// text around it, so that it is not written in the image's place.
	Decorative bool

	Text string
	Link string // the absolute URL that the span links to, if any
	Src  string // the absolute URL of an Image
}

// Plain returns text as one unmarked span, or nil if it is empty.
func Plain(text string) []Span {
	if text == "" {
		return nil
	}
	return []Span{{Text: text}}
}

// TextOf returns the words of spans, without images or footnote marks.
func TextOf(spans []Span) string {
	if len(spans) == 1 && spans[0].Kind == Text {
		return spans[0].Text
	}
	var text strings.Builder
	for _, span := range spans {
		switch span.Kind {
		case Text, InlineMath:
			text.WriteString(span.Text)
		case LineBreak:
			text.WriteByte('\n')
		case Image, FootnoteRef:
		}
	}
	return text.String()
}
