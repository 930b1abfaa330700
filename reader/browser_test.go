package reader_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/render"
)

// TestBrowser sends real Chrome through the real reader, and looks at what sites receive.
func TestBrowser(t *testing.T) {
	t.Parallel()
	browser := render.New(render.Config{Path: testenv.Chrome(t), UserAgent: reader.Identity{}.UserAgent(), NoSandbox: true})
	t.Cleanup(browser.Close)
	for name, test := range map[string]func(*testing.T, reader.Config){
		"every request is Okur's":         everyRequestIsOkurs,
		"nothing is kept between pages":   nothingIsKeptBetweenPages,
		"nothing else gets out":           nothingElseGetsOut,
		"the address guard holds":         theAddressGuardHolds,
		"data needs its host's consent":   dataNeedsConsent,
		"frames need their own consent":   framesNeedConsent,
		"refusals of data are classified": refusalsOfDataAreClassified,
		"a navigation is a redirect":      aNavigationIsARedirect,
		"no challenge can be completed":   noChallengeCanBeCompleted,
		"a page has a budget":             aPageHasABudget,
		"static pages do not wait":        staticPagesDoNotWait,
		"panels are kept as when static":  panelsAreKept,
		"a viewer's description is read":  aViewersDescriptionIsRead,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, reader.Config{Renderer: browser})
		})
	}
}

const (
	ownWords    = "The page has words of its own."
	secretWords = "These words were not to be passed on."
	disallowAll = "User-agent: *\nDisallow: /"
)

// app is a JS-only page. Its script may await, and has show(html) and load(url).
func app(script string) testsite.Page {
	return testsite.Page{Body: `<!doctype html><title>App</title><div id="root"></div><script type="module">
		const show = (html) => root.insertAdjacentHTML("beforeend", html);
		const load = (url, options) => fetch(url, options).then(r => r.text()).catch(() => "");
		const own = "<p>" + "` + ownWords + ` ".repeat(60) + "</p>";
		` + script + `</script>`}
}

// data is an answer that any page may read.
func data(status int, body string, headers ...string) testsite.Page {
	page := testsite.Page{Status: status, Body: body, Header: header{"Content-Type": "text/plain", "Access-Control-Allow-Origin": "*"}}
	for pair := range slices.Chunk(headers, 2) {
		page.Header[pair[0]] = pair[1]
	}
	return page
}

func renderedText(t *testing.T, r *reader.Reader, address string, wanted ...string) *reader.Page {
	t.Helper()
	page := mustRead(t, r, address, reader.Options{Scope: reader.ScopePage})
	text := textOf(page)
	short := strings.ReplaceAll(text, ownWords+" ", "")
	if !page.Rendered || strings.Contains(text, secretWords) {
		t.Errorf("rendered = %v, text %q", page.Rendered, short)
	}
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from %q", want, short)
		}
	}
	return page
}

func everyRequestIsOkurs(t *testing.T, config reader.Config) {
	config.Sign = func(req *http.Request) { req.Header.Set("Signature", "for "+req.Host) }
	other := testsite.New(t, testsite.Pages{
		"/api":   data(200, "from another site", "Access-Control-Allow-Headers", "*, Authorization", "Set-Cookie", "c=3"),
		"/frame": app(`await load("/inner"); show("in a frame")`),
	})
	site := testsite.New(t, testsite.Pages{
		"/first":     data(200, "", "Set-Cookie", "a=1", "Accept-CH", "Sec-CH-UA-Platform, DPR"),
		"/worker.js": data(200, `fetch("/from-worker").then(() => postMessage(navigator.userAgent))`, "Content-Type", "text/javascript"),
		"/": app(`document.cookie = "b=2"; await cookieStore.set("d", "4").catch(() => {}); await load("/first");
			const headers = {Authorization: "Bearer x", From: "someone", "User-Agent": "Mozilla", "Signature-Agent": "forged"};
			await load("/second", {headers, credentials: "include"});
			const worker = await new Promise(done => new Worker("/worker.js").onmessage = e => done(e.data));
			show(await load("` + other.URL + `/api", {method: "POST", headers, body: "{}"}));
			show(own.slice(0, 300) + "<p>page " + navigator.userAgent + "<p>worker " + worker + "<p>cookie<b></b>=" + document.cookie + ".");
			show("<p>brand " + navigator.userAgentData.brands.map(b => b.brand) + ".<iframe src='` + other.URL + `/frame'></iframe>")`),
	})
	agent := config.UserAgent()
	renderedText(t, newReader(t, config), site.URL, "from another site", "in a frame", "page "+agent, "worker "+agent, "cookie=.", "brand Okur.")

	if site.Hits("/") != 1 || site.Hits("/second") != 1 || site.Hits("/from-worker") != 1 || other.Hits("/inner") != 1 {
		t.Errorf("requests: %v and %v", site.Visits(), other.Visits())
	}
	for _, s := range []*testsite.Site{site, other} {
		if first := s.Visits()[0].Path; first != "/robots.txt" {
			t.Errorf("%s came before robots.txt", first)
		}
		for _, visit := range s.Visits() {
			if visit.Header.Get("User-Agent") != agent || visit.Header.Get("Signature") != "for "+strings.TrimPrefix(s.URL, "http://") {
				t.Errorf("%s was asked with %v", visit.Path, visit.Header)
			}
			for name := range visit.Header {
				if strings.HasPrefix(name, "Sec-Ch") || slices.Contains([]string{"Cookie", "Authorization", "From", "Signature-Agent", "Dpr"}, name) {
					t.Errorf("%s was asked with %s", visit.Path, name)
				}
			}
		}
	}
}

func nothingIsKeptBetweenPages(t *testing.T, config reader.Config) {
	site := testsite.New(t, testsite.Pages{
		"/cached": data(200, "", "Cache-Control", "max-age=3600"),
		"/": app(`const found = localStorage.length + sessionStorage.length + window.name.length + (await indexedDB.databases()).length + (await caches.keys()).length;
			localStorage.a = sessionStorage.a = window.name = "a"; await caches.open("a"); await load("/cached");
			await new Promise(done => indexedDB.open("a").onsuccess = done);
			show(own + "found " + found + " things")`),
	})
	r := newReader(t, config)
	for range 2 {
		renderedText(t, r, site.URL, "found 0 things")
	}
	if hits := site.Hits("/cached"); hits != 2 {
		t.Errorf("a cacheable file was asked for %d times by 2 pages", hits)
	}
}

// countArrivals listens on a TCP and a UDP port of loopback.
func countArrivals(t *testing.T) (tcp, udp string, count *atomic.Int32) {
	stream, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	packets, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = stream.Close(), packets.Close() })
	count = new(atomic.Int32)
	go func() {
		if conn, err := stream.Accept(); err == nil {
			count.Add(1)
			_ = conn.Close()
		}
	}()
	go func() {
		if _, _, err := packets.ReadFrom(make([]byte, 2048)); err == nil {
			count.Add(1)
		}
	}()
	return stream.Addr().String(), packets.LocalAddr().String(), count
}

func nothingElseGetsOut(t *testing.T, config reader.Config) {
	tcp, udp, arrivals := countArrivals(t)
	file := t.TempDir() + "/private.txt"
	if err := os.WriteFile(file, []byte(secretWords), 0o600); err != nil {
		t.Fatal(err)
	}
	site := testsite.New(t, testsite.Pages{"/wait": {Delay: 1500 * time.Millisecond}, "/": app(strings.NewReplacer("$TCP", tcp, "$UDP", udp, "$FILE", file).Replace(`
		show('<img src="/image"><video autoplay src="/video" poster="/poster"></video><audio autoplay src="/audio"></audio>' +
			'<style>@font-face { font-family: f; src: url(/font) } p { font-family: f; background: url(/background) }</style><p>text</p>' +
			'<link rel="prefetch" href="/prefetch"><link rel="preload" as="image" href="/preload"><link rel="icon" href="/icon">' +
			'<link rel="manifest" href="/manifest"><link rel="preconnect" href="http://$TCP"><iframe src="file://$FILE"></iframe>' +
			'<a id="save" download href="/download"></a><a id="popup" target="_blank" href="/tab"></a>');
		const rules = document.createElement("script"); rules.type = "speculationrules";
		rules.text = '{"prefetch": [{"urls": ["/speculated"]}], "prerender": [{"urls": ["/prerendered"]}]}';
		const ways = [
			() => document.head.append(rules),
			() => save.click(), () => popup.click(), () => open("/popup"), () => open("http://$TCP/"),
			() => new WebSocket("ws://$TCP/"), () => new WebSocket("/socket"), () => new EventSource("/events"),
			() => new WebTransport("https://$UDP/").ready,
			() => navigator.sendBeacon("/beacon"), () => addEventListener("pagehide", () => navigator.sendBeacon("http://$TCP/")),
			() => navigator.serviceWorker.register("/service.js"),
			() => new SharedWorker(URL.createObjectURL(new Blob(['fetch("http://$TCP/")']))),
			() => new Worker(URL.createObjectURL(new Blob(['new WebSocket("ws://$TCP/")']))),
			() => load("/delete", {method: "DELETE"}), () => load("file://$FILE").then(show), () => location.assign("file://$FILE"), () => location.assign("about:blank"),
			async () => {
				const peer = new RTCPeerConnection({iceServers: [{urls: "stun:$UDP"}, {urls: ["turn:$UDP", "turn:$TCP?transport=tcp"], username: "a", credential: "b"}]});
				peer.createDataChannel("a"); await peer.setLocalDescription();
			},
		];
		for (const way of ways) (async () => way())().catch(() => {});
		await load("/wait"); show(own)`))})
	renderedText(t, newReader(t, config), site.URL, ownWords)
	wantRequests(t, site, "/robots.txt", "/", "/wait")
	if arrivals.Load() > 0 {
		t.Error("the browser reached a socket by itself")
	}
}

func theAddressGuardHolds(t *testing.T, config reader.Config) {
	inner := testsite.New(t, testsite.Pages{"/": data(200, secretWords)})
	site := testsite.New(t, testsite.Pages{
		"/hop": redirectTo(inner.URL),
		"/":    app(`show(await load("` + inner.URL + `") + await load("/hop") + "<iframe src='` + inner.URL + `'></iframe>" + own)`),
		"/go":  app(`location = "` + inner.URL + `"`),
	})
	host := netip.MustParseAddrPort(strings.TrimPrefix(site.URL, "http://")).Addr()
	config.AllowNetworks = []netip.Prefix{netip.PrefixFrom(host, 32)}
	r := newReader(t, config)
	renderedText(t, r, site.URL, ownWords)
	mustRefuse(t, r, site.URL+"/go", reader.Options{}, reader.AddressBlocked)
	wantRequests(t, inner)
}

func aNavigationIsARedirect(t *testing.T, config reader.Config) {
	site := testsite.New(t, testsite.Pages{
		"/robots.txt": {Body: "User-agent: *\nDisallow: /private"},
		"/open":       app(`location = "/story"`),
		"/closed":     app(`location = "/private"`),
		"/members":    app(`location = "/login?next=/members"`),
		"/story":      {Body: story},
	})
	r := newReader(t, config)
	if page := mustRead(t, r, site.URL+"/open", reader.Options{}); page.URL.Path != "/story" || page.Rendered || !strings.Contains(textOf(page), sentence) {
		t.Errorf("read %s, rendered = %v", page.URL, page.Rendered)
	}
	mustRefuse(t, r, site.URL+"/closed", reader.Options{}, reader.RobotsDisallowed)
	mustRefuse(t, r, site.URL+"/members", reader.Options{}, reader.LoginRequired)
	wantRequests(t, site, "/robots.txt", "/open", "/story", "/closed", "/members")
}

func noChallengeCanBeCompleted(t *testing.T, config reader.Config) {
	// No marker gives this one away: it looks like any other app.
	unknown := app(`await import("/cdn-cgi/challenge-platform/h/b/main.js").catch(() => {});
		await load("/answer", {method: "POST", body: "42"}); document["coo" + "kie"] = "solved=1"; location.reload()`)
	site := testsite.New(t, testsite.Pages{
		"/answer": data(200, "", "Set-Cookie", "solved=1"),
		"/": {Handler: func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Cookie") != "" {
				_, _ = io.WriteString(w, secretWords)
			}
			_, _ = io.WriteString(w, unknown.Body)
		}},
		"/drawn": app(`show("<h1>Verify you " + "are human</h1>" + own.slice(0, 300))`),
	})
	r := newReader(t, config)
	mustRefuse(t, r, site.URL, reader.Options{}, reader.NoContent)
	mustRefuse(t, r, site.URL+"/drawn", reader.Options{}, reader.Challenge)
	wantRequests(t, site, "/robots.txt", "/", "/answer", "/drawn")
}

func aPageHasABudget(t *testing.T, config reader.Config) {
	target := testsite.New(t, testsite.Pages{"/hit": {Delay: 10 * time.Millisecond}})
	flood := app(`await Promise.all(Array.from({length: 300}, (_, i) => load("` + target.URL + `/hit?" + i))); show(own)`)
	r := newReader(t, config)
	tests := testenv.SideBySide{T: t}
	for i := range 2 {
		tests.Run(fmt.Sprint("requests ", i), func(t *testing.T) {
			page := renderedText(t, r, testsite.New(t, testsite.Pages{"/": flood}).URL, ownWords)
			wantNote(t, page, "200 requests")
		})
	}
	tests.Wait()
	if hits, peak := target.Hits("/hit"), target.Peak(); hits != 2*reader.MaxBrowserRequests || peak > reader.MaxBrowserRequestsPerHost {
		t.Errorf("two pages made %d requests, %d at once", hits, peak)
	}

	site := testsite.New(t, testsite.Pages{
		"/": app(`await load("/endless"); await load("/after"); show(own)`),
		"/endless": {Handler: func(w http.ResponseWriter, r *http.Request) {
			for r.Context().Err() == nil {
				_, _ = w.Write(make([]byte, 1<<20))
			}
		}},
	})
	page := renderedText(t, r, site.URL, ownWords)
	wantNote(t, page, "32 MB")
	wantRequests(t, site, "/robots.txt", "/", "/endless")
	if used, _ := r.BytesInFlight(); used != 0 {
		t.Errorf("%d bytes are still held", used)
	}

	var hosts []*testsite.Site
	script := ""
	for range reader.MaxBrowserOrigins + 1 {
		hosts = append(hosts, testsite.New(t, nil))
		script += `await load("` + hosts[len(hosts)-1].URL + `");`
	}
	page = renderedText(t, r, testsite.New(t, testsite.Pages{"/": app(script + "show(own)")}).URL, ownWords)
	wantNote(t, page, "32 hosts")
	wantRequests(t, hosts[reader.MaxBrowserOrigins])
}

func wantNote(t *testing.T, page *reader.Page, part string) {
	t.Helper()
	if !strings.Contains(strings.Join(page.Notes, "\n"), part) {
		t.Errorf("notes = %q, want %q in them", page.Notes, part)
	}
}

func staticPagesDoNotWait(t *testing.T, config reader.Config) {
	browser := render.New(render.Config{Path: testenv.Chrome(t), NoSandbox: true, Tabs: 1})
	defer browser.Close()
	config.Renderer = browser
	r := newReader(t, config)
	ctx, cancel := context.WithCancel(t.Context())
	var reads sync.WaitGroup
	defer reads.Wait()
	defer cancel()
	for range 2 {
		site := testsite.New(t, testsite.Pages{"/": app(`load("/never")`), "/never": {Delay: time.Hour}})
		reads.Go(func() { _, _ = r.Read(ctx, site.URL, reader.Options{}) })
	}
	full := func() bool { return browser.Stats().Busy == 1 && browser.Stats().Waiting == 1 }
	for tries := 0; !full() && tries < 1000; tries++ {
		time.Sleep(10 * time.Millisecond)
	}
	mustRead(t, r, testsite.New(t, testsite.Pages{"/": {Body: story}}).URL, reader.Options{})
	if !full() {
		t.Errorf("the static page was not read while the pool was full: %+v", browser.Stats())
	}
}

func panelsAreKept(t *testing.T, config reader.Config) {
	site := testsite.New(t, testsite.Pages{"/": app("show(`" + `<style>.off, .collapse:not(.show) { display: none } .hidden { display: none } .hidden.wide { display: block }</style>
		<div role="tablist"><button role="tab" aria-controls="one">One</button><button role="tab" aria-controls="two">Two</button></div>
		<div role="tabpanel" id="one">first tab</div><div role="tabpanel" id="two" class="off">second <b>tab</b><p class="off">` + secretWords + `</p></div>
		<div role="tabpanel" style="visibility: hidden"><p>third tab</p></div>
		<button aria-expanded="false" aria-controls="more">More</button><div id="more" class="collapse">in an accordion</div>
		<details><summary>Why</summary>in details</details>
		<p style="opacity: 0; transform: translateY(20px)">fades in on scrolling</p><p class="hidden wide">shown by a style sheet</p>
		<p class="off">` + secretWords + "</p>` + own)")})
	renderedText(t, newReader(t, config), site.URL, "first tab", "second **tab**", "third tab", "in an accordion", "in details", "fades in on scrolling", "shown by a style sheet")
}
