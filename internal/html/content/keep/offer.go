package keep

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/content/feature"
	"github.com/okur-reader/okur/internal/html/content/outline"
)

// offerReach is how many units from a product's name its price and stock may stand.
const offerReach = 30

// longestOffer is the size past which a text is about more than a price or the stock.
const longestOffer = 80

// keepOffer keeps a product's name, price and stock. These are a few words, so
// it is enough that the page may well be a product's.
func (c *Choice) keepOffer() {
	if c.page.Chance(feature.Product) < 0.15 || c.page.Chance(feature.Listing, feature.Collection) > 0.6 {
		return
	}
	headline := c.page.Headline()
	c.kept[headline] = c.kept[headline] || c.page.HasHeadline()
	if price, found := c.findPrice(); found {
		c.kept[price] = true
	}
	c.keepFirst(headline, min(headline+offerReach, len(c.kept)), c.isStock)
}

// findPrice returns the price that is least in doubt, and of those the closest
// to the product's name. Above the name, it must be much closer.
func (c *Choice) findPrice() (price int, found bool) {
	headline, limit := c.page.Headline(), 2*offerReach+reach
	if !c.isProduct() {
		limit = offerReach / 5
	}
	for i := max(headline-offerReach, 0); i < min(headline+2*offerReach, len(c.kept)); i++ {
		if !c.isPrice(i) || c.page.Units[i].Linked > c.page.Units[i].Jumps || c.isOtherProduct(i) || c.marksAround(i)&(outline.NavTag|outline.Related) != 0 {
			continue
		}
		if cost := max(i-headline, 4*(headline-i)) + offerReach*c.priceDoubts(i); cost < limit {
			price, found, limit = i, true, cost
		}
	}
	return price, found
}

// priceDoubts counts the signs that the amount in unit i is not the product's
// price. Being the amount that the page declares makes up for two.
func (c *Choice) priceDoubts(i int) (doubts int) {
	u := &c.page.Units[i]
	hasWords := u.Size > 3*u.Digits+6
	for _, doubt := range [...]bool{u.Currency == 0, hasWords, !c.isNamedPrice(i), c.marksAround(i)&outline.Delivery != 0} {
		if doubt {
			doubts++
		}
	}
	if c.page.Head.Price >= 1 && strings.HasPrefix(digitsOf(c.page.Text(i)), strconv.Itoa(int(c.page.Head.Price))) {
		doubts -= 2
	}
	return doubts
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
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

// keepSpecifications keeps the tables and lists of terms under a product's name.
func (c *Choice) keepSpecifications() {
	if !c.isProduct() {
		return
	}
	for i := c.page.Headline(); i < len(c.kept); i++ {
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
