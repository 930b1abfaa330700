package webpage_test

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/reader/document"
)

const storyURL = "https://example.org/news/story"

// pageAt parses source as if it came from address, which may be "".
func pageAt(t testing.TB, address, source string) *webpage.Page {
	t.Helper()
	var from *url.URL
	if address != "" {
		from, _ = url.Parse(address)
	}
	page, err := webpage.Parse([]byte(source), "text/html", from)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Release)
	return page
}

func TestParseNamesWhyItFails(t *testing.T) {
	if _, err := webpage.Parse(nil, "", nil); !errors.Is(err, document.ErrNoContent) {
		t.Errorf("an empty page: %v", err)
	}
	_, err := webpage.Parse([]byte(strings.Repeat("<div>", 5000)), "", nil)
	if !errors.Is(err, document.ErrTooLarge) || !strings.Contains(err.Error(), "2048 deep") {
		t.Errorf("a deep page: %v", err)
	}
}

func TestBase(t *testing.T) {
	const canonical = `<link rel="Canonical" href="https://example.net/a/b">`
	for _, test := range []struct{ address, source, want string }{
		{storyURL, canonical, storyURL},
		{storyURL, `<base target=_top><base href="../docs/"><base href="/other/">`, "https://example.org/docs/"},
		{storyURL, `<base href="javascript:void(0)">`, storyURL},
		{storyURL, `<template><base href="/inert/"></template>`, storyURL},
		{"", canonical, "https://example.net/a/b"},
		{"", canonical + `<base href="/docs/">`, "https://example.net/docs/"},
		{"", `<meta property="og:url" content="//example.net/c">`, "https://example.net/c"},
		{"", `<link rel=canonical href="/relative">`, "<nil>"},
	} {
		if got := fmt.Sprint(pageAt(t, test.address, test.source).Base); got != test.want {
			t.Errorf("Base of %s = %s, want %s", test.source, got, test.want)
		}
	}
}

func TestMetaContents(t *testing.T) {
	page := pageAt(t, "", `<meta name=" ROBOTS " content="noindex"><meta name="robotsx" content="no"><p>text<meta property="robots" content="noai">`)
	if got := page.MetaContents("Robots"); !slices.Equal(got, []string{"noindex", "noai"}) {
		t.Errorf("MetaContents = %q", got)
	}
}

func TestTextIsWhatAVisitorReads(t *testing.T) {
	page := pageAt(t, "", "<main> <h1>One</h1><p>t<b>w</b>o&nbsp;\n three<br>four<script>no()</script><i hidden>no</i></main>")
	main := cascadia.Query(page.Root, cascadia.MustCompile("body > main:has(h1 + p)"))
	if got := visible.Text(main); got != "One two three four" {
		t.Errorf("Text = %q", got)
	}
	if got := visible.TextUpTo(main, 7); got != "One two" {
		t.Errorf("TextUpTo = %q", got)
	}
}

func TestThin(t *testing.T) {
	long := strings.Repeat("word ", 300)
	for name, test := range map[string]struct {
		source string
		want   bool
	}{
		"980 characters":     {"<p>" + strings.Repeat("şeker ", 163), true},
		"1,020 characters":   {"<p>" + strings.Repeat("şeker ", 170), false},
		"300 ideographs":     {"<p>" + strings.Repeat("茶", 300), false},
		"white space":        {"<p>a" + strings.Repeat("<i> \n</i>", 2000) + "b", true},
		"code and templates": {"<p>a<script>" + long + "</script><style>" + long + "</style><template>" + long + "</template>", true},
		"styled away":        {`<body style="display:none"><p>` + long, false},
	} {
		if got := pageAt(t, "", test.source).Thin(); got != test.want {
			t.Errorf("%s: Thin = %v", name, got)
		}
	}
}

func TestRefresh(t *testing.T) {
	meta := func(content string) string { return `<meta http-equiv="Refresh" content="` + content + `">` }
	const next, none = "https://example.org/news/next", "<nil>"
	for _, test := range []struct{ header, source, want string }{
		{"", meta("0; url=next"), next},
		{"", meta(" 5.9 , URL = 'next' "), next},
		{"", meta("0;next"), next},
		{"", meta("0; url=next?a=b"), next + "?a=b"},
		{"1;url=/news/next", "<p>Moved", next},
		{"", `<base href="/news/deep/">` + meta("0;url=../next"), next},
		{"", meta("6; url=next"), none},
		{"", meta("99999999999999999999; url=next"), none},
		{"", meta("-1; url=next"), none},
		{"", meta("0"), none},
		{"", meta("0; url=story#part"), none},
		{"", meta("0; url=javascript:go()"), none},
		{"", "<noscript>" + meta("0; url=next") + "</noscript>", none},
		{"", "<body><noscript>" + meta("0; url=next") + "<p>" + strings.Repeat("A post that needs no script. ", 20) + "</noscript>", none},
		{"", meta("0; url=next") + "<p>" + strings.Repeat("word ", 300), none},
	} {
		target, ok := pageAt(t, storyURL, test.source).Refresh(test.header)
		if got := fmt.Sprint(target); got != test.want || ok != (target != nil) {
			t.Errorf("Refresh(%q) of %.70s = %s, %v; want %s", test.header, test.source, got, ok, test.want)
		}
	}
}

func FuzzPage(f *testing.F) {
	f.Add(`<base href=/a><meta http-equiv=refresh content="0;url='b"><p itemscope><i itemprop=isAccessibleForFree>false`, "1,c")
	f.Add(`<script type=application/ld+json>{"@graph":[{"@type":["Article"],"hasPart":[{"@id":"#a"}]},{"@id":"#a",`, "")
	f.Fuzz(func(t *testing.T, source, header string) {
		page, err := webpage.Parse([]byte(source), "", &url.URL{Scheme: "https", Host: "example.org"})
		if err != nil {
			return
		}
		defer page.Release()
		if page.Paywalled() && len(page.Scripts)+len(page.Properties) == 0 {
			t.Error("a page that declares nothing is paywalled")
		}
		if target, ok := page.Refresh(header); ok && (target.Host == "" || !strings.HasPrefix(target.Scheme, "http")) {
			t.Errorf("Refresh = %s", target)
		}
	})
}

// BenchmarkParse takes one page of the timing corpora for each iteration.
func BenchmarkParse(b *testing.B) {
	records, err := corpus.Load(testenv.Shared(b, "corpora"), "[tz]*")
	if err != nil {
		b.Fatal(err)
	}
	var bodies [][]byte
	for _, record := range records {
		bodies = append(bodies, []byte(record.HTML))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		page, err := webpage.Parse(bodies[i%len(bodies)], corpus.ContentType, nil)
		if err != nil {
			b.Fatal(err)
		}
		page.Release()
	}
}
