package convert

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// inherit applies e's style to the scope of its content.
func (c *converter) inherit(e *element) {
	switch e.DataAtom {
	case atom.B, atom.Strong:
		c.emphasize(document.Strong)
	case atom.I, atom.Em:
		c.emphasize(document.Emphasis)
	case atom.S, atom.Strike, atom.Del:
		c.marks |= document.Strike
	case atom.Sub:
		c.marks |= document.Subscript
	}
	if e.traits == 0 {
		return
	}
	if e.traits&notBold != 0 {
		c.marks &^= document.Strong
	}
	if e.traits&struck != 0 || e.traits&oldPrice != 0 && isOldPrice(e.Node) {
		c.marks |= document.Strike
	}
	if e.traits&raised != 0 || e.traits&cents != 0 && c.wouldJoinUnits(e.Node) {
		c.marks |= document.Superscript
	}
	if e.traits&lowered != 0 {
		c.marks |= document.Subscript
	}
	c.keepLines = c.keepLines || e.traits&keepsLines != 0
	c.inMath = c.inMath || e.traits&texSource != 0
}

// emphasize sets mark, unless that would cut a piece of inline code in three.
func (c *converter) emphasize(mark document.Marks) {
	if c.marks&document.InlineCode == 0 {
		c.marks |= mark
	}
}

// spacedChildren converts e's content, with the gaps that its layout leaves
// where the markup has no white space.
func (c *converter) spacedChildren(e *element) {
	if e.traits&texSource != 0 && c.bareTeX(e) {
		return
	}
	apart := e.traits&spaced != 0 || e.DataAtom == atom.Label || e.DataAtom == atom.Option
	if apart {
		c.space()
	}
	for child := e.FirstChild; child != nil; child = child.NextSibling {
		if e.traits&spacesItems != 0 && child.Type == html.ElementNode {
			c.space()
			c.walk(child)
			c.space()
		} else {
			c.walk(child)
		}
	}
	if apart {
		c.space()
	}
}

// seam marks where a styled element touches the one before it. A style sheet
// often sets such neighbours apart, as with a name and its date.
func (c *converter) seam(previous *html.Node, e *element) {
	switch {
	case c.marks&document.InlineCode != 0:
	case e.traits&wholeWord != 0:
		c.gap = max(c.gap, wordGap)
	case previous.DataAtom == atom.A || previous.DataAtom == atom.Del || class(previous) != "":
		c.gap = max(c.gap, seamGap)
	}
}

// parts reports whether a seam between two texts is a space.
func (g gap) parts(text, next string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	first, size := utf8.DecodeRuneInString(next)
	switch {
	case g == wordGap && (unicode.IsLower(last) || unicode.IsDigit(last)) && unicode.IsLower(first):
		return true
	case unicode.IsDigit(last) && isCurrency(first): // a price, unless the sign ends the number
		return len(next) > size && isDigits(next[size:size+1])
	}
	return startsAnew(text, next)
}

// followsOldNumber reports whether next is a number right after one that is struck out.
func (c *converter) followsOldNumber(next string) bool {
	last := c.spans[len(c.spans)-1]
	return last.Marks&^c.marks&document.Strike != 0 && last.Text != "" && next != "" && isDigits(last.Text[len(last.Text)-1:]+next[:1])
}

// startsAnew reports whether next cannot be the rest of the word that text ends in.
func startsAnew(text, next string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	first, _ := utf8.DecodeRuneInString(next)
	return len(text) > 2 && (unicode.IsLower(last) && (unicode.IsUpper(first) || unicode.IsDigit(first) || isCurrency(first)) ||
		(unicode.IsDigit(last) || last == ':') && unicode.IsUpper(first))
}

func (c *converter) superscript(n *html.Node) {
	if !c.unlinkedFootnoteMark(n) {
		c.marks |= document.Superscript
		c.children(n)
	}
}

func (c *converter) quotation(n *html.Node) {
	if text := notBlank(n.FirstChild); text == nil || c.skipsContent(n) || text.Type == html.TextNode && startsWithQuote(text.Data) {
		c.children(n)
		return
	}
	c.add(document.Span{Text: "“"})
	c.children(n)
	if len(c.spans) > 0 {
		c.gap = noGap
		c.add(document.Span{Text: "”"})
	}
}

func startsWithQuote(text string) bool {
	text = strings.TrimSpace(text)
	return strings.TrimLeft(text, `"“„«‘`) != text
}

// ruby writes the annotated word whole, and then its reading in parentheses.
func (c *converter) ruby(n *html.Node) {
	var reading strings.Builder
	for child := range n.ChildNodes() {
		switch {
		case child.DataAtom == atom.Rt || child.DataAtom == atom.Rtc:
			if !c.skips(child) && !visible.Hidden(child) {
				reading.WriteString(visible.Text(child))
			}
		case !isBlank(child):
			c.walk(child)
		}
	}
	if text := clean(reading.String()); text != "" && len(c.spans) > 0 {
		c.gap = noGap
		c.add(document.Span{Text: "(" + text + ")"})
	}
}
