package service

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/document"
)

// How much memory a call takes before it has any page, and how long it waits for
// that. The wait is long enough for memory to be taken back from a caller who has
// more than its share.
const (
	callBytes = 16 << 10
	callWait  = 1500 * time.Millisecond
)

// Begin counts the call that ctx carries against its caller's share of memory,
// starting with the bytes that its request takes. Call end once the answer is
// sent, since a client that is slow to take it keeps it in memory. The returned
// context ends early if that memory is taken back for another caller.
func (s *Service) Begin(ctx context.Context, requestBytes int) (_ context.Context, end func(), err error) {
	call := CallOf(ctx)
	ctx, call.hold = s.Reader.BeginCall(WithCall(ctx, call), cmp.Or(call.Key.Name, call.ID))
	if memory, bytes := capacity.HoldOf(ctx), callBytes+requestBytes; !memory.TryGrow(bytes) {
		waiting, cancel := context.WithTimeout(ctx, callWait)
		defer cancel()
		if memory.Grow(waiting, bytes) != nil {
			call.hold.Release()
			return nil, nil, errNoMemory
		}
	}
	return ctx, call.hold.Release, nil
}

var errNoMemory = &Error{Overloaded, "this caller's share of Okur's memory is in use; try again when its other calls have ended", time.Second}

// Evicted reports whether a call's memory was taken back for another caller.
func Evicted(ctx context.Context) bool {
	_, short := errors.AsType[*capacity.Shortage](context.Cause(ctx))
	return short
}

// writingMemory returns about the most bytes that it takes to write page's text
// and send it, beside the page itself.
func (s settings) writingMemory(page *reader.Page) int {
	const (
		perSpan       = 160 // of the block that is being written
		perRankedLine = 320
		perSentence   = 150
		perRankedByte = 12 // the whole text too, if that is wanted
	)
	var size textSize
	mostSpans := 0
	for block := range blocksOf(page) {
		size.add(block.Text)
		size.add(block.Source)
		size.addSpans(block.Spans)
		for _, row := range block.Rows {
			size.lines++
			for _, cell := range row {
				size.addSpans(cell)
			}
		}
		for in := block.In; in != nil; in = in.Parent {
			size.bytes += 4 * (1 + strings.Count(block.Text, "\n") + len(block.Rows) + len(block.Spans)) // each line's indent
		}
		size.lines++
		mostSpans = max(mostSpans, len(block.Spans))
	}
	// The text is there as Markdown and twice as JSON, which grows by copying.
	total := perSpan*mostSpans + 3*size.bytes
	if s.budget == 0 {
		total += size.bytes + 3*size.escapes
	}
	if s.ranks() {
		total = perSpan*mostSpans + perRankedLine*size.lines + perSentence*size.sentences + perRankedByte*size.bytes
	}
	return total
}

// blocksOf yields a page's blocks, its list of links and the blocks that were left out, which are counted and ranked too.
func blocksOf(page *reader.Page) iter.Seq[*document.Block] {
	return func(yield func(*document.Block) bool) {
		for _, part := range append([]document.Omission{{Blocks: page.Blocks}, {Blocks: page.Links}}, page.LeftOut...) {
			for i := range part.Blocks {
				if !yield(&part.Blocks[i]) {
					return
				}
			}
		}
	}
}

type textSize struct {
	bytes, lines, sentences int
	escapes                 int // the bytes that JSON adds
}

// notable are the bytes that may end a sentence, need an escape or lengthen a fence.
var notable = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || strings.IndexByte(`!?."\`+"`"+"。"[:1], byte(c)) >= 0
	}
	return table
}()

func (t *textSize) add(text string) {
	t.bytes += len(text)
	for i, c := range []byte(text) {
		switch {
		case !notable[c]:
		case c == '`': // each of code's two fences is longer than its longest run of them
			t.bytes += 2
		case c == '!' || c == '?' || c == '.' && strings.HasPrefix(text[i+1:], " ") || c == "。"[0] && strings.HasPrefix(text[i:], "。"):
			t.sentences++
		case c >= ' ' && c != '"' && c != '\\':
		case c == '\n':
			t.lines++
			t.escapes++
		case c < ' ' && c != '\t':
			t.escapes += 5
		default:
			t.escapes++
		}
	}
}

func (t *textSize) addSpans(spans []document.Span) {
	t.bytes += 3 // a cell's bar, or the blank line after a block
	for i := range spans {
		t.add(spans[i].Text)
		t.bytes += len(spans[i].Link) + len(spans[i].Src)
	}
}
