package convert

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

const (
	// maxEntryDepth bounds entries within entries, since each level walks its blocks again.
	maxEntryDepth = 8
	// The most bytes and blocks of a name or signature that no tag marks as one.
	longestName, mostNameBlocks = 400, 3
)

// A box is the blocks of the block element that is being converted.
type box struct {
	start int
	// headEnd is where the blocks of its first child with any end, or 0.
	headEnd int
	// entryDepth is how deep the entries in it go.
	entryDepth int
	// hasChapter is set if it holds an h1 or h2, which no entry does.
	hasChapter bool
}

// closeBox marks the entry, or the part of one, that the element n turned out to
// be. It returns the box around n, brought up to date.
func (c *converter) closeBox(n *html.Node, around box) box {
	own := c.box
	if own.start >= len(c.blocks) {
		return around
	}
	blocks, head := c.blocks[own.start:], min(own.headEnd, len(c.blocks))-own.start
	definition := blocks[:0]
	switch {
	case n.DataAtom == atom.Dt || n.DataAtom == atom.Summary:
		markTerm(blocks)
	case n.DataAtom == atom.Dd:
		definition = blocks
	case head <= 0 || head == len(blocks):
	case n.DataAtom == atom.Details && blocks[0].Term:
		definition = blocks[head:]
	case !own.hasChapter && isName(blocks[:head]) && isRepeated(n):
		markTerm(blocks[:head])
		definition = blocks[head:]
	}
	if len(definition) > 0 && own.entryDepth < maxEntryDepth {
		own.entryDepth++
		for i := range definition {
			definition[i].Depth++
		}
	}
	if around.headEnd == 0 {
		around.headEnd = len(c.blocks)
	}
	around.entryDepth = max(around.entryDepth, own.entryDepth)
	around.hasChapter = around.hasChapter || own.hasChapter || n.DataAtom == atom.H1 || n.DataAtom == atom.H2
	return around
}

// markTerm leaves alone a term that was never closed, and so holds what follows it.
func markTerm(blocks []document.Block) {
	if len(blocks) <= glance/4 && blocks[len(blocks)-1].Depth == 0 {
		for i := range blocks {
			blocks[i].Term = true
		}
	}
}

// isName reports whether blocks could head an entry: a link can lead to them,
// and they are short and no sentence.
func isName(blocks []document.Block) bool {
	if len(blocks) > mostNameBlocks || !slices.ContainsFunc(blocks, func(b document.Block) bool { return len(b.Anchors) > 0 }) {
		return false
	}
	for i := range blocks {
		if b := &blocks[i]; b.Term || b.Kind != document.Paragraph && b.Kind != document.Code {
			return false
		}
	}
	if length := textLength(blocks); length == 0 || length > longestName {
		return false
	}
	text := strings.TrimSpace(document.TextOf(blocks[len(blocks)-1].Spans))
	return strings.TrimRight(text, ".!?。") == text
}

// isRepeated reports whether n has a neighbour of the same tag and first class.
func isRepeated(n *html.Node) bool {
	kind := firstClass(n)
	return kind != "" && slices.ContainsFunc([]*html.Node{before(n), after(n)}, func(other *html.Node) bool {
		return other != nil && other.DataAtom == n.DataAtom && firstClass(other) == kind
	})
}

func firstClass(n *html.Node) string {
	first, _ := dom.NextToken(class(n))
	return first
}

// partsTerm reports whether n starts a term's second part, such as the type after
// a parameter's name, which only a style sheet sets apart from the first.
func partsTerm(n *html.Node) bool {
	previous := n.PrevSibling
	return n.Parent.DataAtom == atom.Dt && previous != nil && (previous.DataAtom == atom.Strong || previous.DataAtom == atom.B)
}
