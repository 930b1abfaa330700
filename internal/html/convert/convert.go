// Package convert turns an HTML tree into document blocks: what a visitor
// sees, in reading order. It never changes the tree.
package convert

import (
	"net/url"
	"slices"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// Options say how to convert a tree.
type Options struct {
	// Base resolves links and images. Without it, relative ones lose their address.
	Base *url.URL
	// Skip, if set, is asked of elements and text nodes on the way down, and
	// leaves out the subtree of each for which it is true. A formula or a
	// footnote mark goes or stays whole, and a footnote that kept text refers
	// to is kept whatever Skip says.
	Skip func(*html.Node) bool
}

// Blocks returns the content of roots, in order, and notes that say what
// could not be carried over.
func Blocks(roots []*html.Node, opts Options) (blocks []document.Block, notes []string) {
	room := blockRoom.Get().(*[]document.Block)
	c := converter{skip: opts.Skip, addresses: newResolver(opts.Base), blocks: *room}
	c.walkRoots(roots)
	c.writeRemainingFootnotes()
	if c.addresses.exhausted {
		c.addNote("Some links and images lost their addresses, which were over 8 KB each or 16 MB in all.")
	}
	markDecorativeImages(c.blocks)
	blocks = withoutLeftovers(c.blocks)
	if cap(c.blocks) <= maxPooledBlocks {
		clear(c.blocks[:cap(c.blocks)])
		*room = c.blocks[:0]
		blockRoom.Put(room)
	}
	return blocks, c.notes
}

// blockRoom holds the slices in which blocks are gathered, whose growth would
// otherwise be most of what a page allocates.
var blockRoom = sync.Pool{New: func() any { return new([]document.Block) }}

const maxPooledBlocks = 1024

func (c *converter) walkRoots(roots []*html.Node) {
	for i := 0; i < len(roots); i++ {
		if c.root = roots[i]; c.root == nil {
			continue
		}
		if i == 0 || c.root.PrevSibling != roots[i-1] {
			c.endParagraph()
		}
		rows := 0
		for i+rows < len(roots) && isRows(roots[i+rows]) {
			rows++
		}
		if rows == 0 {
			c.walk(c.root)
			continue
		}
		c.gatherTable(slices.Values(roots[i : i+rows]))
		i += rows - 1
	}
	c.endParagraph()
}

// A converter walks the tree once, and gathers blocks as it goes.
type converter struct {
	skip      func(*html.Node) bool
	addresses resolver
	root      *html.Node

	scope
	paragraph
	blocks []document.Block
	notes  []string

	box        box
	containers []document.Container // a slab
	stray      strayItems
	footnotes  footnotes
	tabs       tabs
	signs      itemSigns
	threads    threads
	lastRating string
	typesets   *bool // whether the page loads a TeX typesetter, once asked
	tableCount int
	repeatable int // bytes that merged cells may still be repeated for
}

// A scope is what an element inherits from those around it.
type scope struct {
	in        *document.Container
	depth     int // of in
	list      *list
	table     *table // whose cells are being gathered
	note      *footnote
	link      string
	marks     document.Marks
	inCell    bool
	inTitle   bool // in a heading, a term or a summary
	inMath    bool // in an element that says that it holds TeX
	keepLines bool
	oneLine   bool // in a short button, whose boxes stand side by side
	inThread  bool // in a post of a thread with replies
	// threadLooks counts the elements around that started a search for a thread.
	threadLooks int
}

func (c *converter) children(n *html.Node) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		c.walk(child)
	}
}

func (c *converter) walk(n *html.Node) {
	if c.footnotes.byNode != nil && c.reachFootnote(n) {
		return
	}
	switch n.Type {
	case html.TextNode:
		if !c.skips(n) {
			c.textNode(n.Data)
		}
	case html.ElementNode:
		switch {
		case c.table != nil && c.tablePart(n):
		case c.skips(n):
			c.leaveOut(n)
		case !visible.Hidden(n):
			c.element(n)
		case n.DataAtom == atom.Svg:
			c.drawing(n)
		case n.DataAtom == atom.Script:
			if !c.embedded(n) {
				c.mathScript(n)
			}
		case n.DataAtom == atom.Noscript:
			c.noscriptImage(n)
		case dom.Source(n) == "/" || dom.Source(n) == "+":
			c.fractionSign(n)
		default:
			c.spokenRating(n)
		}
	case html.DocumentNode:
		c.children(n)
	default:
	}
}

func (c *converter) skips(n *html.Node) bool {
	return c.skip != nil && c.skip(n)
}

// skipsContent reports whether Skip leaves out the start of n's content. An
// element that is converted whole goes with it.
func (c *converter) skipsContent(n *html.Node) bool {
	for at, i := n, 0; c.skip != nil && at != nil && i < glance; i++ {
		if c.skip(at) && !isBlank(at) {
			return true
		}
		if at.Type == html.TextNode && !isBlank(at) || at.DataAtom == atom.Math || at.DataAtom == atom.Img {
			break
		}
		at = dom.Next(at, n, at.Type == html.ElementNode && !visible.Hidden(at))
	}
	return false
}

// leaveOut keeps what a skipped element does to its neighbours: it parts
// their words, counts in their list, and may offer their choices.
func (c *converter) leaveOut(n *html.Node) {
	if n.DataAtom == atom.Li && c.list != nil && !visible.Hidden(n) {
		c.list.take(n)
	}
	if dom.IsBlock(n.DataAtom) {
		c.endParagraph()
	} else if n.DataAtom == atom.Br {
		c.lineBreak()
	}
	if mayHoldFields(n) && len(c.blocks) > 0 && c.table == nil {
		c.choicesInForm(n)
	}
}

func (c *converter) addNote(note string) {
	if !slices.Contains(c.notes, note) {
		c.notes = append(c.notes, note)
	}
}

// withoutLeftovers returns a copy of blocks without the rules that part no
// text, the labels of copy buttons that are not buttons, and the bracket that
// stood before a footnote's number.
func withoutLeftovers(blocks []document.Block) []document.Block {
	if len(blocks) == 0 {
		return nil
	}
	kept := make([]document.Block, 0, len(blocks))
	for i := range blocks {
		b, isLast := &blocks[i], i+1 == len(blocks)
		besideCode := i > 0 && blocks[i-1].Kind == document.Code || !isLast && blocks[i+1].Kind == document.Code
		switch {
		case b.Kind == document.Rule && (len(kept) == 0 || isLast || blocks[i+1].Kind == document.Rule || inFootnote(&blocks[i+1])):
		case b.Kind == document.Paragraph && besideCode && len(b.Spans) == 1 && b.Spans[0].Marks == 0 && b.Spans[0].Link == "" && isCopyLabel(b.Spans[0].Text):
		case b.Kind == document.Paragraph && len(b.Spans) == 1 && b.Spans[0].Text == "[":
		default:
			kept = append(kept, *b)
		}
	}
	return kept
}
