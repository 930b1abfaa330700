package markdown

import (
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// A place is where inline content stands, which decides what must be escaped.
type place uint8

const (
	inParagraph place = iota
	inHeading
	inCell
	anywhere // unknown, and with unknown text around it
)

// inline writes spans in three steps: it lays them out on a line that knows
// text from markup, adds the emphasis that Markdown can express there, and
// escapes the text with the whole line in view.
type inline struct {
	opts     Options
	given    *givenLinks
	where    place
	pieces   []piece
	line     line
	spare    line
	emphases []emphasis
}

// wrappers are the marks that enclose other content, outermost first.
var wrappers = [...]document.Marks{
	document.Strike, document.Strong, document.Emphasis, document.Superscript, document.Subscript,
}

func (in *inline) append(out []byte, spans []document.Span, where place) []byte {
	in.split(spans, where)
	in.where, in.emphases = where, in.emphases[:0]
	if in.opts.Plain {
		return in.appendPlain(out)
	}
	in.line.reset()
	in.layOut(in.pieces, 0, false)
	if len(in.emphases) > 0 {
		in.addEmphases()
	}
	return in.line.appendEscaped(out, where)
}

// layOut writes pieces that stand within the marks in open, and within a link if linked.
func (in *inline) layOut(pieces []piece, open document.Marks, linked bool) {
	for len(pieces) > 0 {
		first := &pieces[0]
		in.writeGap(first.gap)
		first.gap = noGap
		mark, length := widestMark(pieces, open, linked)
		if !linked && first.Link != "" {
			if n := linkLength(pieces); n >= length {
				in.writeLink(pieces[:n], open)
				pieces = pieces[n:]
				continue
			}
		}
		if length > 0 {
			in.wrap(pieces[:length], mark, open, linked)
		} else {
			length = in.writeLeaf(pieces, linked)
		}
		pieces = pieces[length:]
	}
}

// widestMark returns the first piece's unopened mark that covers the most
// pieces without ending inside a link.
func widestMark(pieces []piece, open document.Marks, linked bool) (widest document.Marks, length int) {
	unopened := pieces[0].Marks &^ open
	if unopened == 0 {
		return 0, 0
	}
	for _, mark := range wrappers {
		if unopened&mark == 0 {
			continue
		}
		n := 1
		for n < len(pieces) && pieces[n].Marks&mark != 0 {
			n++
		}
		for !linked && n > 0 && n < len(pieces) && pieces[n].Link != "" && pieces[n].Link == pieces[n-1].Link {
			n--
		}
		if n > length {
			widest, length = mark, n
		}
	}
	return widest, length
}

func linkLength(pieces []piece) int {
	n := 1
	for n < len(pieces) && pieces[n].Link == pieces[0].Link {
		n++
	}
	return n
}

func (in *inline) writeGap(g gap) {
	switch {
	case g == noGap:
	case g != breakGap || in.where == inHeading:
		in.line.write(" ", literal)
	case in.where == inCell:
		in.line.write("<br>", markup)
	default:
		in.line.write("  \n", markup)
	}
}

func (in *inline) wrap(pieces []piece, mark, open document.Marks, linked bool) {
	if mark == document.Superscript || mark == document.Subscript {
		start, end := "<sup>", "</sup>"
		if mark == document.Subscript {
			start, end = "<sub>", "</sub>"
		}
		in.line.write(start, markup)
		in.layOut(pieces, open|mark, linked)
		in.line.write(end, markup)
		return
	}
	if mark == document.Strong && in.where == inHeading {
		in.layOut(pieces, open|mark, linked) // a heading is bold already
		return
	}
	i := len(in.emphases)
	in.emphases = append(in.emphases, emphasis{mark: mark, start: len(in.line.bytes)})
	in.layOut(pieces, open|mark, linked)
	in.emphases[i].end, in.emphases[i].inner = len(in.line.bytes), len(in.emphases)-i-1
}

func (in *inline) writeLink(pieces []piece, open document.Marks) {
	first := &pieces[0]
	if len(pieces) == 1 && first.Kind == document.Text && first.Marks == open && isAutolink(first.Text, first.Link) {
		in.line.write("<"+first.Link+">", markup)
		return
	}
	if len(in.line.bytes) == 0 && in.where == inParagraph {
		// "[`a]: b`](url)" would define a link, and code can hold no escape.
		for i := range pieces {
			if text := pieces[i].Text; strings.Contains(text, "]") && !balanced(text, '[', ']') {
				pieces[i].Marks &^= document.InlineCode
			}
		}
	}
	in.line.write("[", markup)
	in.layOut(pieces, open, true)
	in.writeTarget(first.Link)
}

func (in *inline) writeTarget(address string) {
	in.line.write("](", markup)
	in.line.write(destination(address), markup)
	in.line.write(")", markup)
}

// writeLeaf writes the first piece, or the code span it starts, and returns how many it took.
func (in *inline) writeLeaf(pieces []piece, linked bool) int {
	switch p := &pieces[0]; {
	case p.Marks&document.InlineCode != 0:
		return in.writeCode(pieces)
	case p.Kind == document.InlineMath:
		in.line.write("$"+p.Text+"$", formula)
	case p.Kind == document.FootnoteRef:
		in.line.write(footnoteMark(p.Text, false), markup)
	case p.Kind == document.Image:
		in.line.write("![", markup)
		in.line.text(trimSpace(p.Text), labelRole(p.Text))
		in.writeTarget(p.Src)
	case linked:
		in.line.text(p.Text, labelRole(p.Text))
	default:
		in.line.text(p.Text, literal)
	}
	return 1
}

// labelRole returns the role of text between brackets, where its own brackets
// can stand unescaped only in pairs.
func labelRole(text string) role {
	if balanced(text, '[', ']') && !strings.Contains(text, "[^") {
		return literal
	}
	return label
}

func (in *inline) writeCode(pieces []piece) int {
	first, n := &pieces[0], 1
	for n < len(pieces) && pieces[n].Marks == first.Marks && pieces[n].Link == first.Link && pieces[n].gap <= codeGap {
		n++
	}
	code := first.Text
	if n > 1 {
		var joined strings.Builder
		for i := range n {
			if pieces[i].gap == codeGap {
				joined.WriteByte(' ')
			}
			joined.WriteString(pieces[i].Text)
		}
		code = joined.String()
	}
	if in.where == inCell {
		code = strings.ReplaceAll(code, "|", `\|`)
	}
	fence, padding := strings.Repeat("`", longestRun(code, '`')+1), ""
	if code[0] == '`' || code[len(code)-1] == '`' {
		padding = " "
	}
	for _, part := range [...]string{fence, padding, code, padding, fence} {
		in.line.text(part, verbatim)
	}
	return n
}
