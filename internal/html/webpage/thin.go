package webpage

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// thinLength is the length of text under which a page may be a challenge, a
// wall or a redirect stub: about 1,000 characters of English with their spaces.
const thinLength = 850

// Thin reports whether the page has little text. Text that is only styled away
// counts; scripts, styles and inert templates do not.
func (p *Page) Thin() bool {
	length := 0
	for n := p.Root; n != nil && length < thinLength; n = dom.Next(n, p.Root, holdsText(n.DataAtom)) {
		if n.Type == html.TextNode {
			length += dom.TextLength(n.Data)
		}
	}
	return length < thinLength
}

// holdsText is false for the elements whose content is code or unparsed markup.
func holdsText(kind atom.Atom) bool {
	switch kind {
	case atom.Head, atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Noframes, atom.Noembed, atom.Iframe, atom.Svg:
		return false
	}
	return true
}
