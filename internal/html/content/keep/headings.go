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

// matchHeadings keeps a heading, term or question whose section is kept, and
// drops a heading whose section is not.
func (c *Choice) matchHeadings() {
	const longestTitle = 60 // a longer heading says something by itself
	for i := len(c.verdicts) - 2; i >= 0; i-- {
		section := c.page.Section(i)
		if section.Len() == 0 || i == c.page.Headline() {
			continue
		}
		switch kept := c.keptIn(section); {
		case 2*kept > c.page.Size(section) && c.Keeps(i+1) && c.page.HeadingLevel(i) > 0 &&
			c.boxes[c.page.Boxes[c.page.Units[i].Box].Parent].marks&furniture&^c.marksAround(i+1) == 0:
			c.set(i, true)
		case kept == 0 && c.page.HeadingLevel(i) > 0 && c.page.Item(i) == 0 && c.page.Units[i].Linked == 0 && c.verdicts[i].chance < 0.8 && c.page.Units[i].Size < longestTitle:
			c.set(i, false)
		}
	}
}
