package convert_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/reader/markdown"
)

func realPages(tb testing.TB, pattern string) []*html.Node {
	tb.Helper()
	records, err := corpus.Load(testenv.Shared(tb, "corpora"), pattern)
	if err != nil {
		tb.Fatal(err)
	}
	var roots []*html.Node
	for _, record := range records {
		if page, err := webpage.Parse([]byte(record.HTML), corpus.ContentType, base); err == nil {
			roots = append(roots, page.Root)
		}
	}
	return roots
}

func TestRealPagesGiveSoundBlocks(t *testing.T) {
	for _, root := range realPages(t, "defuddle") {
		blocks, _ := toMarkdown(root)
		checkBlocks(t, blocks)
	}
}

// BenchmarkWholePage converts and writes all of one real page, menus included.
func BenchmarkWholePage(b *testing.B) {
	roots := realPages(b, "zyte-dev")
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		blocks, _ := convert.Blocks(roots[i%len(roots):][:1], convert.Options{Base: base})
		markdown.Write(blocks, markdown.Options{Links: true})
	}
}

// BenchmarkGrowth shows that ten times the input takes ten times as long.
func BenchmarkGrowth(b *testing.B) {
	shapes := []struct{ name, start, unit string }{
		{"table", "<table><tr><th>A<th>B<th>C<th>D", "<tr><td>@<td>two words<td><a href=/x>link</a><td>4.5"},
		{"paragraph", "<p>", "some <b>bold</b> and\n<a href=/x>linked *</a> words $5 \\( "},
		{"code", "<pre>", "<span class=line><span class=ln>@</span>x := <span>1</span>\n</span>"},
		{"footnotes", "", "<p>a<sup><a href='#n@'>1</a></sup></p><p><a name=n@></a>note</p>"},
		{"tabs", "", "<div role=tablist><b role=tab>a</b></div><div role=tabpanel hidden>b</div>"},
		{"nesting", "", strings.Repeat("<ul><li><a href=/x><div>a</div></a>", 100) + strings.Repeat("</ul>", 100)},
	}
	for _, shape := range shapes {
		for _, count := range []int{2000, 20_000} {
			b.Run(fmt.Sprint(shape.name, "/", count), func(b *testing.B) {
				markup := []string{shape.start}
				for i := range count / (1 + len(shape.unit)/100) {
					markup = append(markup, strings.ReplaceAll(shape.unit, "@", fmt.Sprint(i)))
				}
				root := parse(b, strings.Join(markup, ""))
				b.ReportAllocs()
				for b.Loop() {
					blocks, _ := toMarkdown(root)
					markdown.Write(blocks, everything)
				}
			})
		}
	}
}
