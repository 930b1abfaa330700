package visible

import (
	"math"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxSkipped is how many nodes and spaces TextUpTo passes in search of text.
const maxSkipped = 100_000

// Text returns the visible text in n on one line, with spaces collapsed.
func Text(n *html.Node) string {
	return textOf(n, math.MaxInt, math.MaxInt)
}

// TextUpTo is Text in bounded time: it stops reading once it has limit bytes.
func TextUpTo(n *html.Node, limit int) string {
	return textOf(n, limit, maxSkipped)
}

func textOf(n *html.Node, limit, skips int) string {
	if n == nil {
		return ""
	}
	line := textLine{limit: limit, skips: skips}
	line.add(n)
	return line.String()
}

type textLine struct {
	strings.Builder
	limit int
	skips int  // the nodes and spaces that may still be passed
	gap   bool // a space is due before the next character
}

func (l *textLine) full() bool {
	return l.Len() >= l.limit || l.skips < 0
}

func (l *textLine) add(n *html.Node) {
	if n.Type == html.TextNode {
		l.write(n.Data)
		return
	}
	separate := breaksLine(n.DataAtom)
	l.gap = l.gap || separate
	for child := n.FirstChild; child != nil && !l.full(); child = child.NextSibling {
		if l.skips--; child.Type != html.ElementNode || !holdsFallback(child.DataAtom) && !Hidden(child) {
			l.add(child)
		}
	}
	l.gap = l.gap || separate
}

func (l *textLine) write(text string) {
	for _, r := range text {
		switch {
		case l.full():
			return
		case unicode.IsSpace(r):
			l.gap = true
			l.skips--
		default:
			if l.Len() == 0 {
				l.Grow(64)
			} else if l.gap {
				l.WriteByte(' ')
			}
			l.WriteRune(r)
			l.gap = false
		}
	}
}

// holdsFallback is true of the elements whose text shows only in browsers that lack them.
func holdsFallback(kind atom.Atom) bool {
	return kind == atom.Iframe || kind == atom.Video || kind == atom.Audio || kind == atom.Object || kind == atom.Canvas
}

func breaksLine(kind atom.Atom) bool {
	switch kind {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Br, atom.Button, atom.Caption, atom.Dd,
		atom.Details, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hr, atom.Li, atom.Main, atom.Nav,
		atom.Ol, atom.Option, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table, atom.Td, atom.Th, atom.Tr, atom.Ul:
		return true
	}
	return false
}
