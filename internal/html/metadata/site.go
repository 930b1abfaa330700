package metadata

import (
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/internal/html/webpage"
)

const maxSiteName = 100

// findSiteNames returns, as keys, the names that the site goes by.
func (s *source) findSiteNames() []string {
	names := []string{s.meta("og:site_name"), s.meta("application-name"), s.meta("apple-mobile-web-app-title"), s.meta("citation_journal_title")}
	for _, item := range s.Items() {
		if len(names) < 8 && (item.Is("WebSite") || item.Is("Organization") || item.Is("NewsMediaOrganization")) {
			names = append(names, item.Get("name").Text())
		}
	}
	if len(s.items) > 0 {
		names = append(names, s.items[0].Get("publisher").Item().Get("name").Text())
	}
	if len(s.H1s) > 0 && s.linksHome(s.H1s[0]) && !s.isHome() {
		names = append(names, visible.TextUpTo(s.H1s[0], maxSiteName))
	}
	if address := s.Address(); address != nil {
		host := strings.TrimPrefix(address.Hostname(), "www.")
		labels := strings.Split(host, ".")
		names = append(append(names, host), labels[:len(labels)-1]...)
	}
	var keys []string
	for _, name := range names {
		if name == "" {
			continue
		}
		name = declaredLine(name, maxSiteName)
		// A name may come with a slogan.
		for _, key := range []string{keyOf(name), keyOf(name[:splitTitle(name)[0].to])} {
			if len(key) > 1 && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

func (s *source) isSiteName(text string) bool {
	return len(text) <= maxSiteName && slices.Contains(s.siteNames, keyOf(text))
}

// namesSite is isSiteName with room for a word or so more or less, as in
// "The Acme Blog" for "Acme".
func (s *source) namesSite(text string) bool {
	const slack, shortest = 14, 4
	key := keyOf(text)
	return slices.ContainsFunc(s.siteNames, func(name string) bool {
		return key == name || len(name) >= shortest && len(key) <= len(name)+slack && strings.Contains(key, name) ||
			len(key) >= shortest && strings.HasPrefix(name, key)
	})
}

// offersProduct reports whether the page offers a thing for sale. The names and
// dates on such a page are those of its reviews.
func (s *source) offersProduct(title string) bool {
	if s.meta("og:type") == "article" || slices.ContainsFunc(s.items, webpage.Item.IsWork) {
		return false
	}
	return strings.Contains(s.meta("og:type"), "product") || slices.ContainsFunc(s.Items(), func(item webpage.Item) bool {
		return (item.Is("Product") || item.Is("ProductGroup")) &&
			likenessOf(wordsOf(line(item.Get("name").Text(), MaxTitle)), wordsOf(title)) >= agreement
	})
}
