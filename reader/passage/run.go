package passage

import (
	"context"
	"slices"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
	"github.com/okur-reader/okur/reader/passage/internal/tokens"
)

// enoughOf returns the use of a budget from which no block is split to use more.
// It is above the 75% promised by as much as the estimate may run high.
func enoughOf(budget int) int {
	return budget - budget/7
}

// A run is the rest of a page from start on, written out.
type run struct {
	blocks []document.Block // the first is only what is left of it
	opts   markdown.Options
	text   string
	ends   []int

	start position
	first *document.Block // the first block, whole
}

func newRun(blocks []document.Block, opts markdown.Options) run {
	r, _ := newRunContext(context.Background(), blocks, opts)
	return r
}

func newRunContext(ctx context.Context, blocks []document.Block, opts markdown.Options) (r run, err error) {
	r = run{blocks: blocks, opts: opts}
	r.text, r.ends, err = markdown.LayoutContext(ctx, blocks, opts)
	if len(blocks) > 0 {
		r.first = &blocks[0]
	}
	return r, err
}

// from returns what is left of a whole page at start.
func (r run) from(ctx context.Context, start position) (run, error) {
	if start == (position{}) {
		return r, nil
	}
	first, blocks := &r.blocks[start.block], r.blocks[start.block:]
	if start.offset > 0 {
		view := excerpt.Of(first)
		blocks = slices.Clone(blocks)
		blocks[0] = view.Slice(start.offset, len(view.Content))
	}
	rest, err := newRunContext(ctx, blocks, r.opts)
	rest.start, rest.first = start, first
	return rest, err
}

// head returns the text of the first n blocks.
func (r run) head(n int) string {
	if n == 0 {
		return ""
	}
	return r.text[:r.ends[n-1]]
}

// fill returns a start of the run that takes at most room tokens, or else is one
// character, and where it ends. The cut falls between blocks if that uses enough
// tokens. If not even one word fits with its markup, the text is bare.
func (r run) fill(room, enough int) (text string, end position, bare bool) {
	for aim := room; ; aim = max(aim-(Tokens(text)-room), 1) {
		// Half a word can take more tokens than all of it, so a cut may miss its aim.
		if text, end, bare = r.aimAt(aim, min(enough, aim)); aim <= 1 || fits(text, room) {
			return text, end, bare
		}
	}
}

func fits(text string, room int) bool {
	length, _ := tokens.Prefix(text, room)
	return length == len(text)
}

func (r run) aimAt(room, enough int) (text string, end position, bare bool) {
	length, count := tokens.Prefix(r.text, room)
	n, _ := slices.BinarySearch(r.ends, length+1)
	between := func(n int) (string, position, bool) { return r.head(n), position{block: r.start.block + n}, false }
	used := func(n int) int { return count - Tokens(r.text[len(r.head(n)):length]) }
	if n == len(r.blocks) {
		return between(n)
	}
	body := n
	for body > 0 && (r.blocks[body-1].Kind == document.Heading || r.blocks[body-1].Term) {
		body-- // A heading or a term belongs with the text under it.
	}
	if body > 0 && used(body) >= enough {
		return between(body)
	}
	if n == 0 {
		return r.splitFirst(room, enough)
	}
	view, gap := excerpt.Of(&r.blocks[n]), used(n)+1
	piece := splitter{&view, view.Slice, r.opts}
	if to := piece.end(0, room-gap, enough-gap); to > 0 && !view.InFirstWord(to) {
		return markdown.Write(append(r.blocks[:n:n], view.Slice(0, to)), r.opts), after(r.start.block+n, &view, to), false
	}
	return between(n)
}

// splitFirst takes a part of the first block, and always makes progress. If not
// one word fits with its markup, it gives up link targets, and then the rest.
func (r run) splitFirst(room, enough int) (text string, end position, bare bool) {
	view, from := excerpt.Of(r.first), r.start.offset
	least := excerpt.Advance(view.Content, from, 1)
	piece := splitter{&view, view.Slice, r.opts}
	if view.Kind == document.Table && piece.cost(from, least) > room*3/4 {
		view = view.Headless(from)
	}
	to := piece.end(from, room, enough)
	if bare = to == from; bare {
		piece.opts.Links, piece.opts.Images = false, false
		to = piece.end(from, room, enough)
	}
	if to == from {
		piece.slice = view.Bare
		to = max(piece.end(from, room, enough), least)
	}
	return piece.write(from, to), after(r.start.block, &view, to), bare
}

// after returns the position at offset in a block, or that of the next block if
// only white space is left.
func after(block int, view *excerpt.Block, offset int) position {
	if view.Blank(offset) {
		return position{block: block + 1}
	}
	return position{block, offset}
}
