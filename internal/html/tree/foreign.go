package tree

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// isForeign reports whether the rules for SVG and MathML apply to t.
func (b *builder) isForeign(t *token) bool {
	top := b.top()
	switch {
	case top.atom != 0 || !top.foreign():
		return false
	case t.isEnd():
		return true
	case top.traits&holdsText != 0:
		return t.atom == atom.Mglyph || t.atom == atom.Malignmark
	case t.atom == atom.Svg && top.node.DataAtom == atom.AnnotationXml && top.node.Namespace == "math":
		return false
	}
	return top.traits&holdsHTML == 0
}

func (b *builder) inForeign(t *token) bool {
	switch {
	case t.kind == html.TextToken:
		b.addText(withoutNUL(t.data, "\uFFFD"))
	case endsForeign(t):
		for b.top().foreign() && b.top().traits&(holdsHTML|holdsText) == 0 {
			b.pop()
		}
		return b.inMode(t)
	case t.isEnd():
		for i := len(b.open) - 1; b.open[i].foreign(); i-- {
			if b.stepsLeft -= 4; strings.EqualFold(b.open[i].node.Data, t.data) {
				return b.closeAt(i)
			}
		}
		return b.inMode(t)
	default:
		b.addForeign(t, b.top().node.Namespace)
	}
	return true
}

// endsForeign reports whether t is HTML that shows an unclosed svg or math to have ended.
func endsForeign(t *token) bool {
	if t.isEnd() {
		return t.atom == atom.P || t.atom == atom.Br
	}
	return t.traits&breaksOut != 0 || t.atom == atom.Font && slices.ContainsFunc(t.attrs, stylesFont)
}

func stylesFont(attr html.Attribute) bool {
	return attr.Key == "color" || attr.Key == "face" || attr.Key == "size"
}

func (b *builder) addForeign(t *token, namespace string) {
	n := b.element(t)
	n.Namespace = namespace
	b.tokens.tokenizer.NextIsNotRawText()
	t.traits = 0
	if t.selfClosing {
		b.insert(n)
		return
	}
	b.push(n, foreignTraits(n, t))
	b.top().atom = 0
}

func foreignTraits(n *html.Node, t *token) traits {
	if n.Namespace == "svg" {
		if n.DataAtom == atom.Foreignobject || n.DataAtom == atom.Desc || n.DataAtom == atom.Title {
			return special | scope | holdsHTML
		}
		return 0
	}
	switch n.DataAtom {
	case atom.Mi, atom.Mo, atom.Mn, atom.Ms, atom.Mtext:
		return special | scope | holdsText
	case atom.AnnotationXml:
		encoding := t.attribute("encoding")
		if strings.EqualFold(encoding, "text/html") || strings.EqualFold(encoding, "application/xhtml+xml") {
			return special | scope | holdsHTML
		}
		return special | scope
	}
	return 0
}
