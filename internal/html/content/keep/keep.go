// Package keep turns the scores of a page's units into a choice of nodes.
// Scores count words; the rules here keep the structure that words miss.
package keep

import (
	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/content/boost"
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// A Choice says which parts of a page are its main content. Its room is
// reused from one Make to the next.
type Choice struct {
	page    *feature.Page
	plain   bool      // see isPlain
	chances []float32 // of each unit
	kept    []bool
	// keptBefore[i] is the size of the kept units before unit i, as of the last tally.
	keptBefore []int32
	// marks holds, for each box, its marks and those of the boxes around it
	// that lie beside or within the content.
	marks   []outline.Marks
	byPath  []pathCount
	open    []bool // for each box, whether anything in it is kept
	skipped map[*html.Node]struct{}
}

// Make chooses among the units of page.
func (c *Choice) Make(page *feature.Page, scores []boost.Score) {
	c.page, c.chances, c.kept = page, c.chances[:0], c.kept[:0]
	for _, score := range scores {
		c.chances = append(c.chances, score.Probability())
	}
	c.plain = isPlain(page)
	// What is in doubt beside a news story is mostly a teaser for another.
	threshold := c.threshold() + 0.12*page.Chance(feature.News)
	for _, chance := range c.chances {
		c.kept = append(c.kept, chance >= threshold)
	}
	c.tally()
	c.inheritMarks()
	for _, rule := range rules {
		rule(c)
		c.tally()
	}
	c.listSkipped()
}

// rules correct the model's choice, in this order.
var rules = [...]func(*Choice){
	(*Choice).dropFurniture, (*Choice).keepContentBox, // plain.go
	(*Choice).dropDialogs, (*Choice).dropComments, (*Choice).dropCopies, // drop.go
	(*Choice).fillGaps, (*Choice).fillLongText, (*Choice).completeLists, // structure.go
	(*Choice).keepEmbedded, (*Choice).keepAttributions, (*Choice).keepFootnotes, // structure.go
	(*Choice).keepReplies, (*Choice).evenItems, (*Choice).creditPosts, (*Choice).linkCards, // items.go
	(*Choice).dropShopFront, (*Choice).dropSalesTalk, (*Choice).dropRepeats, // product.go
	(*Choice).keepOffer, (*Choice).keepSpecifications, // offer.go
	(*Choice).matchHeadings, (*Choice).keepQuestions, // headings.go
	(*Choice).dropTicker, (*Choice).keepHeadline, (*Choice).keepStandfirst, // headline.go
	(*Choice).keepCaptions, // figures.go
}

// Keeps reports whether unit i is kept.
func (c *Choice) Keeps(i int) bool { return c.kept[i] }

// Clear lets go of the page's nodes.
func (c *Choice) Clear() { clear(c.skipped) }

// threshold returns the chance above which a unit raises the page's expected
// F1, which is half of the best F1 to be had. So the less sure the model is,
// the more is kept.
func (c *Choice) threshold() float32 {
	threshold := float32(0)
	for range 4 {
		var wanted, got, right float32
		for i, chance := range c.chances {
			size := float32(c.page.Units[i].Size)
			wanted += chance * size
			if chance >= threshold {
				got += size
				right += chance * size
			}
		}
		threshold = right / (wanted + got)
	}
	return threshold
}

func (c *Choice) tally() {
	c.keptBefore = append(c.keptBefore[:0], 0)
	for i, kept := range c.kept {
		size := c.keptBefore[i]
		if kept {
			size += c.page.Units[i].Size
		}
		c.keptBefore = append(c.keptBefore, size)
	}
}

func (c *Choice) keptIn(r outline.Range) int32 { return c.keptBefore[r.End] - c.keptBefore[r.First] }

func (c *Choice) keptSize() int32 { return c.keptBefore[len(c.kept)] }

// mostlyKept reports whether most of the text in a box is kept.
func (c *Choice) mostlyKept(box int32) bool {
	units := c.page.Boxes[box].Units
	return 2*c.keptIn(units) > c.page.Size(units)
}
