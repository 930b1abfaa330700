package robotscache_test

import (
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/okur-reader/okur/robotscache"
)

func mustURL(t testing.TB, raw string) *url.URL {
	t.Helper()
	u, err := url.Parse(raw)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

// decide takes "|" for a line break.
func decide(t *testing.T, botName, robots, path string) robotscache.Decision {
	t.Helper()
	rules := robotscache.Parse([]byte(strings.ReplaceAll(robots, "|", "\n")), botName)
	return rules.Decide(mustURL(t, "https://site.test"+path))
}

type consentCase struct{ robots, read, refuse string }

func checkConsent(t *testing.T, botName string, tests []consentCase) {
	t.Helper()
	for _, tt := range tests {
		for want, paths := range map[bool]string{true: tt.read, false: tt.refuse} {
			for path := range strings.FieldsSeq(paths) {
				if d := decide(t, botName, "User-agent: *|"+tt.robots, path); (d.Allowed && !d.AIRefused) != want {
					t.Errorf("%q at %s: %+v, want read = %t", tt.robots, path, d, want)
				}
			}
		}
	}
}

func TestEverySpellingOfAPathGetsOneAnswer(t *testing.T) {
	checkConsent(t, "Okur", []consentCase{
		{"Disallow: /private", "/Private /private/../a /a/private /a?/../private",
			"/%70rivate /a/%2e%2e/private //private /a/../private /./private /../../private /%2fprivate /a%2F..%2Fprivate /a//../../private"},
		{"Disallow: /d/", "/d /d/..", "/d/. /d/x/.. /d%2Fx"},
		{"Disallow: /ş", "/s", "/%c5%9f /ş /%C5%9F"},
		{"Disallow: /%c5%9f", "/s", "/ş"},
		{"Disallow: /ş%20a%2f1", "/ş", "/%C5%9F%20a%2F1"},
		{"Disallow: /a b", "/a", "/a%20b"},
		{"Disallow: /%7euser", "", "/~user /%7Euser"},
		{"Disallow: /*.pdf$", "/a.pdf?x=1 /a.pdf? /a.pdfs", "/a.pdf /a.pdf#top /a.pdf.pdf"},
		{"Disallow: /a%2Ab", "/axb", "/a*b /a%2ab"},
		{"Disallow: /a$b", "/a", "/a$b /a%24b"},
		{"Disallow: /r?u=https://a", "/r?u=https", "/r?u=https%3A%2F%2Fa /r?u=https://a"},
		{"Disallow: /r?u=https%3a%2f%2fa", "", "/r?u=https://a"},
		{"Disallow: /*%2F", "/a?b=/", "/a?b=%2f"},
		{"Disallow: /*?", "/a", "/a? /?b"},
		{"Disallow: /?q=ç", "/", "/?q=ç ?q=%C3%A7"},
		{"Disallow: /", "/robots.txt /a/../robots.txt", "/robots.txt?x /robots.txt.bak ?a"},
	})
}

func TestGroups(t *testing.T) {
	checkConsent(t, "Okur", []consentCase{
		{"Disallow: /a|Allow: /a", "/a", ""},
		{"Allow: /|User-agent: *|Disallow: /", "", "/a"},
		{"Disallow: /|User-agent: *|Allow: /", "", "/a"},
		{"Allow: /|User-agent: *|Disallow: /|Allow: /", "/a", ""},
		{"Disallow: /|User-agent: okur/1.0|Disallow:", "/a", ""},
		{"Disallow: /|User-agent: OkurBot|Disallow:", "", "/a"},
		{"Crawl-delay: 5|User-agent: X|Disallow: /", "", "/a"},
		{"Disallow:|User-agent: X|Disallow: /", "/a", ""},
		{"Allow: /|User-agent: Okur|Disallow: /a|User-agent: OKUR||Sitemap: /s|Disallow: /b", "/c", "/a /b"},
	})
}

func TestSignalsInRobots(t *testing.T) {
	var crowd strings.Builder
	for c := 'a'; c <= 'z'; c++ {
		crowd.WriteString("key-" + string(c) + "=no,")
	}
	checkConsent(t, "Okur", []consentCase{
		{"Content-Signal: ai-train=no,use=reference", "/a", ""},
		{"Content-Signal: ai-input=no|Allow: /|User-agent: Okur|Allow: /", "", "/a"},
		{"Content-Signal: ai-input=no|User-agent: Okur|Content-Signal: /d ai-input=yes", "/d", "/a"},
		{"Content-Signal: /d/x ai-input=no|User-agent: Okur|Content-Signal: ai-input=yes", "/d/x", ""},
		{"Content-Signal: ai-input=no|Content-Signal: /d/ ai-input=yes", "/d/x", "/x /d/../x /d/..%2Fx"},
		{"Content-Signal: ai-input=no|Content-Signal: /d/ search=yes", "", "/d/x"},
		{"Content-Signal: ai-input=yes|Content-Signal: ai-input=no", "", "/a"},
		{"Content-Signal: / ai-input=yes|Content-Signal: ai-input=no", "", "/a"},
		{"Content-Signal: ai-input=no, ai-input=yes", "", "/a"},
		{"Content-Signal: ai-input=yes|Content-Usage: ai-use=n", "", "/a"},
		{"Content-Usage: /n/ ai-use=n", "/a", "/n/1 //n/1"},
		{"Content-Usage: /ş%20/ ai-use=n", "/a", "/ş%20/"},
		{"Content-Signal: /*.pdf$ ai-input=no", "/a.html", "/a.pdf"},
		{`CONTENT-SIGNAL: oops,, AI-Input = "No";why=x`, "", "/a"},
		{"Content Signals: ai-input: no", "", "/a"},
		{"Content-Signal: search=yes ai-input=no.", "", "/a"},
		{"Content-Signal: search=yes,\u00a0ai-input=no", "", "/a"},
		{"Content-Signal: ai-input=nope, not-ai-input=no", "/a", ""},
		{"Content-Signal: " + crowd.String() + "ai-input=no", "", "/a"},
		{"Allow: /|User-agent: X|Content-Signal: ai-input=no", "/a", ""},
		{"Crawl-delay: 1|User-agent: X|Content-Signal: ai-input=no", "/a", ""},
	})
	if d := decide(t, "Okur", "Content-Signal: ai-input=no|User-agent: X|Allow: /", "/a"); !d.AIRefused {
		t.Errorf("a signal before any User-agent line: %+v, want it to bind everyone", d)
	}
}

func TestARefusalOfOkurHoldsUnderAnyName(t *testing.T) {
	checkConsent(t, "Acme", []consentCase{
		{"Allow: /|User-agent: Okur|Disallow: /a|Allow: /a/b", "/c /a/b", "/a"},
		{"Allow: /|User-agent: Okur|Disallow: /|User-agent: Acme|Allow: /a", "", "/a"},
		{"Allow: /|User-agent: Okur|Content-Signal: ai-input=no|User-agent: Acme|Content-Signal: ai-input=yes", "", "/a"},
		{"Disallow: /|User-agent: Okur|Allow: /", "", "/a"},
		{"Disallow: /|User-agent: acme|Allow: /", "/a", ""},
	})
}

func TestDecisionQuotesTheDecidingLine(t *testing.T) {
	const robots = "User-agent: *|Allow: /|Disallow: /x # why|Content-Signal: /n ai-input=no, search=no|" +
		"Content-Signal: ai-train=no|License: https://site.test/l.xml"
	for path, want := range map[string]struct {
		rule string
		line int
	}{"/a": {"Allow: /", 2}, "/x": {"Disallow: /x", 3}, "/n": {"Content-Signal: /n ai-input=no", 4}} {
		if d := decide(t, "", robots, path); d.Rule != want.rule || d.Line != want.line {
			t.Errorf("%s: line %d %q, want %v", path, d.Line, d.Rule, want)
		}
	}
	d := decide(t, "", robots, "/n")
	want := []string{"ai-input=no", "search=no", "ai-train=no", "license=https://site.test/l.xml"}
	if !d.SearchRefused || !slices.Equal(d.Signals, want) {
		t.Errorf("got %+v, want search refused and signals %q", d, want)
	}
}

func TestCrawlDelay(t *testing.T) {
	for robots, want := range map[string]time.Duration{
		"User-agent: *|Crawl-delay: 0.5":                                   500 * time.Millisecond,
		"User-agent: *|Crawl-delay: 1,5":                                   1500 * time.Millisecond,
		"User-agent: *|crawl-delay: 10 seconds":                            10 * time.Second,
		"User-agent: *|Crawl-delay: 3|Crawl-delay: 2":                      3 * time.Second,
		"User-agent: *|Crawl-delay: -1|Crawl-delay: NaN|Crawl-delay: +Inf": 0,
		"User-agent: *|Crawl-delay: 1e300":                                 100 * 365 * 24 * time.Hour,
		"User-agent: *|Crawl-delay: 9|User-agent: Acme|Crawl-delay: 0":     0,
		"User-agent: *|Crawl-delay: 9|Allow: /|User-agent: Acme|Allow: /":  9 * time.Second,
		"User-agent: *|Crawl-delay: 1|User-agent: X|Crawl-delay: 60":       time.Second,
		"User-agent: Acme|Crawl-delay: 1|User-agent: Okur|Crawl-delay: 7":  7 * time.Second,
	} {
		if got := decide(t, "Acme", robots, "/").CrawlDelay; got != want {
			t.Errorf("%q: %v, want %v", robots, got, want)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const robots = "User-agent: *\r\nDisallow: /ş\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(robots)
	if err != nil {
		t.Fatal(err)
	}
	for _, body := range []string{robots, "\ufeff" + robots, utf16, strings.ReplaceAll(robots, "\n", "")} {
		if d := decide(t, "", body, "/ş"); d.Allowed || d.Line != 2 {
			t.Errorf("%q: %+v, want a refusal by line 2", body, d)
		}
	}
}

func TestTheLineThatCrossesMaxBytesIsDropped(t *testing.T) {
	const head, kept = "User-agent: *|Disallow: /|#", "|Allow: /p"
	robots := head + strings.Repeat("-", robotscache.MaxBytes-len(head)-len(kept)) + kept
	if !decide(t, "", robots, "/private").Allowed {
		t.Error("the last line of a file of exactly MaxBytes was dropped")
	}
	if decide(t, "", robots+"ublic|", "/private").Allowed {
		t.Error("half of a line was obeyed")
	}
}

func TestWildcardsAgreeWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(alphabet string) string {
		out := []byte("/")
		for range random.IntN(8) {
			out = append(out, alphabet[random.IntN(len(alphabet))])
		}
		return string(out)
	}
	for range 5000 {
		pattern, path := word("aab**")+[]string{"", "$"}[random.IntN(2)], word("aab")
		want := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*")).MatchString(path)
		if got := !decide(t, "", "User-agent: *|Disallow: "+pattern, path).Allowed; got != want {
			t.Fatalf("%s matches %s = %t, want %t", pattern, path, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /a*%c5$\nAllow: /\x1b\nCrawl-delay: 2", "/a/../%2F?b=%3a")
	f.Add("Content-Signal: /d/ ai-input=no;x, use=full\nLicense: \x00\nUser-agent: okur\nContent-Usage: ai-use=n", "/d/")
	f.Fuzz(func(t *testing.T, robots, address string) {
		u, err := url.Parse(address)
		if err != nil {
			return
		}
		d := robotscache.Parse([]byte(robots), "Acme").Decide(u)
		if d.CrawlDelay < 0 || (!d.Allowed || d.AIRefused) && (d.Rule == "" || d.Line < 1) {
			t.Errorf("%+v", d)
		}
		checkQuoted(t, append(d.Signals, d.Rule))
	})
}

func checkQuoted(t *testing.T, texts []string) {
	t.Helper()
	for _, text := range texts {
		if len(text) > 200 || strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
			t.Errorf("%q is not short and printable", text)
		}
	}
}
