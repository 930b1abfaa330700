package siterules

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

// readYAML returns the top node of each document in data.
func readYAML(data []byte) ([]*yaml.Node, error) {
	// YAML takes the * of an unquoted *.example.org for an alias, and a rule
	// covers subdomains anyway.
	data = regexp.MustCompile(`(?m)((?:^|\{|\},) *)\*\.`).ReplaceAll(data, []byte("$1"))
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
func locate(err error, data []byte) error {
	lines := slices.Collect(bytes.Lines(data))
	at := sort.Search(len(lines)-1, func(i int) bool {
		_, early := decodeAll(slices.Concat(lines[:i+1]...))
		return early != nil && early.Error() == err.Error()
	})
	if bytes.HasPrefix(bytes.TrimLeft(lines[at], " "), []byte("\t")) {
		return fmt.Errorf("line %d: indent with spaces, not tabs", at+1)
	}
	return fmt.Errorf("line %d: %s", at+1, regexp.MustCompile(`^yaml: (line \d+: )?`).ReplaceAllString(err.Error(), ""))
}

func errorAt(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", node.Line, fmt.Errorf(format, args...))
}

// eachPair visits the keys and values of a mapping, which may be left empty.
func eachPair(node *yaml.Node, otherwise string, visit func(key, value *yaml.Node) error) error {
	if node.Tag == "!!null" {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		return errorAt(node, "%s", otherwise)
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
