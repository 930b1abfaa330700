package corpus

import (
	"html"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// PlainText returns what a reader of markdown sees: no syntax, link targets or images.
func PlainText(markdown string) string {
	source := []byte(markdown)
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote)).Parser()
	var plain strings.Builder
	writeText(&plain, parser.Parse(text.NewReader(source)), source)
	return plain.String()
}

func writeText(plain *strings.Builder, node ast.Node, source []byte) {
	switch n := node.(type) {
	case *ast.Image:
		return
	case *ast.Text:
		if n.IsRaw() {
			plain.Write(n.Value(source))
		} else {
			plain.WriteString(html.UnescapeString(string(util.UnescapePunctuations(n.Value(source)))))
		}
		if n.SoftLineBreak() || n.HardLineBreak() {
			plain.WriteByte('\n')
		}
	case *ast.AutoLink:
		plain.Write(n.Label(source))
	case *ast.RawHTML:
		if strings.HasPrefix(string(n.Segments.Value(source)), "<br") {
			plain.WriteByte('\n')
		}
	case *ast.FencedCodeBlock, *ast.CodeBlock, *ast.HTMLBlock:
		plain.Write(n.Lines().Value(source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		writeText(plain, child, source)
	}
	if node.Type() == ast.TypeBlock || node.Kind() == east.KindTableCell {
		plain.WriteByte('\n')
	}
}
