package htmlpage

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Attr returns the value of n's attribute key, or "".
func Attr(n *html.Node, key string) string {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val
		}
	}
	return ""
}

// HasAttr reports whether n has the attribute key, even an empty one.
func HasAttr(n *html.Node, key string) bool {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return true
		}
	}
	return false
}

// setAttr copies n's attributes first, as elements with the same tag may share them.
func setAttr(n *html.Node, key, value string) {
	others := slices.DeleteFunc(slices.Clone(n.Attr), func(a html.Attribute) bool { return a.Key == key })
	n.Attr = slices.Insert(others, 0, html.Attribute{Key: key, Val: value})
}

// HasToken reports whether a space-separated list, such as the value of class
// or rel, holds token in any case.
func HasToken(list, token string) bool {
	if len(list) < len(token) {
		return false
	}
	for field := range strings.FieldsSeq(list) {
		if strings.EqualFold(field, token) {
			return true
		}
	}
	return false
}

// Source returns the text in an element that holds no markup, such as a script.
func Source(n *html.Node) string {
	if n == nil || n.FirstChild == nil || n.FirstChild.Type != html.TextNode {
		return ""
	}
	return n.FirstChild.Data
}

// Inside reports whether n has an ancestor of the given kind.
func Inside(n *html.Node, kind atom.Atom) bool {
	for n = n.Parent; n != nil; n = n.Parent {
		if n.DataAtom == kind {
			return true
		}
	}
	return false
}

// Visible reports whether neither n nor any element around it is Hidden.
func Visible(n *html.Node) bool {
	for ; n != nil; n = n.Parent {
		if n.Type == html.ElementNode && Hidden(n) {
			return false
		}
	}
	return true
}

// Next returns the node after n in document order, or nil at the end of root.
// It passes over n's children unless descend is set.
func Next(n, root *html.Node, descend bool) *html.Node {
	if descend && n.FirstChild != nil {
		return n.FirstChild
	}
	for ; n != root; n = n.Parent {
		if n.NextSibling != nil {
			return n.NextSibling
		}
	}
	return nil
}
