package passage

import (
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
)

const digits = "0123456789"

// findLine returns the line that a fragment such as "L10-L40", "n10" or "10-40"
// names: in a text file, or in a page that shows source code.
func findLine(blocks []document.Block, name string) (position, bool) {
	if line, ok := numberAfter(name, "L"); ok {
		for i, block := range slices.Backward(blocks) {
			if first := block.Line; first > 0 && first <= line {
				return lineIn(blocks, i, line-first)
			}
		}
	}
	// A listing has the anchor of its first line, from which the others count up.
	for i := range blocks {
		if blocks[i].Kind != document.Code {
			continue
		}
		for _, anchor := range blocks[i].Anchors {
			prefix := strings.TrimRight(anchor, digits)
			first, isNumbered := numberAfter(anchor, prefix)
			if line, ok := numberAfter(name, prefix); ok && isNumbered && line >= first {
				if at, ok := lineIn(blocks, i, line-first); ok {
					return at, true
				}
			}
		}
	}
	// Code hosts find "L10" by a script, and need no anchor for it.
	if line, ok := numberAfter(name, "L"); ok {
		if i := onlyListing(blocks); i >= 0 {
			return lineIn(blocks, i, line-1)
		}
	}
	return position{}, false
}

// lineIn returns the place in a block after skip lines, if it has more.
func lineIn(blocks []document.Block, block, skip int) (position, bool) {
	at := position{block: block}
	for text := range strings.Lines(excerpt.Of(&blocks[block]).Content) {
		if skip == 0 {
			return at, true
		}
		at.offset, skip = at.offset+len(text), skip-1
	}
	return position{}, false
}

// onlyListing returns the block of code that is most of a page, or -1.
func onlyListing(blocks []document.Block) int {
	longest, all := 0, 0
	for i := range blocks {
		if all += len(blocks[i].Text) + len(document.TextOf(blocks[i].Spans)); len(blocks[i].Text) > len(blocks[longest].Text) {
			longest = i
		}
	}
	if all == 0 || 2*len(blocks[longest].Text) < all {
		return -1
	}
	return longest
}
