package keep

import (
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/outline"
)

// matchHeadings keeps a heading whose section is kept, and drops one whose section is not.
func (c *Choice) matchHeadings() {
	for i := range c.page.Units {
		level := c.page.HeadingLevel(i)
		if level == 0 || i == c.page.Headline() {
			continue
		}
		section := c.section(i, level)
		switch kept := c.keptIn(section); {
		case section.Len() == 0:
		case 2*kept > c.page.Size(section) && c.kept[i+1] && c.marks[c.page.Boxes[c.page.Units[i].Box].Parent]&furniture&^c.marksAround(i+1) == 0:
			c.kept[i] = true
		case kept == 0 && c.page.Item(i) == 0 && c.page.Units[i].Linked == 0 && c.chances[i] < 0.8:
			c.kept[i] = false
		}
	}
}

// section returns the units under the heading i: up to the next heading of its
// rank, and within the box that it shares with the unit after it.
func (c *Choice) section(i, level int) outline.Range {
	end, limit := i+1, int(c.page.Boxes[c.page.Around(c.page.Units[i].Box, i+1)].Units.End)
	for ; end < limit; end++ {
		if next := c.page.HeadingLevel(end); next > 0 && next <= level {
			break
		}
	}
	return outline.Range{First: int32(i + 1), End: int32(end)}
}

// keepQuestions keeps the term, summary or button that stands over a kept answer.
func (c *Choice) keepQuestions() {
	for i := 0; i+1 < len(c.kept); i++ {
		if c.kept[i] || !c.kept[i+1] {
			continue
		}
		u := &c.page.Units[i]
		tag, inPanel := c.page.Boxes[u.Box].Tag, (c.marksAround(i)|u.Marks)&outline.Panel != 0
		opens := tag == atom.Summary || tag == atom.Dt || inPanel && u.Control == u.Size || u.Ending == outline.EndsInQuestion && (inPanel || u.Control > 0)
		// The two make up a box of their own, or are both in the one list.
		shared := &c.page.Boxes[c.page.Around(u.Box, i+1)]
		c.kept[i] = opens && (int(shared.Units.First) == i || shared.Tag == atom.Dl)
	}
}
