package keep

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/dom"
)

// plausible is the least score at which a rule here overrules the regions.
const plausible = 0.1

// keepSmallBoxesWhole fills the holes in a box of a few words, such as a label
// and its value. Half of that says something else, and the hole would save little.
func (c *Choice) keepSmallBoxesWhole() {
	const mostKept, mostMissing = 200, 60
	for i, v := range c.verdicts {
		if !v.kept && c.page.Units[i].Size <= mostMissing && c.isAmidSentence(i) {
			c.set(i, true)
		}
		if v.reason != hole || v.score < plausible {
			continue
		}
		units := c.page.Boxes[c.page.Wider(i)].Units
		if kept := c.keptIn(units); kept > 0 && kept < mostKept && c.page.Size(units)-kept <= mostMissing && c.evidence(i) != strongEvidence {
			c.set(i, true)
		}
	}
}

// isAmidSentence reports whether unit i has a box of its own within a sentence that is kept.
func (c *Choice) isAmidSentence(i int) bool {
	units := c.page.Units
	return i > 0 && i+1 < len(units) && c.Keeps(i-1) && c.Keeps(i+1) && units[i-1].Box == units[i+1].Box && units[i].Box != units[i+1].Box &&
		dom.ContinuesSentence(c.page.Text(i+1))
}

// keepChoices keeps a set of radio buttons whose legend is kept, or that follows a product's name.
func (c *Choice) keepChoices() {
	const longest = 300
	for i := range c.page.Boxes {
		box := &c.page.Boxes[i]
		if box.Tag != atom.Fieldset || box.Fields < 2 || box.Units.Len() < 2 || c.page.Size(box.Units) > longest {
			continue
		}
		first, marks := int(box.Units.First), c.boxes[i].marks
		isVariants := first > c.page.Headline() && first < c.page.Headline()+offerReach && c.page.Chance(feature.Product) > 0.5 &&
			marks&(outline.Cart|outline.Product) != 0 && marks&(outline.Tools|outline.Overlay|outline.Related|outline.Review) == 0 && c.verdicts[first].chance > 0
		if (c.Keeps(first) || isVariants) && holdsRadio(box.Node) {
			c.keepAll(box.Units)
		}
	}
}

func holdsRadio(box *html.Node) bool {
	for n, i := box, 0; n != nil && i < dom.MaxNearbyNodes; n, i = dom.Next(n, box, true), i+1 {
		if n.DataAtom == atom.Input && dom.Attr(n, "type") == "radio" {
			return true
		}
	}
	return false
}

// keepDataTables keeps a table of figures wherever it stands. The model doubts text that is no prose.
func (c *Choice) keepDataTables() {
	for i, v := range c.verdicts {
		if u := &c.page.Units[i]; v.chance > plausible && c.page.Boxes[u.Box].Tag == atom.Table && 4*u.Linked < u.Size {
			c.set(i, true)
		}
	}
}
