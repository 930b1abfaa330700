package visible_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/internal/html/webpage"
)

func TestContentThatIsInTheHTMLIsRecovered(t *testing.T) {
	long := strings.TrimSpace(strings.Repeat("Words of a post. ", 20))
	tests := []struct{ name, body, want string }{
		{
			"a streamed boundary replaces its fallback",
			`<p>a</p><!--$?--><template id="B:0"></template><!--$--><p>wait</p><!--/$--><p>more</p><!--/$--><p>c</p><div hidden id="S:0"><p>b</p></div>`,
			"a b c",
		},
		{
			"segments nest, in any order, paired by script",
			`<!--$?--><template id="B:0"></template>wait<!--/$--><div hidden id="S:7"><p>b</p></div>
			<div hidden id="S:0"><p>a</p><template id="P:1"></template><p>c</p></div><script>$RS("S:7","P:1");$RC("B:0","S:0")</script>`,
			"a b c",
		},
		{
			"streamed table rows",
			`<table><tbody><tr><td>a</td></tr><template id="P:1"></template></tbody></table><table hidden><tbody id="S:1"><tr><td>b</td></tr></tbody></table>`,
			"a b",
		},
		{"a boundary that never came keeps its fallback", `<!--$?--><template id="B:0"></template>wait<!--/$-->`, "wait"},
		{"a segment with no place stays hidden", `a<div hidden id="S:0">b<template id="B:0"></template></div>`, "a"},
		{
			"a shadow root places its host's children",
			`<x-card><template shadowrootmode="open"><h2><slot name="title">untitled</slot></h2><p><slot></slot></p><p><slot name="end">c</slot></p></template>` +
				`b<i slot="title">a</i><i slot="none">unplaced</i></x-card>`,
			"a b c",
		},
		{
			"a slot passed on to an inner shadow root",
			`<x-a><template shadowrootmode="open"><x-b><template shadowrootmode="closed">a <slot></slot> c</template><slot></slot></x-b></template>b</x-a>`,
			"a b c",
		},
		{
			"a forum's posts in noscript",
			`<div id="app">Forum</div><noscript><div itemprop="text">` + long + `</div><p>Best viewed with JavaScript enabled</p></noscript>`,
			"Forum " + long,
		},
		{"a plea for scripts", `<div id="app"></div><noscript>Please enable JavaScript to use this site. ` + long + `</noscript>`, ""},
		{"noscript beside the page's own text", `<p>` + long + ` More.</p><noscript><article>` + long + `</article></noscript>`, long + " More."},
		{"a page that is hidden while it loads", `<div style="visibility:hidden"><h1>Title</h1>` + long + `</div>`, "Title " + long},
		{"a hidden rival to the page's title", `<h1>Title</h1><div style="display:none"><h1>Rival</h1>` + long + `</div>`, "Title"},
		{"a Marko fragment", `<p>a</p><span id="afshopph1">wait</span><p>c</p><div id="afshop1" style="display:none"><p>b</p></div>`, "a b c"},
		{"a box that a script shows", `<h1>Title</h1><div id="all" style="display:none">` + long + `</div><script>$("#all").show()</script>`, "Title " + long},
		{"a box that no script names", `<h1>Title</h1><div id="all" style="display:none">` + long + `</div><script>go()</script>`, "Title"},
		{"a dialog that a script shows", `<h1>Title</h1><div id="cookies" style="display:none">` + long + `</div><script>$("#cookies")</script>`, "Title"},
		{"a page that a browser found hidden", `<div hidden><h1>Title</h1>` + long + `</div>`, ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := shownIn(t, tt.body); got != tt.want {
				t.Errorf("text = %q, want %q", got, tt.want)
			}
		})
	}
}

func TestAShortThreadInNoscriptNeedsNoBrowser(t *testing.T) {
	const body = `<body><div id="app"></div><script src="/app.js"></script>
		<noscript><div class="post">Does the early ferry still run on Sundays, now that winter is here?</div></noscript>`
	page, err := webpage.Parse([]byte(body), "text/html", nil)
	if err != nil {
		t.Fatal(err)
	}
	if page.Unfinished(nil) != webpage.Finished {
		t.Error("the page is taken for a shell")
	}
}

func TestSelfClosedElementsOfXHTMLAreEmpty(t *testing.T) {
	page, err := webpage.Parse([]byte(`<html><head><title/><script src="a.js" /></head><body>a<br/>b</body></html>`), "application/xhtml+xml", nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := visible.Text(page.Root); got != "a b" {
		t.Errorf("text = %q, want %q", got, "a b")
	}
}

func TestAChainOfSegmentsCannotDeepenTheTreeWithoutEnd(t *testing.T) {
	var body strings.Builder
	body.WriteString(`<template id="P:0"></template>`)
	for i := range 5000 {
		fmt.Fprintf(&body, `<div hidden id="S:%d"><div>a<template id="P:%d"></template></div></div>`, i, i+1)
	}
	if depth := strings.Count(shownIn(t, body.String()), "a"); depth < 500 || depth > 512 {
		t.Errorf("%d segments were placed, want those down to a depth of 512", depth)
	}
}

func FuzzRecoveryKeepsTheTreeSound(f *testing.F) {
	f.Add(`<!--$?--><template id="B:0"></template>a<!--/$--><div hidden id="S:0"><template id="P:1"></template></div><script>$RS("S:0","P:1")</script>`)
	f.Add(`<span id="afph1"></span><div id="af1" style="display:none"><ul><li onclick>a<li onclick>b</ul><div>c</div><div hidden>d</div></div>`)
	f.Add(`<p><template shadowrootmode="open"><slot><slot name="a"></slot></slot></template><i slot="a">b</i>c</p>`)
	f.Add(`<noscript><article>` + strings.Repeat("word ", 20) + `</article></noscript><div style="opacity:0;font-size:0"><h1>a</h1></div>`)
	f.Add(`<style>@import "a"; .a,p#b{left:-999px} @media x{.c{display:none}}</style><p class="a" style="clip:rect(0 0 0 0)">a</p>`)
	f.Fuzz(func(t *testing.T, body string) {
		page, err := webpage.Parse([]byte(body), "text/html; charset=utf-8", nil)
		if err != nil {
			t.Skip(err)
		}
		for n := range page.Root.Descendants() {
			if n.NextSibling != nil && (n.NextSibling.PrevSibling != n || n.NextSibling.Parent != n.Parent) {
				t.Fatalf("the siblings of %q are not linked both ways", n.Data)
			}
		}
		visible.Text(page.Root)
	})
}
