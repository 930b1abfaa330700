package passage

import (
	"github.com/okur-reader/okur/internal/rank"
	"github.com/okur-reader/okur/reader/document"
)

const (
	maxEntries = 20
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
func (p *pager) outline(from position) (entries []Entry, skipped int) {
	var headings []int
	var perLevel [maxLevel + 1]int
	for i := from.block + min(from.offset, 1); i < len(p.blocks); i++ {
		if block := &p.blocks[i]; block.Kind == document.Heading && document.TextOf(block.Spans) != "" {
			headings = append(headings, i)
			perLevel[rank.LevelOf(block)]++
		}
	}
	partial, places := 1, p.maxHeadings
	for ; partial <= maxLevel && perLevel[partial] <= places; partial++ {
		places -= perLevel[partial]
	}
	if places < p.maxHeadings/2 {
		places = 0
	}
	seen := 0
	for _, i := range headings {
		level := rank.LevelOf(&p.blocks[i])
		if level < partial || level == partial && seen*places%perLevel[partial] < places {
			entries = append(entries, Entry{rank.TitleOf(&p.blocks[i]), level, p.cursorAt(position{block: i})})
		}
		if level == partial {
			seen++
		}
	}
	return entries, len(headings) - len(entries)
}
