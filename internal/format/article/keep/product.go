package keep

import (
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/format/article/feature"
	"github.com/okur-reader/okur/internal/format/article/outline"
)

func (c *Choice) isProduct() bool { return c.page.Chance(feature.Product) >= 0.4 }

// dropOtherProducts leaves out the cards and links that lead from a product to
// others, unless the model is fairly sure of them.
func (c *Choice) dropOtherProducts() {
	if c.plain || !c.isProduct() || c.page.Chance(feature.Listing, feature.Collection) > 0.3 {
		return
	}
	headline := c.page.Headline()
	for i := range c.kept {
		u, item := &c.page.Units[i], c.page.Item(i)
		isCard := item != 0 && !c.page.Boxes[item].Units.Has(headline) && c.page.HasPrice(item) && c.page.LinkShare(item) > 0.2
		leadsAway := isCard || 2*(u.Linked-u.Jumps) > u.Size || c.marksAround(i)&outline.Related != 0
		c.kept[i] = c.kept[i] && (!leadsAway || i == headline || c.chances[i] > 0.6)
	}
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

// keepOffer keeps a product's name, price, stock and specifications.
func (c *Choice) keepOffer() {
	if !c.isProduct() {
		return
	}
	headline := c.page.Headline()
	offered := func(withPrice bool) func(i int) bool {
		return func(i int) bool {
			const longestOffer = 80
			u := &c.page.Units[i]
			marked := (u.Marks|c.page.Boxes[u.Box].Marks)&outline.Price != 0
			priced := u.Digits > 0 && (u.Currency > 0 || marked)
			return u.Size < longestOffer && u.Linked == 0 && priced == withPrice && (priced || marked)
		}
	}
	end := min(headline+3*reach, len(c.kept))
	c.keepFirst(headline, end, offered(true))
	c.keepFirst(headline, end, offered(false))
	for i := headline; i < len(c.kept); i++ {
		c.kept[i] = c.kept[i] || c.isSpecification(i)
	}
}

// isSpecification reports whether unit i is a table or list of terms that has
// some chance, or that stands right under kept text.
func (c *Choice) isSpecification(i int) bool {
	u := &c.page.Units[i]
	box := &c.page.Boxes[u.Box]
	if box.Tag != atom.Table && box.Tag != atom.Dl || 2*u.Linked >= u.Size {
		return false
	}
	return c.chances[i] > 0.15 || c.page.Boxes[box.Parent].Units.Has(i-1) && c.kept[i-1] && c.marksAround(i)&furniture == 0
}
