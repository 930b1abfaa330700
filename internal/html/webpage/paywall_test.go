package webpage_test

import "testing"

func TestPaywalledInJSONLD(t *testing.T) {
	const paid = `"isAccessibleForFree":false`
	for source, want := range map[string]bool{
		`{"@type":"NewsArticle",` + paid + `}`:                                                       true,
		`{"@type":["Thing","schema:BlogPosting"],"isAccessibleForFree":"FALSE"}`:                     true,
		`[{"@type":"WebSite"},{"@type":"WebPage","isAccessibleForFree":"https://schema.org/False"}]`: true,
		`{"@graph":[{"@type":"Article","hasPart":[{"@type":"WebPageElement",` + paid + `}]}]}`:       true,
		`{"@graph":[{"@type":"Article","hasPart":{"@id":"#body"}},{"@id":"#body",` + paid + `}]}`:    true,
		`{"@type":"WebPage","mainEntity":{"@type":"Article",` + paid + `}}`:                          true,
		`{"@type":"Article","url":"https://example.net/other-name",` + paid + `}`:                    true,
		"//<![CDATA[\n{\"@type\":\"Article\",\"headline\":\"two\nlines\"," + paid + ",}\n//]]>":      true,
		`{"@type":"WebSite"};{"@type":"Article",` + paid:                                             true,

		`{"@type":"NewsArticle","isAccessibleForFree":true}`:                                                false,
		`{"@type":"NewsArticle","articleBody":"\"isAccessibleForFree\":false"}`:                             false,
		`{"@type":"MusicEvent",` + paid + `}`:                                                               false,
		`{"@type":"WebPage","mainEntity":{"@type":"Museum",` + paid + `}}`:                                  false,
		`{"@type":"Article","hasPart":{"@type":"Event",` + paid + `}}`:                                      false,
		`{"@type":"ItemList","itemListElement":[{"@type":"Article",` + paid + `}]}`:                         false,
		`[{"@type":"ItemList","itemListElement":{"@id":"#a"}},{"@type":"Article","@id":"#a",` + paid + `}]`: false,
		`[{"@type":"Article","url":"/news/story"},{"@type":"Article","url":"/news/other",` + paid + `}]`:    false,
	} {
		if got := pageAt(t, storyURL, `<script type="application/LD+JSON">`+source+`</script>`).Paywalled(); got != want {
			t.Errorf("Paywalled = %v for %s", got, source)
		}
	}
}

func TestPaywalledInMicrodata(t *testing.T) {
	const paid = `<meta itemprop="isAccessibleForFree" content="False">`
	item := func(kind, property string) string {
		return `<div itemscope itemtype="https://schema.org/` + kind + `" itemprop="` + property + `">`
	}
	for source, want := range map[string]bool{
		item("NewsArticle", "") + paid: true,
		item("WebPage", "") + item("Article", "mainEntity") + `<span itemprop="isAccessibleForFree">false</span>`: true,
		item("Article", "") + item("WebPageElement", "hasPart") + paid:                                            true,
		item("Article", "") + `<link itemprop="isAccessibleForFree" href="http://schema.org/False">`:              true,

		item("Article", "") + `<meta itemprop="isAccessibleForFree" content="true">`: false,
		item("Event", "") + paid:                                         false,
		item("Article", "") + item("Place", "about") + paid:              false,
		item("Article", "") + item("Article", "citation") + paid:         false,
		item("Article", "") + item("Event", "hasPart") + paid:            false,
		item("ItemList", "") + item("Article", "itemListElement") + paid: false,
		item("ItemList", "") + item("Article", "") + paid:                false,
	} {
		if got := pageAt(t, storyURL, source).Paywalled(); got != want {
			t.Errorf("Paywalled = %v for %s", got, source)
		}
	}
}
