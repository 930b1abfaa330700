package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

const longestExample = 600

func (w *writer) pathItem(path string, item *node) {
	if item = w.resolve(item); item.str("$ref") != "" {
		w.heading(2, path)
		w.labelled("See", item.str("$ref"))
	}
	for method, operation := range item.fields() {
		if !w.spend(0) {
			return
		}
		switch method {
		case "get", "put", "post", "delete", "options", "head", "patch", "trace", "query":
			w.operation(strings.ToUpper(method)+" "+path, w.resolve(operation), item)
		}
	}
}

func (w *writer) operation(title string, operation, item *node) {
	w.sectionStart, w.inSection = len(w.doc.Blocks), map[*node]bool{}
	w.heading(2, title)
	if operation.str("deprecated") == "true" {
		w.line(nil, plain("Deprecated."))
	}
	w.prose(cmp.Or(operation.str("summary"), item.str("summary")))
	w.prose(cmp.Or(operation.str("description"), item.str("description")))
	w.labelled("See", operation.str("$ref"))
	w.labelled("Operation ID", operation.str("operationId"))
	w.labelled("Tags", w.joined(operation.get("tags"), ", "))
	w.labelled("Authentication", w.security(cmp.Or(operation.get("security"), w.root.get("security"))))
	w.servers(item)
	w.servers(operation)

	body := w.resolve(operation.get("requestBody"))
	if parameter := w.parameters(operation, item); parameter != nil {
		body = parameter
	}
	if body != nil {
		w.line(nil, slices.Concat([]document.Span{{Text: "Request body", Marks: document.Strong}}, described([]string{required(body), body.str("$ref")}, body.str("description")))...)
		w.content(nil, body, cmp.Or(operation.get("consumes"), w.root.get("consumes")))
	}
	if responses := operation.get("responses"); responses != nil && len(responses.keys) > 0 {
		w.line(nil, document.Span{Text: "Responses", Marks: document.Strong})
		for status, response := range responses.fields() {
			if !w.spend(0) {
				return
			}
			w.response(status, w.resolve(response), cmp.Or(operation.get("produces"), w.root.get("produces")))
		}
	}
	if callbacks := operation.get("callbacks"); callbacks != nil {
		w.labelled("Callbacks", strings.Join(callbacks.keys, ", "))
		w.note("Callbacks are named, but their requests are left out.")
	}
}

// parameters lists an operation's own, and those of its path that it does not
// replace. It returns the one that Swagger 2 has for the body.
func (w *writer) parameters(operation, item *node) (body *node) {
	listed := map[[3]string]bool{}
	for _, parameter := range slices.Concat(operation.get("parameters").list(), item.get("parameters").list()) {
		if !w.spend(0) {
			break
		}
		parameter = w.resolve(parameter)
		key := [3]string{parameter.str("name"), parameter.str("in"), parameter.str("$ref")}
		if key[1] == "body" {
			body = cmp.Or(body, parameter)
		} else if !listed[key] {
			if listed[key] = true; len(listed) == 1 {
				w.line(nil, document.Span{Text: "Parameters", Marks: document.Strong})
			}
			w.parameter(nil, cmp.Or(key[0], key[2]), key[1], parameter)
		}
	}
	return body
}

func (w *writer) parameter(in *document.Container, name, place string, parameter *node) {
	schema, facts := parameter.get("schema"), []string{place, required(parameter)}
	if content := parameter.get("content"); schema == nil && content != nil && len(content.values) > 0 {
		schema = content.values[0].get("schema")
	}
	if schema != nil {
		facts = append(facts, constraints(parameter)...)
	}
	// In Swagger 2 a parameter is its own schema.
	w.schema(in, name, cmp.Or(schema, parameter), facts, parameter.str("description"))
}

func (w *writer) response(status string, response, mediaTypes *node) {
	in := w.item(nil, status, []string{response.str("$ref")}, response.str("description"))
	for name, header := range response.get("headers").fields() {
		w.parameter(in, name, "header", w.resolve(header))
	}
	w.content(in, response, mediaTypes)
}

// content writes the schema and examples of a body, for each media type.
func (w *writer) content(in *document.Container, body, mediaTypes *node) {
	if schema := body.get("schema"); schema != nil {
		w.schema(in, cmp.Or(w.joined(mediaTypes, ", "), "body"), schema, nil, "")
	}
	for mediaType, content := range body.get("content").fields() {
		under := w.schema(in, mediaType, content.get("schema"), constraints(content), "")
		for name, example := range content.get("examples").fields() {
			if value := w.resolve(example).get("value"); w.spend(0) && value != nil {
				w.item(under, name, []string{"example " + value.literal(longestExample)}, "")
			}
		}
	}
}

func (w *writer) security(choices *node) string {
	var ways []string
	for _, choice := range choices.list() {
		var needs []string
		for name, scopes := range choice.fields() {
			if scopes := w.joined(scopes, ", "); scopes != "" {
				name += " (" + scopes + ")"
			}
			if !w.spend(len(name) / 100) {
				return ""
			}
			needs = append(needs, name)
		}
		ways = append(ways, cmp.Or(strings.Join(needs, " and "), "none"))
	}
	if choices != nil && len(ways) == 0 {
		return "none"
	}
	return strings.Join(ways, " or ")
}

func required(n *node) string {
	if n.str("required") == "true" {
		return "required"
	}
	return ""
}

func (w *writer) joined(list *node, separator string) string {
	var texts []string
	for _, value := range list.list() {
		if !w.spend(len(value.text) / 100) {
			break
		}
		texts = append(texts, value.text)
	}
	return strings.Join(texts, separator)
}
