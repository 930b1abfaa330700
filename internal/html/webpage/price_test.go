package webpage_test

import (
	"slices"
	"testing"

	"github.com/okur-reader/okur/internal/html/webpage"
)

func TestParseAmount(t *testing.T) {
	for text, want := range map[string]float64{
		"$1,646.00": 1646, "1.646,5 €": 1646.5, "1 646": 1646, "59,99": 59.99, "169 .99": 169.99, "48": 48, "12.5000": 12.5, "free": 0,
	} {
		if got := webpage.ParseAmount(text); got != want {
			t.Errorf("ParseAmount(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestPricesAreThoseOfThePagesOwnProduct(t *testing.T) {
	data := func(items string) string { return `<script type="application/ld+json">[` + items + `]</script>` }
	const other = `{"@type": "Product", "name": "Barometer", "url": "/barometer", "offers": {"price": 30}}`
	for source, want := range map[string][]webpage.Price{
		`<meta property="product:price:amount" content="1,299.00"><meta property="product:price:currency" content="usd">`:            {{Amount: 1299, Currency: "USD"}},
		data(other + `, {"@type": "Product", "name": "Clock", "url": "/news/story", "offers": {"lowPrice": "48"}}`):                  {{Amount: 48}},
		data(`{"@type": "ProductGroup", "hasVariant": [{"offers": {"price": 5, "priceCurrency": "]("}}, {"offers": {"price": 7}}]}`): {{Amount: 5}, {Amount: 7}},
		data(other + `, {"@type": "Product", "name": "Compass", "offers": {"price": 9}}`):                                            nil,
		`<meta itemprop="price" content="59,99"><meta itemprop="priceCurrency" content="EUR">`:                                       {{Amount: 59.99, Currency: "EUR"}},
		`<b itemprop="price">5</b><b itemprop="price">7</b>`:                                                                         nil,
	} {
		if got := pageAt(t, storyURL, source).Prices(); !slices.Equal(got, want) {
			t.Errorf("%s declares %v, want %v", source, got, want)
		}
	}
}
