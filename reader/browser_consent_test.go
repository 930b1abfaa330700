package reader_test

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

const (
	noAIRobots    = "User-agent: *\nContent-Signal: ai-input=no"
	noAIMeta      = `<meta name="robots" content="noai">`
	paywallMarkup = `<script type="application/ld+json">{"@type": "NewsArticle", "isAccessibleForFree": false}</script>`
	challengePage = `<!doctype html><title>Just a moment...</title><script>window._cf_chl_opt = {}</script>` + secretWords
)

// A supplier is a host whose answer at /text is not to be used.
type supplier struct {
	name, robots string
	page         testsite.Page
	hits         int
	want         reader.Outcome // of a page that has nothing else to show
}

// check reads a page that has text of its own and one that has none. Script is
// given the address of the supplier's text.
func (s supplier) check(t *testing.T, config reader.Config, script func(address string) string) {
	other := testsite.New(t, testsite.Pages{"/robots.txt": {Body: s.robots}, "/text": s.page})
	site := testsite.New(t, testsite.Pages{
		"/full":  app(script(other.URL+"/text") + `; show(own.slice(0, 400))`),
		"/empty": app(script(other.URL + "/text")),
	})
	r := newReader(t, config)
	page := renderedText(t, r, site.URL+"/full", ownWords)
	wantNote(t, page, "was not loaded")
	if hits := other.Hits("/text"); hits != s.hits {
		t.Errorf("the supplier was asked %d times, want %d", hits, s.hits)
	}
	if s.want != "" {
		mustRefuse(t, r, site.URL+"/empty", reader.Options{}, s.want)
	}
	if _, err := r.Check(t.Context(), site.URL); err != nil {
		t.Errorf("the supplier's refusal was held against the page's site: %v", err)
	}
}

func dataNeedsConsent(t *testing.T, config reader.Config) {
	tests := testenv.SideBySide{T: t}
	defer tests.Wait()
	for _, s := range []supplier{
		{"robots.txt", disallowAll, data(200, secretWords), 0, reader.RobotsDisallowed},
		{"a signal in robots.txt", noAIRobots, data(200, secretWords), 0, reader.AIInputRefused},
		{"a signal in a header", "", data(200, secretWords, "Content-Signal", "ai-input=no"), 1, ""},
		{"a signal in fetched HTML", "", data(200, noAIMeta+secretWords, "Content-Type", "text/html"), 1, ""},
		{"a third party's 403", "", data(403, secretWords), 1, reader.NoContent},
		{"a third party's 429", "", data(429, secretWords), 1, reader.BackingOff},
		{"a third party's challenge", "", data(200, challengePage, "Content-Type", "text/html"), 1, ""},
	} {
		tests.Run(s.name, func(t *testing.T) {
			s.check(t, config, func(address string) string { return `show(await load("` + address + `"))` })
		})
	}
	tests.Run("a site rule", func(t *testing.T) {
		other := testsite.New(t, testsite.Pages{"/": data(200, secretWords)})
		config := config
		config.SiteRule = func(host string) reader.SiteRule {
			return reader.SiteRule{Block: strings.Contains(other.URL, host+":")}
		}
		site := testsite.New(t, testsite.Pages{"/": app(`show(await load("` + other.URL + `") + own)`)})
		renderedText(t, newReader(t, config), site.URL, ownWords)
		wantRequests(t, other)
	})
	tests.Run("each hop of a redirect", func(t *testing.T) {
		site := testsite.New(t, testsite.Pages{
			"/robots.txt": {Body: "User-agent: *\nDisallow: /private"},
			"/hop":        redirectTo("/private"),
			"/":           app(`await load("/hop"); await load("/a/../%70rivate"); show(own)`),
		})
		renderedText(t, newReader(t, config), site.URL, ownWords)
		wantRequests(t, site, "/robots.txt", "/", "/hop")
	})
}

func framesNeedConsent(t *testing.T, config reader.Config) {
	frame := func(address string) string { return `show('<iframe src="` + address + `"></iframe>')` }
	tests := testenv.SideBySide{T: t}
	defer tests.Wait()
	for _, s := range []supplier{
		{"robots.txt", disallowAll, testsite.Page{Body: secretWords}, 0, ""},
		{"a signal in robots.txt", noAIRobots, testsite.Page{Body: secretWords}, 0, ""},
		{"a meta tag", "", testsite.Page{Body: noAIMeta + secretWords}, 1, reader.AIInputRefused},
		{"a paywall", "", testsite.Page{Body: paywallMarkup + secretWords}, 1, ""},
		{"a challenge", "", testsite.Page{Body: challengePage}, 1, ""},
		{"an error page", "", testsite.Page{Status: 404, Body: secretWords}, 1, ""},
	} {
		tests.Run(s.name, func(t *testing.T) { s.check(t, config, frame) })
	}
	for name, tt := range map[string]struct {
		markup string
		want   reader.Outcome
	}{"a meta tag that a script adds": {noAIMeta, reader.AIInputRefused}, "a paywall that a script adds": {paywallMarkup, reader.LoginRequired}} {
		tests.Run(name, func(t *testing.T) {
			other := testsite.New(t, testsite.Pages{"/": app("document.head.innerHTML += `" + strings.ReplaceAll(tt.markup, "</", `<\/`) + "`; show(own)")})
			site := testsite.New(t, testsite.Pages{"/": app(frame(other.URL))})
			mustRefuse(t, newReader(t, config), site.URL, reader.Options{}, tt.want)
		})
	}
	tests.Run("consent given", func(t *testing.T) {
		other := testsite.New(t, testsite.Pages{"/": app("show(own)")})
		site := testsite.New(t, testsite.Pages{"/": app(frame(other.URL))})
		if text := textOf(mustRead(t, newReader(t, config), site.URL, reader.Options{})); !strings.Contains(text, ownWords) {
			t.Errorf("text = %q", text)
		}
	})
}

func refusalsOfDataAreClassified(t *testing.T, config reader.Config) {
	const (
		withText  = `await load("/api"); show(own)`
		asGiven   = `show(await load("/api"))`
		apologise = `await load("/api"); show("<h1>Tides</h1><p>Something went wrong. Please try again later.")`
	)
	tests := testenv.SideBySide{T: t}
	defer tests.Wait()
	for _, tt := range []struct {
		name, script string
		api          testsite.Page
		want         reader.Outcome
		status       int
	}{
		{"429", withText, data(429, secretWords, "Retry-After", "600"), reader.SiteRefused, 429},
		{"a challenge in a header", withText, data(200, "", "cf-mitigated", "challenge"), reader.Challenge, 200},
		{"a challenge in a body", withText, data(403, challengePage, "Content-Type", "text/html"), reader.Challenge, 403},
		{"403 and nothing to show", asGiven, data(403, secretWords), reader.SiteRefused, 403},
		{"403 and an apology", apologise, data(403, ""), reader.SiteRefused, 403},
		{"403 beside text", withText, data(403, secretWords), reader.OK, 200},
		{"401 to a who-am-I call", `const r = await fetch("/api"); await r.json(); if (r.status == 401) show(own)`,
			data(401, `{"user": null}`, "Content-Type", "application/json"), reader.OK, 200},
		{"a login form among the templates", `if (await load("/api")) show(own)`,
			data(200, `<form><input name="user"><input type="password"></form>`, "Content-Type", "text/html"), reader.OK, 200},
	} {
		tests.Run(tt.name, func(t *testing.T) {
			site := testsite.New(t, testsite.Pages{"/": app(tt.script), "/api": tt.api})
			r := newReader(t, config)
			if tt.want == reader.OK {
				renderedText(t, r, site.URL, ownWords)
				return
			}
			refusal := mustRefuse(t, r, site.URL, reader.Options{}, tt.want)
			if refusal.SiteStatus != tt.status || strings.Contains(refusal.Reason, secretWords) {
				t.Errorf("refusal = %+v", refusal)
			}
			if tt.status == 429 {
				if wait := mustRefuse(t, r, site.URL, reader.Options{}, reader.BackingOff).RetryAfter; min(wait, refusal.RetryAfter) < 9*time.Minute {
					t.Errorf("retry after %v, then %v; the site asked for 10 minutes", refusal.RetryAfter, wait)
				}
			}
			wantRequests(t, site, "/robots.txt", "/", "/api")
		})
	}
	tests.Run("a sibling host is the page's own site", func(t *testing.T) {
		site := testsite.New(t, testsite.Pages{"/": app(`await load("http://api.shop.test/api"); show(own)`), "/api": data(429, "")})
		address := netip.MustParseAddrPort(strings.TrimPrefix(site.URL, "http://"))
		config := config
		config.LocalSites = map[string]netip.AddrPort{"www.shop.test": address, "api.shop.test": address}
		mustRefuse(t, newReader(t, config), "http://www.shop.test/", reader.Options{}, reader.SiteRefused)
	})
}
