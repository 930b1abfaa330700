package dom

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// MaxNearbyNodes bounds each look at what is in or around an element.
const MaxNearbyNodes = 24

// PreviousElement returns the element before n. Like NextElement, it passes over the style elements that some libraries put before each box.
func PreviousElement(n *html.Node) *html.Node {
	n = n.PrevSibling
	for i := 0; n != nil && i < MaxNearbyNodes; n, i = n.PrevSibling, i+1 {
		if n.Type == html.ElementNode && n.DataAtom != atom.Style {
			return n
		}
	}
	return nil
}

// NextElement returns the element after n, or nil.
func NextElement(n *html.Node) *html.Node {
	return elementFrom(n.NextSibling)
}

// FirstElement returns the first element in parent, or nil.
func FirstElement(parent *html.Node) *html.Node {
	return elementFrom(parent.FirstChild)
}

func elementFrom(n *html.Node) *html.Node {
	for i := 0; n != nil && i < MaxNearbyNodes; n, i = n.NextSibling, i+1 {
		if n.Type == html.ElementNode && n.DataAtom != atom.Style {
			return n
		}
	}
	return nil
}

// StartsWith reports whether root or one of the first few nodes in it is an element that matches.
func StartsWith(root *html.Node, matches func(*html.Node) bool) bool {
	for n, i := root, 0; n != nil && i < MaxNearbyNodes; n, i = Next(n, root, true), i+1 {
		if n.Type == html.ElementNode && matches(n) {
			return true
		}
	}
	return false
}
