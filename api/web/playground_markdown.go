package web

import (
	"bytes"
	"html/template"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		// Alignment goes in an attribute, since the policy forbids inline styles.
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Strikethrough),
		goldmark.WithParserOptions(dialect...),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(inert{}, 0))))
})

// safeHTML renders Markdown that anyone may have written.
func safeHTML(markdown string) template.HTML {
	var out bytes.Buffer
	_ = converter().Convert([]byte(markdown), &out) // only its writer can fail
	return template.HTML(out.String())
}

// safePhrase is safeHTML for a line that stands within a paragraph.
func safePhrase(markdown string) template.HTML {
	return template.HTML(strings.TrimSuffix(strings.TrimPrefix(string(safeHTML(markdown)), "<p>"), "</p>\n"))
}

// dialectTags are the HTML that Okur's Markdown has. None takes an attribute.
var dialectTags = regexp.MustCompile(`^<(?:br ?/?|/?(?:sup|sub|del))>$`)

// inert renders the dialect's own nodes, and those that hold an address or markup:
// an image becomes a link, a link must lead to the web, and other HTML shows as text.
type inert struct{}

func (inert) RegisterFuncs(kinds renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{
		ast.KindLink, ast.KindImage, ast.KindAutoLink, ast.KindRawHTML, ast.KindHTMLBlock,
		kindMath, kindDisplayMath, kindFootnoteMark, gfm.KindFootnote, gfm.KindTaskCheckBox,
	} {
		kinds.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			opening, closing := inertTags(node, source)
			if !entering {
				opening = closing
			}
			_, err := w.WriteString(opening)
			return ast.WalkContinue, err
		})
	}
}

// inertTags returns what goes before and after a node's children.
func inertTags(node ast.Node, source []byte) (opening, closing string) {
	switch node := node.(type) {
	case *ast.Link:
		return anchor(util.URLEscape(node.Destination, true)), "</a>"
	case *ast.Image:
		if isInLink(node) {
			return "[image] ", "" // a browser would end the outer link at an inner one
		}
		return anchor(util.URLEscape(node.Destination, true)) + "[image] ", "</a>"
	case *ast.AutoLink:
		return anchor(util.URLEscape(node.URL(source), false)) + escaped(node.Label(source)), "</a>"
	case *ast.RawHTML:
		markup := node.Segments.Value(source)
		if dialectTags.Match(markup) {
			return string(markup), ""
		}
		return escaped(markup), ""
	case *ast.HTMLBlock:
		markup := node.Lines().Value(source)
		if node.HasClosure() {
			markup = append(markup, node.ClosureLine.Value(source)...)
		}
		return "<pre>" + escaped(markup), "</pre>\n"
	case *verbatim:
		if node.kind == kindFootnoteMark {
			return "<sup>[" + escaped(node.text), "]</sup>"
		}
		return `<code class="tex">` + escaped(node.text), "</code>"
	case *displayMath:
		return `<pre class="tex">` + escaped(node.Lines().Value(source)), "</pre>\n"
	case *gfm.Footnote:
		return `<div class="footnote"><span>[` + escaped(node.Ref) + "]</span>\n", "</div>\n"
	case *gfm.TaskCheckBox:
		if node.IsChecked {
			return `<input type="checkbox" aria-label="Done" disabled checked> `, ""
		}
		return `<input type="checkbox" aria-label="Done" disabled> `, ""
	}
	return "", ""
}

func isInLink(node ast.Node) bool {
	parent := node.Parent()
	return parent != nil && (parent.Kind() == ast.KindLink || isInLink(parent))
}

// anchor gives no target to a relative address, which would call Okur itself.
func anchor(address []byte) string {
	if u, err := url.Parse(string(address)); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "<a>"
	}
	return `<a href="` + escaped(address) + `" target="_blank" rel="noreferrer">`
}

func escaped(text []byte) string { return string(util.EscapeHTML(text)) }
