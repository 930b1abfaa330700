// Package fragment reads the short pieces of HTML that feeds, notebooks and search results carry.
package fragment

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/tree"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// maxBytes is how much of a fragment Read looks at.
const maxBytes = 256 << 10

// HasImage reports, without parsing, whether Read may find an image.
func HasImage(fragment string) bool { return strings.Contains(fragment, "<img") }

// Blocks converts a fragment, and reports whether it was short enough to convert whole.
func Blocks(fragment string, base *url.URL) (blocks []document.Block, isWhole bool) {
	tree, err := tree.Parse(strings.ToValidUTF8(fragment[:min(len(fragment), maxBytes)], ""))
	if err != nil {
		return nil, false
	}
	defer tree.Release()
	visible.MarkHidden(tree.Root)
	blocks, _ = convert.Blocks([]*html.Node{tree.Root}, convert.Options{Base: base})
	return blocks, len(fragment) <= maxBytes
}

// Read returns what a visitor would see of a fragment: its words and its first image.
func Read(fragment string, base *url.URL) (words, image string) {
	if !strings.ContainsAny(fragment, "<&") {
		return fragment, ""
	}
	blocks, _ := Blocks(fragment, base)
	var text strings.Builder
	add := func(spans []document.Span) {
		for _, span := range spans {
			image = cmp.Or(image, span.Src)
		}
		text.WriteString(document.TextOf(spans))
		text.WriteByte(' ')
	}
	for _, block := range blocks {
		text.WriteString(block.Text)
		add(block.Spans)
		for _, row := range block.Rows {
			for _, cell := range row {
				add(cell)
			}
		}
	}
	return text.String(), image
}

// StripHighlights removes the tags that search providers mark words with, and decodes
// entities. Other tags stay, because a title such as "The <div> element" means them.
func StripHighlights(snippet string) string {
	var plain strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(snippet))
	for {
		kind := tokens.Next()
		tokens.NextIsNotRawText()
		raw := string(tokens.Raw())
		name, _ := tokens.TagName()
		switch atom.Lookup(name) {
		case atom.A, atom.B, atom.Code, atom.Em, atom.I, atom.Mark, atom.Span, atom.Strong, atom.Sub, atom.Sup, atom.U:
		case atom.Br, atom.P:
			plain.WriteByte(' ')
		default:
			plain.WriteString(html.UnescapeString(raw))
		}
		if kind == html.ErrorToken {
			return plain.String()
		}
	}
}
