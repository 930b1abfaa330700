package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/demosite"
	"github.com/okur-reader/okur/internal/testsite"
)

func TestReadKeepsStandardOutputForThePages(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: story}, "/no": {Status: 403}})
	got := runOkur(t, "", "read", loopback, "--no-include-links", site.URL)
	if want := "# Tea\n\nSource: " + site.URL + "/\n\n" + sentence + " Let the kettle cool first.\n"; got != (ran{want, "", 0}) {
		t.Errorf("read = %+v, want only %q", got, want)
	}
	t.Setenv("OKUR_ALLOW_NETWORK", "10.0.0.0/8, 127.0.0.0/8")
	got = runOkur(t, "", "read", "--json", site.URL+"/no", site.URL)
	if answer := parseJSON[wire.ExtractResponse](t, got.stdout); len(answer.Results) != 1 || len(answer.FailedResults) != 1 || got.status != 1 {
		t.Errorf("read --json = %+v", got)
	}
	wantIn(t, got.stderr, "site_refused", "403")
}

func TestSearchPrintsPassagesWithTheirSources(t *testing.T) {
	page := testsite.New(t, testsite.Pages{"/": {Body: story}})
	searx := testsite.New(t, testsite.Pages{"/search": {Body: `{"results":[{"url":"` + page.URL + `","title":"Listed"}]}`}})
	got := runOkur(t, "", "search", loopback, "--searxng-url", searx.URL, "bitter", "tea")
	if wantIn(t, got.stdout, "# Tea", "Source: "+page.URL, sentence); got.status != 0 || !strings.Contains(searx.Visits()[0].URI, "bitter+tea") {
		t.Errorf("search = %+v after %s", got, searx.Visits()[0].URI)
	}
	// The provider is the operator's to choose, but its results are not trusted.
	got = runOkur(t, "", "search", "--json", "--searxng-url", searx.URL, "tea")
	if answer := parseJSON[wire.SearchResponse](t, got.stdout); answer.Results[0].Outcome != "address_blocked" || got.status != 1 {
		t.Errorf("search --json = %+v", got)
	}
}

func TestConvertGivesALineForEachFileInOrder(t *testing.T) {
	canonical := strings.Replace(story, "<main>", `<link rel="canonical" href="https://example.org/tea"><meta name="robots" content="noai"><main>`, 1)
	files := []string{writeFile(t, "a.html", canonical), filepath.Join(t.TempDir(), "missing"), writeFile(t, "empty", ""), "-"}
	got := runOkur(t, "# Notes\n\n*as written*\n", append([]string{"convert", "--json"}, files...)...)
	lines := strings.Split(strings.TrimSpace(got.stdout), "\n")
	if len(lines) != len(files) || got.status != 1 {
		t.Fatalf("convert = %+v", got)
	}
	for i, want := range []string{"[kettle](https://example.org/kettle)", "no such file", "no_content", "*as written*"} {
		if wantIn(t, lines[i], want); parseJSON[struct{ File string }](t, lines[i]).File != files[i] {
			t.Errorf("line %d = %s", i, lines[i])
		}
	}
	wantIn(t, runOkur(t, canonical, "convert", "--url", "example.net/a/", "-").stdout, "[kettle](https://example.net/kettle)")
	wantIn(t, runOkur(t, story, "convert", "--explain", "-").stdout, "keep ", sentence)
}

func TestCheckNamesTheRuleAndFetchesNoPage(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/robots.txt": {Body: "User-agent: *\nDisallow: /private\nAllow: /private/ok\nContent-Signal: /essays ai-input=no\nCrawl-delay: 5"}})
	for path, want := range map[string]ran{
		"/private/ok": {stdout: `Yes: robots.txt allows it (line 3, "Allow: /private/ok")`},
		"/private":    {stdout: `No (robots_disallowed): robots.txt disallows this page (line 2, "Disallow: /private")`, status: 1},
		"/essays":     {stdout: "ai-input=no", status: 1},
	} {
		got := runOkur(t, "", "check", loopback, site.URL+path)
		if wantIn(t, got.stdout, want.stdout); got.status != want.status || site.Hits(path) != 0 {
			t.Errorf("check %s = %+v", path, got)
		}
	}
	rules := writeFile(t, "rules.yaml", "sites: {opted-out.test: {block: true}}")
	wantIn(t, runOkur(t, "", "check", "--site-rules", rules, "www.opted-out.test/a").stdout, "operator_blocked", "opted-out.test says block")
}

func TestWrongUsageIsStatus2AndNamesTheCause(t *testing.T) {
	for arguments, cause := range map[string]string{
		"":                                 "expected one of",
		"read":                             "url",
		"read --wrong x":                   "--wrong",
		"read --scope all x":               "main, article, page, head",
		"read a b c d e f g h i j k":       "split the call",
		"read --allow-network x x":         "10.0.0.0/8",
		"read --bot-name Okur/2 x":         "bot name",
		"read --chrome /missing x":         "--chrome",
		"read --proxy ftp://a x":           "--proxy",
		"read --site-rules none x":         "--site-rules",
		"read --redis-url x x":             "--redis-url",
		"search --search-provider brave x": "--brave-key",
		"convert --url ftp://a -":          "--url",
		"verify tea":                       "not an IP address",
		"verify 127.0.0.1":                 "--egress-ranges",
	} {
		got := runOkur(t, "", strings.Fields(arguments)...)
		if wantIn(t, got.stderr, cause); got.status != 2 || got.stdout != "" {
			t.Errorf("okur %s = %+v", arguments, got)
		}
	}
}

func TestVerifyChecksTheRanges(t *testing.T) {
	for address, want := range map[string]int{"127.0.0.9": 0, "127.0.0.9:443": 0, "127.0.1.9": 1} {
		if got := runOkur(t, "", "verify", "--egress-ranges", "127.0.0.0/24", address); got.status != want {
			t.Errorf("verify %s = %+v, want status %d", address, got, want)
		}
	}
}

func TestVersionAndCompletion(t *testing.T) {
	wantIn(t, runOkur(t, "", "--version").stdout, "okur "+version)
	wantIn(t, runOkur(t, "", "completion", "bash").stdout, "complete -C okur okur")
	for line, want := range map[string]string{"okur con": "convert\n", "okur read --sel": "--selector\n", "okur read --scope a": "article\n"} {
		t.Setenv("COMP_LINE", line)
		if got := runOkur(t, "").stdout; got != want {
			t.Errorf("%q completes to %q, want %q", line, got, want)
		}
	}
}

func TestTheDemosCommandsShowEveryOutcome(t *testing.T) {
	demo := startListening(t, "demo", "--chrome=off")
	demo.stdout.await(t, "# needs_browser")
	shown := map[wire.Outcome]bool{}
	for line := range strings.Lines(demo.stdout.String()) {
		command, outcome, isSample := strings.Cut(strings.TrimSpace(line), " # ")
		if isSample {
			_, body := demo.get(t, strings.TrimPrefix(strings.Split(command, "'")[1], demo.url))
			wantIn(t, body, `"outcome":"`+outcome+`"`)
			shown[wire.Outcome(outcome)] = true
		}
	}
	_, body := demo.get(t, "/search?query=green+tea+water+temperature&read_pages=1")
	wantIn(t, body, `"outcome":"not_read"`, "80 °C")
	if len(shown) != len(demosite.Samples())-2 || len(shown) != 19 {
		t.Errorf("the demo shows %v", shown)
	}

	other := testsite.New(t, testsite.Pages{"/": {Body: story}})
	for _, address := range []string{other.URL, demo.url + "/healthz"} {
		_, body = demo.get(t, "/extract?url="+address)
		wantIn(t, body, "address_blocked")
	}
}

func TestAnEmptyVariableCountsAsUnset(t *testing.T) {
	for _, name := range []string{"PACE", "MAX_TOKENS", "JSON", "LOG_FORMAT", "CHROME_TABS"} {
		t.Setenv("OKUR_"+name, "")
	}
	site := testsite.New(t, testsite.Pages{"/": {Body: story}})
	if got := runOkur(t, "", "read", loopback, site.URL); got.status != 0 {
		t.Errorf("read = %+v", got)
	}
}

func TestConvertTellsTheTypeOfStandardInputFromItsURL(t *testing.T) {
	wantIn(t, runOkur(t, "Tea\nGreen\n", "convert", "--json", "--url", "https://kettle.test/teas.csv", "-").stdout, `"content_type":"text/csv"`)
}

func TestATerminalGetsNoControlCharacters(t *testing.T) {
	if got := withoutControls("çay\x1b]0;x\a\u009b\r\n\tb"); got != "çay]0;x\n\tb" {
		t.Errorf("text = %q", got)
	}
}
