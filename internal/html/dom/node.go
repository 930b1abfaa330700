// Package dom is the one vocabulary for HTML elements: which are blocks, menus
// or app mounts, what their names say, and how long a text is.
package dom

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

// SetAttr leaves in place the mark that n's attributes may start with.
func SetAttr(n *html.Node, key, value string) {
	n.Attr = append(WithoutAttr(n.Attr, key), html.Attribute{Key: key, Val: value})
}

// WithoutAttr returns a copy of attributes without key.
func WithoutAttr(attributes []html.Attribute, key string) []html.Attribute {
	return slices.DeleteFunc(slices.Clone(attributes), func(a html.Attribute) bool { return a.Key == key })
}

// NextToken returns the first word of a space-separated list, and what follows it.
func NextToken(list string) (token, rest string) {
	start := 0
	for start < len(list) && list[start] <= ' ' {
		start++
	}
	end := start
	for end < len(list) && list[end] > ' ' {
		end++
	}
	return list[start:end], list[end:]
}

// HasToken reports whether a space-separated list, such as the value of class
// or rel, holds token in any case.
func HasToken(list, token string) bool {
	if len(list) < len(token) {
		return false
	}
	for field, rest := NextToken(list); field != ""; field, rest = NextToken(rest) {
		if len(field) == len(token) && strings.EqualFold(field, token) {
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

// IsHeading reports whether n is one of h1 to h6.
func IsHeading(n *html.Node) bool { return HeadingLevel(n.DataAtom) > 0 }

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

// ContainsAny reports whether text holds one of parts.
func ContainsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// ScriptsName reports whether one of scripts looks up id.
func ScriptsName(scripts []*html.Node, id string) bool {
	return slices.ContainsFunc(scripts, func(script *html.Node) bool {
		return ContainsAny(Source(script), `"`+id+`"`, `'`+id+`'`, "#"+id)
	})
}
