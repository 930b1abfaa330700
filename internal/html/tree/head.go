package tree

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// appendRoot opens the html element. Its start tag only adds attributes.
func (b *builder) appendRoot(document *html.Node) {
	root := b.store.node(html.ElementNode, "html")
	root.DataAtom = atom.Html
	document.AppendChild(root)
	b.open = append(b.open, openElement{root, atom.Html, traitsOf(atom.Html), beforeHead})
}

// finish adds the head and the body that a page ended without.
func (b *builder) finish() {
	b.open = b.open[:1]
	if b.head == nil {
		b.imply(atom.Head, inHead)
		b.pop()
	}
	for child := range b.top().node.ChildNodes() {
		if child.DataAtom == atom.Body {
			return
		}
	}
	b.imply(atom.Body, inBody)
}

// startsBody reports whether an end tag before the body counts as content.
func startsBody(t *token) bool {
	return t.atom == atom.Body || t.atom == atom.Html || t.atom == atom.Br
}

func (b *builder) beforeHead(t *token) bool {
	switch {
	case t.kind == html.TextToken:
		if t.data = trimSpace(t.data); t.data == "" {
			return true
		}
	case t.isStart() && t.atom == atom.Html:
		return b.inBody(t)
	case t.isEnd() && t.atom != atom.Head && !startsBody(t):
		return true
	}
	b.top().mode = afterHead
	explicit := t.isStart() && t.atom == atom.Head
	if explicit {
		b.enter(t, inHead)
	} else {
		b.imply(atom.Head, inHead)
	}
	b.head = b.top().node
	return explicit
}

// addSpace inserts the white space that a text starts with, and reports
// whether that was all of it.
func (b *builder) addSpace(t *token) bool {
	rest := trimSpace(t.data)
	b.addText(t.data[:len(t.data)-len(rest)])
	t.data = rest
	return rest == ""
}

func (b *builder) inHead(t *token) bool {
	switch {
	case t.kind == html.TextToken:
		if b.addSpace(t) {
			return true
		}
	case t.isStart() && (t.traits&headContent != 0 || t.atom == atom.Noscript):
		b.addHeadContent(t)
		return true
	case t.isStart() && (t.atom == atom.Html || t.atom == atom.Head):
		return b.inBody(t)
	case t.isEnd() && t.atom == atom.Head:
		b.pop()
		return true
	case t.isEnd() && !startsBody(t):
		return true
	}
	b.pop()
	return false
}

func (b *builder) afterHead(t *token) bool {
	switch {
	case t.kind == html.TextToken:
		if b.addSpace(t) {
			return true
		}
	case t.isStart() && t.atom == atom.Body:
		b.enter(t, inBody)
		return true
	case t.isStart() && t.traits&headContent != 0:
		b.open = append(b.open, openElement{b.head, atom.Head, traitsOf(atom.Head), inHead})
		b.addHeadContent(t)
		b.forget(b.head)
		return true
	case t.isStart() && (t.atom == atom.Html || t.atom == atom.Head):
		return b.inBody(t)
	case t.isEnd() && !startsBody(t):
		return true
	}
	b.imply(atom.Body, inBody)
	return false
}

func (b *builder) addHeadContent(t *token) {
	if t.atom != atom.Template {
		b.add(t)
		return
	}
	b.enter(t, inTemplate)
	b.formatting = append(b.formatting, nil)
}

// inTemplate lets a template's first element choose the mode of its content.
func (b *builder) inTemplate(t *token) bool {
	if t.isEnd() && t.atom != atom.Template {
		return true
	}
	if !t.isStart() || t.traits&headContent != 0 {
		return b.inBody(t)
	}
	switch top := b.top(); {
	case t.traits&cell != 0:
		top.mode = inRow
	case t.atom == atom.Tr:
		top.mode = inTableBody
	case t.atom == atom.Col:
		top.mode = inColumnGroup
	case t.traits&tablePart != 0:
		top.mode = inTable
	default:
		top.mode = inBody
	}
	return false
}

// addAttributes gives n those of a repeated html or body tag that it lacks.
func (b *builder) addAttributes(n *html.Node, t *token) {
	had := n.Attr
	for _, attr := range t.attrs {
		if b.stepsLeft -= 4 * len(had); b.stepsLeft < 0 {
			return
		}
		if !slices.ContainsFunc(had, func(a html.Attribute) bool { return a.Key == attr.Key }) {
			n.Attr = append(n.Attr, attr)
		}
	}
}
