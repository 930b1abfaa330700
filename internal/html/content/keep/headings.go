package keep

// keepHeadline keeps the main heading.
func (c *Choice) keepHeadline() {
	if headline := c.page.Headline(); c.page.HasHeadline() && c.page.HeadingLevel(headline) > 0 {
		c.set(headline, true)
	}
}

// keepBodyOfLoneHeadline keeps what stands with a headline, if nothing else was kept.
func (c *Choice) keepBodyOfLoneHeadline() {
	headline := c.page.Headline()
	u := &c.page.Units[headline]
	if !c.Keeps(headline) || c.keptBefore[len(c.verdicts)] > u.Size {
		return
	}
	for i := headline + 1; i < int(c.page.Boxes[c.page.Around(u.Box, headline+1)].Units.End); i++ {
		c.set(i, c.verdicts[i].chance > 0)
	}
}

// matchHeadings keeps a heading whose section is kept, and drops one whose section is not.
func (c *Choice) matchHeadings() {
	const longestTitle = 60 // a longer heading says something by itself
	nextKept := len(c.verdicts)
	for i := len(c.verdicts) - 1; i >= 0; i-- {
		u, section := &c.page.Units[i], c.page.Section(i)
		switch {
		case c.page.HeadingLevel(i) == 0 || section.Len() == 0 || i == c.page.Headline():
		case nextKept == i+1 && 2*c.keptIn(section) > c.page.Size(section):
			titlesFurniture := c.boxes[c.page.Boxes[u.Box].Parent].marks&furniture&^c.marksAround(i+1) != 0
			c.set(i, c.Keeps(i) || !titlesFurniture)
		case !section.Has(nextKept) && c.page.Item(i) == 0 && u.Linked == 0 && u.Size < longestTitle && c.verdicts[i].chance < 0.8:
			c.set(i, false)
		}
		if c.Keeps(i) {
			nextKept = i
		}
	}
}
