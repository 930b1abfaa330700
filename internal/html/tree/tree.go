// Package tree builds the tree that html.Parse would, from the same
// tokenizer, in less time and within stated limits. Nodes come from reusable
// slabs, and their strings are parts of the page's text.
//
// It follows the tree construction rules of the HTML standard (section 13.2.6)
// and leaves out what no reader needs: the doctype, frames, comments outside
// the head and the body, and the letter case and most attributes of the
// elements inside an SVG image.
package tree

import (
	"fmt"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/reader/document"
)

// The limits of a tree.
const (
	// MaxDepth is the most elements that may be open at once.
	MaxDepth = 2048
	// MaxParts is the most nodes and attributes in all: about 200 MB.
	MaxParts = 2_000_000
)

const (
	bytesPerPart   = 100
	partsPerReport = 4096
)

// Broken markup can make the standard's repairs quadratic, in nodes or in
// steps along the open elements. Both get an allowance that grows with the page.
// Each new element earns back the steps that placing it takes, so that depth
// alone never uses it up.
const (
	spareParts    = 50_000
	spareSteps    = 50_000_000
	stepsPerByte  = 20
	stepsPerLevel = 4
)

var (
	errTooDeep = fmt.Errorf("%w: the page nests elements more than %d deep", document.ErrTooLarge, MaxDepth)
	errTooMany = fmt.Errorf("%w: the page has more than %d nodes and attributes", document.ErrTooLarge, MaxParts)
	errLongTag = fmt.Errorf("%w: one of the page's tags has more than %d parts", document.ErrTooLarge, maxTagGaps)
	errTangled = fmt.Errorf("%w: the page's tags are nested too deeply and wrongly to repair", document.ErrTooLarge)
)

// A Tree is a parsed page.
type Tree struct {
	// Root is the document node. It holds an html element with a head and a body.
	Root *html.Node

	store store
}

// Parse builds the tree of a page. Past a limit it fails with an error that
// wraps document.ErrTooLarge.
func Parse(text string) (*Tree, error) {
	return ParseWithin(text, func(int) error { return nil })
}

// ParseWithin is Parse, but tells grown the bytes of the tree as it grows, and
// ends with grown's error.
func ParseWithin(text string, grown func(bytes int) error) (*Tree, error) {
	tree := &Tree{}
	b := builder{
		grown:    grown,
		store:    &tree.store,
		open:     make([]openElement, 0, 64),
		maxSteps: spareSteps + stepsPerByte*len(text),
	}
	b.stepsLeft = b.maxSteps
	b.tokens.start(text, b.store)
	defer b.tokens.seen.release()
	tree.Root = b.store.node(html.DocumentNode, "")
	b.appendRoot(tree.Root)
	if err := b.run(); err != nil {
		tree.Release()
		return nil, err
	}
	return tree, nil
}

// Release gives the tree's memory back for the next Parse. Calling it is
// optional. No node may be used afterwards; strings taken from nodes stay valid.
func (t *Tree) Release() {
	t.Root = nil
	t.store.release()
}

// A builder holds the state of the standard's tree construction stage.
type builder struct {
	tokens tokens
	store  *store
	grown  func(bytes int) error

	open       []openElement
	formatting []*html.Node // the active formatting elements; nil is a marker
	head, form *html.Node
	doctype    string
	quirks     *bool
	started    bool // a doctype would come too late
	ended      bool // the last thing seen was the end of the body
	fostering  bool // content that is misplaced in a table goes before it

	joined              map[*html.Node]*strings.Builder
	stepsLeft, maxSteps int
}

func (b *builder) run() error {
	maxParts := min(MaxParts, spareParts+len(b.tokens.text))
	for told := 0; b.tokens.next(b.top()); {
		b.process(&b.tokens.token)
		if b.store.parts-told >= partsPerReport {
			told = b.store.parts
			if err := b.grown(told * bytesPerPart); err != nil {
				return err
			}
		}
		switch {
		case len(b.open) > MaxDepth:
			return errTooDeep
		case b.store.parts > MaxParts:
			return errTooMany
		case b.store.parts > maxParts || b.stepsLeft < 0:
			return errTangled
		}
	}
	if b.tokens.overflowed {
		return errLongTag
	}
	b.finish()
	return nil
}

func (b *builder) process(t *token) {
	switch t.kind {
	case html.CommentToken:
		if len(b.open) > 1 && !b.ended {
			b.insert(b.store.node(html.CommentNode, t.data))
		}
		return
	case html.DoctypeToken:
		if !b.started {
			b.doctype = t.data
		}
		b.started = true
		return
	}
	if (b.ended || !b.started) && (t.kind != html.TextToken || !isSpace(t.data)) {
		b.started, b.ended = true, b.ended && t.atom == atom.Html
	}
	for done := false; !done; {
		if b.isForeign(t) {
			done = b.inForeign(t)
		} else {
			done = b.inMode(t)
		}
	}
}

// A mode is one of the standard's insertion modes. Each open element carries
// the mode that holds while it is the current one.
type mode uint8

const (
	beforeHead mode = iota
	inHead
	afterHead
	inBody
	inTable
	inCaption
	inColumnGroup
	inTableBody
	inRow
	inCell
	inTemplate
)

// inMode applies the current mode's rules. Like each of them, it returns false
// when it has changed the mode and the token is to be looked at again.
func (b *builder) inMode(t *token) bool {
	switch b.top().mode {
	case inBody:
		return b.inBody(t)
	case beforeHead:
		return b.beforeHead(t)
	case inHead:
		return b.inHead(t)
	case afterHead:
		return b.afterHead(t)
	case inTable:
		return b.inTable(t)
	case inCaption:
		return b.inCaption(t)
	case inColumnGroup:
		return b.inColumnGroup(t)
	case inTableBody:
		return b.inTableBody(t)
	case inRow:
		return b.inRow(t)
	case inCell:
		return b.inCell(t)
	default:
		return b.inTemplate(t)
	}
}

// inQuirksMode asks the library, which has the list of old doctypes, by the
// one thing that the mode changes: whether a paragraph may hold a table.
func (b *builder) inQuirksMode() bool {
	if b.quirks == nil {
		b.quirks = new(false)
		if root, err := html.Parse(strings.NewReader(b.doctype + "<p><table>")); err == nil {
			body := root.LastChild.LastChild
			*b.quirks = body.FirstChild == body.LastChild
		}
	}
	return *b.quirks
}

func trimSpace(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\n' || text[0] == '\t' || text[0] == '\f' || text[0] == '\r') {
		text = text[1:]
	}
	return text
}

func isSpace(text string) bool {
	return trimSpace(text) == ""
}
