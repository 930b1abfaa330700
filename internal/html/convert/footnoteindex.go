package convert

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// maxNoteSiblings bounds a note that has no element of its own.
const maxNoteSiblings = 200

// A noteIndex finds the definitions of footnotes anywhere in a page, since they
// often lie outside the part being converted.
type noteIndex struct {
	targets  map[string]located // by id or name
	linked   map[string]bool    // the fragments that links lead to
	order    map[*html.Node]int // of links to fragments, and of <sup>
	byNumber map[string]located // notes that no link leads to, from 1 on
	found    map[*html.Node][]*html.Node
}

type located struct {
	node  *html.Node
	order int
}

func newNoteIndex(root *html.Node) *noteIndex {
	x := &noteIndex{
		targets: map[string]located{}, linked: map[string]bool{}, order: map[*html.Node]int{},
		byNumber: map[string]located{}, found: map[*html.Node][]*html.Node{},
	}
	order := 0
	for n := root; n != nil; n = dom.Next(n, root, n.DataAtom != atom.Svg && n.DataAtom != atom.Template) {
		if n.Type == html.ElementNode {
			order++
			x.add(located{n, order})
		}
	}
	return x
}

func (x *noteIndex) add(at located) {
	n := at.node
	for i := range n.Attr {
		switch a := &n.Attr[i]; {
		case a.Key == "id" && n.DataAtom != atom.Input, a.Key == "name" && n.DataAtom == atom.A:
			if _, taken := x.targets[a.Val]; !taken {
				x.targets[a.Val] = at
			}
		case a.Key == "href" && strings.IndexByte(a.Val, '#') >= 0:
			x.linked[fragmentOf(a.Val)], x.order[n] = true, at.order
		}
	}
	switch n.DataAtom {
	case atom.Sup:
		x.order[n] = at.order
	case atom.Ol:
		if n.Parent != nil && (n.Parent.DataAtom == atom.Aside || strings.Contains(class(n)+class(n.Parent), "footnote")) {
			x.addList(at)
		}
	case atom.P:
		if mark := leadingMark(n); mark != "" && mark == strconv.Itoa(len(x.byNumber)+1) && (len(x.byNumber) > 0 || opensNotes(n)) {
			x.byNumber[mark] = at
		}
	}
}

func (x *noteIndex) addList(at located) {
	numbers := newList(at.node)
	for item := range at.node.ChildNodes() {
		if item.DataAtom == atom.Li && numbers.take(item) == len(x.byNumber)+1 {
			x.byNumber[strconv.Itoa(len(x.byNumber)+1)] = located{item, at.order}
		}
	}
}

// opensNotes tells the first of a page's notes from the first of its numbered steps.
func opensNotes(paragraph *html.Node) bool {
	previous := before(paragraph)
	return find(paragraph, 6, isKind(atom.Sup)) != nil || previous != nil && previous.DataAtom == atom.Hr ||
		strings.Contains(class(paragraph), "note")
}

// definition returns the nodes of the note that link leads to, or nil if it leads to none.
func (x *noteIndex) definition(link *html.Node, fragment string) []*html.Node {
	target, ok := x.targets[fragment]
	if !ok {
		if target, ok = x.targets["user-content-"+fragment]; !ok {
			return x.numbered(link, strings.TrimPrefix(fragment, "_ftn")) // pasted from Word, which loses the anchors
		}
	}
	// A link that leads up the page is the way back from a note.
	if target.order <= x.order[link] {
		return x.found[target.node]
	}
	return x.noteAt(target.node, link)
}

// numbered returns the nodes of the note that has the given number and follows mark, or nil.
func (x *noteIndex) numbered(mark *html.Node, number string) []*html.Node {
	target, ok := x.byNumber[number]
	for _, prefix := range [...]string{"fn", "fn:", "fn-", "footnote-", "footnote"} {
		if !ok {
			target, ok = x.targets[prefix+number]
		}
	}
	if !ok || target.order <= x.order[mark] {
		return nil
	}
	return x.noteAt(target.node, mark)
}

func (x *noteIndex) noteAt(target, mark *html.Node) []*html.Node {
	nodes, known := x.found[target]
	if !known {
		if nodes = x.extent(target); !isNote(nodes, mark) {
			nodes = nil
		}
		x.found[target] = nodes
	}
	return nodes
}

// extent returns the nodes of the note whose anchor or number is at target.
func (x *noteIndex) extent(target *html.Node) []*html.Node {
	// Climb to the outermost node that starts with the target and holds no other note.
	n := target
	for up := 0; up < 4 && (!dom.IsBlock(n.DataAtom) || holdsOnlyMark(n)); up++ {
		if n.Parent == nil || n.Parent.DataAtom == atom.Body || !startsParent(n) {
			break
		}
		if _, more := x.runFrom(n); more {
			break
		}
		n = n.Parent
	}
	if dom.IsBlock(n.DataAtom) && !holdsOnlyMark(n) {
		// A paragraph's note takes in what stands between it and the next note.
		if run, more := x.runFrom(n); more && n.DataAtom == atom.P && len(run) <= 8 && !slices.ContainsFunc(run, dom.IsHeading) {
			return run
		}
		return []*html.Node{n}
	}
	if !holdsOnlyMark(n) {
		return []*html.Node{n}
	}
	run, _ := x.runFrom(n)
	return run
}

// startsParent reports whether nothing but a way back precedes n in its parent.
func startsParent(n *html.Node) bool {
	previous := before(n)
	if previous == nil {
		return true
	}
	text, short := shortText(previous, longestMark)
	_, isMark := markIn(text)
	return short && before(previous) == nil && !dom.IsBlock(previous.DataAtom) && (isMark || !hasWord(text))
}

// runFrom returns first and its siblings up to the next note, and whether there is one.
func (x *noteIndex) runFrom(first *html.Node) (run []*html.Node, more bool) {
	run = append(run, first)
	newLine := dom.IsBlock(first.DataAtom)
	for n := first.NextSibling; n != nil && len(run) < maxNoteSiblings; n = n.NextSibling {
		if (newLine || dom.IsBlock(n.DataAtom)) && x.startsNote(n) {
			return run, true
		}
		if dom.IsHeading(n) || n.DataAtom == atom.Hr {
			break
		}
		if run = append(run, n); !isBlank(n) && strings.TrimSpace(n.Data) != "[" {
			newLine = n.DataAtom == atom.Br || dom.IsBlock(n.DataAtom)
		}
	}
	return run, false
}

func (x *noteIndex) startsNote(n *html.Node) bool {
	if n.DataAtom == atom.P && x.byNumber[leadingMark(n)].node == n {
		return true
	}
	for range 3 {
		if n == nil || n.Type != html.ElementNode {
			break
		}
		if id, name := dom.Attr(n, "id"), dom.Attr(n, "name"); id != "" && x.linked[id] || name != "" && x.linked[name] {
			return true
		}
		n = notBlank(n.FirstChild)
	}
	return false
}

func holdsOnlyMark(n *html.Node) bool {
	text, short := shortText(n, longestMark)
	_, isMark := markIn(text)
	return short && (isMark || !hasWord(text)) && find(n, glance, isImage) == nil
}

// isNote reports whether nodes are a note that a visitor can read, and not a
// section or figure that mark merely points to.
func isNote(nodes []*html.Node, mark *html.Node) bool {
	first := nodes[0]
	switch first.DataAtom {
	case atom.Table, atom.Figure, atom.Pre, atom.Math, atom.Ol, atom.Ul, atom.Body, atom.Main, atom.Article:
		if !hasClass(first, "footnote") {
			return false
		}
	}
	if dom.IsHeading(first) && !holdsOnlyMark(first) || !dom.IsHeading(first) && find(first, glance, dom.IsHeading) != nil {
		return false
	}
	for n := mark; n != nil; n = n.Parent {
		if n.Parent == first.Parent && slices.Contains(nodes, n) {
			return false
		}
	}
	// A note that is hidden until its mark is clicked says that it is one.
	popsUp := strings.Contains(class(first)+dom.Attr(first, "role"), "footnote") && first.DataAtom != atom.Li
	return (popsUp || visible.Visible(first)) && slices.ContainsFunc(nodes, func(n *html.Node) bool { return !holdsOnlyMark(n) })
}
