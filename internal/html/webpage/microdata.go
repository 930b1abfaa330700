package webpage

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// maxPropertyBytes bounds the text that is read as one property's value.
const maxPropertyBytes = 1000

// mainProperties lead from a page or a blog to the work that it shows.
var mainProperties = []string{"mainEntity", "mainEntityOfPage", "mainContentOfPage", "blogPost"}

// PropertyValue returns the value of a microdata property's element.
func PropertyValue(n *html.Node) string {
	for _, key := range []string{"content", "datetime"} {
		if value := strings.TrimSpace(dom.Attr(n, key)); value != "" {
			return value
		}
	}
	if text := visible.TextUpTo(n, maxPropertyBytes); text != "" {
		return text
	}
	return dom.Attr(n, "href")
}

// Scope returns the microdata item that the property n belongs to, or nil.
func Scope(n *html.Node) *html.Node {
	for n = n.Parent; n != nil; n = n.Parent {
		if dom.HasAttr(n, "itemscope") || dom.HasAttr(n, "itemtype") {
			return n
		}
	}
	return nil
}

// IsOwnScope reports whether a microdata item is the page's own work or
// WebPage, or a part of one. Nil stands for the page itself.
func IsOwnScope(scope *html.Node) bool {
	for ; scope != nil; scope = Scope(scope) {
		property := dom.Attr(scope, "itemprop")
		switch {
		case dom.HasToken(property, "hasPart") && strings.HasSuffix(dom.Attr(scope, "itemtype"), "WebPageElement"):
		case !hasOwnType(scope):
			return false
		case property == "" || Scope(scope) == nil:
			return !inList(scope)
		case !dom.HasToken(property, "hasPart") && !slices.ContainsFunc(mainProperties, func(main string) bool { return dom.HasToken(property, main) }):
			return false
		}
	}
	return true
}

func hasOwnType(scope *html.Node) bool {
	types := dom.Attr(scope, "itemtype")
	for name := range strings.FieldsSeq(types) {
		if IsWorkType(name) || isPageType(name) {
			return true
		}
	}
	return types == ""
}

func inList(scope *html.Node) bool {
	outer := Scope(scope)
	if outer == nil {
		return false
	}
	name := bareName(dom.Attr(outer, "itemtype"))
	return name == "ItemList" || name == "ListItem"
}
