package keep

import "golang.org/x/net/html/atom"

// plausible is the least score at which a rule here overrules the regions.
const plausible = 0.1

// keepSmallBoxesWhole fills the holes in a box of a few words, such as a label
// and its value. Half of that says something else, and the hole would save little.
func (c *Choice) keepSmallBoxesWhole() {
	const mostKept, mostMissing = 200, 60
	for i, v := range c.verdicts {
		if v.reason != hole || v.score < plausible {
			continue
		}
		units := c.page.Boxes[c.page.Wider(i)].Units
		if kept := c.keptIn(units); kept > 0 && kept < mostKept && c.page.Size(units)-kept <= mostMissing && c.evidence(i) != strongEvidence {
			c.set(i, true)
		}
	}
}

// keepDataTables keeps a table of figures wherever it stands. The model doubts text that is no prose.
func (c *Choice) keepDataTables() {
	for i, v := range c.verdicts {
		if u := &c.page.Units[i]; v.chance > plausible && c.page.Boxes[u.Box].Tag == atom.Table && 4*u.Linked < u.Size {
			c.set(i, true)
		}
	}
}
