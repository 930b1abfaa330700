package passage

import (
	"fmt"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// The least tokens of page text that are worth giving beside the cut line, and
// beside its short form.
const (
	leastRoom      = 8
	leastShortRoom = 4
)

const (
	noteChanged    = "The page changed after the cursor was made, so text may be missing or repeated. Read it without a cursor to start again."
	noteNoFragment = "The URL's fragment names no place in the page's text, so the text starts at the top."
	noteBare       = "A link, table or code fence takes more than max_tokens, so its words are given without markup."
)

// A pager builds one Part of a page that is not given whole.
type pager struct {
	blocks  []document.Block
	sum     uint64
	resumed bool // from a cursor
	changed bool
	part    Part

	maxHeadings int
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
	p.resumed = true
	if p.changed = c.pageSum != p.sum; p.changed {
		p.note(noteChanged)
	}
	if len(p.blocks) == 0 {
		return position{}, nil
	}
	return c.locate(p.blocks), nil
}

// take returns as much of rest as fits the budget beside the cut line.
func (p *pager) take(rest run, budget int) Part {
	pageEnd := position{block: len(p.blocks)}
	if room := budget - lineTokens(p.report("")); room >= 0 && fits(rest.text, room) {
		return p.finish(rest.text, pageEnd, p.report)
	}
	// No cursor into the page is longer than this one.
	longest := cursor{position{pageEnd.block, rest.start.offset + len(rest.text)}, p.sum, 0}.String()
	say := p.report
	switch {
	case budget-lineTokens(p.report(longest)) >= leastRoom:
	case budget-lineTokens(p.shortReport(longest)) >= leastShortRoom:
		say = p.shortReport
	default:
		say = func(string) string { return "" }
	}
	line := lineTokens(say(longest))
	text, end := p.fill(rest, budget-line, enoughOf(budget)-line)
	return p.finish(text, end, say)
}

// fill gives a character that is larger than room only after a cursor, which
// has to move on.
func (p *pager) fill(rest run, room, enough int) (text string, end position) {
	if room == 0 {
		return "", rest.start
	}
	text, end, bare := rest.fill(room, enough)
	if !p.resumed && !fits(text, room) {
		return "", rest.start
	}
	if bare {
		p.note(noteBare)
	}
	return text, end
}

// finish makes the Part of a text that ends at end, with what say says of the cut.
func (p *pager) finish(text string, end position, say func(next string) string) Part {
	part := p.part
	if end.block < len(p.blocks) {
		part.NextCursor = p.cursorAt(end)
		part.Outline, part.SkippedHeadings = p.outline(end)
	}
	part.Truncated = p.truncated(part.NextCursor)
	said := say(part.NextCursor)
	if report := p.report(part.NextCursor); report != said {
		part.Unsaid = report
	}
	part.Text = endWith(text, cutLine(said))
	part.Tokens = Tokens(part.Text)
	return part
}

func (p *pager) truncated(next string) bool {
	return next != "" || p.part.TopCursor != ""
}

// report says in words what the Part's fields say, or is empty if there is
// nothing to say.
func (p *pager) report(next string) string {
	var said []string
	if p.changed {
		said = append(said, "the page changed since that cursor")
	}
	if p.truncated(next) {
		said = append(said, fmt.Sprintf("truncated, page has %d tokens", p.part.TotalTokens))
	}
	if next != "" {
		said = append(said, "next cursor "+next)
	}
	if p.part.TopCursor != "" {
		said = append(said, "top cursor "+p.part.TopCursor)
	}
	return strings.Join(said, "; ")
}

func (p *pager) shortReport(next string) string {
	if p.truncated(next) {
		return "truncated"
	}
	return ""
}

func cutLine(report string) string {
	if report == "" {
		return ""
	}
	return "[Okur: " + report + "]"
}

// lineTokens counts a report's cut line and the blank line before it.
func lineTokens(report string) int {
	if report == "" {
		return 0
	}
	return Tokens(cutLine(report)) + 1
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
