package tree

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// The standard's bounds on its repairs.
const (
	maxSameFormatting = 3
	maxAdoptions      = 8
	maxAdoptionClones = 3
)

func (b *builder) startFormatting(t *token) {
	if t.atom == atom.A {
		if i := b.findFormatting(atom.A); i >= 0 {
			link := b.formatting[i]
			b.endFormatting(t)
			b.forget(link)
			b.deactivate(link)
		}
	}
	b.reopenFormatting()
	if t.atom == atom.Nobr && b.find(atom.Nobr, scope) >= 0 {
		b.endFormatting(t)
		b.reopenFormatting()
	}
	b.activate(b.add(t))
}

// activate lists n as active, and drops the oldest of too many just like it.
func (b *builder) activate(n *html.Node) {
	same := 0
	for i := len(b.formatting) - 1; i >= 0 && b.formatting[i] != nil && b.stepsLeft >= 0; i-- {
		b.stepsLeft -= 2
		if other := b.formatting[i]; other.DataAtom == n.DataAtom && b.sameAttributes(other, n) {
			if same++; same >= maxSameFormatting {
				b.formatting = slices.Delete(b.formatting, i, i+1)
			}
		}
	}
	b.formatting = append(b.formatting, n)
}

func (b *builder) sameAttributes(one, other *html.Node) bool {
	if len(one.Attr) != len(other.Attr) {
		return false
	}
	for _, attr := range one.Attr {
		if b.stepsLeft -= 4 * len(one.Attr); b.stepsLeft < 0 || !slices.Contains(other.Attr, attr) {
			return false
		}
	}
	return true
}

func (b *builder) deactivate(n *html.Node) {
	if i := b.activePlace(n); i >= 0 {
		b.formatting = slices.Delete(b.formatting, i, i+1)
	}
}

func (b *builder) activePlace(n *html.Node) int {
	for i, active := range slices.Backward(b.formatting) {
		if b.stepsLeft--; active == n {
			return i
		}
	}
	return -1
}

// findFormatting returns the place of the last active element with that name
// since the last marker, or -1.
func (b *builder) findFormatting(name atom.Atom) int {
	for i := len(b.formatting) - 1; i >= 0 && b.formatting[i] != nil; i-- {
		if b.stepsLeft -= 2; b.formatting[i].DataAtom == name {
			return i
		}
	}
	return -1
}

// closeWithFormatting is closeAt for an element that set a marker.
func (b *builder) closeWithFormatting(i int) bool {
	if !b.closeAt(i) {
		return false
	}
	last := len(b.formatting) - 1
	for last > 0 && b.formatting[last] != nil {
		last--
	}
	b.formatting = b.formatting[:max(last, 0)]
	return true
}

// reopenFormatting opens a copy of each active element that was closed early.
func (b *builder) reopenFormatting() {
	i := len(b.formatting)
	for i > 0 && b.formatting[i-1] != nil && b.placeOf(b.formatting[i-1]) < 0 {
		i--
	}
	for ; i < len(b.formatting); i++ {
		b.formatting[i] = b.store.clone(b.formatting[i])
		b.push(b.formatting[i], formats)
	}
}

// endFormatting is the standard's adoption agency algorithm, which untangles
// markup such as <b><p>one</b>two</p>.
func (b *builder) endFormatting(t *token) {
	if top := b.top(); top.atom == t.atom {
		if i := b.activePlace(top.node); i < 0 || i == len(b.formatting)-1 {
			b.deactivate(top.node)
			b.pop()
			return
		}
	}
	for range maxAdoptions {
		active := b.findFormatting(t.atom)
		if active < 0 {
			b.endOther(t)
			return
		}
		element := b.formatting[active]
		place := b.placeOf(element)
		if place >= 0 && b.find(t.atom, scope) < 0 {
			return
		}
		inner := -1
		if place >= 0 {
			inner = slices.IndexFunc(b.open[place:], func(e openElement) bool { return e.traits&special != 0 })
		}
		if inner < 0 {
			b.closeAt(place)
			b.deactivate(element)
			return
		}
		b.adopt(place, place+inner, active)
	}
}

// adopt moves the block at place inner out of the formatting element at place
// outer, and wraps the block's content in a copy of that element.
func (b *builder) adopt(outer, inner, bookmark int) {
	element, block := b.open[outer].node, b.open[inner].node
	b.stepsLeft -= len(b.open)
	moved := block
	for i, count := inner-1, 1; i > outer; i, count = i-1, count+1 {
		active := b.activePlace(b.open[i].node)
		if active >= 0 && count > maxAdoptionClones {
			b.formatting = slices.Delete(b.formatting, active, active+1)
			if active <= bookmark {
				bookmark--
			}
			continue
		}
		if active < 0 {
			b.open = slices.Delete(b.open, i, i+1)
			continue
		}
		clone := b.store.clone(b.open[i].node)
		b.formatting[active], b.open[i].node = clone, clone
		if moved == block {
			bookmark = active + 1
		}
		clone.AppendChild(detached(moved))
		moved = clone
	}
	if parent := b.open[outer-1]; parent.traits&tableFrame != 0 {
		foster, before := b.fosterPlace()
		foster.InsertBefore(detached(moved), before)
	} else {
		parent.node.AppendChild(detached(moved))
	}
	b.rewrap(element, block, bookmark)
}

// rewrap puts block's content in a copy of element, which takes its place.
func (b *builder) rewrap(element, block *html.Node, bookmark int) {
	clone := b.store.clone(element)
	for block.FirstChild != nil {
		b.stepsLeft -= 4
		clone.AppendChild(detached(block.FirstChild))
	}
	block.AppendChild(clone)

	if b.activePlace(element) < bookmark {
		bookmark--
	}
	b.deactivate(element)
	b.formatting = slices.Insert(b.formatting, bookmark, clone)
	b.forget(element)
	place := b.placeOf(block)
	b.open = slices.Insert(b.open, place+1, openElement{clone, clone.DataAtom, formats, b.open[place].mode})
}

func detached(n *html.Node) *html.Node {
	if n.Parent != nil {
		n.Parent.RemoveChild(n)
	}
	return n
}
