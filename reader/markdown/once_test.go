package markdown_test

import (
	"slices"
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
	got := markdown.WriteEach([][]document.Block{links(other), links(other)}, markdown.Options{Links: true, LinksOnce: true})
	if want := []string{"[x](" + other + ");", "x;"}; !slices.Equal(got, want) {
		t.Errorf("WriteEach = %q, want %q", got, want)
	}
}
