package tree

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func (b *builder) inBody(t *token) bool {
	switch {
	case t.isStart():
		b.startInBody(t)
	case t.isEnd():
		b.endInBody(t)
	default:
		b.textInBody(t.data)
	}
	return true
}

func (b *builder) textInBody(text string) {
	if top := b.top(); (top.atom == atom.Pre || top.atom == atom.Listing) && top.node.FirstChild == nil {
		text = withoutFirstNewline(text)
	}
	if text = withoutNUL(text, ""); text != "" {
		b.reopenFormatting()
		b.addText(text)
	}
}

func (b *builder) startInBody(t *token) {
	switch {
	case t.traits&block != 0:
		b.closeParagraph()
		b.add(t)
	case t.traits&formats != 0:
		b.startFormatting(t)
	case t.traits&heading != 0:
		if b.closeParagraph(); b.top().traits&heading != 0 {
			b.pop()
		}
		b.add(t)
	case t.traits&headContent != 0:
		b.addHeadContent(t)
	case t.traits&tablePart != 0:
	case t.traits&impliedEnd != 0:
		b.startSibling(t)
	default:
		b.startOther(t)
	}
}

// startSibling opens an element that closes the one of its kind before it.
func (b *builder) startSibling(t *token) {
	switch t.atom {
	case atom.Li:
		b.closeItem(atom.Li, atom.Li)
	case atom.Dd, atom.Dt:
		b.closeItem(atom.Dd, atom.Dt)
	case atom.Option, atom.Optgroup:
		switch inSelect := b.find(atom.Select, scope) >= 0; {
		case inSelect && t.atom == atom.Option:
			b.closeImplied(atom.Optgroup)
		case inSelect:
			b.closeImplied(0)
		case b.top().atom == atom.Option:
			b.pop()
		}
		b.reopenFormatting()
	case atom.Rb, atom.Rtc:
		if b.find(atom.Ruby, scope) >= 0 {
			b.closeImplied(0)
		}
	default:
		if b.find(atom.Ruby, scope) >= 0 {
			b.closeImplied(atom.Rtc)
		}
	}
	b.add(t)
}

func (b *builder) closeItem(one, other atom.Atom) {
	for i := len(b.open) - 1; i >= 0; i-- {
		b.stepsLeft--
		e := &b.open[i]
		if e.atom == one || e.atom == other {
			b.closeAt(i)
			break
		}
		if e.traits&special != 0 && e.atom != atom.Address && e.atom != atom.Div && e.atom != atom.P {
			break
		}
	}
	b.closeParagraph()
}

func (b *builder) startOther(t *token) {
	switch t.atom {
	case atom.Head, atom.Frameset, atom.Frame:
	case atom.Html:
		if !b.inTemplateContent() {
			b.addAttributes(b.open[0].node, t)
		}
	case atom.Body:
		if !b.inTemplateContent() {
			b.addAttributes(b.open[1].node, t)
		}
	case atom.Form:
		b.startForm(t)
	case atom.Table:
		if i := b.find(atom.P, scope|buttonScope); i >= 0 && !b.inQuirksMode() {
			b.closeAt(i)
		}
		b.enter(t, inTable)
	case atom.Hr:
		if b.closeParagraph(); b.find(atom.Select, scope) >= 0 {
			b.closeImplied(0)
		}
		b.add(t)
	case atom.Plaintext:
		b.closeParagraph()
		b.add(t)
	case atom.Param, atom.Source, atom.Track, atom.Textarea, atom.Iframe, atom.Noembed, atom.Noscript:
		b.add(t)
	default:
		b.startPhrase(t)
	}
}

// startPhrase opens an element that stands inside the active formatting.
func (b *builder) startPhrase(t *token) {
	switch t.atom {
	case atom.Button:
		b.closeAt(b.find(atom.Button, scope))
	case atom.Input:
		b.closeAt(b.find(atom.Select, scope))
	case atom.Select:
		if b.closeAt(b.find(atom.Select, scope)) {
			return
		}
	case atom.Xmp:
		b.closeParagraph()
	case atom.Image:
		t.atom, t.data, t.traits = atom.Img, "img", traitsOf(atom.Img)
	}
	b.reopenFormatting()
	switch t.atom {
	case atom.Svg, atom.Math:
		b.addForeign(t, t.data)
	case atom.Applet, atom.Marquee, atom.Object:
		b.add(t)
		b.formatting = append(b.formatting, nil)
	default:
		b.add(t)
	}
}

func (b *builder) startForm(t *token) {
	inTemplate := b.inTemplateContent()
	if b.form != nil && !inTemplate {
		return
	}
	b.closeParagraph()
	if form := b.add(t); !inTemplate {
		b.form = form
	}
}

func (b *builder) endInBody(t *token) {
	switch t.atom {
	case atom.P:
		if !b.closeAt(b.find(atom.P, scope|buttonScope)) {
			b.imply(atom.P, b.top().mode)
			b.pop()
		}
	case atom.Li:
		b.closeAt(b.find(atom.Li, scope|listScope))
	case atom.Dd, atom.Dt, atom.Button, atom.Select:
		b.closeAt(b.find(t.atom, scope))
	case atom.Applet, atom.Marquee, atom.Object:
		b.closeWithFormatting(b.find(t.atom, scope))
	case atom.Template:
		b.closeWithFormatting(b.find(atom.Template, 0))
	case atom.Body, atom.Html:
		b.ended = b.find(atom.Body, scope) >= 0
	case atom.Form:
		b.endForm()
	case atom.Br:
		b.startPhrase(t)
	default:
		b.endByTraits(t)
	}
}

func (b *builder) endByTraits(t *token) {
	switch {
	case t.traits&block != 0:
		b.closeAt(b.find(t.atom, scope))
	case t.traits&formats != 0:
		b.endFormatting(t)
	case t.traits&heading != 0:
		b.closeAt(b.findAny(heading, scope))
	default:
		b.endOther(t)
	}
}

func (b *builder) endOther(t *token) {
	for i := len(b.open) - 1; i >= 0; i-- {
		b.stepsLeft--
		e := &b.open[i]
		if e.atom == t.atom && (t.atom != 0 || e.node.Data == t.data && !e.foreign()) {
			b.closeAt(i)
			return
		}
		if e.traits&special != 0 {
			return
		}
	}
}

func (b *builder) endForm() {
	i := b.find(atom.Form, scope)
	if b.inTemplateContent() {
		b.closeAt(i)
		return
	}
	var form *html.Node
	if form, b.form = b.form, nil; i >= 0 && b.open[i].node == form {
		b.closeImplied(0)
		b.forget(form)
	}
}
