package quota

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/okur-reader/okur/internal/yamlnode"
)

// A secret can stand anywhere in a broken file, and the YAML library's errors
// quote what they find. So the file is read as a tree of nodes, and the errors
// made here give the line and nothing that is written on it.

const longestName = 64

// addFile adds the keys of a file such as
//
//	keys:
//	  - name: support-bot
//	    key: 4f1c0e7d9b2a
//	    rate_per_minute: 60
//	    daily_searches: 1000
//	    daily_pages: 5000
func (s keySet) addFile(data []byte) error {
	entries, err := entriesOf(data)
	if err != nil {
		return err
	}
	names := map[string]bool{}
	for _, key := range s {
		names[key.Name] = true
	}
	for _, entry := range entries {
		key, secret, err := parseEntry(entry)
		if err != nil {
			return err
		}
		if names[key.Name] {
			return yamlnode.Errorf(entry, "another key has this name")
		}
		if _, taken := s[hash(secret)]; taken {
			return yamlnode.Errorf(entry, "this key is given twice")
		}
		names[key.Name], s[hash(secret)] = true, key
	}
	return nil
}

func entriesOf(data []byte) ([]*yaml.Node, error) {
	documents, err := yamlnode.Documents(data)
	if syntax, ok := errors.AsType[*yamlnode.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: not valid YAML; indent with spaces, and a key that starts with a punctuation mark needs quotes", syntax.Line)
	}
	var entries []*yaml.Node
	for _, root := range documents {
		if yamlnode.IsNull(root) {
			continue
		}
		if root.Kind != yaml.MappingNode || len(root.Content) != 2 || root.Content[0].Value != "keys" {
			return nil, yamlnode.Errorf(root, `the file must hold "keys:" and nothing else`)
		}
		list := root.Content[1]
		if list.Kind != yaml.SequenceNode && !yamlnode.IsNull(list) {
			return nil, yamlnode.Errorf(list, `"keys:" must be a list, each entry starting with "- name:"`)
		}
		entries = append(entries, list.Content...)
	}
	return entries, nil
}

func parseEntry(entry *yaml.Node) (key Key, secret string, err error) {
	const incomplete = `an entry must have "name:" and "key:"`
	seen := map[string]bool{}
	err = yamlnode.EachPair(entry, incomplete, func(field, value *yaml.Node) (err error) {
		if seen[field.Value] {
			return yamlnode.Errorf(field, `this field is given twice; a new entry starts with "- "`)
		}
		seen[field.Value] = true
		switch field.Value {
		case "name":
			key.Name, err = parseName(value)
		case "key":
			secret, err = parseSecret(value)
		case "rate_per_minute":
			key.RatePerMinute, err = parseLimit(value)
		case "daily_searches":
			key.DailySearches, err = parseLimit(value)
		case "daily_pages":
			key.DailyPages, err = parseLimit(value)
		case "metrics":
			if value.Decode(&key.Metrics) != nil {
				err = yamlnode.Errorf(value, "metrics must be true or false")
			}
		default:
			err = yamlnode.Errorf(field, "unknown field; the fields are name, key, rate_per_minute, daily_searches, daily_pages and metrics")
		}
		return err
	})
	if err == nil && (key.Name == "" || secret == "") {
		err = yamlnode.Errorf(entry, incomplete)
	}
	return key, secret, err
}

func parseName(node *yaml.Node) (string, error) {
	name := node.Value
	if yamlnode.IsNull(node) || name == "" || len(name) > longestName || strings.ContainsFunc(name, unicode.IsControl) {
		return "", yamlnode.Errorf(node, "a name must be one line of at most %d bytes", longestName)
	}
	return name, nil
}

// parseSecret takes the text as written, so that 007 does not become 7.
func parseSecret(node *yaml.Node) (string, error) {
	secret := strings.TrimSpace(node.Value)
	if yamlnode.IsNull(node) || secret == "" || strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", yamlnode.Errorf(node, "a key must be ASCII without spaces, in quotes if it starts with a punctuation mark")
	}
	return secret, nil
}

func parseLimit(node *yaml.Node) (*int, error) {
	limit, err := strconv.ParseInt(strings.ReplaceAll(node.Value, "_", ""), 10, 32)
	if err != nil || limit < 0 {
		return nil, yamlnode.Errorf(node, "a limit must be a whole number from 0 to 2147483647; for no limit, leave the field out")
	}
	return new(int(limit)), nil
}
