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

// glance is how many nodes a look ahead may visit. With that bound, looking
// from every element still takes linear time.
const glance = 64

// find returns the first element below root that matches, among its first limit nodes.
func find(root *html.Node, limit int, matches func(*html.Node) bool) *html.Node {
	for n := root.FirstChild; n != nil && limit > 0; n, limit = dom.Next(n, root, true), limit-1 {
		if n.Type == html.ElementNode && matches(n) {
			return n
		}
	}
	return nil
}

func isKind(kind atom.Atom) func(*html.Node) bool {
	return func(n *html.Node) bool { return n.DataAtom == kind }
}

// shortText returns the visible text in n, or false if there is more than limit bytes of it.
func shortText(n *html.Node, limit int) (string, bool) {
	text, budget := "", glance
	for at := n; at != nil; budget-- {
		if at.Type == html.TextNode {
			if text += at.Data; len(text) > limit {
				text = strings.TrimLeft(text, " \t\r\n")
			}
			if len(strings.TrimSpace(text)) > limit {
				return "", false
			}
		}
		if budget == 0 {
			return "", false
		}
		at = dom.Next(at, n, at == n || at.Type != html.ElementNode || !visible.Hidden(at))
	}
	return clean(text), true
}

func firstText(root *html.Node) string {
	for n := root; n != nil; n = dom.Next(n, root, true) {
		if n.Type == html.TextNode && !isBlank(n) {
			return n.Data
		}
	}
	return ""
}

// class returns n's class names. Many elements may ask for a neighbour's, so their length is bounded.
func class(n *html.Node) string {
	const longest = 1024
	names := dom.Attr(n, "class")
	return names[:min(len(names), longest)]
}

func hasClass(n *html.Node, names ...string) bool {
	for name, rest := dom.NextToken(class(n)); name != ""; name, rest = dom.NextToken(rest) {
		if slices.Contains(names, name) {
			return true
		}
	}
	return false
}

func isBlank(n *html.Node) bool {
	return n.Type == html.CommentNode || n.Type == html.TextNode && dom.IsSpace(n.Data)
}

// after returns the next sibling of n that is not white space or a comment.
func after(n *html.Node) *html.Node {
	return notBlank(n.NextSibling)
}

// notBlank returns the first of n and its later siblings that is not white space or a comment.
func notBlank(n *html.Node) *html.Node {
	for i := 0; n != nil && i < glance && isBlank(n); i++ {
		n = n.NextSibling
	}
	return n
}

// before returns the previous sibling of n that is not white space or a comment.
func before(n *html.Node) *html.Node {
	n = n.PrevSibling
	for i := 0; n != nil && i < glance && isBlank(n); i++ {
		n = n.PrevSibling
	}
	return n
}

func top(n *html.Node) *html.Node {
	for n.Parent != nil {
		n = n.Parent
	}
	return n
}

// number reads the integer that an attribute starts with, as browsers do.
func number(value string, fallback int) int {
	value = strings.TrimSpace(value)
	end := 0
	for end < len(value) && (value[end] >= '0' && value[end] <= '9' || end == 0 && value[0] == '-') {
		end++
	}
	if end == 0 {
		return fallback
	}
	if n, err := strconv.ParseInt(value[:end], 10, 32); err == nil {
		return int(n)
	}
	return fallback
}

func isDigits(text string) bool {
	return text != "" && strings.Trim(text, "0123456789") == ""
}
