package webpage_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/internal/html/webpage"
)

func isShell(t testing.TB, body string) bool {
	t.Helper()
	page, err := webpage.Parse([]byte(body), corpus.ContentType, &url.URL{Scheme: "https", Host: "example.org", Path: "/"})
	if err != nil {
		t.Fatal(err)
	}
	return page.Unfinished(challenge.IsVendorScript) != webpage.Finished
}

func TestIsShell(t *testing.T) {
	const (
		app    = `<script src="/app.js"></script>`
		notice = `<h1>Pool closed today</h1><p>The boiler has failed. We reopen on Tuesday at seven.</p>`
	)
	links := strings.Repeat(`<li><a href="/x">A section of the site</a></li>`, 40)
	sentence := "The ferry runs twice a day through the winter. "
	menus := `<header><nav><ul>` + links + `</ul></nav></header>`
	footer := `<footer><p>` + strings.Repeat(sentence, 40) + `</p></footer>`
	story := `<p>` + strings.Repeat(sentence, 40) + `</p>`

	shells := map[string]string{
		"React":                         `<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>` + app,
		"Vite, script in the head":      `<head><script type="module" crossorigin src="/assets/index.js"></script></head><div id="app"></div>`,
		"Vue template in the page":      `<div id="shop"><h1>{{ product.title }}</h1><p>{{ product.longDescriptionOfIt }}</p></div>` + app,
		"Next.js":                       `<div id="__next"><div class="spinner"></div></div><script id="__NEXT_DATA__" type="application/json">{}</script>` + app,
		"Nuxt":                          `<div id="__nuxt"><div id="nuxt-loading"><div>Loading...</div></div></div>` + app,
		"SvelteKit":                     `<div style="display: contents"><script>import("/_app/start.js").then(k => k.start())</script></div>`,
		"Angular":                       `<app-root>Loading the application, please wait</app-root>` + app,
		"web component":                 menus + `<tide-table port="north"></tide-table>` + footer + app,
		"hash router":                   `<a href="#/">Home</a> <a href="#/about">About us</a><div id="view"></div>` + app,
		"document.write":                `<h1>Timetable</h1><p>These are the departures for this week.</p><script>document.write(table())</script>`,
		"menus around an empty main":    menus + `<main></main>` + footer + app,
		"menus around a title":          menus + `<main><h1>Opening hours of all our branches</h1><div class="x1"></div></main>` + footer + app,
		"menus made of divs":            `<div class="top"><ul>` + links + `</ul></div><div id="content"></div><div class="footer">` + story + `</div>` + app,
		"an introduction over a mount":  `<main><p>` + strings.Repeat(sentence, 6) + `</p><div id="app"></div></main>` + app,
		"an introduction over a list":   notice + `<ul id="dates"></ul><script>fill(document.getElementById("dates"))</script>`,
		"a placeholder in Turkish":      menus + `<div class="kutu"><p>İçerik yükleniyor, lütfen bekleyiniz…</p></div>` + app,
		"a plea outside noscript":       `<div><p>This site does not work unless JavaScript is enabled in your browser.</p></div>` + app,
		"a cookie banner over a mount":  `<div class="cookie-banner">` + story + `</div><div id="root"></div>` + app,
		"a frame that holds the text":   menus + `<p>The report for this year is below.</p><iframe src="/report"></iframe>` + app,
		"hidden until a script has run": `<div hidden>` + story + `</div>` + app,
		"an app beside a sensor":        `<div id="root"></div><script src="https://js.datadome.co/tags.js"></script>` + app,
		"Rocket Loader":                 `<div id="root"></div><script type="3f1a-text/javascript" src="/app.js"></script>`,
	}
	whole := map[string]string{
		"an article":                              menus + story + footer + app,
		"rendered on the server":                  `<div id="root">` + notice + `</div>` + app,
		"a very short page":                       menus + `<main>` + notice + `</main>` + footer + app,
		"a short page without landmarks":          notice + `<div id="fb-root"></div>` + app,
		"a map whose id holds the letters of app": notice + `<div id="map-wrapper"></div>` + app,
		"a short page in Chinese":                 `<p>锅炉故障，泳池今日关闭。周二重开。</p>` + app,
		"a short page beside a widget":            `<main>` + notice + `</main><div id="app"></div>` + app,
		"an article beside a mount":               story + `<div id="root"></div>` + app,
		"a header left unclosed":                  `<header>` + menus + `<main>` + story + `</main>` + app,
		"a list of links":                         `<main><ul>` + links + `</ul></main>` + app,
		"a note about loading":                    `<p>Loading the ferry takes twenty minutes, so drivers should come to the quay early.</p>` + app,
		"a mount and no script":                   `<div id="root"></div>`,
		"a mount and only data":                   `<div id="root"></div><script type="application/ld+json">{}</script>`,
		"a mount and only a sensor":               `<div id="root"></div><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>`,
		"a mount and a sensor's snippet":          `<div id="root"></div><script>var a=document.createElement('script');a.src='/cdn-cgi/challenge-platform/scripts/jsd/main.js'</script>`,
		"next to nothing, with a counter":         `<p>It works.</p><script src="https://www.googletagmanager.com/gtag/js"></script><script>gtag("js")</script>`,
	}
	for name, body := range shells {
		if !isShell(t, body) {
			t.Errorf("%s: not taken for a shell", name)
		}
	}
	for name, body := range whole {
		if isShell(t, body) {
			t.Errorf("%s: taken for a shell", name)
		}
	}
}

func TestShowsContent(t *testing.T) {
	for body, want := range map[string]bool{
		`<p>Closed today.</p>`: true,
		`<h1>Tides</h1>`:       true,
		`<p>` + strings.Repeat("An error of one degree adds up over a long crossing. ", 5): true,
		`<nav>Home</nav><div id="root"></div><footer>Imprint</footer>`:                     false,
		`<h1>Tides</h1><p>Loading…</p>`:                                                    false,
		`<p>Sorry, the article could not be loaded.</p>`:                                   false,
	} {
		page, err := webpage.Parse([]byte(body), corpus.ContentType, nil)
		if err != nil {
			t.Fatal(err)
		}
		if page.ShowsContent(1) != want {
			t.Errorf("ShowsContent(%s) = %v", body, !want)
		}
	}
}
