package challenge

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/html/webpage"
)

const (
	storyURL = "https://example.org/news/story"
	notice   = "<h1>Ferry times</h1><p>From Monday the first ferry leaves at six, and the last one returns at nine.</p>"
)

var article = "<p>" + strings.Repeat("The harbour board met again to talk about the winter timetable. ", 20)

func address(t testing.TB, raw string) *url.URL {
	t.Helper()
	parsed, err := url.Parse(raw)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func parse(t testing.TB, source string) *webpage.Page {
	t.Helper()
	page, err := webpage.Parse([]byte(source), "text/html", address(t, storyURL))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Release)
	return page
}

// vendorPages has each vendor's challenges, and a thin page that only looks like one.
var vendorPages = map[string]struct {
	challenges []string
	lookAlike  string
}{
	"Cloudflare": {
		[]string{`<title>Just a moment...</title>`, `<title>Attention Required! | Cloudflare</title>`, `<title>Bir dakika…</title><script>window._cf_chl_opt={}</script>`},
		`<title>Just a moment... of calm</title><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script><p>It sets _cf_chl_opt.`,
	},
	"F5": {
		[]string{`<title>Request Rejected</title>The requested URL was rejected.<br>Your support ID is: 17`},
		`<title>Request rejected</title><p>The council turned down the plan.`,
	},
	"AWS WAF": {
		[]string{`<script>window.gokuProps = {key: "k"}</script>`},
		`<script src="https://a1.token.awswaf.com/a1/challenge.js"></script><script type="application/ld+json">{"about":"gokuProps"}</script>`,
	},
	"Akamai": {
		[]string{
			`<div id="sec-if-cpt-container"></div>`, `<iframe src="/_sec/cp_challenge/ak-challenge.htm"></iframe>`,
			`<TITLE>Access Denied</TITLE><P>https&#58;&#47;&#47;errors&#46;edgesuite&#46;net&#47;18&#46;1`,
		},
		`<title>Access Denied</title><script>var bmak = {}</script><a href="/_sec/cp_challenge/">An example</a>`,
	},
	"DataDome": {
		[]string{`<script src="https://ct.captcha-delivery.com/c.js"></script>`, `<iframe src="//geo.captcha-delivery.com/captcha/?a=b"></iframe>`},
		`<script src="https://js.datadome.co/tags.js"></script><p>Its frame comes from geo.captcha-delivery.com/captcha.`,
	},
	"HUMAN": {
		[]string{`<div id="px-captcha"></div>`, `<script src="https://captcha.px-cdn.net/PX1/captcha.js"></script>`, `<title>Access to this page has been denied.</title>`},
		`<script>window._pxAppId = "PX1"</script><script src="//client.px-cloud.net/PX1/main.min.js"></script><code>&lt;div id="px-captcha"&gt;</code>`,
	},
	"Imperva": {
		[]string{
			`<p>Request unsuccessful. Incapsula incident ID: 1-2`, `<h1>Pardon Our Interruption</h1>`,
			`<iframe src="/_Incapsula_Resource?CWUDNSAI=1"></iframe>`, `<script src="/_Incapsula_Resource?SWJIYLWA=1"></script>`,
		},
		`<script src="/_Incapsula_Resource?SWJIYLWA=1"></script><pre>Incapsula incident ID: 1-2</pre>`,
	},
	"Vercel": {
		[]string{`<title>Vercel Security Checkpoint</title>`},
		`<title>Vercel Security Checkpoint explained</title><script src="/_vercel/insights/script.js"></script>`,
	},
	"Anubis": {
		[]string{`<script id="anubis_challenge" type="application/json">{}</script>`, `<title>Oh nein!</title><img src="/.within.website/x/cmd/anubis/static/img/reject.webp">`},
		`<title>Anubis</title><a href="/.within.website/x/cmd/anubis/">Where its files are</a>`,
	},
	"Kasada": {
		[]string{`<script>window.KPSDK={};</script><script src="/a/b/ips.js?KP_UIDz=1"></script>`},
		`<script>window.KPSDK={};</script><script src="/a/b/p.js"></script>`,
	},
	"Sucuri": {
		[]string{`<script>var sucuri_cloudproxy_js = ''</script>`, `<title>Sucuri WebSite Firewall - Access Denied</title>`},
		`<title>Sucuri</title><p>Sucuri WebSite Firewall sets sucuri_cloudproxy_js.`,
	},
	"DDoS-Guard": {
		[]string{`<title>DDOS-GUARD</title>`, `<script src="/.well-known/ddos-guard/check?context=free_splash"></script>`},
		`<title>DDoS-Guard raises its prices</title>`,
	},
	"Fastly": {
		[]string{`<title>Client Challenge</title><link rel="stylesheet" href="/_fs-ch-1A/assets/styles.css">`},
		`<title>Client Challenge</title><link rel="stylesheet" href="/styles.css">`,
	},
}

func TestMarkers(t *testing.T) {
	for _, vendor := range vendors {
		pages, ok := vendorPages[vendor.name]
		if !ok {
			t.Fatalf("%s has no fixtures", vendor.name)
		}
		for _, source := range pages.challenges {
			if got := ByMarker(parse(t, source)); got != (Verdict{Challenge, vendor.name}) {
				t.Errorf("%s: verdict = %v for %s", vendor.name, got, source)
			}
			if got := ByMarker(parse(t, source+article)); got.Kind != None {
				t.Errorf("%s: verdict = %v for an article with %s", vendor.name, got, source)
			}
		}
		page := parse(t, pages.lookAlike+notice)
		if marked, generic := ByMarker(page), InPage(page, nil); marked.Kind != None || generic.Kind != None {
			t.Errorf("%s: verdicts = %v and %v for its look-alike", vendor.name, marked, generic)
		}
	}
}

func TestASensorInAnAppShellIsNoChallenge(t *testing.T) {
	if got := ByMarker(parse(t, `<div id="root"></div><script src="/_Incapsula_Resource?SWJIYLWA=1"></script>`)); got.Kind != None {
		t.Errorf("verdict = %v", got)
	}
}

func TestHeaders(t *testing.T) {
	for line, vendor := range map[string]string{
		"cf-mitigated: challenge":    "Cloudflare",
		"x-amzn-waf-action: CAPTCHA": "AWS WAF",
		"x-vercel-mitigated: deny":   "Vercel",

		"server: cloudflare": "", "cf-ray: 1": "", "server: ddos-guard": "", "x-iinfo: 1": "", "x-datadome: protected": "",
		"x-amzn-requestid: 1": "", "set-cookie: __cf_bm=1": "", "cf-mitigated: none": "",
	} {
		name, value, _ := strings.Cut(line, ": ")
		header := http.Header{}
		header.Set(name, value)
		if got := InHeaders(address(t, storyURL), header, nil); got.Vendor != vendor || (got.Kind == Challenge) != (vendor != "") {
			t.Errorf("%s: verdict = %v", line, got)
		}
	}
}

func TestIsVendorScript(t *testing.T) {
	for raw, want := range map[string]bool{
		"https://example.org/cdn-cgi/challenge-platform/scripts/jsd/main.js":                                 true,
		"https://JS.datadome.co/tags.js":                                                                     true,
		"https://a1.token.awswaf.com/a1/challenge.js":                                                        true,
		"https://example.org/_Incapsula_Resource?SWJIYLWA=1":                                                 true,
		"https://www.google.com/recaptcha/api.js":                                                            true,
		"https://example.org/00000000-1111-2222-3333-444444444444/55555555-6666-7777-8888-999999999999/p.js": true,

		"https://example.org/js/p.js": false, "https://example.org/tips.js": false, "https://notdatadome.co/tags.js": false,
		"https://cdnjs.cloudflare.com/ajax/libs/vue.js": false, "https://example.org/app.js?from=/akam/": false,
	} {
		if got := IsVendorScript(address(t, raw)); got != want {
			t.Errorf("IsVendorScript(%s) = %v", raw, got)
		}
	}
}
