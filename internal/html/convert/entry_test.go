package convert_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/reader/document"
)

func TestEntriesAreFoundByStructure(t *testing.T) {
	box := func(name string) string {
		return `<div class="member"><div><a id="` + name + `">` + name + `</a> : Int</div><div><p>Does it.</p></div></div>`
	}
	// Each block is its depth, a star if it is a term, and its text.
	tests := []struct{ name, markup, want string }{
		{"terms", `<dl><dt>-p<dt>--patch<dd><p>Patches.<dl><dt>mode<dd>How.</dl>More.</dl><p>After.`, "0*-p|0*--patch|1 Patches.|1*mode|2 How.|1 More.|0 After."},
		{"a name and its type", `<dl><dt><strong>sep</strong><span class="kind">str</span><dd>Parts.</dl>`, "0*sep str|1 Parts."},
		{"a summary", `<details open><summary>Refunds</summary>Within a week.</details><p>After.`, "0*Refunds|1 Within a week.|0 After."},
		{"repeated boxes", box("first") + box("second"), "0*first : Int|1 Does it.|0*second : Int|1 Does it."},
		{"a lone box", box("first"), "0 first : Int|0 Does it."},
		{"boxes of prose", strings.Repeat(`<div class="row" id="r"><p>It rained.</p><p>Then not.</p></div>`, 2), "0 It rained.|0 Then not.|0 It rained.|0 Then not."},
		{"boxes of chapters", strings.Repeat(`<div class="row" id="r"><p>New</p><h2>Tea</h2></div>`, 2), "0 New|0 Tea|0 New|0 Tea"},
	}
	for _, tt := range tests {
		blocks, _ := convert.Blocks([]*html.Node{parse(t, tt.markup)}, convert.Options{Base: base})
		var got []string
		for _, b := range blocks {
			got = append(got, fmt.Sprint(b.Depth, map[bool]string{true: "*", false: " "}[b.Term], document.TextOf(b.Spans)))
		}
		if strings.Join(got, "|") != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, strings.Join(got, "|"), tt.want)
		}
	}
}

func TestAListingHasTheAnchorOfItsFirstLine(t *testing.T) {
	for markup, want := range map[string]string{
		"<pre><span id=\"line-1\">a</span>\n<span id=\"line-2\">b</span></pre>":                                             "line-1",
		"<div><pre class=\"line-numbers\"><span id=\"1\">1</span>\n<span id=\"2\">2</span></pre><pre>a\nb</pre></div>":      "1",
		"<table><tr><td class=\"linenumbers\"><pre><a id=\"n1\">1</a>\n<a id=\"n2\">2</a></pre><td><pre>a\nb</pre></table>": "n1",
	} {
		blocks, _ := convert.Blocks([]*html.Node{parse(t, markup)}, convert.Options{Base: base})
		if len(blocks) != 1 || !slices.Contains(blocks[0].Anchors, want) {
			t.Errorf("%s gives %+v", markup, blocks)
		}
	}
}
