package keep

import (
	"math"
	"regexp"
	"slices"
	"sync"

	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// offerReach is how many units from a product's name its price and stock may stand.
const offerReach = 30

// longestOffer is the size past which a text is about more than a price or the stock.
const longestOffer = 80

// keepOffer keeps a product's name, price and stock. These are a few words, so
// it is enough that the page declares a price, or may well be a product's.
func (c *Choice) keepOffer() {
	isProduct := c.page.Chance(feature.Product) >= 0.15 && c.page.Chance(feature.Listing, feature.Collection) <= 0.6
	price, found := c.findDeclaredPrice()
	if c.showsPrice = found; !found && isProduct {
		price, found = c.guessPrice()
	}
	if found {
		c.set(price, true)
	}
	if headline := c.page.Headline(); isProduct {
		c.set(headline, c.Keeps(headline) || c.page.HasHeadline())
		c.keepFirst(headline, min(headline+offerReach, len(c.verdicts)), c.isStock)
	}
	if !found {
		c.keepBuyBox()
	}
}

// keepBuyBox keeps the price and stock in a cart's form after the headline, on
// a page too small or too mixed to be known as a product's.
func (c *Choice) keepBuyBox() {
	isFigure := func(i int) bool {
		u := &c.page.Units[i]
		return c.marksAround(i)&(outline.Cart|outline.NavTag|outline.Overlay) == outline.Cart &&
			u.Digits > 0 && u.Size < longestOffer && u.Control+u.Linked == 0
	}
	for i := c.page.Headline() + 1; i < min(c.page.Headline()+offerReach, len(c.verdicts)); i++ {
		if c.page.Units[i].Currency > 0 && isFigure(i) {
			c.set(i, true)
			c.keepFirst(i+1, min(i+2, len(c.verdicts)), isFigure)
			return
		}
	}
}

// LacksDeclaredPrice reports whether the page declares a price that its text does not show.
func (c *Choice) LacksDeclaredPrice() bool { return len(c.page.Head.Prices) > 0 && !c.showsPrice }

// findDeclaredPrice returns the unit, however far from the product's name, that
// best shows a price which the page declares.
func (c *Choice) findDeclaredPrice() (price int, found bool) {
	const longest = 1000
	best := math.MaxInt
	for i := 0; i < len(c.page.Units) && len(c.page.Head.Prices) > 0; i++ {
		u := &c.page.Units[i]
		if u.Digits == 0 || u.Size > longest || u.Currency == 0 && !c.isNamedPrice(i) {
			continue
		}
		cost := c.priceCost(i)
		if c.isOtherOffer(i) {
			cost += len(c.page.Units)
		}
		if cost < best && c.showsDeclaredPrice(i) {
			price, found, best = i, true, cost
		}
	}
	return price, found
}

// amounts matches numbers with their separators. Shops often set the cents in an element of their own.
var amounts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d+(?:[.,' ]\d{3}\b)*(?: ?[.,] ?\d{1,2}\b| \d\d\b)?`)
})

func (c *Choice) showsDeclaredPrice(i int) bool {
	return slices.ContainsFunc(amounts().FindAllString(c.page.Text(i), -1), func(text string) bool {
		amount := webpage.ParseAmount(text)
		return slices.ContainsFunc(c.page.Head.Prices, func(p webpage.Price) bool { return p.Amount == amount })
	})
}

// guessPrice returns the amount near the product's name that is least in doubt.
func (c *Choice) guessPrice() (price int, found bool) {
	headline, limit := c.page.Headline(), 2*offerReach+reach
	if c.page.Chance(feature.Product) < 0.4 {
		limit = offerReach / 5
	} else if len(c.page.Head.Prices) > 0 {
		limit = offerReach // it differs from the declared price, so it must raise no other doubt
	}
	for i := max(headline-offerReach, 0); i < min(headline+2*offerReach, len(c.verdicts)); i++ {
		if cost := c.priceCost(i); cost < limit && c.isPrice(i) && !c.isOtherOffer(i) {
			price, found, limit = i, true, cost
		}
	}
	return price, found
}

// priceCost is unit i's distance from the product's name, where above counts as
// much farther, and more for each sign that its amount is not the price.
func (c *Choice) priceCost(i int) int {
	u, headline := &c.page.Units[i], c.page.Headline()
	cost := max(i-headline, 4*(headline-i))
	hasWords := u.Size > 3*u.Digits+6
	for _, doubt := range [...]bool{u.Currency == 0, hasWords, !c.isNamedPrice(i), c.marksAround(i)&outline.Delivery != 0} {
		if doubt {
			cost += offerReach
		}
	}
	return cost
}

func (c *Choice) isOtherOffer(i int) bool {
	u := &c.page.Units[i]
	return u.Linked > u.Jumps || c.isOtherProduct(i) || c.marksAround(i)&(outline.NavTag|outline.Related) != 0
}

func (c *Choice) isNamedPrice(i int) bool {
	parent := c.page.Boxes[c.page.Units[i].Box].Parent
	return (c.ownMarks(i)|c.page.Boxes[parent].Marks)&outline.Price != 0
}

func (c *Choice) isPrice(i int) bool {
	u := &c.page.Units[i]
	return u.Size < longestOffer && u.Digits > 0 && (u.Currency > 0 || c.isNamedPrice(i))
}

func (c *Choice) isStock(i int) bool {
	u := &c.page.Units[i]
	return u.Size < longestOffer && u.Linked == 0 && u.Currency == 0 && c.ownMarks(i)&outline.Price != 0 && !c.isOtherProduct(i)
}

// excludeOtherProducts rules out the rows of priced cards on a product's page.
func (c *Choice) excludeOtherProducts() {
	if c.page.Chance(feature.Product) < 0.33 || c.page.Chance(feature.Listing, feature.Collection) > 0.3 {
		return
	}
	for i := range c.verdicts {
		if c.isOtherProduct(i) {
			c.exclude(outline.Only(i))
		}
	}
}

// isOtherProduct reports whether unit i is in one of a row of cards with prices.
func (c *Choice) isOtherProduct(i int) bool {
	card := c.page.Card(i)
	return card != 0 && c.page.IsInPricedRow(card) && !c.page.Boxes[card].Units.Has(c.page.Headline())
}
