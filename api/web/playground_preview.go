package web

import (
	"bytes"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"net/url"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// PreviewPath is where the playground sends Markdown to be rendered.
const PreviewPath = "/playground/preview"

const maxPreviewBytes = 64 << 10

// Preview returns the handler that turns the Markdown in a request's body into
// HTML that runs nothing and loads nothing.
func Preview() http.Handler {
	semaphore := make(chan struct{}, 1) // previews never take more than one core from the API
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			w.Header().Set("Allow", http.MethodPost)
			http.Error(w, "this route takes only POST", http.StatusMethodNotAllowed)
			return
		}
		text, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxPreviewBytes))
		if err != nil {
			http.Error(w, fmt.Sprintf("a preview holds at most %d KB", maxPreviewBytes>>10), http.StatusRequestEntityTooLarge)
			return
		}
		if isTooDense(text) {
			http.Error(w, "its markup is too dense for a preview", http.StatusRequestEntityTooLarge)
			return
		}
		select {
		case semaphore <- struct{}{}:
		case <-r.Context().Done():
			return
		}
		rendered := func() template.HTML {
			defer func() { <-semaphore }()
			return safeHTML(string(text))
		}()
		// As plain text it is inert wherever else a browser may meet it.
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, string(rendered))
	})
}

// isTooDense reports whether text could take far more time than its size suggests.
// The parser pads each row to its table's width, checks each line against every open list,
// repeats a target for each reference to it, and pairs emphasis marks in
// quadratic time.
func isTooDense(text []byte) bool {
	var lines, longest, mostMarks int
	for line := range bytes.Lines(text) {
		lines, longest, mostMarks = lines+1, max(longest, len(line)), max(mostMarks, countOf(line, "|>-+*.)"))
	}
	return mostMarks > 2000 || lines*mostMarks > 400_000 || countOf(text, "[<`")*longest > 8<<20 || countOf(text, "*_~") > 8000
}

func countOf(text []byte, marks string) (count int) {
	for _, mark := range []byte(marks) {
		count += bytes.Count(text, []byte{mark})
	}
	return count
}

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		// Alignment goes in an attribute, since the policy forbids inline styles.
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Strikethrough),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(inert{}, 0))))
})

// safeHTML renders Markdown that anyone may have written.
func safeHTML(markdown string) template.HTML {
	var out bytes.Buffer
	_ = converter().Convert([]byte(markdown), &out) // only its writer can fail
	return template.HTML(out.String())
}

// inert renders the nodes that hold an address or markup: an image becomes a
// link, a link must lead to the web, and HTML shows as text.
type inert struct{}

func (inert) RegisterFuncs(kinds renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindLink, ast.KindImage, ast.KindAutoLink, ast.KindRawHTML, ast.KindHTMLBlock} {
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
		return anchor(util.URLEscape(node.Destination, true)) + "[image] ", "</a>"
	case *ast.AutoLink:
		return anchor(util.URLEscape(node.URL(source), false)) + escaped(node.Label(source)), "</a>"
	case *ast.RawHTML:
		if markup := node.Segments.Value(source); string(markup) != "<br>" { // a table cell's line break
			return escaped(markup), ""
		}
		return "<br>", ""
	case *ast.HTMLBlock:
		markup := node.Lines().Value(source)
		if node.HasClosure() {
			markup = append(markup, node.ClosureLine.Value(source)...)
		}
		return "<pre>" + escaped(markup), "</pre>\n"
	}
	return "", ""
}

// anchor gives no target to a relative address, which would call Okur itself.
func anchor(address []byte) string {
	if u, err := url.Parse(string(address)); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "<a>"
	}
	return `<a href="` + escaped(address) + `" target="_blank" rel="noreferrer">`
}

func escaped(text []byte) string { return string(util.EscapeHTML(text)) }
