package challenge

import (
	"net/http"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
)

func TestRedirects(t *testing.T) {
	for _, test := range []struct {
		from, to string
		want     Kind
	}{
		{storyURL, "https://example.org/.within.website/?redir=x", Challenge},
		{storyURL, "https://example.org/login?next=/news/story", Login},
		{storyURL, "https://example.org/wp-login.php?redirect_to=https%3A%2F%2Fexample.org%2Fnews%2Fstory", Login},
		{storyURL, "https://id.example.org/SSO/start?state=to%3D%252Fnews%252Fstory", Login},
		{"https://example.org/haber/şube", "https://example.org/uye-girisi/?d=%2Fhaber%2F%C5%9Fube", Login},
		{"https://example.org/", "https://example.org/signin?next=%2F", Login},
		{storyURL, "https://consent.google.com.tr/m", Consent},
		{storyURL, "https://guce.yahoo.com/x", Consent},
		{storyURL, "https://consent.example.org/?back=https://example.org/news/story", Consent},
		{storyURL, "https://example.org/consent?url=%2Fnews%2Fstory", Consent},

		{storyURL, "https://example.org/kitap/giris", None},
		{storyURL, "https://example.org/login-tips?from=/news/story", None},
		{"https://example.org/", "https://example.org/giris?lang=tr", None},
		{"https://example.org/docs/sso", "https://example.org/v2/sso?from=/docs/sso", None},
		{storyURL, "https://consent.example.org/", None},
		{storyURL, "https://example.org/law/consent", None},
	} {
		if got := InHeaders(address(t, test.from), nil, address(t, test.to)); got.Kind != test.want {
			t.Errorf("%s to %s: kind = %d, want %d", test.from, test.to, got.Kind, test.want)
		}
	}
}

func TestInPage(t *testing.T) {
	const (
		login   = `<form><label>Name <input name=n></label><input type=Password><button>Go</button></form>`
		reload  = `<script>document.cookie = "seen=1"; location.reload()</script>`
		refresh = `<meta http-equiv=refresh content="2">`
	)
	short := notice + "<p>" + strings.Repeat("Tickets are sold on board. ", 10)
	for _, test := range []struct {
		name, source, cookie string
		want                 Kind
	}{
		{"title asks", `<title>Please verify you are  human</title>`, "", Challenge},
		{"heading asks, in Turkish capitals", `<h2>ROBOT OLMADIĞINIZI DOĞRULAYIN</h2>`, "", Challenge},
		{"prose asks", notice + `<h2>Are you a robot?</h2><p>Checking your browser.`, "", None},
		{"the site's name, then the request", `<h1>example.org</h1><h2>İnsan olduğunuzu doğrulayın</h2>`, "", Challenge},
		{"only a sentence asks", `<h1>One more step</h1><p>Press &amp; Hold to confirm you are a human.`, "", Challenge},
		{"picture CAPTCHA", `<p>Type the characters you see.<form action="/checkCaptcha"><input name=k></form>`, "", Challenge},
		{"a contact form asks", `<form><input name=mail>Please verify you are human</form>`, "", None},
		{"a headline quotes the request", `<article><h1>Why our shop no longer asks: are you a robot?</h1>` + short + `</article>`, "", None},
		{"a long request within a site", `<article><h1>Please verify you are human to read this story</h1>` + short + `</article>`, "", Challenge},
		{"bare CAPTCHA", `<form><div class="box cf-turnstile"></div><input type=hidden><input type=submit></form>`, "", Challenge},
		{"CAPTCHA on a form", `<form><textarea></textarea><div class="g-recaptcha"></div></form>`, "", None},
		{"cookie and reload", reload, "", Challenge},
		{"cookie and navigation", `<script>document.cookie="a=1";window.location="/news/story"</script>`, "", Challenge},
		{"cookie and submit", `<form></form><script>document.cookie="a=1";document.forms[0].submit()</script>`, "", Challenge},
		{"the same in an app", `<div id="app"></div>` + reload, "", None},
		{"cookie only read", `<script>if (document.cookie == "") location.reload()</script>`, "", None},
		{"location only read", `<script>document.cookie = "from=" + location.href; var geolocation = 1</script>`, "", None},
		{"cookie and refresh", refresh, "a=1", Challenge},
		{"refresh alone", refresh, "", None},
		{"live page", `<meta http-equiv=refresh content="60">` + notice, "a=1", None},
		{"app shell", `<noscript>Please enable JavaScript.</noscript><div id="root"></div><script src="/app.js"></script>`, "", None},
		{"login form", `<nav>` + short + `</nav><h1>Welcome</h1>` + login, "", Login},
		{"login form with a pitch", `<h1>Sign in to go on</h1>` + short + login, "", Login},
		{"login form with a CAPTCHA", login + `<div class="h-captcha"></div>`, "", Login},
		{"login box in the header", `<header>` + login + `</header>` + notice, "", None},
		{"login box beside a short text", short + login, "", None},
		{"hidden login form", `<div hidden>` + login + `</div>` + notice, "", None},
		{"login form over an article", login + article, "", None},
	} {
		header := http.Header{"Set-Cookie": {test.cookie}}
		if got := InPage(parse(t, test.source), header); got != (Verdict{Kind: test.want}) {
			t.Errorf("%s: verdict = %v, want kind %d", test.name, got, test.want)
		}
	}
}

func TestNoCorpusPageIsMistakenForARefusal(t *testing.T) {
	records, err := corpus.Load(testenv.Shared(t, "corpora"), "*")
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records {
		page, err := webpage.Parse([]byte(record.HTML), corpus.ContentType, address(t, record.URL))
		if err != nil {
			t.Fatalf("%s: %v", record.ID, err)
		}
		if marked, generic := ByMarker(page), InPage(page, http.Header{"Set-Cookie": {"session=1"}}); marked.Kind != None || generic.Kind != None {
			t.Errorf("%s: verdicts = %v and %v", record.ID, marked, generic)
		}
		page.Release()
	}
}

func FuzzVerdicts(f *testing.F) {
	for _, pages := range vendorPages {
		f.Add(pages.challenges[0])
	}
	f.Fuzz(func(t *testing.T, source string) {
		page, err := webpage.Parse([]byte(source), "", nil)
		if err != nil {
			return
		}
		defer page.Release()
		if marked := ByMarker(page); (marked.Kind == Challenge) != (marked.Vendor != "") {
			t.Errorf("ByMarker = %v", marked)
		}
		if generic := InPage(page, nil); generic.Vendor != "" || generic.Kind == Consent {
			t.Errorf("InPage = %v", generic)
		}
	})
}

func BenchmarkUsualPage(b *testing.B) {
	page := parse(b, "<nav>"+strings.Repeat("<li> <a href=/>Section</a> </li>", 60)+"</nav>"+strings.Repeat(article, 10))
	for b.Loop() {
		ByMarker(page)
		InPage(page, nil)
	}
}
