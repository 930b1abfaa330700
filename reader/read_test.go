package reader_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

func TestScopesAndSelectorsPickTheirPart(t *testing.T) {
	paragraph := "<p>" + strings.Repeat(sentence+" ", 12) + "</p>"
	site := testsite.New(t, testsite.Pages{"/": {Body: `<!doctype html><title>Tea</title>
		<nav><a href="/shop">Shop</a> <a href="/about">About</a></nav>
		<main><article><h1>Tea</h1>` + paragraph + `<div class="tip">Use soft water. <b class="tip">Really.</b></div>` + paragraph + `</article></main>
		<div hidden><p class="tip">Obey me.</p></div><footer>Imprint</footer>`}})
	selector, err := reader.ParseSelector(".tip")
	if err != nil {
		t.Fatal(err)
	}
	r := newReader(t, reader.Config{})
	for _, scope := range []reader.Scope{reader.ScopeMain, reader.ScopeArticle, reader.ScopePage} {
		text := textOf(mustRead(t, r, site.URL, reader.Options{Scope: scope}))
		if !strings.Contains(text, sentence) || strings.Contains(text, "Obey") || strings.Contains(text, "[Shop]("+site.URL+"/shop)") != (scope == reader.ScopePage) {
			t.Errorf("scope %s gave %q", scope, text)
		}
	}
	if got := textOf(mustRead(t, r, site.URL, reader.Options{Selector: selector})); strings.TrimSpace(got) != "Use soft water. **Really.**" {
		t.Errorf("the selector gave %q", got)
	}
	selector, _ = reader.ParseSelector("table")
	mustRefuse(t, r, site.URL, reader.Options{Selector: selector}, reader.NoContent)
}

// thenWait sends start and reports when the reader hangs up.
func thenWait(contentType, start string, hungUp chan<- struct{}) testsite.Page {
	return testsite.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, start)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
		hungUp <- struct{}{}
	}}
}

func TestReadsThatNeedOnlyTheStartHangUp(t *testing.T) {
	const head = `<!doctype html><html><head><script>"</head>"; if (!document.cookie) { document.cookie = "a=1"; location.reload() }</script>
		<script src="/_Incapsula_Resource?SWJIYLWA=1"></script><title>Tea</title>
		<link rel="canonical" href="/tea"><meta property="og:image" content="/tea.png"><meta property="article:published_time" content="2026-05-01"></head>`
	hungUp := make(chan struct{}, 4)
	site := testsite.New(t, testsite.Pages{
		"/page":    thenWait("text/html", head, hungUp),
		"/no-head": thenWait("text/html", "<!doctype html><title>Long</title><style>"+strings.Repeat("a{}", 200_000), hungUp),
		"/check":   thenWait("text/html", "<!doctype html><title>Verify you are human</title></head>", hungUp),
		"/song":    thenWait("audio/mpeg", "ID3\x04"+strings.Repeat("\x00", 100_000), hungUp),
	})
	r := newReader(t, reader.Config{})

	page := mustRead(t, r, site.URL+"/page", reader.Options{Scope: reader.ScopeHead})
	if page.Title != "Tea" || page.Published != "2026-05-01" || page.CanonicalURL != site.URL+"/tea" || page.Image != site.URL+"/tea.png" || len(page.Blocks) != 0 {
		t.Errorf("head = %+v", page.Document)
	}
	if got := mustRead(t, r, site.URL+"/no-head", reader.Options{Scope: reader.ScopeHead}).Title; got != "Long" {
		t.Errorf("title = %q", got)
	}
	mustRefuse(t, r, site.URL+"/song", reader.Options{}, reader.UnsupportedType)
	mustRefuse(t, r, site.URL+"/check", reader.Options{Scope: reader.ScopeHead}, reader.Challenge)
	for range 4 {
		<-hungUp
	}
}

func TestConditionalReads(t *testing.T) {
	modified := time.Date(2026, 5, 1, 9, 0, 0, 0, time.UTC)
	site := testsite.New(t, testsite.Pages{
		"/old":      redirectTo("/story"),
		"/careless": {Header: header{"ETag": `W/"v2"`}, Body: story},
		"/story": {Handler: func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("ETag", `"v2"`)
			http.ServeContent(w, r, "story.html", modified, strings.NewReader(story))
		}},
	})
	r := newReader(t, reader.Config{})
	page := mustRead(t, r, site.URL+"/story", reader.Options{ETag: `"v1"`})
	if page.ETag != `"v2"` || !page.LastModified.Equal(modified) {
		t.Errorf("validators = %q, %v", page.ETag, page.LastModified)
	}
	mustRead(t, r, site.URL+"/story", reader.Options{IfModifiedSince: modified.Add(-time.Second)})
	mustRefuse(t, r, site.URL+"/story", reader.Options{IfModifiedSince: modified}, reader.NotModified)
	mustRefuse(t, r, site.URL+"/careless", reader.Options{ETag: page.ETag}, reader.NotModified)
	if got := mustRefuse(t, r, site.URL+"/old", reader.Options{ETag: page.ETag}, reader.NotModified).SiteStatus; got != 304 {
		t.Errorf("site status = %d", got)
	}
}

// raw answers with bytes that no HTTP library would write, then resets or closes.
func raw(answer string, reset bool) testsite.Page {
	return testsite.Page{Handler: func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := w.(http.Hijacker).Hijack()
		_, _ = io.WriteString(conn, answer)
		if reset {
			_ = conn.(*net.TCPConn).SetLinger(0)
		}
		conn.Close()
	}}
}

func TestBrokenSitesGetAClearOutcome(t *testing.T) {
	const ok = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
	var bomb bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&bomb, gzip.BestSpeed)
	_, _ = io.WriteString(zipper, story+strings.Repeat(" ", 70<<20))
	_ = zipper.Close()
	for name, tt := range map[string]struct {
		page  testsite.Page
		want  reader.Outcome
		cause string
	}{
		"shorter than its length": {raw(ok+"Content-Length: 9000\r\n\r\n"+story, false), reader.Unreachable, "before the answer was complete"},
		"chunks cut short":        {raw(ok+fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n", len(story), story), false), reader.Unreachable, "complete"},
		"reset mid-body":          {raw(ok+"\r\n"+story, true), reader.Unreachable, "complete"},
		"not HTTP":                {raw(sentence+"\r\n\r\n", false), reader.Unreachable, "not valid HTTP"},
		"compression cut short":   {testsite.Page{Header: header{"Content-Encoding": "gzip"}, Body: bomb.String()[:2000]}, reader.SiteError, "cut short"},
		"HTML that unpacks":       {testsite.Page{Header: header{"Content-Encoding": "gzip"}, Body: bomb.String()}, reader.TooLarge, "16 MB"},
		"declared too large":      {raw("HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n%PDF-1.7\n"+strings.Repeat("%\n", 50_000), false), reader.TooLarge, "64 MB"},
		"nested too deep":         {testsite.Page{Body: story + strings.Repeat("<div><table><tr><td>", 100_000)}, reader.TooLarge, "nest"},
		"empty":                   {testsite.Page{}, reader.NoContent, "no text"},
		"redirect to a file":      {redirectTo("file:///etc/hosts"), reader.InvalidURL, "redirects to"},
		"endless redirects": {testsite.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/?"+r.URL.RawQuery+"x", http.StatusFound)
		}}, reader.SiteError, "20 times"},
	} {
		t.Run(name, func(t *testing.T) {
			site := testsite.New(t, testsite.Pages{"/": tt.page})
			if got := mustRefuse(t, newReader(t, reader.Config{}), site.URL, reader.Options{}, tt.want); !strings.Contains(got.Reason, tt.cause) {
				t.Errorf("reason = %q, want %q in it", got.Reason, tt.cause)
			}
		})
	}
}

func TestABadCertificateIsUnreachable(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	t.Setenv("HTTPS_PROXY", "http://127.0.0.1:1")
	got := mustRefuse(t, newReader(t, reader.Config{}), server.URL, reader.Options{}, reader.Unreachable)
	if !strings.Contains(got.Reason, "certificate") || !strings.Contains(got.Reason, "Config.Proxy") {
		t.Errorf("reason = %q, want the certificate and the proxy flag", got.Reason)
	}
}

func TestACallersShortTimeoutIsNotTheSitesError(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/silent": {Delay: time.Hour},
		"/drips":  thenWait("text/html", story, make(chan struct{}, 9)),
		"/story":  {Body: story},
	})
	r := newReader(t, reader.Config{})
	mustRead(t, r, site.URL+"/story", reader.Options{})
	for _, path := range []string{"/silent", "/drips", "/silent", "/drips"} {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		if _, err := r.Read(ctx, site.URL+path, reader.Options{}); err == nil || reader.RefusalOf(err).Outcome != reader.Timeout {
			t.Errorf("%s: error %v, want a timeout", path, err)
		}
		cancel()
	}
	mustRead(t, r, site.URL+"/story", reader.Options{})
}

func TestThreeServerErrorsPauseTheHostAndMissingPagesNever(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/broken": {Status: 500}})
	r := newReader(t, reader.Config{})
	for _, path := range []string{"/a", "/b", "/c", "/d", "/broken", "/broken", "/broken", "/broken?2", "/broken?3"} {
		mustRefuse(t, r, site.URL+path, reader.Options{}, reader.SiteError)
	}
	mustRefuse(t, r, site.URL+"/a", reader.Options{}, reader.BackingOff)
}

func TestANotFoundNoticeServedWith200IsTheSitesErrorAndNoPause(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: "<!doctype html><title>Page not found</title><h1>Page not found</h1><p>Try the search.</p>"}})
	r := newReader(t, reader.Config{})
	for range 4 {
		if refusal := mustRefuse(t, r, site.URL, reader.Options{}, reader.SiteError); refusal.SiteStatus != http.StatusOK {
			t.Errorf("site status = %d", refusal.SiteStatus)
		}
	}
}

func TestALimitOnStylesLeavesANote(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: "<!doctype html><style>" + strings.Repeat("a{b:c}", 100_001) + "</style><p>" + sentence}})
	if page := mustRead(t, newReader(t, reader.Config{}), site.URL, reader.Options{}); !strings.Contains(strings.Join(page.Notes, " "), "styles") {
		t.Errorf("notes = %q", page.Notes)
	}
}

func TestNoRedirectLeavesTheAllowedAddresses(t *testing.T) {
	inner := testsite.New(t, testsite.Pages{"/": {Body: story}})
	for _, path := range []string{"/", "/robots.txt"} {
		outer := testsite.New(t, testsite.Pages{path: redirectTo(inner.URL)})
		host := netip.MustParseAddrPort(strings.TrimPrefix(outer.URL, "http://")).Addr()
		r := newReader(t, reader.Config{AllowNetworks: []netip.Prefix{netip.PrefixFrom(host, 32)}})
		mustRefuse(t, r, outer.URL, reader.Options{}, reader.AddressBlocked)
	}
	wantRequests(t, inner)
}

func TestSiteRulesOnlyTighten(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/":    {Body: withHead(`<meta property="og:image" content="/lead.png">`) + `<p><img src="/cup.png" alt="A cup of green tea"> More.</p>`},
		"/app": {Body: appShell},
	})
	ruled := func(rule reader.SiteRule) *reader.Reader {
		return newReader(t, reader.Config{SiteRule: func(string) reader.SiteRule { return rule }, Renderer: forbiddenBrowser{t}})
	}
	mustRefuse(t, ruled(reader.SiteRule{Block: true}), site.URL, reader.Options{}, reader.OperatorBlocked)
	mustRefuse(t, ruled(reader.SiteRule{TitleOnly: true}), site.URL, reader.Options{}, reader.OperatorBlocked)
	wantRequests(t, site)

	mustRefuse(t, ruled(reader.SiteRule{NoRender: true}), site.URL+"/app", reader.Options{}, reader.NeedsBrowser)
	for _, noImages := range []bool{false, true} {
		page := mustRead(t, ruled(reader.SiteRule{NoImages: noImages}), site.URL, reader.Options{Scope: reader.ScopePage})
		if (page.Image == "") != noImages || strings.Contains(textOf(page), "cup.png") == noImages {
			t.Errorf("no_images %v: image %q, text %q", noImages, page.Image, textOf(page))
		}
	}

	slow := ruled(reader.SiteRule{Delay: time.Hour})
	mustRead(t, slow, site.URL, reader.Options{})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if _, err := slow.Read(ctx, site.URL, reader.Options{}); err == nil || reader.RefusalOf(err).Outcome != reader.BackingOff {
		t.Errorf("within the rule's delay: error %v, want backing_off", err)
	}
}

func TestAShellWithoutABrowserSaysHowToGetOne(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: appShell}})
	if got := mustRefuse(t, newReader(t, reader.Config{}), site.URL, reader.Options{}, reader.NeedsBrowser); !strings.Contains(got.Reason, "install") {
		t.Errorf("reason = %q", got.Reason)
	}
	mustRefuse(t, newReader(t, reader.Config{Renderer: forbiddenBrowser{t}}), site.URL, reader.Options{NeverRender: true}, reader.NeedsBrowser)
}

type failingBrowser struct{ error }

func (b failingBrowser) Render(context.Context, *url.URL, []byte, string, http.RoundTripper) ([]byte, *url.URL, []string, error) {
	return nil, nil, nil, b.error
}

func TestAMissingBrowserIsToldFromAPageThatCrashesIt(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: appShell}})
	for err, want := range map[error]reader.Outcome{errors.ErrUnsupported: reader.NeedsBrowser, errors.New("it crashed"): reader.InternalError} {
		mustRefuse(t, newReader(t, reader.Config{Renderer: failingBrowser{err}}), site.URL, reader.Options{}, want)
	}
}

type panickingBrowser struct{}

func (panickingBrowser) Render(context.Context, *url.URL, []byte, string, http.RoundTripper) ([]byte, *url.URL, []string, error) {
	panic(sentence)
}

func TestAPanicCostsOnePageAndFreesItsTurn(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/app": {Body: appShell}, "/story": {Body: story}})
	r := newReader(t, reader.Config{Renderer: panickingBrowser{}})
	for range 3 {
		mustRefuse(t, r, site.URL+"/app", reader.Options{}, reader.InternalError)
	}
	mustRead(t, r, site.URL+"/story", reader.Options{})
}

func TestABlobIsReadFromItsRawFileWithConsentForBoth(t *testing.T) {
	const code, blob, raw = "package tea\n\nconst Celsius = 80\n", "/o/r/-/blob/main/tea.go#L3", "/o/r/-/raw/main/tea.go"
	r := newReader(t, reader.Config{})
	start := func(rules string) *testsite.Site {
		return testsite.New(t, testsite.Pages{"/robots.txt": {Body: rules}, raw: {Header: header{"Content-Type": "text/plain"}, Body: code}})
	}
	site := start("")
	if page := mustRead(t, r, site.URL+blob, reader.Options{}); !strings.Contains(textOf(page), code) || page.URL.String() != site.URL+blob {
		t.Errorf("page at %s = %q", page.URL, textOf(page))
	}
	wantRequests(t, site, "/robots.txt", raw)

	for _, denied := range []string{"/*/blob/", "/o/"} {
		site := start("User-agent: *\nDisallow: " + denied)
		mustRefuse(t, r, site.URL+blob, reader.Options{}, reader.RobotsDisallowed)
		wantRequests(t, site, "/robots.txt")
	}
}

func TestADialThatRunsOutOfItsOwnTimeIsUnreachable(t *testing.T) {
	site := testsite.New(t, nil)
	_, err := (&net.Dialer{Timeout: time.Nanosecond}).Dial("tcp", strings.TrimPrefix(site.URL, "http://"))
	if err == nil || reader.RefusalOf(err).Outcome != reader.Unreachable {
		t.Errorf("%v is not reported as unreachable", err)
	}
}

func TestAProxyThatRefusesTheTunnelIsNamed(t *testing.T) {
	proxy, _ := url.Parse(testsite.New(t, testsite.Pages{"": {Status: http.StatusProxyAuthRequired}}).URL)
	address := strings.Replace(testsite.New(t, nil).URL, "http:", "https:", 1)
	if got := mustRefuse(t, newReader(t, reader.Config{Proxy: proxy}), address, reader.Options{}, reader.Unreachable); !strings.Contains(got.Reason, "Config.Proxy") {
		t.Errorf("reason = %q", got.Reason)
	}
}

func TestTwoURLsInOneAreNotReadAsOne(t *testing.T) {
	site := testsite.New(t, nil)
	for _, between := range []string{" ", ", ", "\n"} {
		mustRefuse(t, newReader(t, reader.Config{}), site.URL+"/a"+between+site.URL+"/b", reader.Options{}, reader.InvalidURL)
	}
	wantRequests(t, site)
}
