package reader_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/markdown"
)

const (
	sentence = "Green tea turns bitter in boiling water."
	story    = "<!doctype html><title>Tea</title><main><h1>Tea</h1><p>" + sentence + "</p></main>"
	appShell = `<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>`
)

type header = map[string]string

func newReader(t testing.TB, config reader.Config) *reader.Reader {
	t.Helper()
	if config.AllowNetworks == nil {
		config.AllowNetworks = testsite.Loopback
	}
	config.Logger = slog.New(slog.DiscardHandler)
	r, err := reader.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func mustRead(t *testing.T, r *reader.Reader, address string, opts reader.Options) *reader.Page {
	t.Helper()
	page, err := r.Read(t.Context(), address, opts)
	if err != nil {
		t.Fatalf("Read(%s): %v", address, err)
	}
	return page
}

func mustRefuse(t *testing.T, r *reader.Reader, address string, opts reader.Options, want reader.Outcome) reader.Refusal {
	t.Helper()
	page, err := r.Read(t.Context(), address, opts)
	refusal, ok := errors.AsType[*reader.Refusal](err)
	if !ok || page != nil {
		t.Fatalf("Read(%s) = %v, %v; want the refusal %s", address, page, err, want)
	}
	if refusal.Outcome != want {
		t.Fatalf("Read(%s) outcome = %s (%v), want %s", address, refusal.Outcome, err, want)
	}
	if strings.Contains(refusal.Reason, sentence) {
		t.Errorf("the refusal quotes the page: %s", refusal.Reason)
	}
	return *refusal
}

func textOf(page *reader.Page) string {
	return markdown.Write(page.Blocks, markdown.Options{Links: true, Images: true})
}

func wantRequests(t *testing.T, site *testsite.Site, want ...string) {
	t.Helper()
	var got []string
	for _, visit := range site.Visits() {
		got = append(got, visit.URI)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the site was asked for %q, want %q", got, want)
	}
}

func redirectTo(location string) testsite.Page {
	return testsite.Page{Status: http.StatusFound, Header: header{"Location": location}}
}

func withHead(head string) string { return strings.Replace(story, "<main>", head+"<main>", 1) }

// forbiddenBrowser fails the test if a page reaches it.
type forbiddenBrowser struct{ t *testing.T }

func (b forbiddenBrowser) Render(_ context.Context, address *url.URL, _ []byte, _ string, _ http.RoundTripper) ([]byte, *url.URL, []string, error) {
	b.t.Errorf("%s was sent to the browser", address)
	return nil, nil, nil, errors.New("forbidden")
}

func TestPromise1RobotsIsReadBeforeAnyPageAndOnlyOnce(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/robots.txt": {Body: "User-agent: *\nDisallow: /private", Delay: 50 * time.Millisecond},
		"/story":      {Body: story},
	})
	r := newReader(t, reader.Config{})
	var reads sync.WaitGroup
	for _, caller := range []string{"a", "b", "c", "d", "e"} {
		reads.Go(func() {
			if _, err := r.Read(t.Context(), site.URL+"/story", reader.Options{Caller: caller}); err != nil {
				t.Error(err)
			}
		})
	}
	reads.Wait()
	for _, path := range []string{"/private", "/%70rivate", "/a/%2e%2e/private", "//private"} {
		refusal := mustRefuse(t, r, site.URL+path, reader.Options{}, reader.RobotsDisallowed)
		if !strings.Contains(refusal.Reason, "Disallow: /private") || refusal.SiteStatus != 0 {
			t.Errorf("refusal = %+v, want the deciding line and no status", refusal)
		}
	}
	wantRequests(t, site, "/robots.txt", "/story", "/story", "/story", "/story", "/story")
}

func TestPromise1EveryKindOfRedirectIsChecked(t *testing.T) {
	for name, hop := range map[string]func(to string) testsite.Page{
		"Location": redirectTo,
		"meta refresh": func(to string) testsite.Page {
			return testsite.Page{Body: `<!doctype html><meta http-equiv="refresh" content="0; url=` + to + `">Moved`}
		},
		"Refresh header": func(to string) testsite.Page {
			return testsite.Page{Header: header{"Refresh": "0; url=" + to}, Body: "<p>Moved</p>"}
		},
		"Refresh header alone": func(to string) testsite.Page {
			return testsite.Page{Header: header{"Refresh": "0; url=" + to}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			other := testsite.New(t, testsite.Pages{"/robots.txt": {Body: "User-agent: Okur\nDisallow: /no"}, "/yes": {Body: story}})
			site := testsite.New(t, testsite.Pages{"/a": hop(other.URL + "/no"), "/b": hop(other.URL + "/yes")})
			r := newReader(t, reader.Config{})

			if got := mustRefuse(t, r, site.URL+"/a", reader.Options{}, reader.RobotsDisallowed).FinalURL; got != other.URL+"/no" {
				t.Errorf("final URL = %q", got)
			}
			if got := mustRead(t, r, site.URL+"/b#part", reader.Options{}).URL.String(); got != other.URL+"/yes#part" {
				t.Errorf("final URL = %q", got)
			}
			wantRequests(t, other, "/robots.txt", "/yes")
		})
	}
}

func TestPromise1NoPageIsAskedForWhileTheRulesAreUnknown(t *testing.T) {
	const checkpoint = "<!doctype html><title>Just a moment...</title><script>window._cf_chl_opt={}</script>"
	for name, tt := range map[string]struct {
		robots testsite.Page
		want   reader.Outcome
	}{
		"500":              {testsite.Page{Status: 500}, reader.RobotsUnavailable},
		"429":              {testsite.Page{Status: 429}, reader.RobotsUnavailable},
		"challenge at 403": {testsite.Page{Status: 403, Body: checkpoint}, reader.RobotsUnavailable},
		"challenge at 200": {testsite.Page{Body: checkpoint}, reader.RobotsUnavailable},
		"endless redirect": {redirectTo("/robots.txt"), reader.RobotsUnavailable},
		"bad Location":     {redirectTo("ftp://example.org/"), reader.RobotsUnavailable},
		"rules sent as 418": {
			testsite.Page{Status: 418, Header: header{"Content-Type": "text/plain"}, Body: "User-agent: *\nDisallow: /"}, reader.RobotsDisallowed,
		},
		"broken body": {testsite.Page{Header: header{"Content-Length": "500"}, Body: "User-agent: *"}, reader.Unreachable},
	} {
		t.Run(name, func(t *testing.T) {
			site := testsite.New(t, testsite.Pages{"/robots.txt": tt.robots, "/story": {Body: story}})
			r := newReader(t, reader.Config{})
			mustRefuse(t, r, site.URL+"/story", reader.Options{}, tt.want)
			asked := len(site.Visits())
			again := mustRefuse(t, r, site.URL+"/story", reader.Options{}, tt.want)
			if site.Hits("/story") != 0 || len(site.Visits()) != asked || asked > 6 {
				t.Errorf("the site saw %v", site.Visits())
			}
			if tt.want != reader.RobotsDisallowed && again.RetryAfter < 50*time.Second {
				t.Errorf("retry after %v, want about a minute or more", again.RetryAfter)
			}
		})
	}
}

func TestAMissingRobotsFileAllows(t *testing.T) {
	for _, status := range []int{401, 403, 404} {
		site := testsite.New(t, testsite.Pages{"/robots.txt": {Status: status}, "/story": {Body: story}})
		mustRead(t, newReader(t, reader.Config{}), site.URL+"/story", reader.Options{})
	}
}

func TestPromise2AIInputNoKeepsTheText(t *testing.T) {
	for name, tt := range map[string]struct {
		robots    string
		page      testsite.Page
		wantHits  int
		noSnippet bool
	}{
		"in robots.txt":      {"User-agent: *\nContent-Signal: ai-input=no", testsite.Page{Body: story}, 0, false},
		"with search=no":     {"User-agent: *\nContent-Signal: search=no, ai-input=no", testsite.Page{Body: story}, 0, true},
		"in a header":        {"User-agent: *\nContent-Signal: ai-input=yes, search=no", testsite.Page{Header: header{"Content-Signal": "ai-input=no"}, Body: story}, 1, true},
		"as Content-Usage":   {"", testsite.Page{Header: header{"Content-Usage": "ai-use=n"}, Body: story}, 1, false},
		"noai in a header":   {"", testsite.Page{Header: header{"X-Robots-Tag": "max-snippet:20, NoAI"}, Body: story}, 1, false},
		"noai in a meta tag": {"", testsite.Page{Body: withHead(`<meta name="robots" content="noai">`)}, 1, false},
		"on a text file":     {"", testsite.Page{Header: header{"Content-Type": "text/plain", "X-Robots-Tag": "noai"}, Body: sentence}, 1, false},
		"on a redirect":      {"", testsite.Page{Status: 302, Header: header{"Location": "/next", "Content-Signal": "ai-input=no"}}, 1, false},
	} {
		t.Run(name, func(t *testing.T) {
			site := testsite.New(t, testsite.Pages{"/robots.txt": {Body: tt.robots}, "/story": tt.page})
			r := newReader(t, reader.Config{})
			for _, scope := range []reader.Scope{reader.ScopeMain, reader.ScopeHead} {
				if got := mustRefuse(t, r, site.URL+"/story", reader.Options{Scope: scope}, reader.AIInputRefused); got.NoSnippet != tt.noSnippet {
					t.Errorf("NoSnippet = %v, want %v", got.NoSnippet, tt.noSnippet)
				}
			}
			if got := len(site.Visits()) - 1; got != 2*tt.wantHits {
				t.Errorf("page requests = %d, want %d", got, 2*tt.wantHits)
			}
		})
	}
}

func TestOtherSignalsAreReported(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/robots.txt": {Body: "User-agent: *\nContent-Signal: ai-train=no"},
		"/story":      {Header: header{"Content-Signal": "ai-train=no"}, Body: withHead(`<meta name="robots" content="noindex">`)},
	})
	page := mustRead(t, newReader(t, reader.Config{}), site.URL+"/story", reader.Options{})
	if want := []string{"ai-train=no", "noindex"}; !slices.Equal(page.Signals, want) {
		t.Errorf("signals = %q, want %q", page.Signals, want)
	}
}

func TestPromise3OneIdentityAndNoCookies(t *testing.T) {
	for want, identity := range map[string]reader.Identity{
		"Okur/1.0 (self-hosted page reader)":     {},
		"Okur/1.0 (ops@example.org)":             {Contact: "ops@example.org"},
		"Kitap/1.0 (+https://okur.example/bot/)": {BotName: "Kitap", Contact: "ops@example.org", PublicURL: "https://okur.example/"},
	} {
		site := testsite.New(t, testsite.Pages{
			"/robots.txt": {Header: header{"Set-Cookie": "a=1"}},
			"/old":        {Status: 302, Header: header{"Location": "/story", "Set-Cookie": "b=2"}},
			"/story":      {Body: story},
		})
		mustRead(t, newReader(t, reader.Config{Identity: identity}), site.URL+"/old", reader.Options{})
		wantRequests(t, site, "/robots.txt", "/old", "/story")
		for _, visit := range site.Visits() {
			if got := visit.Header.Get("User-Agent"); got != want {
				t.Errorf("%s: User-Agent = %q, want %q", visit.URI, got, want)
			}
			for name := range visit.Header {
				if !slices.Contains([]string{"User-Agent", "Accept", "Accept-Encoding"}, name) {
					t.Errorf("%s: the site got the header %s", visit.URI, name)
				}
			}
		}
	}
}

func TestAnIdentityCannotForgeAHeaderOrDodgeRobots(t *testing.T) {
	for _, identity := range []reader.Identity{{BotName: "Mozilla/5.0"}, {BotName: "Okur2"}, {Contact: "a) Chrome/1 (b"}, {Contact: "a\r\nCookie: b"}} {
		if _, err := reader.New(reader.Config{Identity: identity}); err == nil {
			t.Errorf("%+v was accepted", identity)
		}
	}
	site := testsite.New(t, testsite.Pages{"/robots.txt": {Body: "User-agent: Okur\nDisallow: /"}})
	mustRefuse(t, newReader(t, reader.Config{Identity: reader.Identity{BotName: "Kitap"}}), site.URL, reader.Options{}, reader.RobotsDisallowed)
}

func TestPromise4ARefusalIsFinal(t *testing.T) {
	const paywall = `<script type="application/ld+json">{"@type":"NewsArticle","isAccessibleForFree":false}</script>`
	tests := map[string]struct {
		page testsite.Page
		want reader.Outcome
	}{
		"challenge header":   {testsite.Page{Status: 403, Header: header{"Cf-Mitigated": "challenge"}, Body: story}, reader.Challenge},
		"challenge as shell": {testsite.Page{Status: 200, Body: appShell + `<script id="anubis_challenge">{}</script>`}, reader.Challenge},
		"challenge at 429":   {testsite.Page{Status: 429, Body: "<title>Vercel Security Checkpoint</title>"}, reader.Challenge},
		"challenge at 307":   {testsite.Page{Status: 307, Body: "<html><script>var sucuri_cloudproxy_js=''</script>"}, reader.Challenge},
		"cookie loop":        {testsite.Page{Status: 302, Header: header{"Location": "/story", "Set-Cookie": "seen=1"}}, reader.Challenge},
		"plain loop":         {redirectTo("/story"), reader.SiteError},
		"login redirect":     {redirectTo("/login?next=%2Fstory"), reader.LoginRequired},
		"paywall":            {testsite.Page{Status: 200, Body: withHead(paywall)}, reader.LoginRequired},
		"paywalled shell":    {testsite.Page{Status: 200, Body: appShell + paywall}, reader.LoginRequired},
		"404 with a shell":   {testsite.Page{Status: 404, Body: appShell}, reader.SiteError},
		"500":                {testsite.Page{Status: 500, Body: story}, reader.SiteError},
		"unasked part":       {testsite.Page{Status: 206, Body: story}, reader.SiteError},
	}
	for _, status := range []int{401, 402, 403, 407, 429, 451, 503, 999} {
		tt := tests["500"]
		tt.page.Status, tt.want = status, reader.SiteRefused
		tests[fmt.Sprint(status)] = tt
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			site := testsite.New(t, testsite.Pages{"/story": tt.page})
			r := newReader(t, reader.Config{Renderer: forbiddenBrowser{t}})
			if got := mustRefuse(t, r, site.URL+"/story", reader.Options{}, tt.want); got.SiteStatus != tt.page.Status {
				t.Errorf("site status = %d, want %d", got.SiteStatus, tt.page.Status)
			}
			wantRequests(t, site, "/robots.txt", "/story")
		})
	}
}

func TestPromise4ARefusalIsRemembered(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/forbidden": {Status: 403},
		"/busy":      {Status: 429, Header: header{"Retry-After": "120"}},
		"/story":     {Body: story},
	})
	r := newReader(t, reader.Config{})
	for range 2 {
		if got := mustRefuse(t, r, site.URL+"/forbidden", reader.Options{}, reader.SiteRefused); got.SiteStatus != 403 {
			t.Errorf("site status = %d", got.SiteStatus)
		}
	}
	mustRead(t, r, site.URL+"/story", reader.Options{})
	if got := mustRefuse(t, r, site.URL+"/busy", reader.Options{}, reader.SiteRefused).RetryAfter; got.Round(time.Second) != 2*time.Minute {
		t.Errorf("retry after %v, want the site's 2 minutes", got)
	}
	if got := mustRefuse(t, r, site.URL+"/story", reader.Options{}, reader.BackingOff).RetryAfter; got < time.Minute || got > 2*time.Minute {
		t.Errorf("retry after %v, want the rest of 2 minutes", got)
	}
	wantRequests(t, site, "/robots.txt", "/forbidden", "/story", "/busy")
}

func TestRetryAfterOnAnErrorPausesTheHostForAllCallers(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/broken": {Status: 500, Header: header{"Retry-After": "120"}}, "/story": {Body: story}})
	r := newReader(t, reader.Config{})
	mustRead(t, r, site.URL+"/story", reader.Options{Caller: "b"})
	if got := mustRefuse(t, r, site.URL+"/broken", reader.Options{Caller: "a"}, reader.SiteError).RetryAfter; got.Round(time.Second) != 2*time.Minute {
		t.Errorf("retry after %v, want the site's 2 minutes", got)
	}
	mustRefuse(t, r, site.URL+"/story", reader.Options{Caller: "b"}, reader.BackingOff)
	wantRequests(t, site, "/robots.txt", "/story", "/broken")
}

// Only a frame that holds the content is part of the page.
func TestPromise5NothingOnAPageIsFetched(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/story": {Body: withHead(`<link rel=canonical href=/c><link rel=amphtml href=/amp><link rel=stylesheet href=/s.css><script src=/s.js></script>`) +
			"<p>" + strings.Repeat(sentence, 20) + `<a href=/next>Next</a><img src=/i.png><iframe src=/widget height=100></iframe>`},
	})
	mustRead(t, newReader(t, reader.Config{Renderer: forbiddenBrowser{t}}), site.URL+"/story", reader.Options{})
	wantRequests(t, site, "/robots.txt", "/story")
}

func TestPromise6APageIsFetchedAnewEachTime(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/story": {Header: header{"Cache-Control": "max-age=600", "ETag": `"1"`}, Body: story}})
	r := newReader(t, reader.Config{})
	mustRead(t, r, site.URL+"/story", reader.Options{})
	mustRead(t, r, site.URL+"/story", reader.Options{})
	wantRequests(t, site, "/robots.txt", "/story", "/story")
	if used, _ := r.BytesInFlight(); used != 0 || site.Visits()[2].Header.Get("If-None-Match") != "" {
		t.Errorf("the reader still holds %d bytes, or the page's ETag", used)
	}
}
