package search

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// Config chooses and sets up the provider.
type Config struct {
	// Provider is starter, searxng, brave or serper. If it is empty, the one
	// whose URL or key is set is used, or else starter.
	Provider string

	SearxngURL string
	BraveKey   string
	SerperKey  string
	MwmblKey   string // optional, for starter

	Contact   string // the operator's, which Wikimedia asks for
	UserAgent string
	Proxy     *url.URL // for providers outside the local network; proxy variables are ignored

	// These replace the public services' addresses. In WikipediaURL, {language}
	// stands for the edition.
	BraveURL, SerperURL, MwmblURL, WikipediaURL string
}

// A choice is one provider and the setting that selects it.
type choice struct {
	name, flag string
	setting    *string
	build      func(Config) (provider, error)
}

// New returns an Engine, without contacting its provider.
func New(config Config) (*Engine, error) {
	choices := []choice{
		{"starter", "--mwmbl-key", &config.MwmblKey, newStarter},
		{"searxng", "--searxng-url", &config.SearxngURL, newSearxng},
		{"brave", "--brave-key", &config.BraveKey, newBrave},
		{"serper", "--serper-key", &config.SerperKey, newSerper},
	}
	for _, c := range choices {
		// A value read from a file or an env file often keeps its newline or quotes.
		*c.setting = strings.Trim(*c.setting, "\ufeff \t\r\n\"'")
		if strings.ContainsFunc(*c.setting, func(r rune) bool { return r <= ' ' }) {
			return nil, fmt.Errorf("%s holds a space or a line break; copy it again", c.flag)
		}
	}
	chosen, err := choose(strings.ToLower(strings.TrimSpace(config.Provider)), choices)
	if err != nil {
		return nil, err
	}
	config.UserAgent = cmp.Or(config.UserAgent, "Okur")
	p, err := chosen.build(config)
	if err != nil {
		return nil, err
	}
	return &Engine{name: chosen.name, provider: p}, nil
}

// choose returns the named provider, or the one that is set up. The first is
// the default and needs no setting.
func choose(name string, choices []choice) (choice, error) {
	chosen := choices[0]
	var flags []string
	for i, c := range choices {
		switch {
		case c.name == name && i > 0 && *c.setting == "":
			return c, fmt.Errorf("--search-provider %s needs %s", name, c.flag)
		case c.name == name:
			return c, nil
		case *c.setting != "":
			chosen, flags = c, append(flags, c.flag)
		}
	}
	if name != "" {
		return chosen, errors.New("--search-provider must be starter, searxng, brave or serper")
	}
	if len(flags) > 1 {
		return chosen, fmt.Errorf("%s each select a search provider; choose one with --search-provider", strings.Join(flags, " and "))
	}
	return chosen, nil
}
