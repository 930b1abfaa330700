package article_test

import (
	"strings"
	"testing"
)

// shop wraps a product's details in a page too varied to be plain.
func shop(details string) string {
	var menu strings.Builder
	for tag := range strings.FieldsSeq("p h3 h4 h5 address center figure section aside header blockquote legend div") {
		menu.WriteString("<" + tag + `><a href="/">Menuword</a></` + tag + ">")
	}
	return `<title>Brass tide clock | Chandlery</title><meta property="og:type" content="product">
		<script type="application/ld+json">{"@type":"Product","name":"Brass tide clock","offers":{"@type":"Offer","price":"48"}}</script>
		<nav>` + menu.String() + `</nav><main class="product-page"><div class="product-info"><h1 class="product-title">Brass tide clock</h1>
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
