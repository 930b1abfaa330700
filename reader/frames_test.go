package reader_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

func framed(attributes string) testsite.Page {
	return testsite.Page{Body: `<title>Shop</title><main><h1>Shop</h1><p>` + opening + `</p><iframe ` + attributes + `></iframe><p>` + ownWords + `</p></main>`}
}

func selector(t *testing.T, css string) *reader.Selector {
	t.Helper()
	compiled, err := reader.ParseSelector(css)
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func TestFramesAreReadWithoutABrowser(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/docs/tea.html": {Body: story + `<a href="more.html">More tea</a>`},
		"/moved":         redirectTo("/docs/tea.html"),
		"/menu":          {Body: `<ul><li><a href="/green">Green teas of Japan</a><li><a href="/docs/more.html">More</a></ul>`},
		"/inner":         {Body: `<frameset><frame src="/docs/tea.html"><frame src="/frameset"></frameset>`},
		"/frameset": {Body: `<HTML><TITLE>Manual</TITLE><SCRIPT>top.loaded = 1</SCRIPT><FRAMESET COLS="20%,*"><FRAME SRC="menu"><FRAME SRC="inner">
			<NOFRAMES><BODY>` + secretWords + `</BODY></NOFRAMES></FRAMESET>`},
		"/iframe":  framed(`src="/moved" style="width:100%;height:90vh"`),
		"/stub":    refreshTo("/docs/tea.html"),
		"/stubbed": framed(`src="/stub"`),
		"/lazy":    framed(`src="about:blank" data-src="/docs/tea.html"`),
	})
	read := func(path string, opts reader.Options) *reader.Page {
		return mustRead(t, newReader(t, reader.Config{Renderer: forbiddenBrowser{t}}), site.URL+path, opts)
	}
	wantText(t, read("/iframe", reader.Options{}), opening, site.URL+"/moved", sentence, ownWords)
	wantText(t, read("/stubbed", reader.Options{}), opening, sentence)
	wantText(t, read("/lazy", reader.Options{Scope: reader.ScopePage}), opening, sentence, site.URL+"/docs/more.html", ownWords)
	wantText(t, read("/frameset", reader.Options{Scope: reader.ScopePage}), "Green teas", sentence)
	wantText(t, read("/frameset", reader.Options{Selector: selector(t, "main p")}), sentence)
	if text := textOf(read("/frameset", reader.Options{})); !strings.Contains(text, sentence) || strings.Contains(text, "Green teas") || strings.Contains(text, secretWords) {
		t.Errorf("the frameset's main content is %q", text)
	}
	if text := textOf(read("/frameset", reader.Options{Scope: reader.ScopeLinks})); strings.Count(text, "/docs/more.html") != 1 {
		t.Errorf("the frameset's links are %q", text)
	}
	if text := textOf(read("/iframe", reader.Options{Exclude: selector(t, "iframe")})); strings.Contains(text, sentence) {
		t.Errorf("an excluded frame was read: %q", text)
	}
}

func TestFramesPassThePagesChecks(t *testing.T) {
	secret := "<p>" + secretWords
	for want, frame := range map[reader.Outcome]testsite.Page{
		reader.RobotsDisallowed: redirectTo("/private"),
		reader.SiteRefused:      {Status: 403, Body: secret},
		reader.AIInputRefused:   {Body: `<meta name="robots" content="noai">` + secret},
		reader.LoginRequired:    {Body: `<script type="application/ld+json">{"@type":"Article","isAccessibleForFree":false}</script>` + secret},
	} {
		site := testsite.New(t, testsite.Pages{
			"/robots.txt": {Body: "User-agent: *\nDisallow: /private"}, "/private": {Body: secret},
			"/frame": frame, "/page": framed(`src="/frame"`), "/frameset": {Body: `<frameset><frame src="/frame"></frameset>`},
		})
		page := mustRead(t, newReader(t, reader.Config{}), site.URL+"/page", reader.Options{})
		if wantNote(t, page, string(want)); strings.Contains(textOf(page), secretWords) || site.Hits("/private") > 0 {
			t.Errorf("%s: the frame was read", want)
		}
		mustRefuse(t, newReader(t, reader.Config{}), site.URL+"/frameset", reader.Options{}, want)
	}
}

func TestOnlySoManyFramesAreRead(t *testing.T) {
	other := testsite.New(t, testsite.Pages{"/": {Body: story}})
	pages, frameset := testsite.Pages{"/other": framed(`src="` + other.URL + `/"`), "/away": redirectTo(other.URL), "/led": framed(`src="/away"`)}, "<frameset>"
	for i := range 2 * reader.MaxFrames {
		pages[fmt.Sprint("/", i)], frameset = testsite.Page{Body: story}, frameset+fmt.Sprintf(`<frame src="/%d">`, i)
	}
	pages["/"] = testsite.Page{Body: frameset}
	site := testsite.New(t, pages)
	wantNote(t, mustRead(t, newReader(t, reader.Config{}), site.URL, reader.Options{}), "Only 8 frames")
	if asked := len(site.Visits()); asked != 2+reader.MaxFrames {
		t.Errorf("the site was asked %d times", asked)
	}
	wantText(t, mustRead(t, newReader(t, reader.Config{}), site.URL+"/other", reader.Options{}), other.URL)
	if mustRead(t, newReader(t, reader.Config{}), site.URL+"/led", reader.Options{}); len(other.Visits()) > 0 {
		t.Error("another site's iframe was asked for")
	}
}

func TestAFrameThatScriptsDrawSendsItsPageToTheBrowser(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": framed(`src="/app"`), "/app": {Body: appShell}})
	wantText(t, mustRead(t, newReader(t, reader.Config{Renderer: draws(story)}), site.URL, reader.Options{}), sentence)
	wantNote(t, mustRead(t, newReader(t, reader.Config{}), site.URL, reader.Options{}), "A browser would show more")
}

func TestEmbedsLeaveTheirAddresses(t *testing.T) {
	text := "<p>" + strings.Repeat(ownWords+" ", 20) + "</p>"
	for embed, want := range map[string]string{
		`<figure><div><iframe title="Brewing" src="//www.youtube.com/embed/a1"></iframe></div></figure>`: "[Video: Brewing](https://www.youtube.com/embed/a1)",
		`<div><video poster="p.jpg"><source src="tea.webm">No video</video></div>`:                       "[Video](https://example.org/tea.webm)",
		`<figure><audio src="/tea.mp3"></audio><figcaption>The interview</figcaption></figure>`:          "[Audio](https://example.org/tea.mp3)",
		`<lite-youtube videoid="a1"></lite-youtube>`:                                                     "(https://www.youtube.com/watch?v=a1)",
		`<script src="https://gist.github.com/ida/7c.js?file=a.go"></script>`:                            "(https://gist.github.com/ida/7c?file=a.go)",
		`<p class="codepen" data-user="ida" data-slug-hash="xY"></p>`:                                    "(https://codepen.io/ida/pen/xY)",
		`<object data="/menu.pdf" type="application/pdf"></object>`:                                      "(https://example.org/menu.pdf)",
		`<iframe src="/beacon" width="1" height="1"></iframe><iframe src="javascript:go()"></iframe>`:    "",
	} {
		address, _ := reader.ParseURL("https://example.org/")
		page, err := reader.Convert(t.Context(), reader.File{Reader: strings.NewReader("<!doctype html><article><h1>Tea</h1>" + text + embed + text), URL: address}, reader.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if wantText(t, page, ownWords, want, ownWords); want == "" && strings.Contains(textOf(page), "](") {
			t.Errorf("%s left a link", embed)
		}
	}
}

func TestTheNextPageIsNamedAndNotRead(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/tea": {Body: story + `<nav><a href="?page=2">Next</a></nav>`}})
	page := mustRead(t, newReader(t, reader.Config{}), site.URL+"/tea", reader.Options{})
	if next := site.URL + "/tea?page=2"; page.NextPage != next || !strings.HasSuffix(textOf(page), "\nNext page: <"+next+">") {
		t.Errorf("next page %q, text %q", page.NextPage, textOf(page))
	}
	wantRequests(t, site, "/robots.txt", "/tea")
}

func TestScopeLinksAndExcludedParts(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: `<a href="#main">Skip</a>
		<nav aria-label="Shop"><ul><li><a href="/teas">Teas</a><ul style="display:none"><li><a href="/green">Green</a></ul><li><a href="#/cart">Cart</a></ul></nav>
		<main id="main"><h1>Tea</h1><p>` + sentence + ` <a href="/teas">Again</a><a hidden href="/trap">Trap</a><p class="offer">` + opening + `
		<h2>Pots</h2><a href="/iron"><img src="i.png"></a><h3><a href="/iron">Iron</a></h3></main><footer><a href="mailto:a@example.org" title="Write"></a></footer>`}})
	read := func(opts reader.Options) string {
		return strings.ReplaceAll(textOf(mustRead(t, newReader(t, reader.Config{}), site.URL, opts)), site.URL, "")
	}
	const menu = "## Navigation: Shop\n\n- [Teas](/teas)\n  - [Green](/green)\n- [Cart](/#/cart)"
	if got := read(reader.Options{Scope: reader.ScopeLinks}); got != menu+"\n\n## Content\n\n### Pots\n\n- [Iron](/iron)\n\n## Footer\n\n- [Write](mailto:a@example.org)" {
		t.Errorf("links:\n%s", got)
	}
	if got := read(reader.Options{Scope: reader.ScopeLinks, Exclude: selector(t, "main, footer")}); got != menu {
		t.Errorf("links outside main and footer:\n%s", got)
	}
	for _, opts := range []reader.Options{{}, {Scope: reader.ScopeArticle}, {Scope: reader.ScopePage}, {Selector: selector(t, "p")}} {
		opts.Exclude = selector(t, ".offer, h1")
		if got := read(opts); !strings.Contains(got, sentence) || strings.Contains(got, opening) {
			t.Errorf("%+v: %s", opts, got)
		}
	}
	mustRefuse(t, newReader(t, reader.Config{}), site.URL, reader.Options{Exclude: selector(t, "html")}, reader.NoContent)
}

func aViewersDescriptionIsRead(t *testing.T, config reader.Config) {
	site := testsite.New(t, testsite.Pages{
		"/api.yaml": data(200, "openapi: 3.0.0\ninfo: {title: Teas}\npaths: {/pots: {delete: {description: "+sentence+"}}}"),
		"/viewer":   app(`await load("/api.yaml"); show(own + '<div class="swagger-ui">` + secretWords + `</div>')`),
		"/app":      app(`await load("/api.yaml"); show(own)`),
	})
	r := newReader(t, config)
	renderedText(t, r, site.URL+"/viewer", ownWords, "## DELETE /pots", sentence)
	if text := textOf(renderedText(t, r, site.URL+"/app")); strings.Contains(text, sentence) {
		t.Error("a description was read for a page that is no viewer")
	}
	wantText(t, mustRead(t, r, site.URL+"/api.yaml", reader.Options{}), "## DELETE /pots")
}
