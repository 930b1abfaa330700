package htmlpage

import (
	"math"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// thinCharacters is the amount of text under which a page may be a challenge,
// a wall or a redirect stub.
const thinCharacters = 1000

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

// Thin reports whether the page has under 1,000 characters of text. Text that
// is only styled away counts; scripts, styles and inert templates do not.
func (p *Page) Thin() bool {
	characters, gap := 0, true
	for n := p.Root; n != nil; n = Next(n, p.Root, holdsText(n.DataAtom)) {
		if n.Type != html.TextNode {
			continue
		}
		for _, r := range n.Data {
			space := unicode.IsSpace(r)
			if !space || !gap {
				characters++
			}
			if gap = space; !space && characters >= thinCharacters {
				return false
			}
		}
	}
	return true
}

// holdsText is false for the elements whose content is code or unparsed markup.
func holdsText(kind atom.Atom) bool {
	switch kind {
	case atom.Head, atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Noframes, atom.Noembed, atom.Iframe, atom.Svg:
		return false
	}
	return true
}

// ContainsAny reports whether text holds one of parts.
func ContainsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
