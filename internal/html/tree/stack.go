package tree

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// An openElement is an entry in the stack of open elements.
type openElement struct {
	node   *html.Node
	atom   atom.Atom // 0 in SVG and MathML, whose names mean other things
	traits traits
	mode   mode
}

func (e *openElement) foreign() bool { return e.node.Namespace != "" }

func (b *builder) top() *openElement { return &b.open[len(b.open)-1] }

func (b *builder) pop() { b.open = b.open[:len(b.open)-1] }

// find returns the place of the innermost open element with that name, or -1
// if one with any of the bounds comes first.
func (b *builder) find(name atom.Atom, bounds traits) int {
	for i := len(b.open) - 1; i >= 0; i-- {
		if e := &b.open[i]; e.atom == name {
			b.stepsLeft -= len(b.open) - i
			return i
		} else if e.traits&bounds != 0 {
			b.stepsLeft -= len(b.open) - i
			return -1
		}
	}
	b.stepsLeft -= len(b.open)
	return -1
}

// findAny is find for an element with any of the wanted traits.
func (b *builder) findAny(wanted, bounds traits) int {
	for i, e := range slices.Backward(b.open) {
		b.stepsLeft--
		if e.traits&wanted != 0 {
			return i
		} else if e.traits&bounds != 0 {
			break
		}
	}
	return -1
}

// placeOf returns the place of n among the open elements, or -1.
func (b *builder) placeOf(n *html.Node) int {
	for i, e := range slices.Backward(b.open) {
		b.stepsLeft--
		if e.node == n {
			return i
		}
	}
	return -1
}

// closeAt closes the element at place i and those in it. It reports false, and
// does nothing, for -1.
func (b *builder) closeAt(i int) bool {
	if i >= 0 {
		b.open = b.open[:i]
	}
	return i >= 0
}

// closeInside closes what is open in the nearest element with any of the traits.
func (b *builder) closeInside(wanted traits) {
	b.open = b.open[:b.findAny(wanted, 0)+1]
}

func (b *builder) closeParagraph() {
	b.closeAt(b.find(atom.P, scope|buttonScope))
}

func (b *builder) closeImplied(except atom.Atom) {
	for b.top().traits&impliedEnd != 0 && b.top().atom != except {
		b.pop()
	}
}

// forget takes n out of the open elements and leaves those in it open.
func (b *builder) forget(n *html.Node) {
	if i := b.placeOf(n); i >= 0 {
		b.open = slices.Delete(b.open, i, i+1)
	}
}

func (b *builder) inTemplateContent() bool {
	return b.find(atom.Template, 0) >= 0
}

// push inserts n and opens it, in the mode that holds now.
func (b *builder) push(n *html.Node, traits traits) {
	b.insert(n)
	b.open = append(b.open, openElement{n, n.DataAtom, traits, b.top().mode})
}

// element makes the element for the current start tag.
func (b *builder) element(t *token) *html.Node {
	n := b.store.node(html.ElementNode, t.data)
	n.DataAtom, n.Attr = t.atom, t.attrs
	b.stepsLeft = min(b.stepsLeft+stepsPerLevel*len(b.open), b.maxSteps)
	return n
}

// add inserts the element for a start tag, and opens it if it holds markup.
func (b *builder) add(t *token) *html.Node {
	n := b.element(t)
	switch {
	case t.traits&void != 0:
		b.insert(n)
	case t.traits&rawText != 0 && t.atom != atom.Plaintext:
		b.insert(n)
		text := b.tokens.rawText()
		if n.DataAtom == atom.Textarea {
			text = withoutFirstNewline(text)
		}
		if text != "" {
			n.AppendChild(b.store.node(html.TextNode, text))
		}
	default:
		b.push(n, t.traits)
	}
	return n
}

// enter opens the element for a start tag, with a mode of its own.
func (b *builder) enter(t *token, m mode) {
	b.push(b.element(t), t.traits)
	b.top().mode = m
}

// imply opens an element whose start tag was left out.
func (b *builder) imply(name atom.Atom, m mode) {
	n := b.store.node(html.ElementNode, name.String())
	n.DataAtom = name
	b.push(n, traitsOf(name))
	b.top().mode = m
}

func (b *builder) insert(n *html.Node) {
	if top := b.top(); b.fostering && top.traits&tableFrame != 0 {
		parent, before := b.fosterPlace()
		parent.InsertBefore(n, before)
	} else {
		top.node.AppendChild(n)
	}
}

// fosterPlace returns where content that is misplaced in a table goes.
func (b *builder) fosterPlace() (parent, before *html.Node) {
	nearest := b.open[b.findAny(tableScope, 0)]
	if nearest.atom == atom.Table {
		return nearest.node.Parent, nearest.node
	}
	return nearest.node, nil
}

// addText inserts text, as part of the text before it if there is any.
func (b *builder) addText(text string) {
	if text == "" {
		return
	}
	previous := b.top().node.LastChild
	if b.fostering && b.top().traits&tableFrame != 0 {
		previous = nil
		if _, table := b.fosterPlace(); table != nil {
			previous = table.PrevSibling
		}
	}
	if previous == nil || previous.Type != html.TextNode {
		b.insert(b.store.node(html.TextNode, text))
		return
	}
	if len(previous.Data) < 256 {
		previous.Data += text
		return
	}
	// Copying a long text for each addition would take quadratic time.
	joined := b.joined[previous]
	if joined == nil {
		if b.joined == nil {
			b.joined = map[*html.Node]*strings.Builder{}
		}
		joined = &strings.Builder{}
		joined.WriteString(previous.Data)
		b.joined[previous] = joined
	}
	joined.WriteString(text)
	previous.Data = joined.String()
}

func withoutFirstNewline(text string) string {
	return strings.TrimPrefix(strings.TrimPrefix(text, "\r"), "\n")
}

func withoutNUL(text, replacement string) string {
	if strings.IndexByte(text, 0) < 0 {
		return text
	}
	return strings.ReplaceAll(text, "\x00", replacement)
}
