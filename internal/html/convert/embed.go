package convert

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// embedded leaves the address of what n embeds as a link, and reports whether it did.
func (c *converter) embedded(n *html.Node) bool {
	embed := dom.EmbedOf(n)
	if embed.Kind == dom.NoEmbed {
		return false
	}
	// The choice of content goes by text, so it has no verdict on a box that holds only an embed.
	if c.skip != nil && dom.InsideLandmark(n, dom.Furniture&^dom.Header) {
		return false
	}
	c.space()
	address := c.addresses.resolve(embed.Reference)
	if address == "" {
		if embed.Kind != dom.Framed {
			c.addNote("Embedded video or audio was left out, as the page gives no address for it.")
		} else if dom.HasAttr(n, "srcdoc") {
			c.addNote("The content of embedded frames was left out.")
		}
		return false
	}
	ownLine := !c.inCell && !c.inTitle && (len(c.spans) == 0 || n.Parent.DataAtom != atom.P)
	if ownLine {
		c.endParagraph()
	}
	outer := c.link
	c.link = address
	c.add(document.Span{Text: embedLabel(n, embed)})
	c.link = outer
	if c.space(); ownLine {
		c.endParagraph()
	}
	return true
}

func embedLabel(n *html.Node, embed dom.Embed) string {
	const longestTitle = 200
	title := oneLine(cmp.Or(dom.Attr(n, "title"), dom.Attr(n, "aria-label"), dom.Attr(n, "data-pen-title")))
	if title == "" || len(title) > longestTitle || strings.HasSuffix(strings.ToLower(title), " player") {
		return string(embed.Kind)
	}
	return string(embed.Kind) + ": " + title
}

func oneLine(text string) string {
	return words.OneLine(document.StripInvisible(text))
}
