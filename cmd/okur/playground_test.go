package main

import (
	"html"
	"net/http"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
)

// hostileText tries, as HTML and as Markdown, to run script and to load LEAK.
const hostileText = `Hostile words: <script>alert(1)</script> <img src="LEAK" onerror="alert(2)"> <svg onload="alert(3)"></svg>

<iframe src="LEAK"></iframe><link rel="stylesheet" href="LEAK"><style>@import "LEAK";</style>

![picture](LEAK) [script](javascript:alert(4)) <javascript:alert(5)> [Okur itself](/LEAK) [title](LEAK "\" onerror=\"alert(6)")
`

func TestThePlaygroundWorksInABrowser(t *testing.T) {
	chrome := testenv.Chrome(t)
	testenv.Program(t, "curl")
	hostile := func(contentType string, wrap func(text, leak string) string) testsite.Page {
		return testsite.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
			leak := "http://" + r.Host + "/leak"
			w.Header().Set("Content-Type", contentType)
			_, _ = w.Write([]byte(wrap(strings.ReplaceAll(hostileText, "LEAK", leak), leak)))
		}}
	}
	site := testsite.New(t, testsite.Pages{
		"/long":       {Body: longPage(1000)},
		"/hostile.md": hostile("text/markdown", func(text, _ string) string { return text }),
		"/hostile.html": hostile("text/html", func(text, leak string) string {
			text = html.EscapeString(text)
			return "<title>" + text + "</title><main><h2>" + text + "</h2><p>" + text + `<img src="` + leak + `" alt="A hostile picture"></p></main>`
		}),
	})
	demo := startListening(t, "demo", "--chrome=off", loopback)
	runScript(t, "playground.ts", chrome, demo.url, startKeyedDemo(t).url, site.URL)
	if hits := site.Hits("/leak"); hits != 0 {
		t.Errorf("a page's text made %d requests", hits)
	}
}

func TestThePlaygroundIsOpenAndListsEveryRouteAndField(t *testing.T) {
	okur := startServer(t, "--api-keys=KEY")
	_, page := okur.get(t, "/")
	specification := readDoc(t, "openapi.yaml")
	for _, route := range matches(`(?m)^  (/\S*):$`, specification) {
		wantIn(t, page, "</span> "+route+"</code>")
	}
	for _, field := range matches(`(?m)^ +(\w+): \{ type: .*description:`, specification) {
		if field != "schema" {
			wantIn(t, page, "<dt><code>"+field+"</code>")
		}
	}
	wantIn(t, page, "Header <code>Okur-Outcome</code>")
	for _, target := range matches(`href="#([^"]+)"`, page) {
		wantIn(t, page, `id="`+target+`"`)
	}
	if status, _ := okur.get(t, "/playground/preview"); status != http.StatusUnauthorized {
		t.Errorf("the preview answers %d without a key", status)
	}
}
