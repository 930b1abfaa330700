package web_test

import (
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/api/web"
	"github.com/okur-reader/okur/internal/botauth"
	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/internal/siterules"
	"github.com/okur-reader/okur/robotscache"
)

func plainBot() web.BotConfig {
	return web.BotConfig{
		BotName: "Okur", UserAgent: "Okur/1.0 (self-hosted page reader)",
		Pace: pace.New(pace.Config{Strict: true}).Policy(), RobotsRetry: time.Hour, SearchPagesPerHost: 3,
	}
}

func fullBot(t *testing.T) web.BotConfig {
	t.Helper()
	key, err := botauth.GenerateKey(filepath.Join(t.TempDir(), "key.pem"))
	if err != nil {
		t.Fatal(err)
	}
	signer, err := botauth.NewSigner([]botauth.Key{key}, "https://reader.example", "")
	if err != nil {
		t.Fatal(err)
	}
	rules := botRules(t, `
  closed.example: {block: true, since: 2026-05-01, public: true, note: asked by telephone}
  slow.example: {delay: 1.5, no_images: true, no_render: true, concurrency: 1, public: true}
  titles.example: {title_only: true, public: true}
  secret.example: {block: true}`)
	return web.BotConfig{
		BotName: "Acme", UserAgent: "Acme/1.0 (+https://reader.example/bot/)",
		Contact: "bots@reader.example", PublicURL: "https://reader.example/",
		Signer: signer, ReverseDNSDomain: "Out.Reader.example.",
		EgressRanges: []netip.Prefix{netip.MustParsePrefix("198.51.100.7/32"), netip.MustParsePrefix("2001:db8::1/64")},
		Pace:         pace.New(pace.Config{}).Policy(), RobotsRetry: time.Minute, MaxPagesPerMinute: 600, Browser: true,
		SiteRules: func() *siterules.Rules { return rules },
	}
}

func botRules(t *testing.T, sites string) *siterules.Rules {
	t.Helper()
	rules, err := siterules.Parse([]byte("sites: " + sites))
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func askBot(handler http.Handler, query, acceptLanguage string) *httptest.ResponseRecorder {
	req := httptest.NewRequest(http.MethodGet, "/bot/"+query, nil)
	req.Header.Set("Accept-Language", acceptLanguage)
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, req)
	return answer
}

func botPage(config web.BotConfig, language string) string {
	return strings.ReplaceAll(askBot(web.Bot(config), "?lang="+language, "").Body.String(), "\u00a0", " ")
}

func checkBotPage(t *testing.T, page string, with, without []string) {
	t.Helper()
	for _, text := range with {
		if !strings.Contains(page, text) {
			t.Errorf("the page lacks %q", text)
		}
	}
	for _, text := range without {
		if strings.Contains(page, text) {
			t.Errorf("the page holds %q", text)
		}
	}
}

func TestBotPageSaysWhatIsConfigured(t *testing.T) {
	config := fullBot(t)
	for language, words := range map[string][]string{
		"en": {"2 pages at most", "for 30 minutes", "After 3 in a row", "up to 6 hours", "headless browser", "1.5 seconds", "?lang=tr"},
		"tr": {"En çok 2 sayfa", "30 dakika", "Art arda 3 kez", "en çok 6 saat", "Arayüzsüz bir tarayıcı", "1,5 saniye", "?lang=en"},
	} {
		checkBotPage(t, botPage(config, language), append(words,
			"Acme/1.0 (+https://reader.example/bot/)", "<code>Okur</code>", `href="mailto:bots@reader.example"`, "600",
			config.Signer.KeyIDs()[0], `href="https://reader.example/.well-known/http-message-signatures-directory"`,
			`href="https://reader.example/bot/ips.json"`, "2001:db8::/64", "ip=198.51.100.7", "<code>.out.reader.example</code>",
			"closed.example", "2026-05-01", "titles.example",
		), []string{"secret.example", "telephone"})
	}
}

func TestBotPageClaimsNothingThatIsNotConfigured(t *testing.T) {
	for language, words := range map[string][]string{
		"en": {"1 request at most", "2 seconds, or", "No requests for 30 minutes", "at least 1 hour", "3 of your pages", "uses no browser", "does not sign", "no contact"},
		"tr": {"En çok 1 istek", "2 saniye;", "en az 1 saat", "3 sayfanız", "tarayıcı kullanmaz", "imzalamıyor", "adresi vermemiş"},
	} {
		checkBotPage(t, botPage(plainBot(), language), words, []string{"Signature", "ips.json", "$ip", "opt-outs", "mailto:"})
	}
}

func TestBotPageLanguagesHaveTheSameStructure(t *testing.T) {
	elements := regexp.MustCompile(`<\w+( id="[\w-]+")?`)
	for _, config := range []web.BotConfig{plainBot(), fullBot(t)} {
		english, turkish := elements.FindAllString(botPage(config, "en"), -1), elements.FindAllString(botPage(config, "tr"), -1)
		if !slices.Equal(english, turkish) {
			t.Errorf("English has\n%s\nTurkish has\n%s", english, turkish)
		}
	}
}

func TestBotPageRobotsLinesDoWhatItSays(t *testing.T) {
	page := botPage(fullBot(t), "en")
	decide := func(id, path string) robotscache.Decision {
		_, rest, _ := strings.Cut(page, `<pre id="`+id+`">`)
		lines, _, _ := strings.Cut(rest, "</pre>")
		// The lines must also hold when they are pasted above the site's own.
		file := lines + "\n\nUser-agent: otherbot\nDisallow: /\n"
		return robotscache.Parse([]byte(file), "Acme").Decide(&url.URL{Path: path})
	}
	if decide("block-all", "/").Allowed || decide("block-part", "/a.pdf").Allowed || !decide("block-part", "/").Allowed {
		t.Error("the lines for blocking do not block what they should")
	}
	if d := decide("slow-down", "/"); !d.Allowed || d.CrawlDelay != 10*time.Second {
		t.Errorf("the lines for slowing down give %+v", d)
	}
	if d := decide("block-ai", "/"); !d.Allowed || !d.AIRefused {
		t.Errorf("the lines for AI input give %+v", d)
	}
}

func TestBotPageRobotsLinesKeepTheOwnersRulesOrSayToRepeatThem(t *testing.T) {
	const own = "Disallow: /admin/"
	for language, repeat := range map[string]string{"en": `# Repeat .*Disallow.*`, "tr": `# .*Disallow.* yineleyin\.`} {
		snippets := regexp.MustCompile(`<pre id="[\w-]+">(User-agent[^<]+)`).FindAllStringSubmatch(botPage(fullBot(t), language), -1)
		if len(snippets) != 4 {
			t.Fatalf("%s has %d snippets", language, len(snippets))
		}
		for _, snippet := range snippets {
			file := "User-agent: *\n" + own + "\n\n" + regexp.MustCompile(repeat).ReplaceAllString(snippet[1], "$0\n"+own)
			if robotscache.Parse([]byte(file), "Acme").Decide(&url.URL{Path: "/admin/"}).Allowed {
				t.Errorf("an owner who does as the snippet says has opened /admin/:\n%s", file)
			}
		}
	}
}

func TestBotPageShowsAnOptOutAtOnce(t *testing.T) {
	var rules *siterules.Rules
	config := plainBot()
	config.SiteRules = func() *siterules.Rules { return rules }
	handler := web.Bot(config)
	checkBotPage(t, askBot(handler, "", "").Body.String(), []string{"</html>"}, []string{"new.example"})
	rules = botRules(t, "{new.example: {block: true, public: true}}")
	checkBotPage(t, askBot(handler, "", "").Body.String(), []string{"new.example"}, nil)
}

func TestBotPageLanguage(t *testing.T) {
	for _, tt := range []struct{ query, accept, want string }{
		{"", "", "en"},
		{"", "tr-TR,tr;q=0.9,en;q=0.8", "tr"},
		{"", "de, en;q=0.2, tr;q=0.5", "tr"},
		{"", "tr;q=0, de", "en"},
		{"", ";;;", "en"},
		{"?lang=en", "tr", "en"},
		{"?lang=TR", "en", "tr"},
		{"?lang=../x", "tr", "tr"},
	} {
		answer := askBot(web.Bot(plainBot()), tt.query, tt.accept)
		if answer.Header().Get("Content-Language") != tt.want || !strings.Contains(answer.Body.String(), `<html lang="`+tt.want) {
			t.Errorf("%q with %q: not in %s", tt.query, tt.accept, tt.want)
		}
	}
}

func TestBotPageKeepsSettingsAsText(t *testing.T) {
	config := plainBot()
	config.UserAgent, config.Contact = "<script>a</script>", "javascript:alert(1)"
	rules := botRules(t, "{a.example: {block: true, public: true, since: <img src=x>}}")
	config.SiteRules = func() *siterules.Rules { return rules }
	checkBotPage(t, botPage(config, "en"), []string{"&lt;img", "javascript:alert(1)"}, []string{"<script", "<img", `href="javascript`})
}

func TestBotPagePolicyAdmitsItsOwnStyleOnly(t *testing.T) {
	answer := askBot(web.Bot(plainBot()), "", "")
	_, rest, _ := strings.Cut(answer.Body.String(), "<style>")
	style, _, _ := strings.Cut(rest, "</style>")
	sum := sha256.Sum256([]byte(style))
	want := "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "';"
	if got := answer.Header().Get("Content-Security-Policy"); !strings.HasPrefix(got, want) {
		t.Errorf("policy = %s, want it to begin with %s", got, want)
	}
}
