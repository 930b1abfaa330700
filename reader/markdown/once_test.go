package markdown_test

import (
	"testing"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

func TestLinksOnceGivesEachAddressOnceAndNoneWithinThePage(t *testing.T) {
	const page, other = "https://a.example/doc", "https://a.example/other"
	links := func(addresses ...string) []document.Block {
		var spans []document.Span
		for _, address := range addresses {
			spans = append(spans, document.Span{Text: "x", Link: address}, document.Span{Text: ";"})
		}
		return []document.Block{{Spans: spans}}
	}
	tests := []struct {
		name, page string
		blocks     []document.Block
		want       string
	}{
		{"repeated", page, links(other, other, other+"#part"), "[x](" + other + ");x;[x](" + other + "#part);"},
		{"within the page", page + "#top", links(page+"#part", page, page+"?p=2"), "x;x;[x](" + page + "?p=2);"},
		{"an app's routes", page + "#/a?id=b", links(page+"#/a?id=c", page+"#/b"), "x;[x](" + page + "#/b);"},
		{"one link in two styles", page, []document.Block{{Spans: []document.Span{
			{Text: "a ", Link: other}, {Text: "b", Link: other, Marks: document.InlineCode},
		}}}, "[a `b`](" + other + ")"},
		{"first on an image that is not written", page, []document.Block{{Spans: []document.Span{
			{Kind: document.Image, Src: "https://a.example/i.png", Link: other}, {Text: "See "}, {Text: "x", Link: other},
		}}}, "See [x](" + other + ")"},
	}
	for _, tt := range tests {
		if got := markdown.Write(tt.blocks, markdown.Options{Links: true, LinksOnce: true, Page: tt.page}); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestAnAddressThatAnEarlierTextGaveIsLeftOut(t *testing.T) {
	for _, address := range []string{
		"https://a.example/doc", "https://a.example/Tea_(meal)", "https://a.example/a b)|c", "https://a.example/?a&copy;", "mailto:a@a.example",
	} {
		for _, label := range []string{"x", address} {
			link := func(label, address string) []document.Block {
				return []document.Block{{Spans: []document.Span{{Text: label, Link: address}, {Text: ")."}}}}
			}
			opts := markdown.Options{Links: true, LinksOnce: true, Given: new(markdown.Given)}
			first := markdown.Write(link(label, address), opts)
			opts.Given.Add(first)
			if got := markdown.Write(link("y", address), opts); got != "y)." || !opts.Given.RepeatedIn(first) {
				t.Errorf("after %q comes %q", first, got)
			}
			if got := markdown.Write(link("y", address+"2"), opts); got == "y)." || opts.Given.RepeatedIn(got) {
				t.Errorf("after %q, a longer address gives %q", first, got)
			}
		}
	}
}
