package content_test

import (
	"strings"
	"testing"
)

const productHead = `<title>Brass tide clock | Chandlery</title><meta property="og:type" content="product">
	<script type="application/ld+json">{"@type":"Product","name":"Brass tide clock","offers":{"@type":"Offer","price":"48"}}</script>`

// shop wraps a product's details in a page.
func shop(details string) string {
	return productHead + siteHeader + `<main class="product-page"><div class="product-info"><h1 class="product-title">Brass tide clock</h1>
		<div class="product-price">€48.00</div><form class="add-to-cart"><input name="quantity"><button>Add to cart</button></form>` + details + `</div>
		<div class="product-grid">` + numbered(`<div class="product-card"><img src="/@.jpg"><h3><a href="/products/@">Otherword barometer @</a></h3><div class="price">€3@.00</div></div>`, 4) +
		`</div></main>`
}

func TestAProductKeepsItsWholeDescriptionAndNoOtherProducts(t *testing.T) {
	const parts = 60
	description := numbered(`<p>Part @ of the clock is turned from solid brass, polished by hand, and sealed against salt air, so that it lasts for years at sea.</p>`, parts)
	text, _ := read(t, shop(`<div class="product-description">`+description+`</div>
		<table class="specs"><tr><th>Width</th><td>17 cm</td></tr><tr><th>Weight</th><td>900 g</td></tr></table>`))
	expect(t, text, []string{"# Brass tide clock", "€48.00", "17 cm"}, []string{"Menuword", "Otherword"})
	if got := strings.Count(text, "solid brass"); got != parts {
		t.Errorf("kept %d of %d paragraphs", got, parts)
	}
}

func TestAProductSaysEachSentenceOnce(t *testing.T) {
	const sentence = `<p>One hand shows the hours to high water, and a single battery drives it for two years.</p>`
	text, _ := read(t, shop(`<div class="product-summary">`+sentence+`</div><div class="product-description">`+opening+sentence+closing+`</div>`))
	if got := strings.Count(text, "single battery"); got != 1 {
		t.Errorf("the sentence comes %d times in:\n%s", got, text)
	}
}

func TestAProductKeepsItsNameAndItsOwnPrice(t *testing.T) {
	const name = `<h1>Brass tide clock</h1>`
	cards := `<div>` + numbered(`<div class="x"><a href="/p/@"><img src="/@.jpg"></a><p>Otherword barometer @, in oak, with a silvered dial</p><p>€3@.00</p></div>`, 4) + `</div>`
	for _, test := range []struct{ name, offer, want string }{
		{"above the name", `<p>€48.00</p>` + name, "€48.00"},
		{"in a currency's code", name + `<p>USD 48.00</p>`, "USD 48.00"},
		{"in lira", name + `<p>48,00 TL</p>`, "48,00 TL"},
		{"after a delivery charge", name + `<p>€4.95</p><p>by post</p><p>€48.00</p>`, "€48.00"},
		{"after other products", name + cards + `<p>€48.00</p>`, "€48.00"},
		{"with its cents set apart", name + `<p>€4.95 by post</p><p>€<b>48</b><span>.00</span></p>`, "**48**.00"},
		{"far from the name", name + numbered(`<div><button>Size @</button></div>`, 90) + `<p>Now only €48.00, with tax</p>`, "€48.00"},
		{"under a lesser heading", `<h2>Brass tide clock</h2><p>€48.00</p>`, "€48.00"},
	} {
		t.Run(test.name, func(t *testing.T) {
			text, _ := read(t, productHead+siteHeader+`<main class="product-page"><div class="product-info">`+test.offer+
				`<form class="add-to-cart"><input name="quantity"><button>Add to cart</button></form>
				<div class="product-description">`+opening+closing+`</div></div></main>`)
			expect(t, text, []string{"# Brass tide clock", test.want, "tide tables"}, []string{"Menuword", "Otherword"})
		})
	}
}

func TestADeclaredPriceThatTheTextLacksIsInANote(t *testing.T) {
	if _, doc := read(t, shop(opening)); len(doc.Notes) > 0 {
		t.Errorf("a page that shows its price has notes %q", doc.Notes)
	}
	text, doc := read(t, strings.Replace(shop(opening), "€48.00", "", 1))
	expect(t, text, nil, []string{"€3"})
	if !hasNote(doc.Notes, "a price of 48.00,") {
		t.Errorf("notes = %q, want the declared price", doc.Notes)
	}
}
