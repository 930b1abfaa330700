package webpage_test

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
)

func servedAt(t testing.TB, address, body string) *webpage.Page {
	t.Helper()
	at, _ := url.Parse(address)
	page, err := webpage.Parse([]byte(body), corpus.ContentType, at)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// prose returns count different sentences of about 100 letters, from the one numbered first.
func prose(first, count int) (sentences []string) {
	for i := first; i < first+count; i++ {
		name := string(rune('a'+i%26)) + string(rune('a'+i/26)) + "wick"
		sentences = append(sentences, "At "+name+" the channel shifts after every winter gale, so the pilots sound it again in spring before any ship may enter "+name+".")
	}
	return sentences
}

func paragraphs(first, count int) string {
	return "<p>" + strings.Join(prose(first, count), "</p><p>") + "</p>"
}

func quoted(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// article is a page of a site whose other text would fill several screens.
func article(content, scripts string) string {
	return `<header><nav><a href="/">Home</a></nav></header><main><h1>Pilotage</h1>` + content + `</main><div class="teasers">` +
		paragraphs(100, 30) + `</div>` + scripts + `<script src="/app.js"></script>`
}

func TestUnfinishedPages(t *testing.T) {
	intro, long := paragraphs(0, 4), paragraphs(0, 60)
	var blocks []any
	for _, sentence := range prose(0, 12) {
		blocks = append(blocks, map[string]any{"_type": "block", "style": "normal", "children": []any{map[string]string{"text": sentence}}})
	}
	for name, body := range map[string]string{
		"an empty body of CSS modules": article(`<p>By Ida Marsh, 4 May 2025, in Harbours</p><div class="Post_body__x7Qz1"></div>`, ""),
		"results under an intro":       article(intro+`<div id="search-results-wrapper"></div>`, ""),
		"a Tailwind skeleton":          article(intro+`<div><div class="h-4 animate-pulse rounded"></div></div>`, ""),
		"a Bootstrap spinner":          article(intro+`<div class="spinner-border" role="status"><span class="visually-hidden">Loading...</span></div>`, ""),
		"a placeholder in German":      article(intro+`<ul><li>Termine werden geladen…</li></ul>`, ""),
		"a table with only a header":   article(long+`<table><thead><tr><th>Berth</th></tr></thead><tbody></tbody></table>`, ""),
		"a row that says Loading":      article(long+`<table><tr><td colspan=2><i class="spin"></i> Loading data…</td></tr></table>`, ""),
		"htmx":                         article(intro+`<div hx-get="/rows" hx-trigger="load"></div>`, ""),
		"a Turbo frame":                article(intro+`<turbo-frame id="t" src="/rows"><p>One moment</p></turbo-frame>`, ""),
		"an Astro island":              article(intro+`<astro-island client="only"></astro-island>`, ""),
		"a Vue template":               article(intro+`<ul><li v-for="b in berths">{{ b.name }}</li></ul>`, ""),
		"a box that a snippet fills":   article(paragraphs(0, 20)+`<div id="x"></div>`, `<script>fetch("/x").then(r => r.text()).then(t => document.getElementById("x").innerHTML = t)</script>`),
		"jQuery":                       article(intro+`<div id="x"></div>`, `<script>$("#x").load("/part.html")</script>`),
		"document.write":               article(intro+`<script>for (const b of berths) document.write("<p>" + b)</script>`, ""),
		"a script in running text":     article(long+`<p>The dues are:</p><script src="/dues.js"></script>`, ""),
		"React Server Components":      article(intro, `<script>self.__next_f.push([1,`+quoted(quoted(paragraphs(0, 12)))+`])</script>`),
		"Nuxt 3":                       article(intro, `<script type="application/json" id="__NUXT_DATA__">`+quoted([]any{1, paragraphs(0, 12)})+`</script>`),
		"Redux, after a long opening":  article(paragraphs(0, 15), `<script>window.__PRELOADED_STATE__ = `+quoted(map[string]string{"body": paragraphs(0, 40)})+`</script>`),
		"blocks of portable text":      article(intro, `<script type="application/json">`+quoted(blocks)+`</script>`),
		"JSON-LD":                      article(intro, `<script type="application/ld+json">{"@type":"BlogPosting","articleBody":`+quoted(strings.Join(prose(0, 12), " "))+`}</script>`),
		"escaped Japanese":             article(`<p>港の水路は冬の嵐のたびに変わります。</p>`, `<script>var post = {"body":"`+strings.Repeat(`\u6625\u306b\u306f\u6c34\u5148\u4eba\u304c\u6e2c\u308a\u307e\u3059\u3002`, 20)+`"}</script>`),
	} {
		if servedAt(t, "https://example.org/", body).Unfinished(nil) == webpage.Finished {
			t.Errorf("%s: taken for finished", name)
		}
	}
	for name, body := range map[string]string{
		"data that repeats the text":  article(paragraphs(0, 12), `<script type="application/json">`+quoted(paragraphs(0, 12))+`</script>`),
		"an app's messages":           article(paragraphs(0, 12), `<script type="application/json">`+quoted(prose(40, 40))+`</script>`),
		"lists of classes":            article(intro, `<script type="application/json">`+quoted(strings.Repeat("mx-auto px-4 md:flex lg:gap-2.5 ", 90))+`</script>`),
		"an advertisement's slot":     article(intro+`<div class="ad-slot"><div class="content"></div></div>`, ""),
		"related posts that load":     article(intro+`<div class="related"><p>Loading…</p></div>`, ""),
		"a hidden placeholder":        article(intro+`<p hidden>Loading…</p>`, ""),
		"a preloader over the page":   `<div class="loader">Loading…</div><h1>Pilotage</h1>` + intro + `<script src="/app.js"></script>`,
		"an empty box by a long text": article(long+`<div class="content"></div>`, ""),
		"a template shown as code":    article(intro+`<pre><code>{{ name }}</code></pre>`, ""),
		"a heading about loading":     article(intro+`<h2>Loading</h2>`+paragraphs(4, 1), ""),
		"a written year":              article(intro+`<script>document.write(new Date().getFullYear())</script>`, ""),
	} {
		if got := servedAt(t, "https://example.org/", body).Unfinished(nil); got != webpage.Finished {
			t.Errorf("%s: taken for unfinished (%s)", name, got)
		}
	}
}

func TestOnlyAFragmentThatNamesAViewIsARoute(t *testing.T) {
	for fragment, want := range map[string]bool{"#/tides": true, "#!/tides": true, "#!tides": true, "#/": false, "#!": false, "#tides": false, "#:~:text=a/b": false} {
		if got := servedAt(t, "https://example.org/"+fragment, article(paragraphs(0, 9), "")).Unfinished(nil); (got == webpage.Route) != want {
			t.Errorf("%s: evidence %q", fragment, got)
		}
	}
}

func TestMediaDescription(t *testing.T) {
	const about = `"description":"How a pilot boards."`
	for item, want := range map[string]string{
		`{"@type":"VideoObject","name":"Pilotage",` + about + `}`:                                                     "How a pilot boards.",
		`{"@graph":[{"@type":"PodcastEpisode","name":"Pilotage",` + about + `}]}`:                                     "How a pilot boards.",
		`{"@type":"VideoObject","name":"Another film",` + about + `}`:                                                 "",
		`{"@type":"NewsArticle","name":"Pilotage",` + about + `}`:                                                     "",
		`{"@type":"VideoObject","name":"Pilotage","isAccessibleForFree":false,` + about + `}`:                         "",
		`[{"@type":"WebPage","isAccessibleForFree":"False"},{"@type":"VideoObject","name":"Pilotage",` + about + `}]`: "",
	} {
		if got := servedAt(t, "https://example.org/", article("", `<script type="application/ld+json">`+item+`</script>`)).MediaDescription(); got != want {
			t.Errorf("%s: %q, want %q", item, got, want)
		}
	}
}

// Every page that is sent to the browser counts, although some of the saved
// pages really are unfinished.
func TestFewRealPagesAreUnfinished(t *testing.T) {
	records, err := corpus.Load(testenv.Shared(t, "corpora"), "*")
	if err != nil {
		t.Fatal(err)
	}
	unfinished := 0
	for _, record := range records {
		page := servedAt(t, record.URL, record.HTML)
		if evidence := page.Unfinished(challenge.IsVendorScript); evidence != webpage.Finished {
			unfinished++
			t.Logf("%s %s: %s, reference text of %d bytes", record.Corpus, record.ID, evidence, len(record.Text))
		}
		page.Release()
	}
	t.Logf("%d of %d pages", unfinished, len(records))
	if unfinished*100 > 3*len(records) {
		t.Errorf("%d of %d pages are taken for unfinished, want at most 3%%", unfinished, len(records))
	}
}
