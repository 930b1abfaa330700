package tree

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/testenv"
)

// outline lists a tree's nodes, less what the package says it leaves out.
func outline(root *html.Node) []string {
	var lines []string
	var visit func(n *html.Node, depth int)
	visit = func(n *html.Node, depth int) {
		switch {
		case n.Type == html.DoctypeNode, n.Type == html.CommentNode && depth <= 2:
		case n.Type == html.ElementNode:
			lines = append(lines, fmt.Sprint(depth, " <", n.Namespace, " ", nameAndAttributes(n), ">"))
		case n.Type == html.TextNode && depth == 2: // white space, which comments may split
		default:
			lines = append(lines, fmt.Sprint(depth, " ", n.Type, " ", n.Data))
		}
		for child := range n.ChildNodes() {
			visit(child, depth+1)
		}
	}
	visit(root, 0)
	return lines
}

func nameAndAttributes(n *html.Node) string {
	if n.Namespace == "svg" && (n.Data != "svg" || n.Parent.Namespace == "svg") {
		return strings.ToLower(n.Data)
	}
	var attrs []string
	for _, attr := range n.Attr {
		key := strings.TrimPrefix(attr.Namespace+":", ":") + attr.Key
		if n.Namespace != "" {
			key = strings.ToLower(key)
		}
		attrs = append(attrs, key+"="+attr.Val)
	}
	slices.Sort(attrs)
	return fmt.Sprintf("%s %s %q", n.Data, n.DataAtom, attrs)
}

// departs reports whether html.Parse is no reference for a page: it has frames,
// or one of the things on which html.Parse leaves the standard.
func departs(text string, root *html.Node) bool {
	lower := strings.ToLower(text)
	foreign := strings.Contains(lower, "<svg") || strings.Contains(lower, "<math")
	if _, after, ok := strings.Cut(lower, "</"); ok && (foreign || strings.Contains(after, "<!d")) &&
		(strings.Contains(lower, "</body") || strings.Contains(lower, "</html")) {
		return true // it may put a late comment elsewhere
	}
	for n := range root.Descendants() {
		structural := traitsOf(n.DataAtom)&^(formats|headContent|rawText|special|void) != 0 || n.DataAtom == atom.Form
		switch {
		case n.DataAtom == atom.Frameset:
			return true
		case n.Namespace != "" && structural: // it takes an SVG <tr> for HTML's
			return true
		case n.DataAtom == atom.Caption && strings.Contains(lower, "<th"): // it lets <th> into a caption
			return true
		}
	}
	return foreign && strings.Contains(lower, "<template") // it stops at a template in SVG
}

// difference returns where the two parsers disagree on text, or "", but for
// where the library departs.
func difference(text string) string {
	return compare(text, true)
}

func compare(text string, excuse bool) string {
	want, err := html.Parse(strings.NewReader(text))
	tree, ourErr := Parse(text)
	if ourErr == nil {
		defer tree.Release()
	}
	if err != nil || excuse && departs(text, want) {
		return ""
	}
	if ourErr != nil {
		return ourErr.Error()
	}
	got, wanted := append(outline(tree.Root), "end"), append(outline(want), "end")
	for i := range min(len(got), len(wanted)) {
		if got[i] != wanted[i] {
			return fmt.Sprintf("node %d is %.200q, want %.200q", i, got[i], wanted[i])
		}
	}
	return ""
}

func TestSameTreeAsTheLibraryOnTheCorpora(t *testing.T) {
	records, err := corpus.Load(testenv.Shared(t, "corpora"), "*")
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records {
		if diff := compare(record.HTML, false); diff != "" {
			t.Errorf("%s: %s", record.ID, diff)
		}
	}
}

var pieces = strings.Split(`x|y z| |`+"\n|\r\n|\x00"+`|&amp;|&#13;|<|<!--c-->|<!DOCTYPE html>|<![CDATA[d]]>|</>|<a href=1>|<b id=1 class="a&amp;b">|<b class="a&amp;b" id=1>|`+
	`<input type=hidden>|<font size=2>|<svg/>|<path d="M0"/>|<annotation-xml encoding="text/html">|<DIV ID=A>|<body class=b>|<html lang=tr>|<br/>`, "|")

var names = strings.Fields(`a a b b i nobr font p p div div span li ul dd dt h1 h2 pre form button select option optgroup hr br img image input
	table table tr tr td td th tbody thead caption colgroup col template object ruby rt rtc rb svg math mi title desc foreignObject
	script style textarea noscript iframe xmp meta head body html x-y dialog`)

func TestSameTreeAsTheLibraryOnTagSoup(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	failures := 0
	for range 30_000 {
		var soup []string
		some := make([]string, 2+random.IntN(8))
		for i := range some {
			some[i] = names[random.IntN(len(names))]
		}
		for range random.IntN(30) {
			name := some[random.IntN(len(some))]
			soup = append(soup, []string{"<" + name + ">", "<" + name + ">", "</" + name + ">", pieces[random.IntN(len(pieces))]}[random.IntN(4)])
		}
		if difference(strings.Join(soup, "")) == "" {
			continue
		}
		text := shortest(soup)
		t.Errorf("%q: %s", text, difference(text))
		if failures++; failures == 10 {
			return
		}
	}
}

// shortest drops the pieces of a failing input that it fails without.
func shortest(soup []string) string {
	for i := range slices.Backward(soup) {
		if less := slices.Delete(slices.Clone(soup), i, i+1); difference(strings.Join(less, "")) != "" {
			soup = less
		}
	}
	return strings.Join(soup, "")
}

func FuzzSameTreeAsTheLibrary(f *testing.F) {
	long := strings.Repeat("a<b; ", 300)
	for _, seed := range []string{
		"", "<!DOCTYPE html><title>a&amp;b</title><p>one<table><tr><td>two",
		"<b><p>one</b>two</p><a href=x>three<div><a href=y>four",
		"<table>lost<tr><b>found<td>cell</table>after",
		"<svg><title>t</title><foreignObject><p>in</p></foreignObject><![CDATA[c]]></svg><math><mi>x</mi></math>",
		"<template><tr><td>a</template><!--$?--><select><option>a<option>b</select></body><!--late-->",
		"<script>" + long + "</script><style>" + long + "\r\n</STYLE>x",
		"<script>" + long + "<!--<script></script>--></script>x<script>" + long + "</script >y<script>" + long,
		"<p title='" + long + long + long + "'>a<script id='" + long + long + long + "'><b></script><i>b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if diff := difference(text); diff != "" {
			t.Error(diff)
		}
	})
}

func TestSameTreeAsTheLibraryOnOddTags(t *testing.T) {
	pieces := []string{"<", "</", "<p", "<a", "<br", "<x-y", "</p", ">", ">", "/>", "/", " ", " ", "\n", "\r", "\x00", "=", `"`, "'", "a", "B", ` a="b"`, ` c='>'`, " d", "&amp;", "é"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		soup := make([]string, 12)
		for i := range soup {
			soup[i] = pieces[random.IntN(len(pieces))]
		}
		if text := "<body>" + strings.Join(soup, ""); difference(text) != "" {
			t.Fatalf("%q: %s", text, difference(text))
		}
	}
}
