package convert

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/css"
	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// A postFinder gathers the posts of one kind, and works out from their indents which answers which.
type postFinder struct {
	name, tag  string
	posts      []*post
	byID       map[string]*post
	hasReplies bool
}

func (f *postFinder) visit(parent *html.Node, indent int) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type != html.ElementNode || n.FirstChild == nil || n.DataAtom != 0 && !dom.IsBlock(n.DataAtom) || n.DataAtom == atom.P || visible.Hidden(n) {
			continue
		}
		own := indent + indentOf(n)
		if n.Data == f.tag && f.isPost(n) {
			f.add(n, own+spacerIn(n))
			own++
		}
		if n.DataAtom != atom.Li { // lists within it nest by themselves
			f.visit(n, own)
		}
	}
}

func (f *postFinder) isPost(n *html.Node) bool {
	name := postName(n)
	if name == "" || name != f.name && !hasClass(n, f.name) && !strings.HasSuffix(name, "reply") || !isMessage(n, name) {
		return false
	}
	// A wrapper and its first content may have the same name.
	last := len(f.posts) - 1
	return last < 0 || firstTextNode(f.posts[last].node) != firstTextNode(n)
}

func firstTextNode(root *html.Node) *html.Node {
	n := root
	for i := 0; n != nil && i < 2*glance && (n.Type != html.TextNode || isBlank(n)); i++ {
		n = dom.Next(n, root, true)
	}
	return n
}

func (f *postFinder) add(n *html.Node, indent int) {
	p := &post{node: n, indent: indent}
	if len(f.posts) > 0 {
		for p.parent = f.posts[len(f.posts)-1]; p.parent != nil && p.parent.indent >= indent; {
			p.parent = p.parent.parent
		}
	}
	if named := f.byID[digitsIn(cmp.Or(dom.Attr(n, "data-parent-id"), dom.Attr(n, "data-parent"), dom.Attr(n, "data-reply-to")))]; named != nil && p.parent == nil {
		// Only a post that is still open can take the reply in its place.
		for open, i := f.posts[len(f.posts)-1], 0; open != nil && i < maxDepth; open, i = open.parent, i+1 {
			if open == named {
				p.parent = named
			}
		}
		if p.parent == nil {
			p.answers = named.node
		}
	}
	if id := digitsIn(cmp.Or(dom.Attr(n, "data-comment-id"), dom.Attr(n, "data-id"), dom.Attr(n, "id"))); id != "" {
		f.byID[id] = p
	}
	f.posts, f.hasReplies = append(f.posts, p), f.hasReplies || p.parent != nil || p.answers != nil
}

// indentOf returns how far n sets its content in, in any unit: only the order of indents matters.
func indentOf(n *html.Node) (indent int) {
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "depth", "data-depth", "indent", "data-indent", "data-level", "aria-level":
			indent += number(a.Val, 0)
		case "style":
			for name, value := range css.Declarations(a.Val) {
				switch name {
				case "margin-left", "padding-left", "margin-inline-start", "padding-inline-start", "--depth", "--level", "--indent":
					whole, fraction, _ := strings.Cut(value, ".")
					indent += 10*max(number(whole, 0), 0) + number(fraction[:min(len(fraction), 1)], 0)
				}
			}
		case "class":
			for name, rest := dom.NextToken(a.Val); name != ""; name, rest = dom.NextToken(rest) {
				indent += indentOfClass(name, n.DataAtom == atom.Ul || n.DataAtom == atom.Ol)
			}
		}
	}
	return indent
}

func indentOfClass(name string, isList bool) int {
	stem := strings.TrimRight(name, "0123456789")
	steps := number(name[len(stem):], 0)
	stem = strings.TrimRight(stem, "-_")
	switch word := stem[strings.LastIndexAny(stem, "-_:")+1:]; word {
	case "depth", "level", "lvl", "indent", "ml", "pl", "ms", "ps", "offset":
		return steps
	case "reply", "replies", "child", "children", "nested", "indented":
		if !isList && !dom.HasWord(stem, "has", "no", "with", "first", "last") {
			return 1
		}
	}
	return 0
}

// spacerIn returns the indent that an empty cell, box or image at the start of a post gives it.
func spacerIn(root *html.Node) (indent int) {
	for n, i := root.FirstChild, 0; n != nil && i < glance/4 && (n.Type != html.TextNode || isBlank(n)); n, i = dom.Next(n, root, true), i+1 {
		indent += number(cmp.Or(dom.Attr(n, "indent"), dom.Attr(n, "data-indent"), dom.Attr(n, "data-depth")), 0)
		if n.DataAtom == atom.Img && dom.Attr(n, "height") == "1" || n.DataAtom == atom.Td && n.FirstChild == nil {
			indent += number(dom.Attr(n, "width"), 0)
		}
	}
	return indent
}
