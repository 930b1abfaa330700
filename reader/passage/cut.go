package passage

import (
	"cmp"
	"context"
	"math"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

// A Window says which part of a page to give.
type Window struct {
	// MaxTokens bounds the text, cut line included. Zero is no limit. A negative
	// number is no room at all, which gives a cursor and no text.
	MaxTokens int
	// Cursor is where to start, from an earlier [Part].
	Cursor string
	// Fragment is the URL's fragment, still escaped and without "#". Without a
	// Cursor, a page that must be cut starts there.
	Fragment string
	// MaxHeadings bounds the outline. Zero is 20.
	MaxHeadings int
}

// A Part is the text of a page within a [Window].
type Part struct {
	// Text ends with a line of the form "[Okur: ...]" if the part is truncated or
	// the page has changed. A small budget shortens that line or leaves it out.
	Text string
	// Unsaid is then what the line would have said, for a caller that shows only text.
	Unsaid string
	// Tokens counts Text, and TotalTokens the whole page by itself.
	Tokens, TotalTokens int
	// Truncated is set when the budget left out text: what follows NextCursor,
	// or what lies between TopCursor and the fragment.
	Truncated             bool
	NextCursor, TopCursor string
	// Outline lists the main headings after the cut, and SkippedHeadings counts the others.
	Outline         []Entry
	SkippedHeadings int
	Notes           []string
}

// Cut writes the part of blocks that lies in the window. Its only error is
// [ErrCursor].
func Cut(blocks []document.Block, opts markdown.Options, w Window) (Part, error) {
	return NewDraft(blocks, opts).Cut(w)
}

// A Draft is a whole page, written out and counted. It serves a caller who must
// know what each page needs before it can [Share] a budget among them.
type Draft struct {
	all    run
	tokens int
	// alone is what the page takes when it is read by itself, as a cursor reads it.
	alone int
}

// NewDraft writes blocks.
func NewDraft(blocks []document.Block, opts markdown.Options) *Draft {
	draft, _ := NewDraftContext(context.Background(), blocks, opts)
	return draft
}

// NewDraftContext is NewDraft that returns ctx's error soon after ctx ends.
func NewDraftContext(ctx context.Context, blocks []document.Block, opts markdown.Options) (*Draft, error) {
	const stretch = 1 << 20 // bytes that are counted between two looks at ctx
	all, err := newRunContext(ctx, blocks, opts)
	draft := &Draft{all: all}
	for text := all.text; text != "" && err == nil; err = ctx.Err() {
		end := excerpt.CharacterStart(text, 0, min(stretch, len(text)))
		draft.tokens, text = draft.tokens+Tokens(text[:end]), text[end:]
	}
	if err != nil {
		return nil, err
	}
	draft.alone = draft.tokens
	return draft, nil
}

// After returns the draft without the addresses in given, under
// [markdown.Options.LinksOnce]. Cut it before given changes. If ctx ends first,
// the draft is returned as it is.
func (d *Draft) After(ctx context.Context, given *markdown.Given) *Draft {
	opts := d.all.opts
	if opts.Given = given; !opts.LinksOnce || !given.RepeatedIn(d.all.text) {
		return d
	}
	after, err := NewDraftContext(ctx, d.all.blocks, opts)
	if err != nil {
		return d
	}
	after.alone = d.alone
	return after
}

// Tokens returns the tokens of the whole page.
func (d *Draft) Tokens() int { return d.tokens }

// Cut returns the part of the page that lies in the window. Its only error is
// [ErrCursor].
func (d *Draft) Cut(w Window) (Part, error) {
	return d.CutContext(context.Background(), w)
}

// CutContext is Cut that returns ctx's error soon after ctx ends, if it has to
// write the page again from a cursor or a fragment.
func (d *Draft) CutContext(ctx context.Context, w Window) (Part, error) {
	budget := max(cmp.Or(w.MaxTokens, math.MaxInt), 0)
	if w.Cursor == "" && d.tokens <= budget {
		return Part{Text: d.all.text, Tokens: d.tokens, TotalTokens: d.alone}, nil
	}
	p := pager{blocks: d.all.blocks, sum: fingerprint(d.all.blocks) % pageSums, part: Part{TotalTokens: d.alone}}
	p.maxHeadings = cmp.Or(w.MaxHeadings, maxEntries)
	start, err := p.start(w)
	if err != nil {
		return Part{}, err
	}
	rest, err := d.all.from(ctx, start)
	if err != nil {
		return Part{}, err
	}
	return p.take(rest, budget), nil
}
