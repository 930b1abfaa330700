package search

import (
	"context"
	"net/url"
	"slices"
	"strings"
)

// searxngSettings are what an instance says of itself at /config. Few searches
// need them, so they are not kept.
type searxngSettings struct {
	Engines []searxngEngine
}

type searxngEngine struct {
	Name, Shortcut string
	Categories     []string
	Enabled        bool
	HasTimeFilter  bool `json:"time_range_support"`
}

// settings returns nil if the instance does not give them.
func (s *searxng) settings(ctx context.Context) *searxngSettings {
	var settings searxngSettings
	r, err := s.get(ctx, strings.TrimSuffix(s.address, "/search")+"/config", s.fixed)
	if err != nil || s.decode(r, &settings) != nil || len(settings.Engines) == 0 {
		return nil
	}
	return &settings
}

// mayName reports whether a word is an engine, its shortcut or a category.
// Without settings, any word may be.
func (s *searxngSettings) mayName(word string) bool {
	name := strings.NewReplacer("-", " ", "_", " ").Replace(word)
	names := func(known string) bool { return strings.EqualFold(known, name) }
	return s == nil || slices.ContainsFunc(s.Engines, func(engine searxngEngine) bool {
		return names(engine.Name) || names(engine.Shortcut) || slices.ContainsFunc(engine.Categories, names)
	})
}

// allFailed reports whether every engine that a query goes to is known to be among the failed.
func (s *searxngSettings) allFailed(query url.Values, failed [][]text) bool {
	if s == nil {
		return false
	}
	return !slices.ContainsFunc(s.Engines, func(engine searxngEngine) bool {
		return engine.gets(query) && !slices.ContainsFunc(failed, func(pair []text) bool { return len(pair) > 0 && string(pair[0]) == engine.Name })
	})
}

func (e searxngEngine) gets(query url.Values) bool {
	in := func(parameter string) func(string) bool {
		return func(name string) bool {
			return slices.ContainsFunc(strings.Split(query.Get(parameter), ","), func(entry string) bool { return strings.TrimSpace(entry) == name })
		}
	}
	chosen := in("engines")(e.Name) || e.Enabled && slices.ContainsFunc(e.Categories, in("categories"))
	return chosen && (e.HasTimeFilter || !query.Has("time_range"))
}
