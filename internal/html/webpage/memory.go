package webpage

import (
	"bytes"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/charsets"
	"github.com/okur-reader/okur/internal/html/dom"
)

// What reading a page takes at most: its tree, the choice of its content, and
// its blocks. The figures are measured, and a test of the reader's holds them
// to the heap's real growth for many shapes of page.
const (
	memoryPerByte      = 3 // decoded, as the text of blocks, and in between
	memoryPerNode      = 260
	memoryPerAttribute = 64
	memoryPerParagraph = 900
	memoryPerLink      = 64 // beside the address that it is resolved against
	// maxLinkMemory is the converter's limit on the addresses of a page.
	maxLinkMemory = 16 << 20
	// largePage is the size below which a rare shape is not worth looking for.
	largePage = 256 << 10
)

// likelyMemory guesses Memory from the source. Taking it before the tree is
// built keeps many pages from each getting half way and waiting for the others.
func likelyMemory(body []byte) int {
	const perTag, most = 600, 64 << 20
	size := len(body)
	if size > largePage {
		size = charsets.DecodedBytes(body)
	}
	return memoryPerByte*size + min(perTag*bytes.Count(body, []byte("<")), most)
}

// noscriptMemory returns the most that the trees of a large page's <noscript>
// elements take, which are built if the page has nothing else to show.
func (p *Page) noscriptMemory() (total int) {
	const perByte = 50 // a node or an attribute for every two bytes
	for n := p.Root; n != nil && p.size > largePage; n = dom.Next(n, p.Root, true) {
		if n.DataAtom == atom.Noscript {
			total += perByte * len(dom.Source(n))
		}
	}
	return total
}

// Memory returns about the most bytes that the page takes while it is read,
// beside its source.
func (p *Page) Memory() int {
	total := memoryPerByte*p.size + p.nodes.bytes
	if p.Base != nil {
		total += min(p.nodes.links*(memoryPerLink+len(p.Base.String())), maxLinkMemory)
	}
	return total
}

// nodeMemory sums what nodes take, as they are added in document order.
type nodeMemory struct {
	bytes, links int
	inParagraph  bool
}

func (m *nodeMemory) add(n *html.Node) {
	m.bytes += memoryPerNode + memoryPerAttribute*len(n.Attr)
	switch {
	case n.Type == html.TextNode:
		if (!m.inParagraph || n.PrevSibling != nil && dom.IsBlock(n.PrevSibling.DataAtom)) && !dom.IsSpace(n.Data) {
			m.bytes, m.inParagraph = m.bytes+memoryPerParagraph, true
		}
	case n.DataAtom == atom.A, n.DataAtom == atom.Img:
		m.links++
	case dom.IsBlock(n.DataAtom):
		m.inParagraph = false
	}
}
