package htmlpage

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// maxPropertyBytes bounds the text that is read as one property's value.
const maxPropertyBytes = 1000

// mainProperties lead from a page or a blog to the work that it shows.
var mainProperties = []string{"mainEntity", "mainEntityOfPage", "mainContentOfPage", "blogPost"}

// PropertyValue returns the value of a microdata property's element.
func PropertyValue(n *html.Node) string {
	for _, key := range []string{"content", "datetime"} {
		if value := strings.TrimSpace(Attr(n, key)); value != "" {
			return value
		}
	}
	if text := TextUpTo(n, maxPropertyBytes); text != "" {
		return text
	}
	return Attr(n, "href")
}

// Scope returns the microdata item that the property n belongs to, or nil.
func Scope(n *html.Node) *html.Node {
	for n = n.Parent; n != nil; n = n.Parent {
		if HasAttr(n, "itemscope") || HasAttr(n, "itemtype") {
			return n
		}
	}
	return nil
}

// IsOwnScope reports whether a microdata item is the page's own work or
// WebPage, or a part of one. Nil stands for the page itself.
func IsOwnScope(scope *html.Node) bool {
	for ; scope != nil; scope = Scope(scope) {
		property := Attr(scope, "itemprop")
		switch {
		case HasToken(property, "hasPart") && strings.HasSuffix(Attr(scope, "itemtype"), "WebPageElement"):
		case !hasOwnType(scope):
			return false
		case property == "" || Scope(scope) == nil:
			return !inList(scope)
		case !HasToken(property, "hasPart") && !slices.ContainsFunc(mainProperties, func(main string) bool { return HasToken(property, main) }):
			return false
		}
	}
	return true
}

func hasOwnType(scope *html.Node) bool {
	types := Attr(scope, "itemtype")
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
	name := bareName(Attr(outer, "itemtype"))
	return name == "ItemList" || name == "ListItem"
}
