package passage

import (
	"fmt"
	"math"
	"strings"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
	"github.com/okur-reader/okur/reader/passage/internal/tokens"
)

// A Window says which part of a page to give.
type Window struct {
	// MaxTokens bounds the text, cut line included. Zero is no limit. A negative
	// number is no room at all, which gives only the cut line.
	MaxTokens int
	// Cursor is where to start, from an earlier [Part].
	Cursor string
	// Fragment is the URL's fragment, still escaped and without "#". Without a
	// Cursor, a page that must be cut starts there.
	Fragment string
}

// A Part is the text of a page within a [Window].
type Part struct {
	// Text ends with a line of the form "[Okur: ...]" if the part is truncated or
	// the page has changed.
	Text string
	// Tokens counts Text, and TotalTokens the whole page.
	Tokens, TotalTokens int
	// Truncated is set when the budget left out text: what follows NextCursor,
	// or what lies between TopCursor and the fragment.
	Truncated             bool
	NextCursor, TopCursor string
	// Outline lists the main headings after the cut.
	Outline []Entry
	Notes   []string
}

// leastRoom is the tokens of page text that a part holds even if the cut line
// uses up its budget, so that following cursors always comes to an end.
const leastRoom = 8

const (
	noteChanged    = "The page changed after the cursor was made, so text may be missing or repeated. Read it without a cursor to start again."
	noteNoFragment = "The URL's fragment names no place in the page's text, so the text starts at the top."
	noteTinyBudget = "max_tokens leaves too little room for the line that says the text was cut, so that line goes over it."
	noteBare       = "A link, table or code fence takes more than max_tokens, so its words are given without markup."
)

// Cut writes the part of blocks that lies in the window. Its only error is
// [ErrCursor].
func Cut(blocks []document.Block, opts markdown.Options, w Window) (Part, error) {
	if w.MaxTokens == 0 && w.Cursor == "" {
		return wholePart(markdown.Write(blocks, opts)), nil
	}
	all := newRun(blocks, opts)
	whole := wholePart(all.text)
	if w.Cursor == "" && whole.Tokens <= max(w.MaxTokens, 0) {
		return whole, nil
	}
	p := pager{blocks: blocks, sum: fingerprint(blocks) % pageSums, part: Part{TotalTokens: whole.Tokens}}
	start, err := p.start(w)
	if err != nil {
		return Part{}, err
	}
	return p.finish(p.take(all.from(start), w.MaxTokens)), nil
}

func wholePart(text string) Part {
	count := Tokens(text)
	return Part{Text: text, Tokens: count, TotalTokens: count}
}

// A pager builds one Part of a page that is not given whole.
type pager struct {
	blocks  []document.Block
	sum     uint64
	changed bool
	part    Part
}

func (p *pager) note(sentence string) {
	p.part.Notes = append(p.part.Notes, sentence)
}

func (p *pager) cursorAt(at position) string {
	return cursor{at, p.sum, blockSum(p.blocks, at.block)}.String()
}

// start returns the place that the window's cursor or fragment names.
func (p *pager) start(w Window) (position, error) {
	if w.Cursor != "" {
		return p.resume(w.Cursor)
	}
	at, ok := findFragment(p.blocks, w.Fragment)
	if !ok {
		p.note(noteNoFragment)
	} else if at != (position{}) {
		p.part.TopCursor = p.cursorAt(position{})
	}
	return at, nil
}

func (p *pager) resume(text string) (position, error) {
	c, err := parseCursor(text)
	if err != nil {
		return position{}, err
	}
	if p.changed = c.pageSum != p.sum; p.changed {
		p.note(noteChanged)
	}
	if len(p.blocks) == 0 {
		return position{}, nil
	}
	return c.locate(p.blocks), nil
}

// take returns as much of rest as fits the budget beside the cut line, and the
// place where it ends.
func (p *pager) take(rest run, budget int) (text string, end position) {
	if budget == 0 {
		budget = math.MaxInt
	}
	if length, _ := tokens.Prefix(rest.text, max(budget, 0)-Tokens(p.cutLine(""))); length == len(rest.text) {
		return rest.text, position{block: len(p.blocks)}
	}
	if budget < 0 {
		return "", rest.start
	}
	// One more token is for the blank line before the cut line.
	line := Tokens(p.cutLine(p.cursorAt(rest.start))) + 1
	room := budget - line
	if room < leastRoom {
		room = min(leastRoom, budget)
		p.note(noteTinyBudget)
	}
	text, end, bare := rest.fill(room, min(room, enoughOf(budget)-line))
	if bare {
		p.note(noteBare)
	}
	return text, end
}

func (p *pager) finish(text string, end position) Part {
	part := p.part
	if end.block < len(p.blocks) {
		part.NextCursor = p.cursorAt(end)
		part.Outline = p.outline(end)
	}
	part.Truncated = part.NextCursor != "" || part.TopCursor != ""
	part.Text = endWith(text, p.cutLine(part.NextCursor))
	part.Tokens = Tokens(part.Text)
	return part
}

// cutLine says in the text what the Part's fields say, or is empty if there is
// nothing to say.
func (p *pager) cutLine(next string) string {
	var said []string
	if p.changed {
		said = append(said, "the page changed since that cursor")
	}
	if next != "" || p.part.TopCursor != "" {
		said = append(said, fmt.Sprintf("truncated, page has %d tokens", p.part.TotalTokens))
	}
	if next != "" {
		said = append(said, "next cursor "+next)
	}
	if p.part.TopCursor != "" {
		said = append(said, "top cursor "+p.part.TopCursor)
	}
	if said == nil {
		return ""
	}
	return "[Okur: " + strings.Join(said, "; ") + "]"
}

// endWith puts line after text and a blank line, removing nothing from text.
func endWith(text, line string) string {
	switch {
	case line == "" || text == "" || strings.HasSuffix(text, "\n\n"):
		return text + line
	case strings.HasSuffix(text, "\n"):
		return text + "\n" + line
	default:
		return text + "\n\n" + line
	}
}
