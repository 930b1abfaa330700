package robotscache_test

import (
	"fmt"
	"net/url"

	"github.com/okur-reader/okur/robotscache"
)

func ExampleParse() {
	rules := robotscache.Parse([]byte("User-agent: *\nContent-Signal: ai-train=no\nDisallow: /private\n"), "Okur")
	page, _ := url.Parse("https://example.org/news/../%70rivate")

	decision := rules.Decide(page)

	fmt.Println(decision.Allowed, decision.Line, decision.Rule, decision.Signals)
	// Output: false 3 Disallow: /private [ai-train=no]
}
