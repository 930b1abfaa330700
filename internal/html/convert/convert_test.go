package convert_test

import (
	"bytes"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

var (
	base       = &url.URL{Scheme: "https", Host: "example.org", Path: "/docs/page"}
	everything = markdown.Options{Links: true, Images: true}
)

// A fixture in testdata is "=== name", HTML, "---" and Markdown, each starting a line.
type fixture struct{ name, markup, want string }

func fixtures(tb testing.TB) []fixture {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/*.txt")
	var all []fixture
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		for _, entry := range strings.Split("\n"+strings.TrimSuffix(string(text), "\n"), "\n=== ")[1:] {
			name, rest, _ := strings.Cut(entry, "\n")
			markup, want, _ := strings.Cut(rest, "\n---\n")
			all = append(all, fixture{filepath.Base(path) + "/" + name, markup, want})
		}
	}
	if len(all) == 0 {
		tb.Fatal("no fixtures")
	}
	return all
}

func parse(tb testing.TB, markup string) *html.Node {
	tb.Helper()
	page, err := webpage.Parse([]byte("<!DOCTYPE html><body>"+markup), "text/html; charset=utf-8", base)
	if err != nil {
		tb.Fatal(err)
	}
	return page.Root
}

// toMarkdown leaves out the elements marked data-skip.
func toMarkdown(roots ...*html.Node) ([]document.Block, []string) {
	return convert.Blocks(roots, convert.Options{Base: base, Skip: func(n *html.Node) bool { return dom.HasAttr(n, "data-skip") }})
}

func TestFixtures(t *testing.T) {
	for _, f := range fixtures(t) {
		t.Run(f.name, func(t *testing.T) {
			root := parse(t, f.markup)
			before := render(t, root)
			blocks, _ := toMarkdown(root)
			if got := markdown.Write(blocks, everything); got != f.want {
				t.Errorf("got\n%s\n\nwant\n%s", got, f.want)
			}
			if render(t, root) != before {
				t.Error("the tree was changed")
			}
		})
	}
}

func render(t *testing.T, root *html.Node) string {
	t.Helper()
	var out bytes.Buffer
	if err := html.Render(&out, root); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAnchorsLeadToTheirBlocksNearestFirst(t *testing.T) {
	blocks, _ := toMarkdown(parse(t, `<section id="install"><span id="id1"></span><h2>Install<a class="headerlink" href="#install">¶</a></h2>
		<p>One <a name="old">two</a></p><div id="listing"><pre>a</pre></div></section>
		<div id="outer"><h2 id="use">Use</h2></div>
		<div><h2>Help</h2><a id="user-content-help" class="anchor" href="#help"></a></div>
		<table id="t"><tr><th>A<th>B<tr id="r"><td>1<td>2</table>`))
	var got [][]string
	for _, b := range blocks {
		got = append(got, b.Anchors)
	}
	want := [][]string{{"install", "id1"}, {"old"}, {"listing"}, {"use", "outer"}, {"help", "user-content-help"}, {"t", "r"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("anchors = %q, want %q", got, want)
	}
}

func TestOnlyAltTextThatAddsSomethingIsWritten(t *testing.T) {
	blocks, _ := toMarkdown(parse(t, `<img src="/a.png" alt="Chart of otter sightings, rising each month"><p>One</p>
		<img src="/b.png" alt="Logo"><img src="/c.png" alt="photo of the mill race at dawn.jpg">
		<figure><img src="/d.png" alt="An otter climbing the sluice gate"><figcaption>Two</figcaption></figure>
		<a href="/e"><img src="/e.png" alt="Read all about the new weir"></a>
		<img src="/f.png" alt="Why the trout came back this year"><h2>Why the trout came back this year</h2>`))
	want := "Chart of otter sightings, rising each month\n\nOne\n\nTwo\n\n## Why the trout came back this year"
	if got := markdown.Write(blocks, markdown.Options{Links: true}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRootsFromInsideAStructure(t *testing.T) {
	root := parse(t, `<ol start="4"><li>a<li>b<li>c</ol><pre><code class="language-c">d
 e</code></pre><table><tr><th>f<th>g<tr><td>h<td>i</table>`)
	var roots []*html.Node
	for n := range root.Descendants() {
		if n.DataAtom == atom.Code || n.DataAtom == atom.Tr || n.DataAtom == atom.Li && n.PrevSibling != nil {
			roots = append(roots, n)
		}
	}
	blocks, _ := toMarkdown(roots...)
	if got, want := markdown.Write(blocks, everything), "5. b\n6. c\n\n```c\nd\n e\n```\n\n| f | g |\n| --- | --- |\n| h | i |"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARootNeedsNoDocumentAroundIt(t *testing.T) {
	for _, f := range fixtures(t) {
		for _, n := range slices.Backward(slices.Collect(parse(t, f.markup).Descendants())) {
			if n.Parent.DataAtom == atom.Body {
				n.Parent.RemoveChild(n)
				blocks, _ := toMarkdown(n)
				checkBlocks(t, blocks)
			}
		}
	}
}

func TestWithoutABaseOnlyAbsoluteLinksStay(t *testing.T) {
	blocks, _ := convert.Blocks([]*html.Node{parse(t, `<a href="/a">a</a> <a href="#b">b</a> <a href="https://example.org/c">c</a>`)}, convert.Options{})
	if got, want := markdown.Write(blocks, everything), "a b [c](https://example.org/c)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinksResolveAsTheLibraryWould(t *testing.T) {
	for _, address := range []string{"https://example.org", "https://example.org/a/b?c=d#e", "http://example.org:8080/a/../b/"} {
		page, _ := url.Parse(address)
		for _, reference := range []string{"x", "x/y?z", "/x", "/x/../y", "./x", "..", "?q", "#f", "//other.example/x", "x:y/../z", "https://other.example/x/./y", "ç"} {
			blocks, _ := convert.Blocks([]*html.Node{parse(t, `<a href="`+reference+`">label</a>`)}, convert.Options{Base: page})
			want := ""
			if resolved, err := page.Parse(reference); err == nil && resolved.Host != "" {
				want = resolved.String()
			}
			if got := blocks[0].Spans[0].Link; got != want {
				t.Errorf("%q against %s = %q, want %q", reference, address, got, want)
			}
		}
	}
}

func TestOutputGrowsNoFasterThanThePage(t *testing.T) {
	tests := map[string]struct{ markup, note string }{
		"staircase of spans":            {"<table><tr><th>a<th>b" + strings.Repeat("<tr><td rowspan=9999 colspan=999>a<td>b", 2000), "too many merged"},
		"one long row":                  {"<table><tr>" + strings.Repeat("<th>a", 2000) + strings.Repeat("<tr><td>b", 2000), "too many merged"},
		"long merged cell":              {"<table><tr><th>a<th>b<tr><td rowspan=0>" + strings.Repeat("word ", 2000) + strings.Repeat("<td>b<tr>", 2000), "too many to repeat"},
		"merged tables in merged cells": {strings.Repeat("<table><tr><th>a<th>b<th>c<tr><td>d<td>e<td>f<tr><td>g<td colspan=2>", 100), "too many to repeat"},
		"an unclosed long link":         {"<p><a href=/" + strings.Repeat("x", 9000) + ">" + strings.Repeat("a<p>", 2000), "lost their addresses"},
		"a wide merged cell":            {"<table><tr><th>a<th>b<tr><td colspan=50>c<td>d", "too wide"},
		"a long drop-down list":         {"<select name=size>" + strings.Repeat("<option>a", 101), "cut after"},
		"deep lists":                    {strings.Repeat("<ul><li>a", 500), "nested more than"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			blocks, notes := toMarkdown(parse(t, tt.markup))
			if size := len(markdown.Write(blocks, everything)); size > 20*len(tt.markup) {
				t.Errorf("%d bytes from %d", size, len(tt.markup))
			}
			if !slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, tt.note) }) {
				t.Errorf("notes = %q, want one with %q", notes, tt.note)
			}
		})
	}
}

func FuzzConvert(f *testing.F) {
	for _, fixture := range fixtures(f) {
		f.Add(fixture.markup)
	}
	f.Fuzz(func(t *testing.T, markup string) {
		page, err := webpage.Parse([]byte(markup), "text/html; charset=utf-8", base)
		if err != nil {
			t.Skip(err)
		}
		blocks, _ := toMarkdown(page.Root)
		checkBlocks(t, blocks)
	})
}

// checkBlocks tests what the document model promises of any blocks.
func checkBlocks(t *testing.T, blocks []document.Block) {
	t.Helper()
	for _, b := range blocks {
		if b.Kind == document.Table && slices.ContainsFunc(b.Rows, func(row []document.Cell) bool { return len(row) != len(b.Rows[0]) }) {
			t.Error("a table's rows differ in length")
		}
		for _, span := range b.Spans {
			for _, address := range []string{span.Link, span.Src} {
				if scheme, _, _ := strings.Cut(address, ":"); !slices.Contains([]string{"", "http", "https", "ftp", "mailto", "tel"}, scheme) {
					t.Errorf("an address has the scheme %q", scheme)
				}
			}
		}
	}
	for _, opts := range []markdown.Options{everything, {Plain: true}} {
		if strings.ContainsFunc(markdown.Write(blocks, opts), func(r rune) bool { return r >= 0xE0000 && r <= 0xE007F }) {
			t.Error("a tag character was written")
		}
	}
}
