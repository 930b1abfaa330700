package passage

import (
	"strings"

	"github.com/okur-reader/okur/internal/excerpt"
	"github.com/okur-reader/okur/reader/document"
)

const (
	maxEntries = 20
	// maxHeading is the characters of a heading that an outline or a heading
	// path gives, since neither counts toward the budget.
	maxHeading = 120
	maxLevel   = 6
)

// An Entry is a heading that a reader can jump to.
type Entry struct {
	Heading string
	Level   int
	Cursor  string
}

// outline lists the main headings from a place on: whole levels, from the top,
// while they fit. If that gives few, the next level fills the list, spread
// evenly so that all of the page can be reached.
func (p *pager) outline(from position) []Entry {
	var headings []int
	var perLevel [maxLevel + 1]int
	for i := from.block + min(from.offset, 1); i < len(p.blocks); i++ {
		if block := &p.blocks[i]; block.Kind == document.Heading && document.TextOf(block.Spans) != "" {
			headings = append(headings, i)
			perLevel[levelOf(block)]++
		}
	}
	partial, places := 1, maxEntries
	for ; partial <= maxLevel && perLevel[partial] <= places; partial++ {
		places -= perLevel[partial]
	}
	if places < maxEntries/2 {
		places = 0
	}
	var entries []Entry
	seen := 0
	for _, i := range headings {
		level := levelOf(&p.blocks[i])
		if level < partial || level == partial && seen*places%perLevel[partial] < places {
			entries = append(entries, Entry{headingText(&p.blocks[i]), level, p.cursorAt(position{block: i})})
		}
		if level == partial {
			seen++
		}
	}
	return entries
}

func levelOf(heading *document.Block) int {
	return min(max(heading.Level, 1), maxLevel)
}

func headingText(heading *document.Block) string {
	text := strings.Join(strings.Fields(document.TextOf(heading.Spans)), " ")
	if end := excerpt.Advance(text, 0, maxHeading); end < len(text) {
		return text[:end] + "…"
	}
	return text
}
