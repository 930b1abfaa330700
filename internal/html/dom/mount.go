package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// IsAppMount reports whether n is where a framework or a generator draws a whole page.
func IsAppMount(n *html.Node) bool {
	switch strings.ToLower(Attr(n, "id")) {
	case "root", "app", "__next", "__nuxt", "___gatsby", "__docusaurus", "svelte", "q-app", "react-root", "react-app",
		"app-root", "application", "swagger-ui", "redoc":
		return true
	}
	switch n.Data {
	case "app-root", "router-outlet", "router-view", "ng-view", "ui-view", "redoc", "rapi-doc", "elements-api":
		return true
	}
	return n.DataAtom == 0 && strings.HasSuffix(n.Data, "-app") || slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		return a.Key == "ng-view" || a.Key == "ui-view" || a.Key == "data-reactroot"
	})
}
