package keep

import (
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// excludeBoxes rules out each outermost box that has one of marks and passes the test.
func (c *Choice) excludeBoxes(marks outline.Marks, test func(box int32) bool) {
	done := int32(0)
	for i := range c.page.Boxes {
		box := &c.page.Boxes[i]
		if box.Marks&c.boxes[i].marks&marks != 0 && box.Units.First >= done && box.Units.Len() > 0 && test(int32(i)) {
			c.exclude(box.Units)
			done = box.Units.End
		}
	}
}

// chanceOf returns the model's mean chance for the text in a box.
func (c *Choice) chanceOf(box int32) float32 {
	units := c.page.Boxes[box].Units
	return c.expectedIn(units) / float32(c.page.Size(units))
}

// isDoubted reports whether the model is too unsure of a box to overrule its
// name. The smaller a page, the less the model has to go by.
func (c *Choice) isDoubted(box int32) bool {
	const smallPage = 100 // units
	return c.chanceOf(box) < max(0.3, 1.5*(1-float32(len(c.verdicts))/smallPage))
}

func (c *Choice) excludeMenus() {
	c.excludeBoxes(outline.NavTag|outline.Menu, func(box int32) bool {
		return c.page.LinkShare(box) > 0.6 && c.chanceOf(box) < 0.9
	})
	// Above the headline, a row of short links needs no name.
	for i := 0; i < c.page.Headline() && c.page.HasHeadline(); i++ {
		if c.page.Units[i].Links >= 3 && c.isShortLinks(i) && c.verdicts[i].chance < 0.9 && c.page.Units[i].Items == 0 {
			c.exclude(outline.Only(i))
		}
	}
}

// longestMenuLink is the size past which a link's label is a title.
const longestMenuLink = 25

// isShortLinks reports whether unit i is little but links or buttons with short labels.
func (c *Choice) isShortLinks(i int) bool {
	u := &c.page.Units[i]
	return 4*(u.Linked+u.Control) >= 3*u.Size && u.Size <= longestMenuLink*max(u.Links, 1)
}

func (c *Choice) excludeSidebars() {
	c.excludeBoxes(outline.AsideTag|outline.Sidebar, func(box int32) bool {
		return c.page.LinkShare(box) > 0.5 && c.isDoubted(box)
	})
}

// excludeWidgets rules out small boxes for sharing, subscribing or reading on.
func (c *Choice) excludeWidgets() {
	const longestPitch = 150
	if c.page.Chance(feature.Listing, feature.Collection) > 0.5 {
		return // there, the "latest" or "sponsored" items are the content
	}
	c.excludeBoxes(outline.Share|outline.Related|outline.Signup, func(box int32) bool {
		b := &c.page.Boxes[box]
		isPitch := b.Marks&outline.Signup != 0 && c.page.Size(b.Units) < longestPitch && !c.page.HasPrice(box)
		isSmall := float32(c.page.Size(b.Units)) < 0.4*c.expectedSize() && !b.Units.Has(c.page.Headline())
		return isSmall && (isPitch || c.page.LinkShare(box) > 0.5) && c.isDoubted(box)
	})
}

// excludeFooters rules out the footers that come after all the content.
func (c *Choice) excludeFooters() {
	c.excludeBoxes(outline.FooterTag|outline.Footer, func(box int32) bool {
		b := &c.page.Boxes[box]
		around := c.page.Boxes[b.Parent].Units
		endsPage := b.Marks&outline.FooterTag != 0 && around.First == 0 && b.Units.End == around.End
		return c.boxes[box].marks&(outline.Thread|outline.Footnote) == 0 && 2*c.expectedIn(around) > c.expectedSize() && (endsPage || c.isDoubted(box))
	})
}

// excludeDialogs rules out cookie notices and other dialogs.
func (c *Choice) excludeDialogs() {
	if c.page.Chance(feature.Product) > 0.3 {
		return // shops put a product's details in dialogs
	}
	c.excludeBoxes(outline.Dialog, func(box int32) bool { return c.chanceOf(box) < 0.85 || c.page.HasButton(box) })
}
