package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/domain"
)

// A domainFilter is enforced here, because providers only take it as a hint.
type domainFilter struct {
	include, exclude []string
	prefer           bool
}

func newDomainFilter(q Query) (domainFilter, error) {
	include, err := parseDomains("include_domains", q.IncludeDomains)
	if err != nil {
		return domainFilter{}, err
	}
	exclude, err := parseDomains("exclude_domains", q.ExcludeDomains)
	return domainFilter{include, exclude, q.PreferDomains}, err
}

func parseDomains(field string, entries []string) ([]string, error) {
	var names []string
	for i, entry := range entries {
		list := []string{entry}
		if !strings.Contains(entry, "/") {
			list = strings.Split(entry, ",")
		}
		for _, typed := range list {
			if typed = strings.TrimSpace(typed); typed == "" {
				continue
			}
			name, err := domain.Site(strings.TrimPrefix(typed, "site:"))
			if err != nil {
				return nil, fmt.Errorf("entry %d of %s is %w", i+1, field, err)
			}
			names = append(names, name)
		}
	}
	return names, nil
}

func covered(names []string, host string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return domain.Covers(name, host) })
}

func (f domainFilter) restricts() bool { return len(f.include) > 0 && !f.prefer }

func (f domainFilter) admits(host string) bool {
	return !covered(f.exclude, host) && (!f.restricts() || covered(f.include, host))
}

// apply keeps the hits' order, except that preferred domains come first.
func (f domainFilter) apply(hits []Hit) []Hit {
	var first, rest []Hit
	for _, hit := range hits {
		switch host, _ := domain.Parse(hit.URL); {
		case !f.admits(host):
		case covered(f.include, host):
			first = append(first, hit)
		default:
			rest = append(rest, hit)
		}
	}
	return append(first, rest...)
}

// withIncluded adds site: terms for all the included domains or, if they do
// not fit, for none: a part of the list would hide the rest.
func (f domainFilter) withIncluded(text string, limit queryLimit) string {
	if !f.restricts() {
		return text
	}
	terms := "site:" + strings.Join(f.include, " OR site:")
	if len(f.include) > 1 {
		terms = "(" + terms + ")"
	}
	if longer := text + " " + terms; limit.holds(longer) {
		return longer
	}
	return text
}

// withSites adds the included domains, and as many excluded ones as fit.
func (f domainFilter) withSites(text string, limit queryLimit) string {
	text = f.withIncluded(text, limit)
	for _, name := range f.exclude {
		longer := text + " -site:" + name
		if !limit.holds(longer) {
			break
		}
		text = longer
	}
	return text
}
