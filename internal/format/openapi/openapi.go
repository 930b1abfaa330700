// Package openapi reads an OpenAPI or Swagger description, in JSON or YAML, as
// a reference with a section for each operation. It fetches nothing.
package openapi

import (
	"bytes"
	"cmp"
	"context"
	"net/url"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

const (
	// A larger description is passed on as the text that it is.
	maxNodes = 1_500_000
	// Parsing YAML takes a tree of the library's, beside the one made from it.
	jsonNodeBytes, yamlNodeBytes = 130, 400
	blockBytes                   = 600
)

// Is reports, without parsing it, whether a file may be a description.
func Is(body []byte) bool {
	for _, key := range [...]string{"openapi", "swagger"} {
		if bytes.HasPrefix(body, []byte(key+":")) || bytes.Contains(body, []byte("\n"+key+":")) || bytes.Contains(body, []byte(`"`+key+`"`)) {
			return bytes.Contains(body, []byte("info")) && treeBytes(body) <= maxNodes*jsonNodeBytes
		}
	}
	return false
}

// Memory returns about the most bytes that Parse needs.
func Memory(body []byte) int { return treeBytes(body) + blockBytes*mostBlocks(len(body)) }

func treeBytes(body []byte) int {
	count := func(mark string) int { return bytes.Count(body, []byte(mark)) }
	nodes := count(",") + count("{") + count("[")
	if isJSON(string(body[:min(len(body), 64)])) {
		return jsonNodeBytes * nodes
	}
	return yamlNodeBytes * (nodes + count(":") + count("\n") + count("- "))
}

func mostBlocks(size int) int { return min(5000+size/10, 150_000) }

func isJSON(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, "\uFEFF \t\r\n"), "{") }

// Parse returns the reference, or nil if text is no description after all.
func Parse(ctx context.Context, text string) (*document.Document, error) {
	root, err := decode(strings.TrimPrefix(text, "\uFEFF"))
	version := cmp.Or(root.str("openapi"), root.str("swagger"))
	if err != nil || strings.IndexAny(version, "23") != 0 || root.get("info") == nil {
		return nil, nil //nolint:nilerr // it is then read as any other file
	}
	w := &writer{ctx: ctx, root: root, steps: 4 * mostBlocks(len(text)), room: mostBlocks(len(text)), bytes: 1<<20 + 2*len(text), known: map[*node]bool{}}
	info := root.get("info")
	w.doc.Title = words.OneLine(info.str("title"))
	w.overview(info)
	for path, item := range root.get("paths").fields() {
		w.pathItem(path, item)
	}
	for _, key := range [...]string{"webhooks", "x-webhooks"} {
		for name, item := range root.get(key).fields() {
			w.pathItem(name+" (webhook)", item)
		}
	}
	w.remainingSchemas()
	if w.isFull() {
		w.note("The description was cut short, as it repeats its own parts too often.")
	}
	return &w.doc, ctx.Err()
}

func (w *writer) overview(info *node) {
	w.heading(1, cmp.Or(w.doc.Title, "API reference"))
	w.labelled("Version", info.str("version"))
	w.prose(info.str("summary"))
	w.prose(info.str("description"))
	w.labelled("License", info.get("license").str("name"))
	w.labelled("Documentation", w.root.get("externalDocs").str("url"))
	w.servers(w.root)
	if address := w.root.str("host") + w.root.str("basePath"); address != "" {
		if schemes := w.root.get("schemes").list(); len(schemes) > 0 && w.root.str("host") != "" {
			address = schemes[0].text + "://" + address
		}
		w.line(nil, plain("Server: "), code(address))
	}
	if schemes := cmp.Or(w.root.get("components").get("securitySchemes"), w.root.get("securityDefinitions")); schemes != nil {
		w.heading(2, "Authentication")
		for name, scheme := range schemes.fields() {
			w.securityScheme(name, w.resolve(scheme))
		}
	}
	for _, tag := range w.root.get("tags").list() {
		if description := tag.str("description"); description != "" {
			w.heading(2, tag.str("name"))
			w.prose(description)
		}
	}
}

func (w *writer) servers(owner *node) {
	for _, server := range owner.get("servers").list() {
		w.line(nil, append([]document.Span{plain("Server: "), code(server.str("url"))}, described(nil, server.str("description"))...)...)
		for name, variable := range server.get("variables").fields() {
			w.item(nil, name, constraints(variable), variable.str("description"))
		}
	}
}

func (w *writer) securityScheme(name string, scheme *node) {
	item := w.item(nil, name, []string{scheme.str("type"), scheme.str("scheme"), scheme.str("in"), scheme.str("name"), scheme.str("openIdConnectUrl")}, scheme.str("description"))
	flow := func(name string, flow *node) {
		in := w.item(item, name, []string{flow.str("authorizationUrl"), flow.str("tokenUrl")}, "")
		for scope, about := range flow.get("scopes").fields() {
			w.item(in, scope, nil, about.text)
		}
	}
	if name := scheme.str("flow"); name != "" {
		flow(name, scheme)
	}
	for name, each := range scheme.get("flows").fields() {
		flow(name, each)
	}
}

// resolve follows local references. One that leads outside, or nowhere, is returned as it is.
func (w *writer) resolve(n *node) *node {
	const mostHops = 16
	for range mostHops {
		reference := n.str("$ref")
		if reference == "" {
			break
		}
		target := w.lookUp(reference)
		if target == nil {
			w.note("References to other files, or to nothing, are named but were not followed.")
			break
		}
		n = target
	}
	return n
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

func (w *writer) lookUp(reference string) *node {
	pointer, isLocal := strings.CutPrefix(reference, "#/")
	if !isLocal || !w.spend(len(reference)/100) {
		return nil
	}
	if unescaped, err := url.PathUnescape(pointer); err == nil {
		pointer = unescaped
	}
	n := w.root
	for key := range strings.SplitSeq(pointer, "/") {
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(n.list()) {
			n = n.values[i]
		} else {
			n = n.get(pointerEscapes.Replace(key))
		}
	}
	return n
}
