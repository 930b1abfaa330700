package feed

import (
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

var base = &url.URL{Scheme: "https", Host: "example.org", Path: "/feed"}

func written(t *testing.T, doc *document.Document, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	text := markdown.Write(doc.Blocks, markdown.Options{Links: true, Images: true})
	return strings.Join(strings.Fields(text+" "+strings.Join(doc.Notes, " ")), " ")
}

func TestEveryKindOfFeedGivesTheSameItem(t *testing.T) {
	const want = `# News ## [Q&A: 1 < 2 | Site](https://example.org/a) 2024-01-02T10:00:00Z Seen text ![](https://example.org/i.png)`
	for name, text := range map[string]string{
		"RSS": `<rss><channel><title>News</title><item><title>Q&amp;A: 1 &lt; 2 | Site</title><link>/a</link><pubDate>Tue, 02 Jan 2024 10:00:00 GMT</pubDate>
			<description><![CDATA[<p>Seen <span hidden>unseen</span></p><p>text<img src="i.png"></p>]]></description></item></channel></rss>`,
		"RSS 1.0": `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"
			xmlns:media="http://search.yahoo.com/mrss/"><channel><title>News</title></channel><item><title>Q&amp;A: 1 &lt; 2 | Site</title><link>/a</link>
			<dc:date>2024-01-02T10:00:00Z</dc:date><description>Seen text</description><media:thumbnail url="/i.png"/></item></rdf:RDF>`,
		"Atom": `<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title><entry><title type="html"><![CDATA[Q&amp;A: 1 &lt; 2 | Site]]></title>
			<link href="/a"/><link rel="enclosure" type="image/png" href="/i.png"/><updated>2024-01-02T10:00:00Z</updated><content>Seen text</content></entry></feed>`,
		"JSON": `{"title":"News","items":[{"title":"Q&A: 1 < 2 | Site","url":"/a","image":"/i.png","date_published":"2024-01-02T10:00:00Z","content_text":"Seen text"}]}`,
	} {
		doc, err := Parse(t.Context(), text, base, "")
		if got := written(t, doc, err); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
		}
	}
}

const twoItems = `<rss><channel><item><title>The tides</title><description>Spring water</description></item>
	<item><title>The ships</title><category>Cargo</category><link>javascript:x()</link></item></channel></rss>`

func TestQueryPicksItems(t *testing.T) {
	for query, want := range map[string]string{
		"WATER":     "## The tides Spring water The query matches 1 of",
		"the cargo": "## The ships The query matches 1 of",
		"volcano":   "No item of the feed matches the query; it has 2 in all.",
	} {
		doc, err := Parse(t.Context(), twoItems, base, query)
		if got := written(t, doc, err); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}

func TestAFeedCutShortKeepsItsWholeItems(t *testing.T) {
	doc, err := Parse(t.Context(), twoItems[:len(twoItems)-40], base, "")
	if got := written(t, doc, err); !strings.HasPrefix(got, "## The tides Spring water The feed is cut short") {
		t.Errorf("got %q", got)
	}
}

func TestSummariesAreShortened(t *testing.T) {
	for _, text := range []string{strings.Repeat("çay ", 71), strings.Repeat("茶", 281)} {
		short, cut := shorten(text)
		if length := utf8.RuneCountInString(short); !cut || length > 280 || length < 270 || !strings.HasPrefix(text, strings.TrimSuffix(short, "…")) {
			t.Errorf("shorten gave %d characters: %q", length, short)
		}
	}
}

func TestSitemap(t *testing.T) {
	doc, err := Sitemap(`<urlset><url><image:image><image:loc>https://example.org/i.png</image:loc></image:image>
		<loc> https://example.org/a?b=1&amp;c=2 </loc><lastmod>2026-01-02</lastmod></url><url><loc>https://example.org/cu`, base)
	if got := written(t, doc, err); !strings.Contains(got, "https://example.org/a?b=1&c=2") || !strings.Contains(got, "(2026-01-02) The sitemap is cut short") || len(doc.Blocks) != 1 {
		t.Errorf("got %q", got)
	}
}
