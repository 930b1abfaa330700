package openapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const maxNesting = 200

// A node is a value of JSON or YAML, with its keys in order. A nil node is an absent one.
type node struct {
	text     string   // of a scalar
	keys     []string // of an object
	values   []*node  // of an object or an array
	isObject bool
	index    map[string]*node // of a large object, once it is searched
}

func (n *node) get(key string) *node {
	const small = 16
	if n == nil {
		return nil
	}
	if len(n.keys) > small && n.index == nil {
		n.index = maps.Collect(n.fields())
	}
	if n.index != nil {
		return n.index[key]
	}
	for i := range n.keys {
		if n.keys[i] == key {
			return n.values[i]
		}
	}
	return nil
}

func (n *node) str(key string) string {
	if value := n.get(key); value != nil {
		return value.text
	}
	return ""
}

func (n *node) fields() iter.Seq2[string, *node] {
	return func(yield func(string, *node) bool) {
		for i := 0; n != nil && i < len(n.keys) && yield(n.keys[i], n.values[i]); i++ {
			continue
		}
	}
}

func (n *node) list() []*node {
	if n == nil || n.isObject {
		return nil
	}
	return n.values
}

// literal returns an example or a default much as JSON has it, in about room bytes at most.
func (n *node) literal(room int) string {
	var out strings.Builder
	var write func(n *node, nested bool)
	write = func(n *node, nested bool) {
		if n.values == nil && !n.isObject {
			if nested && !json.Valid([]byte(n.text)) || n.text == "" {
				fmt.Fprintf(&out, "%q", n.text)
			} else {
				out.WriteString(n.text)
			}
			return
		}
		brackets := "[]"
		if n.isObject {
			brackets = "{}"
		}
		out.WriteByte(brackets[0])
		for i, value := range n.values {
			if i > 0 {
				out.WriteString(", ")
			}
			if out.Len() > room {
				out.WriteString("…")
				break
			}
			if n.isObject {
				fmt.Fprintf(&out, "%q: ", n.keys[i])
			}
			write(value, true)
		}
		out.WriteByte(brackets[1])
	}
	write(n, false)
	return out.String()
}

func decode(text string) (*node, error) {
	if isJSON(text) {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		return fromJSON(decoder, 0)
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil || len(root.Content) == 0 {
		return nil, err
	}
	return fromYAML(root.Content[0], map[*yaml.Node]*node{}), nil
}

func fromJSON(decoder *json.Decoder, depth int) (*node, error) {
	token, err := decoder.Token()
	if err != nil || depth > maxNesting {
		return nil, errors.Join(err, errors.ErrUnsupported)
	}
	opening, isOpen := token.(json.Delim)
	if token == nil {
		return &node{text: "null"}, nil
	} else if !isOpen {
		return &node{text: fmt.Sprint(token)}, nil
	}
	n := &node{isObject: opening == '{', values: []*node{}}
	for decoder.More() {
		if n.isObject {
			key, err := decoder.Token()
			if err != nil {
				return nil, err
			}
			n.keys = append(n.keys, fmt.Sprint(key))
		}
		value, err := fromJSON(decoder, depth+1)
		if err != nil {
			return nil, err
		}
		n.values = append(n.values, value)
	}
	_, err = decoder.Token()
	return n, err
}

// fromYAML gives an alias the very node of its anchor, so that none is expanded.
func fromYAML(source *yaml.Node, anchors map[*yaml.Node]*node) *node {
	const mostMerged = 32
	if source.Alias != nil {
		if n := anchors[source.Alias]; n != nil {
			return n
		}
		return &node{} // inside its own anchor
	}
	n := &node{text: source.Value, isObject: source.Kind == yaml.MappingNode}
	if source.Kind == yaml.SequenceNode {
		n.values = []*node{}
	}
	var merged []*node
	for i := 0; i < len(source.Content); i++ {
		if n.isObject {
			if i++; source.Content[i-1].Tag == "!!merge" {
				value := fromYAML(source.Content[i], anchors)
				merged = append(append(merged, value), value.list()[:min(len(value.list()), mostMerged)]...)
				continue
			}
			n.keys = append(n.keys, source.Content[i-1].Value)
		}
		n.values = append(n.values, fromYAML(source.Content[i], anchors))
	}
	for _, other := range merged {
		for i := 0; i < len(other.keys) && len(n.keys) < mostMerged; i++ {
			if !slices.Contains(n.keys, other.keys[i]) {
				n.keys, n.values = append(n.keys, other.keys[i]), append(n.values, other.values[i])
			}
		}
	}
	if source.Anchor != "" {
		anchors[source] = n
	}
	return n
}
