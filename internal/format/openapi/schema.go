package openapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// A named schema is written out in each operation that uses it, so that a
// section can be read alone. Past these bounds it is only named there, and
// written once in the last section.
const (
	namedDepth    = 5
	sectionBlocks = 120
	maxDepth      = 20
)

type namedSchema struct {
	name string
	*node
}

// schema writes one field and, under it, its own fields.
func (w *writer) schema(parent *document.Container, name string, schema *node, facts []string, description string) *document.Container {
	if !w.spend(0) {
		return parent
	}
	target := w.resolve(schema)
	facts = slices.Concat([]string{w.typeOf(schema, 0)}, facts, constraints(target))
	if target != schema {
		facts = append(facts, constraints(schema)...)
	}
	if items := w.resolve(target.get("items")); items.get("enum") != nil {
		facts = append(facts, constraints(items)...)
	}
	in := w.item(parent, name, facts, cmp.Or(description, schema.str("description"), target.str("description")))
	w.fields(in, schema, nil, 0)
	return in
}

// fields writes what a schema is made of. Nested counts the schemas around it that have no line of their own.
func (w *writer) fields(in *document.Container, schema *node, needed []*node, nested int) {
	target := w.resolve(schema)
	if target == nil || !w.spend(0) || target != schema && !w.writesHere(in, nameOf(schema), target) {
		return
	}
	if depthOf(in) > maxDepth || nested > maxDepth {
		w.note("Fields nested more than 20 deep were left out.")
		return
	}
	needed = slices.Concat(needed, target.get("required").list())
	for _, part := range target.get("allOf").list() {
		w.fields(in, part, needed, nested+1)
	}
	for name, property := range target.get("properties").fields() {
		var facts []string
		if w.spend(len(needed)/100) && slices.ContainsFunc(needed, func(n *node) bool { return n.text == name }) {
			facts = []string{"required"}
		}
		w.schema(in, name, property, facts, "")
	}
	if others := target.get("additionalProperties"); others != nil && len(others.keys) > 0 {
		w.schema(in, "*", others, []string{"any other key"}, "")
	}
	w.fields(in, target.get("items"), nil, nested+1)
	for _, key := range [...]string{"oneOf", "anyOf"} {
		for _, choice := range target.get(key).list() {
			// The type has said all there is of a plain string or null.
			if choice.get("$ref") != nil || len(choice.keys) > 1 || choice.get("type") == nil {
				w.schema(in, key, choice, nil, "")
			}
		}
	}
}

// writesHere decides whether a named schema's fields are written at this place.
func (w *writer) writesHere(in *document.Container, name string, schema *node) bool {
	if w.inSection[schema] {
		return false
	}
	here := !w.atEnd && depthOf(in) <= namedDepth && len(w.doc.Blocks)-w.sectionStart < sectionBlocks && len(w.doc.Blocks) < w.room/2
	if here {
		w.inSection[schema] = true
	} else if !w.known[schema] {
		w.postponed = append(w.postponed, namedSchema{name, schema})
	}
	w.known[schema] = true
	return here
}

// remainingSchemas writes those that no operation had room or use for.
func (w *writer) remainingSchemas() {
	w.atEnd, w.inSection = true, map[*node]bool{}
	for name, schema := range cmp.Or(w.root.get("components").get("schemas"), w.root.get("definitions")).fields() {
		w.writesHere(nil, name, schema)
	}
	for i := 0; i < len(w.postponed); i++ { // one may name more
		if i == 0 {
			w.heading(2, "Schemas")
		}
		w.heading(3, w.postponed[i].name)
		w.schema(nil, w.postponed[i].name, w.postponed[i].node, nil, "")
	}
}

func (w *writer) typeOf(schema *node, depth int) string {
	const deepest = 3
	if schema == nil || depth > deepest || !w.spend(0) {
		return ""
	}
	if target := w.resolve(schema); target.get("$ref") != nil {
		return target.str("$ref")
	} else if kind := target.str("type"); target != schema && (kind == "" || kind == "object") {
		return nameOf(schema)
	} else if target != schema {
		return nameOf(schema) + ": " + w.typeOf(target, depth+1)
	}
	kind := cmp.Or(schema.str("type"), w.joined(schema.get("type"), " or "))
	if items := w.typeOf(schema.get("items"), depth+1); items != "" {
		return strings.Replace(cmp.Or(kind, "array"), "array", "array of "+items, 1)
	}
	for _, group := range [...]struct{ key, word string }{{"oneOf", " or "}, {"anyOf", " or "}, {"allOf", " and "}} {
		var kinds []string
		for _, part := range schema.get(group.key).list() {
			if kind := w.typeOf(part, depth+1); kind != "" {
				kinds = append(kinds, kind)
			}
		}
		kind = cmp.Or(strings.Join(slices.Compact(kinds), group.word), kind)
	}
	return kind
}

// constraints returns what limits a value, with its default and example.
func constraints(schema *node) (facts []string) {
	const longestList = 20_000
	for _, key := range [...]string{"deprecated", "nullable", "readOnly", "writeOnly", "uniqueItems"} {
		if schema.str(key) == "true" {
			facts = append(facts, key)
		}
	}
	facts = append(facts, schema.str("format"))
	if values := schema.get("enum"); values != nil {
		facts = append(facts, "one of "+strings.Trim(values.literal(longestList), "[]"))
	}
	for _, key := range [...]string{"const", "default", "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf",
		"minLength", "maxLength", "pattern", "minItems", "maxItems", "style", "collectionFormat", "example"} {
		if value := schema.get(key); value != nil {
			facts = append(facts, key+" "+value.literal(longestExample))
		}
	}
	return facts
}

func nameOf(reference *node) string {
	pointer := reference.str("$ref")
	return pointerEscapes.Replace(pointer[strings.LastIndexByte(pointer, '/')+1:])
}

func depthOf(in *document.Container) (depth int) {
	for ; in != nil; in = in.Parent {
		depth++
	}
	return depth
}
