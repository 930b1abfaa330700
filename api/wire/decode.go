// Package wire holds the JSON shapes of openapi.yaml, and turns them into the
// service's requests and its answers into them. REST, MCP and --json share it.
package wire

//go:generate go tool -modfile=../../.ci/tools.mod oapi-codegen -config codegen.yaml ../../openapi.yaml

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/api/service"
)

// Fields are the members of a request's JSON object.
type Fields map[string]any

// ParseFields reads a JSON object, leaving out what is null or "".
func ParseFields(body []byte) (Fields, error) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	if len(body) == 0 {
		return nil, service.Invalid("the body is empty; send a JSON object")
	}
	var fields Fields
	err := json.Unmarshal(body, &fields)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, service.Invalid("the body is not valid JSON: %v (at byte %d)", syntax, syntax.Offset)
	}
	if err != nil || fields == nil {
		return nil, service.Invalid("the body must be a JSON object, with numbers of a usual size")
	}
	maps.DeleteFunc(fields, func(_ string, value any) bool { return value == nil || value == "" })
	return fields, nil
}

// FieldsOf returns the fields of a value that has the tags of a request.
func FieldsOf(value any) (Fields, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, service.Invalid("a parameter is not a finite number")
	}
	return ParseFields(encoded)
}

// Decode fills each of targets from the fields that it knows.
func (f Fields) Decode(targets ...any) error {
	encoded, err := json.Marshal(f)
	for i := 0; i < len(targets) && err == nil; i++ {
		err = json.Unmarshal(encoded, targets[i])
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		what := wrong.Field
		if _, isList := f[what].([]any); isList && wrong.Value != "array" && wrong.Type.Kind() == reflect.String {
			what = "an entry of " + what
		}
		return service.Invalid("%s must be %s, but it is a JSON %s", what, typeName(wrong.Type), wrong.Value)
	}
	return err
}

func typeName(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[StringList]():
		return "a string or a list of strings"
	case t == reflect.TypeFor[Switch]():
		return "true, false or a string"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Int:
		return "a whole number"
	case t.Kind() == reflect.Float64:
		return "a number"
	case t.Kind() == reflect.Slice:
		return "a list"
	case t.Kind() == reflect.Struct:
		return "an object"
	}
	return "a string"
}

// wrongType lets the decoder add the field's name to the error.
func wrongType[T any](err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return &json.UnmarshalTypeError{Value: wrong.Value, Type: reflect.TypeFor[T]()}
	}
	return err
}

// A StringList is a list of strings, or one string.
type StringList []string

// UnmarshalJSON also takes a list inside a string, as some models write it.
func (l *StringList) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) != nil {
		return wrongType[StringList](json.Unmarshal(data, (*[]string)(l)))
	}
	if json.Unmarshal([]byte(one), (*[]string)(l)) != nil {
		*l = StringList{one}
	}
	return nil
}

// A Switch is a field that is off, on, or on in a named way.
type Switch struct {
	On  bool
	Way string
}

// UnmarshalJSON takes a boolean or a string.
func (s *Switch) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		return wrongType[Switch](json.Unmarshal(data, &s.On))
	}
	if on, err := strconv.ParseBool(text); err == nil {
		s.On = on
	} else {
		s.On, s.Way = true, strings.ToLower(text)
	}
	return nil
}
