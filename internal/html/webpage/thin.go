package webpage

import (
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// thinCharacters is the amount of text under which a page may be a challenge,
// a wall or a redirect stub.
const thinCharacters = 1000

// Thin reports whether the page has under 1,000 characters of text. Text that
// is only styled away counts; scripts, styles and inert templates do not.
func (p *Page) Thin() bool {
	characters, gap := 0, true
	for n := p.Root; n != nil; n = dom.Next(n, p.Root, holdsText(n.DataAtom)) {
		if n.Type != html.TextNode {
			continue
		}
		for _, r := range n.Data {
			space := unicode.IsSpace(r)
			if !space || !gap {
				characters++
			}
			if gap = space; !space && characters >= thinCharacters {
				return false
			}
		}
	}
	return true
}

// holdsText is false for the elements whose content is code or unparsed markup.
func holdsText(kind atom.Atom) bool {
	switch kind {
	case atom.Head, atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Noframes, atom.Noembed, atom.Iframe, atom.Svg:
		return false
	}
	return true
}
