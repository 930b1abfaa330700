package webpage

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/text/currency"

	"github.com/okur-reader/okur/internal/html/dom"
)

// A Price is what a page's markup says that its product costs.
type Price struct {
	Amount   float64
	Currency string // ISO 4217, or ""
}

// maxPrices bounds the offers that are read: one product can have hundreds of variants.
const maxPrices = 32

// Prices returns the prices that the page declares for its own product, in Open
// Graph, JSON-LD or microdata. Those of the products that it lists are not among them.
func (p *Page) Prices() (prices []Price) {
	add := func(amount, code string) {
		if value := ParseAmount(amount); value > 0 && len(prices) < maxPrices {
			price := Price{Amount: value}
			if unit, err := currency.ParseISO(code); err == nil {
				price.Currency = unit.String()
			}
			prices = append(prices, price)
		}
	}
	add(cmp.Or(p.Meta("product:price:amount"), p.Meta("og:price:amount")), cmp.Or(p.Meta("product:price:currency"), p.Meta("og:price:currency")))
	if product, found := p.ownProduct(); found {
		offers := product.Get("offers").List()
		for _, variant := range product.Get("hasVariant").List() {
			offers = append(offers, variant.Item().Get("offers").List()...)
		}
		for _, value := range offers {
			offer := value.Item()
			add(cmp.Or(offer.Get("price").Text(), offer.Get("lowPrice").Text()), offer.Get("priceCurrency").Text())
		}
	}
	if len(prices) == 0 {
		add(p.onlyProperty("price"), p.onlyProperty("priceCurrency"))
	}
	return prices
}

// IsProduct reports whether the item is a product, or a group of its variants.
func (it Item) IsProduct() bool { return it.Is("Product") || it.Is("ProductGroup") }

// ownProduct returns the product that names this page's address, or else the only one.
func (p *Page) ownProduct() (own Item, found bool) {
	names := map[string]bool{}
	for _, item := range p.Items() {
		if !item.IsProduct() || len(item.Get("offers").List())+len(item.Get("hasVariant").List()) == 0 {
			continue
		}
		if p.isAbout(item) {
			return item, true
		}
		if len(names) == 0 {
			own = item
		}
		names[item.Get("name").Text()] = true
	}
	return own, len(names) == 1
}

// onlyProperty returns the value of a microdata property that stands once in the page.
func (p *Page) onlyProperty(name string) (value string) {
	for _, n := range p.Properties {
		if dom.HasToken(dom.Attr(n, "itemprop"), name) {
			if value != "" {
				return ""
			}
			value = PropertyValue(n)
		}
	}
	return value
}

// ParseAmount returns the number in a price as any country writes it, or 0:
// a last group of three digits is thousands, and any other is the fraction.
func ParseAmount(text string) float64 {
	groups := strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	if last := len(groups) - 1; last > 0 && len(groups[last]) != 3 {
		groups[last] = "." + groups[last]
	}
	amount, _ := strconv.ParseFloat(strings.Join(groups, ""), 64)
	return amount
}
