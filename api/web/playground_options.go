package web

import (
	"slices"
	"strings"
)

// An option is a field of a request, as the playground's form shows it.
type option struct {
	parameter
	ID, Label string
	Value     schema // with a reference followed
}

// Options returns the optional fields of the schema with this name, less those
// of the schemas that it includes. So the form has whatever the API takes.
func (api *reference) Options(name string) (options []option) {
	own := api.Schema(name)
	own.AllOf = slices.DeleteFunc(slices.Clone(own.AllOf), func(part schema) bool { return part.Ref != "" })
	for _, field := range api.Fields(own) {
		if field.Required {
			continue
		}
		label := strings.ToUpper(field.Name[:1]) + strings.ReplaceAll(field.Name[1:], "_", " ")
		options = append(options, option{parameter: field, ID: name + "-" + field.Name, Label: label, Value: api.resolve(field.Schema)})
	}
	return options
}

// IsSwitch reports whether the field may be true or false.
func (s schema) IsSwitch() bool {
	return s.Type == "boolean" || slices.ContainsFunc(s.OneOf, schema.IsSwitch)
}
