package outline

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// A style is a set of inline elements that are open around some text.
type style uint8

const (
	linked style = 1 << iota
	jump
	away
	bold
	italic
	control
)

// A walker fills an Outline in one pass over the tree.
type walker struct {
	*Outline
	host    string // that the page gives as its own
	current int32  // the open box
	unit    Unit   // the open unit
	style   style
	broken  bool // nothing has followed the last <br>
	tally   tally
	// What has come since the last unit.
	picture, rule bool
}

// A tally counts elements from the start of the page; two give a box's counts.
type tally struct{ images, links, fields, items, rows, cells, headerCells, tables, code int32 }

func (w *walker) children(parent *html.Node) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			w.text(n)
		case n.Type == html.ElementNode && !visible.Hidden(n) && !dom.HoldsFallback(n.DataAtom):
			w.element(n)
		}
	}
}

func (w *walker) element(n *html.Node) {
	outer := w.style
	switch n.DataAtom {
	case atom.Br:
		w.lineBreak()
		return
	case atom.Img:
		w.tally.images++
		w.unit.Images++
		w.Leaves = append(w.Leaves, n)
		return
	case atom.Input, atom.Select, atom.Textarea:
		if dom.Attr(n, "type") != "hidden" {
			w.tally.fields++
		}
		return
	case atom.Hr:
		w.endUnit()
		w.rule = true
		return
	case atom.Math:
		w.Leaves = append(w.Leaves, n)
		w.unit.Size++
	case atom.A:
		w.link(n)
	case atom.B, atom.Strong:
		w.style |= bold
	case atom.I, atom.Em, atom.Small:
		w.style |= italic
	case atom.Button, atom.Label:
		w.style |= control
	}
	if dom.IsBlock(n.DataAtom) || wrapsBlock(n) {
		w.endUnit()
		w.box(n, w.label(n))
	} else if n.FirstChild != nil {
		w.inline(n)
	}
	w.style = outer
}

func (w *walker) link(n *html.Node) {
	href := dom.Attr(n, "href")
	if href == "" {
		return
	}
	w.style |= linked
	if href[0] == '#' || strings.HasPrefix(href, "javascript:") {
		w.style |= jump
	} else {
		w.tally.links++
	}
	if strings.HasPrefix(href, "http") && !strings.Contains(href[:min(len(href), len(w.host)+24)], w.host) {
		w.style |= away
	}
	if isProfile(href) {
		w.unit.Marks |= Author
	}
	if w.unit.Linked == 0 {
		w.unit.Lead = w.unit.Ending
	}
}

// isProfile reports whether an address is that of a person's page.
func isProfile(href string) bool {
	path, _, _ := strings.Cut(href, "?")
	for part := range strings.SplitSeq(path, "/") {
		switch part {
		case "u", "user", "users", "member", "members", "member.php", "memberlist.php", "profile", "author":
			return true
		}
	}
	return false
}

func (w *walker) inline(n *html.Node) {
	marks := w.label(n).marks
	before := w.unit.Size
	w.children(n)
	if w.unit.Size > before {
		w.unit.Marks |= marks
		if n.DataAtom == atom.A {
			w.unit.Links++
		}
	}
}

// lineBreak ends the unit at the second <br> in a row, as old pages mark paragraphs.
func (w *walker) lineBreak() {
	if w.broken {
		w.endUnit()
		return
	}
	w.broken = true
	w.unit.Breaks++
}

func (w *walker) box(n *html.Node, l label) {
	index, parent, before := int32(len(w.Boxes)), w.current, w.tally
	box := Box{
		Node: n, Tag: n.DataAtom, Parent: parent, Names: l.names, Marks: l.marks, Kind: l.kind,
		Units: Range{First: int32(len(w.Units))},
	}
	if index > 0 {
		box.Depth = w.Boxes[parent].Depth + 1
		box.Path = mix(w.Boxes[parent].Path, l.kind)
		if tag := w.Boxes[parent].Tag; tag == atom.Blockquote || tag == atom.Figure {
			box.Marks &^= FooterTag | Footer // it names a source
		}
	}
	w.Boxes = append(w.Boxes, box)
	pictures := len(w.Pictures)
	w.current = index
	w.startUnit()
	w.children(n)
	w.endUnit()
	w.current = parent

	w.count(n.DataAtom)
	b := &w.Boxes[index]
	b.Units.End = int32(len(w.Units))
	b.Images, b.Fields = w.tally.images-before.images, w.tally.fields-before.fields
	b.Links = w.tally.links - before.links
	if w.style&(linked|jump) == linked {
		b.Links++ // the one around it
	}
	if b.Fields == 0 {
		b.Marks &^= FormTag // with nothing to fill in, it is a mere wrapper
	}
	switch {
	case b.Units.Len() == 0 && len(w.Pictures) == pictures && index > 0:
		w.dropBoxes(index)
		w.Names = w.Names[:l.names.First]
	case b.Units.Len() > 0 && w.isWhole(b, before):
		w.merge(index, before)
		clear(w.Pictures[pictures:])
		w.Pictures = w.Pictures[:pictures]
	}
	w.startUnit()
}

func (w *walker) dropBoxes(from int32) {
	clear(w.Boxes[from:])
	w.Boxes = w.Boxes[:from]
}

func (w *walker) startUnit() {
	w.unit.Leaves.First, w.unit.Names.First, w.unit.Words.First = int32(len(w.Leaves)), int32(len(w.Names)), int32(len(w.Words))
}

func (w *walker) endUnit() {
	u := &w.unit
	if u.Size > 0 {
		u.Box, u.AfterPicture, u.AfterRule = w.current, w.picture, w.rule
		w.picture, w.rule = false, false
		u.Leaves.End, u.Names.End, u.Words.End = int32(len(w.Leaves)), int32(len(w.Names)), int32(len(w.Words))
		w.Units = append(w.Units, *u)
	} else {
		for _, image := range w.Leaves[u.Leaves.First:] {
			w.picture = true
			w.Pictures = append(w.Pictures, Picture{Node: image, Box: w.current, Next: int32(len(w.Units))})
		}
	}
	w.unit, w.broken = Unit{}, false
	w.startUnit()
}

// wrapsBlock reports whether n, an inline or custom element, is used as a box.
func wrapsBlock(n *html.Node) bool {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode && dom.IsBlock(child.DataAtom) {
			return true
		}
	}
	return false
}
