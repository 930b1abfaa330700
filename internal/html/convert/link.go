package convert

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

func (c *converter) anchor(e *element) {
	if name := dom.Attr(e.Node, "name"); name != "" && name != e.id {
		c.anchors = append(c.anchors, name)
	}
	href := dom.Attr(e.Node, "href")
	if len(href) <= longestAddress && strings.IndexByte(href, '#') >= 0 {
		if c.footnoteLink(e, href) {
			return
		}
		if fragment, here := c.addresses.fragment(href); here {
			if isPermalink(e) {
				c.preferAnchor(fragment, e.id)
				return
			}
			// A title that links to itself is still only a title.
			if fragment == "" || c.inTitle && c.marks&document.InlineCode == 0 || find(e.Node, glance, dom.IsHeading) != nil {
				href = ""
			}
		}
	}
	// Links that touch are set apart by style, unless they are halves of one.
	if previous := e.PrevSibling; previous != nil && previous.DataAtom == atom.A && dom.Attr(previous, "href") != href {
		c.space()
	}
	address := c.addresses.resolve(href)
	if address == "" {
		if !isForumCommand(e.Node) {
			c.spacedChildren(e)
		}
		return
	}
	start := len(c.blocks)
	c.link = address
	c.spacedChildren(e)
	if len(c.blocks) > start {
		c.linkOnce(c.blocks[start:], address)
	}
}

// linkOnce leaves the link of a card on its heading, or else on its first text.
func (c *converter) linkOnce(card []document.Block, address string) {
	keeper := -1
	for i := range card {
		if !linksText(card[i].Spans, address) {
			continue
		}
		if card[i].Kind == document.Heading {
			keeper = i
			break
		}
		if keeper < 0 {
			keeper = i
		}
	}
	linked := keeper >= 0 || linksText(c.spans, address)
	for i := range card {
		if linked && i != keeper {
			unlink(card[i].Spans, address)
		}
		for _, row := range card[i].Rows {
			for _, cell := range row {
				if linked {
					unlink(cell, address)
				}
				linked = linked || linksText(cell, address)
			}
		}
	}
	if keeper >= 0 {
		unlink(c.spans, address)
	}
}

func linksText(spans []document.Span, address string) bool {
	for i := range spans {
		if spans[i].Link == address && spans[i].Kind == document.Text {
			return true
		}
	}
	return false
}

func unlink(spans []document.Span, address string) {
	for i := range spans {
		if spans[i].Link == address {
			spans[i].Link = ""
		}
	}
}
