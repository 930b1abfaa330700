// Package yamlnode reads a settings file as a tree of YAML nodes, so that every
// error can name its line.
package yamlnode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sort"

	"go.yaml.in/yaml/v3"
)

// A SyntaxError says where a file stops being YAML.
type SyntaxError struct {
	Line    int
	Problem string // may quote the file
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// Documents returns the top node of each document in data. Its only error is a *SyntaxError.
func Documents(data []byte) ([]*yaml.Node, error) {
	documents, err := decodeAll(data)
	if err != nil {
		return nil, locate(err, data)
	}
	return documents, nil
}

func decodeAll(data []byte) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document.Content...)
	}
}

// locate finds the first line at which the file fails with err. The library
// names no line, or the one where the enclosing mapping begins.
func locate(err error, data []byte) *SyntaxError {
	lines := slices.Collect(bytes.Lines(data))
	at := sort.Search(len(lines)-1, func(i int) bool {
		_, early := decodeAll(slices.Concat(lines[:i+1]...))
		return early != nil && early.Error() == err.Error()
	})
	if bytes.HasPrefix(bytes.TrimLeft(lines[at], " "), []byte("\t")) {
		return &SyntaxError{at + 1, "indent with spaces, not tabs"}
	}
	return &SyntaxError{at + 1, regexp.MustCompile(`^yaml: (line \d+: )?`).ReplaceAllString(err.Error(), "")}
}

// Errorf returns an error that starts with node's line.
func Errorf(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", node.Line, fmt.Errorf(format, args...))
}

// IsNull reports whether node was left empty.
func IsNull(node *yaml.Node) bool {
	return node.ShortTag() == "!!null"
}

// EachPair visits the keys and values of a mapping, which may be left empty. Any
// other node is an error with the text otherwise.
func EachPair(node *yaml.Node, otherwise string, visit func(key, value *yaml.Node) error) error {
	if IsNull(node) {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		return Errorf(node, "%s", otherwise)
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		if value.Alias != nil {
			value = value.Alias
		}
		if err := visit(key, value); err != nil {
			return err
		}
	}
	return nil
}
