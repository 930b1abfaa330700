package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A reference is as much of an OpenAPI document as the playground shows.
type reference struct {
	Info       struct{ Description string }
	Tags       []struct{ Name, Description string }
	Paths      ordered[ordered[operation]]
	Components struct {
		Parameters map[string]parameter
		Responses  map[string]response
		Schemas    ordered[schema]
	}
}

type operation struct {
	Summary, Description string
	Tags                 []string
	Parameters           []parameter
	RequestBody          struct{ Content ordered[media] } `yaml:"requestBody"`
	Responses            ordered[response]
}

// A parameter is one of an operation's, or a field of an object.
type parameter struct {
	Ref                   string `yaml:"$ref"`
	Name, In, Description string
	Required              bool
	Schema                schema
}

type response struct {
	Ref         string `yaml:"$ref"`
	Description string
	Headers     ordered[parameter]
	Content     ordered[media]
}

type media struct {
	Schema  schema
	Example any
}

type schema struct {
	Ref               string `yaml:"$ref"`
	Type, Description string
	Default           string
	Minimum, Maximum  string
	Enum, Required    []string
	Items             *schema
	Values            values `yaml:"additionalProperties"`
	Properties        ordered[schema]
	AllOf             []schema `yaml:"allOf"`
	OneOf             []schema `yaml:"oneOf"`
}

// values is the schema of a mapping's values, in whose place a document may have true or false.
type values struct{ Of *schema }

func (v *values) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return nil
	}
	return node.Decode(&v.Of)
}

// ordered is a mapping that keeps the document's order.
type ordered[T any] []entry[T]

type entry[T any] struct {
	Key   string
	Value T
}

func (o *ordered[T]) UnmarshalYAML(node *yaml.Node) error {
	for pair := range slices.Chunk(node.Content, 2) {
		next := entry[T]{Key: pair[0].Value}
		if err := pair[len(pair)-1].Decode(&next.Value); err != nil {
			return err
		}
		*o = append(*o, next)
	}
	return nil
}

func parseReference(specification []byte) (*reference, error) {
	var api reference
	if err := yaml.Unmarshal(specification, &api); err != nil {
		return nil, fmt.Errorf("read the specification: %w", err)
	}
	return &api, nil
}

// Parameters returns an operation's parameters, with references followed.
func (api *reference) Parameters(o operation) []parameter {
	parameters := slices.Clone(o.Parameters)
	for i, p := range parameters {
		if p.Ref != "" {
			parameters[i] = api.Components.Parameters[path.Base(p.Ref)]
		}
	}
	return parameters
}

// Response follows a reference.
func (api *reference) Response(r response) response {
	if r.Ref != "" {
		return api.Components.Responses[path.Base(r.Ref)]
	}
	return r
}

// Fields returns an object's own fields, and those of the objects that it includes.
func (api *reference) Fields(s schema) (fields []parameter) {
	s = api.resolve(s)
	for _, property := range s.Properties {
		fields = append(fields, parameter{
			Name:        property.Key,
			Description: cmp.Or(property.Value.Description, api.resolve(property.Value).Summary()),
			Required:    slices.Contains(s.Required, property.Key),
			Schema:      property.Value,
		})
	}
	for _, part := range s.AllOf {
		for _, field := range api.Fields(part) {
			field.Required = field.Required || slices.ContainsFunc(s.AllOf, func(other schema) bool { return slices.Contains(other.Required, field.Name) })
			fields = append(fields, field)
		}
	}
	return fields
}

func (api *reference) resolve(s schema) schema {
	if s.Ref == "" {
		return s
	}
	return api.Schema(s.Name())
}

// Schema returns one of the document's schemas by its name.
func (api *reference) Schema(name string) schema {
	for _, named := range api.Components.Schemas {
		if named.Key == name {
			return named.Value
		}
	}
	return schema{}
}

// Summary is the first paragraph of the description.
func (s schema) Summary() string {
	summary, _, _ := strings.Cut(s.Description, "\n\n")
	return summary
}

// Name is that of the schema which s refers to, if it does.
func (s schema) Name() string {
	return strings.TrimPrefix(s.Ref, "#/components/schemas/")
}

// Sample returns the example as it would be sent.
func (m media) Sample() (string, error) {
	if text, isText := m.Example.(string); isText || m.Example == nil {
		return text, nil
	}
	encoded, err := json.MarshalIndent(m.Example, "", "  ")
	return string(encoded), err
}
