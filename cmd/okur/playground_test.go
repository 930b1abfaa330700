package main

import (
	"html"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
)

// hostileText tries, as HTML and as Markdown, to run script and to load LEAK.
const hostileText = `Hostile words: <script>alert(1)</script> <img src="LEAK" onerror="alert(2)"> <svg onload="alert(3)"></svg>

<iframe src="LEAK"></iframe><link rel="stylesheet" href="LEAK"><style>@import "LEAK";</style>

![picture](LEAK) [script](javascript:alert(4)) <javascript:alert(5)> [Okur itself](/LEAK) [title](LEAK "\" onerror=\"alert(6)")
`

// dialectPage has each row of the dialect in docs/markdown.md.
const dialectPage = `<title>Dialect</title><main><h1>Dialect</h1><h3>Small</h3>
<p>If <math alttext="f(x^*) = g(y^*)"></math> then <math alttext="\{a_1\} \\ b_2"></math>2 costs $5 or <b>$6</b>.</p>
<math display="block" alttext="a < b_{*} * c_{*}"></math>
<p>H<sub>2</sub>O, 10<sup>6</sup>, <del>old</del>, a<del>(b)</del>c, *golden hour*, &lt;sub&gt;, [x] and
a mark<sup><a href="#n7" role="doc-noteref">7</a></sup>.</p>
<ul><li><input type="checkbox" checked> Boil</li><li><input type="checkbox"> Pour</li><li><a href="/x">x</a></li></ul>
<ol start="3"><li>Third</li><li value="9">Ninth</li></ol>
<pre><code class="language-go">a := "` + "```" + `" // $*b*$</code></pre>
<table><tr><td>one<br>two</td><td>a|b</td></tr><tr><td><math alttext="|x|"></math></td><td>4</td></tr></table>
<blockquote><p>Quoted</p></blockquote><p><a href="/big"><img src="/leak" alt="A pot"></a></p>
<section role="doc-endnotes"><ol start="7"><li id="n7">Ibid.</li></ol></section></main>`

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
		"/dialect":    {Body: dialectPage},
		"/plain.txt":  {Body: "2*3*4\nis a line", Header: map[string]string{"Content-Type": "text/plain"}},
		"/hostile.md": hostile("text/markdown", func(text, _ string) string { return text }),
		"/hostile.html": hostile("text/html", func(text, leak string) string {
			text = html.EscapeString(text)
			return "<title>" + text + "</title><main><h2>" + text + "</h2><p>" + text + `<img src="` + leak + `" alt="A hostile picture"></p></main>`
		}),
	})
	demo := startListening(t, "demo", "--chrome=off", loopback)
	keyed := startListening(t, "demo", "--chrome=off", "--api-keys=KEY,çay'ı")
	runScript(t, "playground.ts", chrome, demo.url, keyed.url, site.URL)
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
	for _, request := range []any{wire.ExtractRequest{}, wire.SearchRequest{}} {
		for field := range reflect.TypeOf(request).Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "urls" {
				wantIn(t, page, ` name="`+name+`"`)
			}
		}
	}
	if strings.Contains(page, `id="samples"`) {
		t.Error("a server without the sample site offers its samples")
	}
	wantIn(t, page, "Header <code>Okur-Outcome</code>")
	for _, target := range matches(`href="#([^"]+)"`, page) {
		wantIn(t, page, `id="`+target+`"`)
	}
	if status, _ := okur.get(t, "/playground/preview"); status != http.StatusUnauthorized {
		t.Errorf("the preview answers %d without a key", status)
	}
}
