package tree

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func (b *builder) inTable(t *token) bool {
	switch {
	case t.kind == html.TextToken:
		if t.data = withoutNUL(t.data, ""); b.top().traits&tableFrame != 0 && isSpace(t.data) {
			b.addText(t.data)
			return true
		}
	case t.atom == atom.Table:
		return !b.closeAt(b.find(atom.Table, tableScope)) || t.isEnd()
	case t.isEnd() && (t.traits&tablePart != 0 || t.atom == atom.Body || t.atom == atom.Html):
		return true
	case t.isEnd():
	case t.traits&tablePart != 0:
		return b.startTablePart(t)
	case t.atom == atom.Script || t.atom == atom.Style || t.atom == atom.Template || isHiddenInput(t):
		b.addHeadContent(t)
		return true
	case t.atom == atom.Form:
		if b.form == nil && !b.inTemplateContent() {
			b.form = b.add(t)
			b.pop()
		}
		return true
	}
	b.fostering = true
	b.inBody(t)
	b.fostering = false
	return true
}

func isHiddenInput(t *token) bool {
	return t.atom == atom.Input && strings.EqualFold(t.attribute("type"), "hidden")
}

func (b *builder) startTablePart(t *token) bool {
	b.closeInside(tableScope)
	switch t.atom {
	case atom.Caption:
		b.formatting = append(b.formatting, nil)
		b.enter(t, inCaption)
	case atom.Colgroup:
		b.enter(t, inColumnGroup)
	case atom.Col:
		b.imply(atom.Colgroup, inColumnGroup)
		return false
	case atom.Tr, atom.Td, atom.Th:
		b.imply(atom.Tbody, inTableBody)
		return false
	default:
		b.enter(t, inTableBody)
	}
	return true
}

func (b *builder) inCaption(t *token) bool {
	switch {
	case t.isStart() && t.traits&tablePart != 0, t.isEnd() && t.atom == atom.Table:
		return !b.closeWithFormatting(b.find(atom.Caption, tableScope))
	case t.isEnd() && t.atom == atom.Caption:
		b.closeWithFormatting(b.find(atom.Caption, tableScope))
		return true
	case t.isEnd() && t.traits&tablePart != 0:
		return true
	}
	return b.inBody(t)
}

func (b *builder) inColumnGroup(t *token) bool {
	switch {
	case t.kind == html.TextToken:
		if b.addSpace(t) {
			return true
		}
	case t.atom == atom.Col:
		if t.isStart() {
			b.add(t)
		}
		return true
	case t.atom == atom.Template, t.isStart() && t.atom == atom.Html:
		return b.inBody(t)
	}
	if b.top().atom != atom.Colgroup {
		return true
	}
	b.pop()
	return t.isEnd() && t.atom == atom.Colgroup
}

func (b *builder) inTableBody(t *token) bool {
	switch {
	case t.isStart() && t.atom == atom.Tr:
		b.closeInside(tableSection | tableScope)
		b.enter(t, inRow)
		return true
	case t.isStart() && t.traits&cell != 0:
		b.closeInside(tableSection | tableScope)
		b.imply(atom.Tr, inRow)
		return false
	case t.isStart() && t.traits&tablePart != 0, t.isEnd() && t.atom == atom.Table:
		return !b.closeAt(b.findAny(tableSection, tableScope))
	case t.isEnd() && t.traits&tableSection != 0:
		b.closeAt(b.find(t.atom, tableScope))
		return true
	}
	return b.inTable(t)
}

func (b *builder) inRow(t *token) bool {
	switch {
	case t.isStart() && t.traits&cell != 0:
		b.closeInside(tableFrame | tableScope)
		b.enter(t, inCell)
		b.formatting = append(b.formatting, nil)
		return true
	case t.isEnd() && t.atom == atom.Tr:
		b.closeAt(b.find(atom.Tr, tableScope))
		return true
	case t.isEnd() && t.traits&tableSection != 0 && b.find(t.atom, tableScope) < 0:
		return true
	case t.isStart() && t.traits&tablePart != 0, t.isEnd() && t.traits&tableFrame != 0:
		return !b.closeAt(b.find(atom.Tr, tableScope))
	}
	return b.inTable(t)
}

func (b *builder) inCell(t *token) bool {
	switch {
	case t.traits&(tablePart|tableFrame) == 0, t.isStart() && t.atom == atom.Table:
		return b.inBody(t)
	case t.isEnd() && t.traits&cell != 0:
		b.closeWithFormatting(b.find(t.atom, tableScope))
		return true
	case t.isEnd() && (t.traits&tableFrame == 0 || b.find(t.atom, tableScope) < 0):
		return true
	}
	return !b.closeWithFormatting(b.findAny(cell, tableScope))
}
