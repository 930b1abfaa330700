package convert

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

func isImage(n *html.Node) bool {
	return n.DataAtom == atom.Img
}

func (c *converter) image(e *element) {
	alt := clean(dom.Attr(e.Node, "alt"))
	if c.formulaImage(e, alt) {
		return
	}
	if alt != "" && (dom.ContainsAny(e.class, "emoji", "smilie", "smiley") || len(alt) <= 8 && alt[0] >= 0xE2 && !hasWord(alt)) {
		c.add(document.Span{Text: alt})
		return
	}
	if number(dom.Attr(e.Node, "width"), 2) == 1 && number(dom.Attr(e.Node, "height"), 2) <= 1 {
		return // a spacer or a beacon
	}
	src := c.imageAddress(e.Node)
	if twin := after(e.Node); src == "" && twin != nil && twin.DataAtom == atom.Noscript {
		if fallback := imageInNoscript(twin); fallback != nil {
			src = c.imageAddress(fallback)
		}
	}
	if src == "" && alt == "" || src != "" && src == c.lastImage() {
		return
	}
	standsForWord := c.inCell || c.inTitle
	decorative := alt == "" || isFileName(alt) || !standsForWord && (c.link != "" || hasCaption(e.Node))
	c.add(document.Span{Kind: document.Image, Text: alt, Src: src, Decorative: decorative})
}

// lastImage returns the address of the image just written, if that is the latest content.
func (c *converter) lastImage() string {
	spans := c.spans
	if len(spans) == 0 && len(c.blocks) > 0 && !c.inCell {
		spans = c.blocks[len(c.blocks)-1].Spans
	}
	if len(spans) != 1 {
		return ""
	}
	return spans[0].Src
}

// noscriptImage writes the image that a lazy loader keeps for visitors
// without scripts, unless its placeholder stands beside it.
func (c *converter) noscriptImage(n *html.Node) {
	isShown := func(n *html.Node) bool {
		return n != nil && (isImage(n) || n.DataAtom == atom.Picture) && !visible.Hidden(n)
	}
	if isShown(before(n)) {
		return
	}
	img := imageInNoscript(n)
	if img == nil || visible.Hidden(img) {
		return
	}
	if next := after(n); isShown(next) && dom.Attr(next, "alt") == dom.Attr(img, "alt") {
		return
	}
	e := describe(img)
	c.image(&e)
}

func imageInNoscript(n *html.Node) *html.Node {
	markup := dom.Source(n)
	start := strings.Index(markup, "<img")
	if start < 0 {
		return find(n, glance, isImage)
	}
	tokens := html.NewTokenizer(strings.NewReader(markup[start:]))
	tokens.Next()
	img := &html.Node{Type: html.ElementNode, DataAtom: atom.Img, Data: "img", Attr: tokens.Token().Attr}
	visible.MarkHidden(img)
	return img
}

// imageAddress returns the address of the real image, in its largest size.
func (c *converter) imageAddress(img *html.Node) string {
	address := c.ownAddress(img)
	if address == "" && img.Parent != nil && img.Parent.DataAtom == atom.Picture {
		if source := find(img.Parent, glance, isKind(atom.Source)); source != nil {
			return c.ownAddress(source)
		}
	}
	return address
}

func (c *converter) ownAddress(n *html.Node) string {
	var lazySet, lazy, set, src string
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "data-srcset", "data-lazy-srcset":
			lazySet = a.Val
		case "data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-original-src",
			"data-actualsrc", "data-echo", "data-hi-res-src", "data-cfsrc", "nitro-lazy-src":
			lazy = a.Val
		case "srcset":
			set = a.Val
		case "src":
			src = a.Val
		}
	}
	for _, reference := range [...]string{largest(lazySet), lazy, largest(set)} {
		if address := c.addresses.resolve(reference); address != "" {
			return address
		}
	}
	address := c.addresses.resolve(src)
	if isPlaceholder(address) {
		return ""
	}
	return address
}

func isPlaceholder(address string) bool {
	name, _, _ := strings.Cut(address[strings.LastIndexByte(address, '/')+1:], ".")
	switch name {
	case "blank", "spacer", "pixel", "transparent", "1x1", "placeholder", "lazy", "lazy_placeholder", "loading":
		return true
	}
	return false
}

// largest returns the address in a srcset with the greatest width or density.
// An address may hold commas, so only white space ends one.
func largest(srcset string) string {
	best, bestSize := "", 0.0
	for {
		address, rest := dom.NextToken(strings.TrimLeft(srcset, ", \t\r\n"))
		if address == "" {
			return best
		}
		size := 1.0
		if srcset = rest; !strings.HasSuffix(address, ",") {
			var descriptor string
			descriptor, srcset, _ = strings.Cut(rest, ",")
			if value, err := strconv.ParseFloat(strings.Trim(descriptor, "wx \t\r\n"), 64); err == nil {
				size = value
			}
		}
		if size > bestSize && !strings.HasPrefix(address, "data:") {
			best, bestSize = strings.TrimRight(address, ","), size
		}
	}
}
