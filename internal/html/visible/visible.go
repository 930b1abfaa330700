// Package visible works out what a visitor sees of an HTML page.
package visible

import (
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A hiding is a way in which an element is kept from view.
type hiding uint8

const (
	shown     hiding = iota
	invisible        // laid out, but transparent, clipped or off the screen
	removed          // not laid out
)

// The keys of the attribute that a concealed element has before its own. No
// page can write them, as they hold a space.
const (
	invisibleKey = "is invisible"
	removedKey   = "is removed"
)

// Hidden reports whether a visitor cannot see the element n, nor anything in
// it. A tab or accordion panel that one click opens is not hidden. The tree
// must have come from Parse or been through MarkHidden.
func Hidden(n *html.Node) bool {
	return hidingOf(n) != shown
}

// Removed reports whether n is Hidden and takes no place in the layout either.
func Removed(n *html.Node) bool {
	return hidingOf(n) == removed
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

func hidingOf(n *html.Node) hiding {
	if neverShows(n.DataAtom) {
		return removed
	}
	how := markOf(n)
	if how != shown && opensOnClick(n) {
		return shown
	}
	return how
}

func neverShows(kind atom.Atom) bool {
	switch kind {
	case atom.Head, atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Svg, atom.Title,
		atom.Noembed, atom.Noframes, atom.Datalist, atom.Rp:
		return true
	}
	return false
}

func markOf(n *html.Node) hiding {
	if len(n.Attr) > 0 {
		switch n.Attr[0].Key {
		case invisibleKey:
			return invisible
		case removedKey:
			return removed
		}
	}
	return shown
}

func setMark(n *html.Node, how hiding) {
	key := invisibleKey
	if how == removed {
		key = removedKey
	}
	n.Attr = slices.Concat([]html.Attribute{{Key: key}}, n.Attr)
}
