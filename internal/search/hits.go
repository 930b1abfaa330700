package search

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/domain"
)

const (
	maxHits         = 200
	maxURLBytes     = 8192
	maxTitleRunes   = 300
	maxSnippetRunes = 1000
)

// distinct cleans up hits, drops those without an http(s) URL, and merges
// duplicates into the first.
func distinct(hits []Hit) []Hit {
	var kept []Hit
	places := map[string]int{}
	for _, hit := range hits[:min(len(hits), maxHits)] {
		hit.URL = strings.TrimSpace(hit.URL)
		page, ok := pageOf(hit.URL)
		if !ok {
			continue
		}
		if _, seen := places[page]; !seen {
			places[page] = len(kept)
			kept = append(kept, Hit{URL: hit.URL})
		}
		first := &kept[places[page]]
		first.Title = cmp.Or(first.Title, shorten(oneLine(hit.Title), maxTitleRunes))
		first.Snippet = cmp.Or(first.Snippet, shorten(oneLine(hit.Snippet), maxSnippetRunes))
		first.Published = cmp.Or(first.Published, hit.Published)
	}
	return kept
}

// pageOf normalises a URL into the key by which duplicates are found.
func pageOf(address string) (page string, ok bool) {
	scheme, rest, _ := strings.Cut(address, "://")
	if scheme = strings.ToLower(scheme); scheme != "http" && scheme != "https" {
		return "", false
	}
	host, err := domain.Site(address)
	if err != nil || len(address) > maxURLBytes || strings.ContainsFunc(address, func(r rune) bool { return r < ' ' }) {
		return "", false
	}
	host = strings.Replace(host, ".m.wikipedia.org", ".wikipedia.org", 1)

	rest, fragment, _ := strings.Cut(rest, "#")
	if !strings.HasPrefix(fragment, "/") && !strings.HasPrefix(fragment, "!") {
		fragment = "" // only an app's route makes another page
	}
	rest, query, _ := strings.Cut(rest, "?")
	authority, path, _ := strings.Cut(rest, "/")
	port := (&url.URL{Host: authority}).Port()
	if port == "80" || port == "443" {
		port = ""
	}
	if decoded, err := url.PathUnescape(path); err == nil {
		path = decoded
	}
	parameters := slices.DeleteFunc(strings.Split(query, "&"), isTracking)
	slices.Sort(parameters)
	return strings.Join(append(parameters, host, port, strings.TrimSuffix(path, "/"), fragment), "\n"), true
}

func isTracking(parameter string) bool {
	switch name, _, _ := strings.Cut(parameter, "="); name {
	case "", "gclid", "fbclid", "msclkid", "srsltid":
		return true
	default:
		return strings.HasPrefix(name, "utm_")
	}
}
