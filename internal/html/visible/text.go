package visible

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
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
	separate := dom.IsBlock(n.DataAtom) || n.DataAtom == atom.Br || n.DataAtom == atom.Button || n.DataAtom == atom.Option
	l.gap = l.gap || separate
	for child := n.FirstChild; child != nil && !l.full(); child = child.NextSibling {
		if l.skips--; child.Type != html.ElementNode || !dom.HoldsFallback(child.DataAtom) && !Hidden(child) {
			l.add(child)
		}
	}
	l.gap = l.gap || separate
}

func (l *textLine) write(text string) {
	if text != "" && dom.IsSpace(text) {
		l.gap, l.skips = true, l.skips-len(text)
		return
	}
	for text != "" && !l.full() {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsSpace(r) {
			text, l.gap = text[size:], true
			l.skips--
			continue
		}
		if l.Len() == 0 {
			l.Grow(min(len(text), l.limit, 1024))
		} else if l.gap {
			l.WriteByte(' ')
		}
		// ASCII words with single spaces between them go in one piece.
		for end := min(len(text), l.limit-l.Len()); size < end && (isGraphic(text[size]) || text[size] == ' ' && size+1 < end && isGraphic(text[size+1])); {
			size++
		}
		l.WriteString(text[:size])
		text, l.gap = text[size:], false
	}
}

func isGraphic(c byte) bool { return c-'!' <= '~'-'!' }
