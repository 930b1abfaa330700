package keep

import (
	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

func (c *Choice) isProduct() bool { return c.page.Chance(feature.Product) >= 0.4 }

// dropShopFront leaves out what a shop puts around a product. Other products'
// cards always go, and the rest unless the model is fairly sure of it.
func (c *Choice) dropShopFront() {
	if c.plain || !c.isProduct() || c.page.Chance(feature.Listing, feature.Collection) > 0.3 {
		return
	}
	for i := range c.kept {
		if c.isOtherProduct(i) || c.chances[i] <= 0.6 && c.isShopFront(i) {
			c.kept[i] = false
		}
	}
}

// isOtherProduct reports whether unit i is in one of a row of cards with prices.
func (c *Choice) isOtherProduct(i int) bool {
	card := c.page.Card(i)
	return card != 0 && c.page.IsInPricedRow(card) && !c.page.Boxes[card].Units.Has(c.page.Headline())
}

// isShopFront reports whether unit i looks like a review, an advertisement, a
// link away or the offer of something else.
func (c *Choice) isShopFront(i int) bool {
	const named = outline.Related | outline.Review | outline.Comment | outline.Promotion | outline.Share | outline.Footer | outline.FooterTag
	u, item, headline := &c.page.Units[i], c.page.Item(i), c.page.Headline()
	switch {
	case i == headline:
		return false
	case i < headline && c.page.HeadingLevel(headline) == 1, i > headline+offerReach && c.isPrice(i):
		return true
	case item != 0 && !c.page.Boxes[item].Units.Has(headline) && c.page.HasPrice(item) && c.page.LinkShare(item) > 0.2:
		return true
	}
	marks := c.marksAround(i)
	if u.Items == 0 {
		marks |= u.Marks
	}
	return marks&named != 0 || 2*(u.Linked-u.Jumps) > u.Size
}

// dropSalesTalk raises the bar as more of a product page is kept, since shops
// describe the product first and go on to reviews, terms and other products.
// A run of paragraphs is not cut short.
func (c *Choice) dropSalesTalk() {
	if c.plain || !c.isProduct() {
		return
	}
	const enough, highestBar = 5000, 0.8
	var size int32
	for i := c.page.Headline() + 1; i < len(c.kept); i++ {
		u := &c.page.Units[i]
		runsOn := c.kept[i-1] && c.page.Boxes[u.Box].Parent == c.page.Boxes[c.page.Units[i-1].Box].Parent && c.chances[i] > 0.5
		c.kept[i] = c.kept[i] && (runsOn || c.chances[i] >= min(float32(size)/enough, highestBar))
		if c.kept[i] {
			size += u.Size
		}
	}
}

// dropRepeats leaves out the sentences that a product page has said already,
// as in a summary and again in a tab. Values that a table repeats stay.
func (c *Choice) dropRepeats() {
	if !c.isProduct() {
		return
	}
	const shortest = 40
	for i := range c.kept {
		if first := c.page.Original(i); first < i && c.kept[first] && c.page.Units[i].Size >= shortest && c.page.Item(i) == 0 {
			c.kept[i] = false
		}
	}
}
