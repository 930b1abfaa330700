package rest

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/testsite"
)

func TestOnePageOpensWithItsTitleAndSource(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/çay": {Body: story}})
	o := start(t)
	bare := strings.TrimPrefix(site.URL, "http://")
	for _, target := range []string{
		"/http://" + bare + "/%C3%A7ay?a=b&c=%2F", "/http:/" + bare + "/çay?a=b&c=%2F", "/" + bare + "/çay?a=b&c=%2F",
		"/%20HTTP://" + bare + "/çay?a=b&c=%2F%20", "/" + url.QueryEscape(site.URL+"/çay?a=b&c=%2F"),
	} {
		got := o.call(http.MethodGet, target, "", nil)
		if want := "# Tea\n\nSource: " + site.URL + "/%C3%A7ay?a=b&c=%2F\n\n" + sentence; !strings.HasPrefix(got.body, want) {
			t.Errorf("%s = %d %q, want %q first", target, got.status, got.body, want)
		}
		if got.header.Get("Okur-Outcome") != "ok" || got.header.Get("Okur-Site-Status") != "200" || got.header.Get("Content-Type") != "text/markdown; charset=utf-8" {
			t.Errorf("headers = %v", got.header)
		}
	}
}

func TestAHostNameIsToldFromAFileName(t *testing.T) {
	for target, want := range map[string]bool{
		"/example.org": true, "/bücher.de/a?b": true, "/b%C3%BCcher.de": true, "/me.github.io/": true, "/ftp://example.org": true,
		"/favicon.ico": false, "/robots.txt": false, "/extract?url=https://example.org": false, "/.well-known/x": false, "/": false,
	} {
		if _, got := pageTarget(target); got != want {
			t.Errorf("%s is a page: %v, want %v", target, got, want)
		}
	}
}

func TestOnePageTakesItsOptionsFromHeaders(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: story}, "/long": {Body: longStory(20)}})
	o := start(t)
	for _, tt := range []struct {
		path         string
		headers      header
		want, unwant string
	}{
		{"/", header{"X-Respond-With": "text"}, "Let the kettle", "# "},
		{"/", header{"X-Retain-Links": "none", "X-Retain-Images": "all", "Okur-Scope": "page", "X-No-Cache": "true"}, "![A cup]", "[kettle]"},
		{"/", header{"X-Target-Selector": "a", "X-Timeout": "5"}, "[kettle]", sentence},
		{"/long", header{"X-Max-Tokens": "200"}, "[Okur: ", "crop9x"},
		{"/long", header{"Okur-Query": "crop9x"}, "/long#s9", "crop19x"},
	} {
		if got := o.call(http.MethodGet, "/"+site.URL+tt.path, "", tt.headers).body; !strings.Contains(got, tt.want) || strings.Contains(got, tt.unwant) {
			t.Errorf("%v gave %q", tt.headers, got)
		}
	}
	if page := decode[wire.Page](t, o.call(http.MethodGet, "/"+site.URL, "", header{"Accept": "application/json"}), http.StatusOK); page.Title != "Tea" {
		t.Errorf("page = %+v", page)
	}
	for name, cause := range map[string]string{
		"X-Set-Cookie": "one identity", "X-Proxy-Url": "one identity", "X-User-Agent": "one identity",
		"X-Return-Format": "markdown, text", "X-Timeout": "X-Timeout", "X-Max-Tokens": "X-Max-Tokens", "X-Retain-Links": "X-Retain-Links",
	} {
		wantProblem(t, o.call(http.MethodGet, "/"+site.URL, "", header{name: "other"}), http.StatusBadRequest, cause)
	}
}

func TestOnePageThatWasNotReadIs422(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Status: 429, Header: header{"Retry-After": "90"}, Body: story}})
	o := start(t)
	got := o.call(http.MethodGet, "/"+site.URL, "", nil)
	if got.status != 422 || !strings.HasPrefix(got.body, "Not read: the site answered 429") || strings.Contains(got.body, sentence) ||
		got.header.Get("Okur-Outcome") != "site_refused" || got.header.Get("Okur-Site-Status") != "429" || got.header.Get("Retry-After") != "90" {
		t.Errorf("answer = %+v", got)
	}
	got = o.call(http.MethodGet, "/"+site.URL, "", header{"Accept": "application/json"})
	if decode[wire.Failure](t, got, 422).Outcome != "backing_off" || got.header.Get("Okur-Site-Status") != "" {
		t.Errorf("answer = %+v", got)
	}
}

func TestOnePageGivesAMarkdownFilesTitleOnceAndLosesNothing(t *testing.T) {
	for file, want := range map[string]string{
		"# Tea\nSteep it.\n":           "Steep it.\n",
		"Tea\n===\n\nSteep it.\n":      "Steep it.\n",
		"Tea\n\n# Tea\n":               "Tea\n\n# Tea\n",
		"# [Tea](/tea)\n\nSteep it.\n": "# [Tea](/tea)\n\nSteep it.\n",
	} {
		_, urls := sites(t, 1, testsite.Page{Header: header{"Content-Type": "text/markdown"}, Body: file})
		if got := start(t).call(http.MethodGet, "/"+urls[0], "", nil).body; got != "# Tea\n\nSource: "+urls[0]+"\n\n"+want {
			t.Errorf("%q gave %q", file, got)
		}
	}
}

func TestAnAddressThatASiteChoosesIsNoMarkup(t *testing.T) {
	const target = "/?![x](/pixel.png)"
	site := testsite.New(t, testsite.Pages{"/": {Body: story}, "/old": {Status: http.StatusFound, Header: header{"Location": target}}})
	if got := start(t).call(http.MethodGet, "/"+site.URL+"/old", "", nil).body; !strings.Contains(got, "Source: <"+site.URL+target+">\n") {
		t.Errorf("answer = %q", got)
	}
}

func TestJinasLinksSummaryListsTheWholePagesLinks(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: `<nav><a href="/tea_shop_">The *shop*</a></nav>` + story}})
	o := start(t)
	asMarkdown := "\n\nLinks:\n\n- [The \\*shop\\*](" + site.URL + "/tea_shop_)\n- [kettle](" + site.URL + "/kettle)\n"
	if got := o.call(http.MethodGet, "/"+site.URL, "", header{"X-With-Links-Summary": "true", "X-Retain-Links": "none"}); !strings.HasSuffix(got.body, asMarkdown) || !strings.Contains(got.body, "the kettle cool") {
		t.Errorf("as Markdown: %q", got.body)
	}
	if got := o.call(http.MethodGet, "/"+site.URL, "", header{"X-With-Links-Summary": "all", "X-Respond-With": "text"}); !strings.HasSuffix(got.body, "- kettle: "+site.URL+"/kettle\n") {
		t.Errorf("as text: %q", got.body)
	}
	page := decode[wire.Page](t, o.call(http.MethodGet, "/"+site.URL, "", header{"X-With-Links-Summary": "true", "Accept": "application/json"}), http.StatusOK)
	if !strings.HasSuffix(page.RawContent, asMarkdown) {
		t.Errorf("as JSON: %q", page.RawContent)
	}
	wantProblem(t, o.call(http.MethodGet, "/"+site.URL, "", header{"X-With-Links-Summary": "some"}), http.StatusBadRequest, "X-With-Links-Summary")
}

func TestJinasTokenBudgetRefusesALongerPage(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: storyWithComments()}})
	o := start(t)
	wantProblem(t, o.call(http.MethodGet, "/"+site.URL, "", header{"X-Token-Budget": "200"}), http.StatusConflict, "X-Max-Tokens")
	wantProblem(t, o.call(http.MethodGet, "/"+site.URL, "", header{"X-Token-Budget": "many"}), http.StatusBadRequest, "whole number")
	for _, fits := range []header{{"X-Token-Budget": "2000"}, {"X-Token-Budget": "200", "X-Max-Tokens": "120"}} {
		if got := o.call(http.MethodGet, "/"+site.URL, "", fits); got.status != http.StatusOK || !strings.Contains(got.body, "In step 0") {
			t.Errorf("%v = %d %s", fits, got.status, got.body)
		}
	}
}
