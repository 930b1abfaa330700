package siterules

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/okur-reader/okur/internal/domain"
	"github.com/okur-reader/okur/internal/yamlnode"
	"github.com/okur-reader/okur/reader"
)

const maxDelay = 24 * time.Hour

// Parse reads a rules file such as
//
//	sites:
//	  example.org: {block: true, since: 2026-05-01, public: true}
//
// A misspelt key would silently undo an opt-out, so anything it does not know
// is an error that names the line.
func Parse(data []byte) (*Rules, error) {
	// YAML takes the * of an unquoted *.example.org for an alias, and a rule
	// covers subdomains anyway.
	data = regexp.MustCompile(`(?m)((?:^|\{|\},) *)\*\.`).ReplaceAll(data, []byte("$1"))
	documents, err := yamlnode.Documents(data)
	if err != nil {
		return nil, err
	}
	rules := &Rules{byDomain: map[string][]Entry{}}
	for _, document := range documents {
		if err := yamlnode.EachPair(document, "the file must begin with sites:", rules.addSection); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(rules.public, func(a, b Entry) int { return strings.Compare(a.Domain, b.Domain) })
	return rules, nil
}

// Reloader returns a Parse for the successive versions of one file. After the
// first it refuses one that says nothing, as a file does that was cut short:
// taking it would lift every block.
func Reloader() func([]byte) (*Rules, error) {
	loaded := false
	return func(data []byte) (*Rules, error) {
		rules, err := Parse(data)
		if err == nil && loaded && !rules.stated {
			return nil, errors.New("the file is empty; to clear the rules, write sites: {}")
		}
		loaded = true
		return rules, err
	}
}

func (r *Rules) addSection(key, sites *yaml.Node) error {
	if key.Value != "sites" {
		return yamlnode.Errorf(key, "unknown key %.60q; domains go under sites:, indented", key.Value)
	}
	r.stated = r.stated || !yamlnode.IsNull(sites)
	return yamlnode.EachPair(sites, "sites must map each domain to its rule, as in example.org: {block: true}", r.addSite)
}

func (r *Rules) addSite(key, settings *yaml.Node) error {
	name, err := domain.Site(key.Value)
	if err != nil {
		return yamlnode.Errorf(key, "%.60q is %w", key.Value, err)
	}
	if len(settings.Content) == 0 || settings.Kind != yaml.MappingNode {
		return yamlnode.Errorf(key, "%s needs settings, indented under it or as in {block: true}", name)
	}
	rule := Entry{SiteRule: reader.SiteRule{Domain: name}}
	if err := rule.setAll(settings); err != nil {
		return err
	}
	r.byDomain[name] = append(r.byDomain[name], rule)
	if rule.Public {
		r.public = append(r.public, rule)
	}
	return nil
}

func (r *Entry) setAll(settings *yaml.Node) error {
	// The library applies "<<" and refuses a key that is given twice.
	var values map[string]yaml.Node
	if err := settings.Decode(&values); err != nil {
		if detailed, ok := errors.AsType[*yaml.TypeError](err); ok {
			return errors.New(detailed.Errors[0])
		}
		return yamlnode.Errorf(settings, "%w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := values[name]
		if err := r.set(name, &value); err != nil {
			return yamlnode.Errorf(&value, "%w", err)
		}
	}
	return nil
}

func (r *Entry) set(name string, value *yaml.Node) (err error) {
	if value.Alias != nil {
		value = value.Alias
	}
	switch name {
	case "block":
		r.Block, err = parseSwitch(value)
	case "title_only":
		r.TitleOnly, err = parseSwitch(value)
	case "no_images":
		r.NoImages, err = parseSwitch(value)
	case "no_render":
		r.NoRender, err = parseSwitch(value)
	case "public":
		r.Public, err = parseSwitch(value)
	case "delay":
		r.Delay, err = parseDelay(value)
	case "concurrency":
		r.Concurrency, err = parseConcurrency(value)
	case "since":
		r.Since, err = parseText(value)
	case "note":
		r.Note, err = parseText(value)
	default:
		return fmt.Errorf("unknown key %.60q; use block, title_only, no_images, no_render, delay, concurrency, since, note or public", name)
	}
	if err != nil {
		return fmt.Errorf("%s must be %w", name, err)
	}
	return nil
}

func parseSwitch(value *yaml.Node) (bool, error) {
	switch strings.ToLower(value.Value) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, errors.New("true or false")
}

func parseDelay(value *yaml.Node) (time.Duration, error) {
	typed := strings.ReplaceAll(strings.ToLower(value.Value), " ", "")
	if _, err := strconv.ParseFloat(typed, 64); err == nil {
		typed += "s"
	}
	delay, err := time.ParseDuration(typed)
	if err != nil || delay < 0 || delay > maxDelay {
		return 0, errors.New("a time from 0 to 24h, such as 5s, 500ms or 2m; a bare number is seconds")
	}
	return delay, nil
}

func parseConcurrency(value *yaml.Node) (int, error) {
	count, err := strconv.Atoi(value.Value)
	if err != nil || count < 1 {
		return 0, errors.New("a whole number from 1 up; to allow none, write block: true")
	}
	return count, nil
}

func parseText(value *yaml.Node) (string, error) {
	if value.Kind != yaml.ScalarNode {
		return "", errors.New("text; put it in quotes")
	}
	return strings.TrimSpace(value.Value), nil
}
