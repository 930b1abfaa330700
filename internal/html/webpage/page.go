// Package webpage is the one parse of an HTML page: its tree, and the facts
// about it that decide whether and how it is read.
package webpage

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"sync"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/charsets"
	"github.com/okur-reader/okur/internal/format/weblink"
	"github.com/okur-reader/okur/internal/html/tree"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// maxReference bounds a base or canonical address, which is copied into every
// link that is resolved against it.
const maxReference = 8 << 10

// A Page is a parsed HTML page. Only Remove changes its tree after Parse.
type Page struct {
	// Root is the document node.
	Root *html.Node
	// URL is where the page came from; nil if that is unknown.
	URL *url.URL
	// Base resolves the page's links: its <base>, else URL, else its canonical
	// link. It is nil if there is none of them.
	Base *url.URL
	// Canonical is the address that the page gives as its own, or nil.
	Canonical *url.URL
	// Notes name the limits that changed what the page shows.
	Notes []string

	Elements

	tree      *tree.Tree
	size      int // of the source
	refresh   string
	ownLength func() int
	// frameset says that the body stands for a frameset, with an iframe for each frame.
	frameset bool
	items    func() []Item
}

// Parse decodes and parses body, which may be only the start of a page. The
// address may be nil. Past one of package tree's limits, the error wraps
// document.ErrTooLarge.
func Parse(body []byte, contentType string, address *url.URL) (*Page, error) {
	return ParseWithin(body, contentType, address, func(int) error { return nil })
}

// ParseWithin is Parse for one who bounds memory. It tells need the bytes that
// it is about to take, and ends with need's error.
func ParseWithin(body []byte, contentType string, address *url.URL, need func(bytes int) error) (*Page, error) {
	if len(body) == 0 {
		return nil, fmt.Errorf("%w: the page is empty", document.ErrNoContent)
	}
	if err := need(likelyMemory(body)); err != nil {
		return nil, err
	}
	text, treeBytes := asHTML(charsets.Decode(body, contentType), contentType), 0
	tree, err := tree.ParseWithin(text, func(bytes int) error {
		treeBytes = bytes
		return need(memoryPerByte*len(text) + treeBytes)
	})
	if err != nil {
		return nil, err
	}
	page := &Page{Root: tree.Root, URL: address, tree: tree, size: len(text)}
	if err := need(memoryPerByte*len(text) + treeBytes + page.noscriptMemory()); err != nil {
		return nil, err
	}
	thin := page.Thin() // before any <noscript> is opened
	if thin {
		page.refresh = page.metaRefresh()
	}
	prepared := visible.Prepare(page.Root)
	page.Notes = prepared.Notes
	page.collect(page.Root)
	if thin {
		page.addFrameset(body, contentType)
	}
	if prepared.Scriptless {
		page.Scripts = slices.DeleteFunc(page.Scripts, isProgram)
	}
	page.locate()
	page.ownLength = sync.OnceValue(page.measure)
	page.items = lazyItems(page.Scripts)
	return page, nil
}

// Release gives the tree's memory back for the next page. Calling it is
// optional. No node may be used afterwards; strings taken from nodes stay valid.
func (p *Page) Release() {
	p.Root, p.Elements = nil, Elements{}
	if p.tree != nil {
		p.tree.Release()
	}
}

// locate sets Base and Canonical.
func (p *Page) locate() {
	p.Base = p.URL
	if base := p.Resolve(p.baseHref); base != nil {
		p.Base = base
	}
	if p.Canonical = p.Resolve(p.LinkHref("canonical")); p.Canonical == nil {
		p.Canonical = p.Resolve(p.Meta("og:url"))
	}
	if p.Base == nil {
		p.Base = p.Canonical
		if base := p.Resolve(p.baseHref); base != nil {
			p.Base = base
		}
	}
}

// Address returns URL, or Canonical if that is unknown. It may be nil.
func (p *Page) Address() *url.URL {
	return cmp.Or(p.URL, p.Canonical)
}

// Resolve returns the http or https address that reference stands for on this
// page, or nil if it stands for none.
func (p *Page) Resolve(reference string) *url.URL {
	return weblink.Resolve(p.Base, reference, maxReference)
}
