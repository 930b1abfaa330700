package convert

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

// longestHeading is the most bytes that the blocks in a heading may hold and
// still be its lines. More means that the heading was never closed.
const longestHeading = 300

func (c *converter) heading(n *html.Node, level int) {
	start := len(c.blocks)
	c.inTitle, c.keepLines = true, false
	c.children(n)
	c.endParagraph()
	parts := c.blocks[start:]
	if len(parts) == 0 || parts[0].Spans == nil {
		return
	}
	heading := &parts[0]
	heading.Kind, heading.Level = document.Heading, min(max(level, 1), 6)
	if len(parts) == 1 && start > 0 && repeatsHeading(heading, &c.blocks[start-1]) {
		c.blocks[start-1].Anchors, c.blocks = append(c.blocks[start-1].Anchors, heading.Anchors...), c.blocks[:start]
		return
	}
	notLine := func(b document.Block) bool { return b.Spans == nil || b.In != heading.In }
	if len(parts) == 1 || len(parts) > glance || textLength(parts) > longestHeading || slices.ContainsFunc(parts, notLine) {
		return
	}
	for _, part := range parts[1:] {
		heading.Spans = append(append(heading.Spans, document.Span{Text: " "}), part.Spans...)
		heading.Anchors = append(heading.Anchors, part.Anchors...)
	}
	c.blocks = c.blocks[:start+1]
}

// repeatsHeading reports whether a heading is the one before it again, as pages
// have one for each width of screen.
func repeatsHeading(heading, before *document.Block) bool {
	return before.Kind == document.Heading && before.Level == heading.Level && before.In == heading.In && slices.Equal(before.Spans, heading.Spans)
}

// term writes the title of a definition or of a collapsible section.
func (c *converter) term(e *element) {
	c.inTitle = true
	switch {
	case hasClass(e.Node, "sig"): // Sphinx's signature of a function or class
		c.marks |= document.InlineCode
	case find(e.Node, glance, dom.IsHeading) == nil:
		c.marks |= document.Strong
	}
	c.spacedChildren(e)
}

// isPermalink reports whether a link within the page is only the handle by
// which a visitor copies a section's address.
func isPermalink(e *element) bool {
	text, short := shortText(e.Node, longestCommand)
	if !short {
		return false
	}
	switch strings.ToLower(text) {
	case "permalink", "link", "anchor", "link to this section", "link to this heading", "copy link":
		return dom.ContainsAny(e.class, "anchor", "permalink", "headerlink", "hash")
	case "":
		says := func(n *html.Node) bool { return isImage(n) || dom.HasAttr(n, "datetime") }
		return find(e.Node, glance, says) == nil || dom.ContainsAny(e.class, "anchor", "permalink", "headerlink")
	}
	return isPermalinkSign(text) || !hasWord(text) && dom.ContainsAny(e.class, "anchor", "permalink", "headerlink")
}

func isPermalinkSign(text string) bool {
	return text != "" && strings.Trim(text, "#¶§🔗⚓∞⛓\uFE0E\uFE0F ") == ""
}

// preferAnchor makes fragment the first anchor of the title that its permalink is in or follows.
func (c *converter) preferAnchor(fragment, id string) {
	switch last := len(c.blocks) - 1; {
	case fragment == "":
	case len(c.spans) > 0 && c.inTitle:
		c.anchors = moveToFront(c.anchors, fragment)
	case c.inTitle:
		if len(c.anchors) < glance && !slices.Contains(c.anchors, fragment) {
			c.anchors = append(c.anchors, fragment)
		}
	case len(c.spans) == 0 && last >= 0 && c.blocks[last].Kind == document.Heading && len(c.blocks[last].Anchors) == 0:
		c.blocks[last].Anchors = []string{fragment}
		if n := len(c.anchors) - 1; n >= 0 && c.anchors[n] == id { // the link's own
			c.blocks[last].Anchors, c.anchors = slices.Compact([]string{fragment, id}), c.anchors[:n]
		}
	}
}

func moveToFront(anchors []string, anchor string) []string {
	if len(anchors) > glance {
		return anchors
	}
	return slices.Insert(slices.DeleteFunc(anchors, func(a string) bool { return a == anchor }), 0, anchor)
}
