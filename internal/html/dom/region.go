package dom

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Region is a part of a page's layout. Regions combine as a set.
type Region uint8

// The regions. All but Main are the furniture around a page's content.
const (
	Main Region = 1 << iota
	Nav
	Header
	Sidebar
	Footer
	Dialog // a consent notice too

	Furniture = Nav | Header | Sidebar | Footer | Dialog
)

// RegionWords lists the words by which class names and ids name each kind of furniture.
var RegionWords = [...]struct {
	Region Region
	Words  []string
}{
	{Nav, []string{"nav", "navi", "navbar", "navigation", "subnav", "menu", "menus", "submenu", "megamenu", "menubar", "topbar", "breadcrumb", "breadcrumbs"}},
	{Header, []string{"header", "masthead"}},
	{Sidebar, []string{"sidebar", "sidenav"}},
	{Footer, []string{"footer", "colophon"}},
	{Dialog, []string{"cookie", "cookies", "cookiebar", "cookiebot", "consent", "gdpr", "onetrust"}},
}

var regionOfWord = func() map[string]Region {
	regions := map[string]Region{}
	for _, entry := range RegionWords {
		for _, word := range entry.Words {
			regions[word] = entry.Region
		}
	}
	return regions
}()

// Landmark returns the region that n's tag and ARIA role make it.
func Landmark(n *html.Node) Region {
	return TagRegion(n.DataAtom) | RoleRegion(Attr(n, "role"))
}

// TagRegion returns the region that a tag stands for, or 0.
func TagRegion(tag atom.Atom) Region {
	switch tag {
	case atom.Main:
		return Main
	case atom.Nav:
		return Nav
	case atom.Header:
		return Header
	case atom.Aside:
		return Sidebar
	case atom.Footer:
		return Footer
	case atom.Dialog:
		return Dialog
	}
	return 0
}

// RoleRegion returns the region that an ARIA role stands for, or 0.
func RoleRegion(role string) Region {
	switch role {
	case "main":
		return Main
	case "navigation", "menu", "menubar", "search":
		return Nav
	case "banner":
		return Header
	case "complementary":
		return Sidebar
	case "contentinfo":
		return Footer
	case "dialog", "alertdialog":
		return Dialog
	}
	return 0
}

// NamedRegion returns the furniture that n's id or one of its classes names
// with no other word: "footer" or "site-footer", but not "card-footer" or
// "has-sidebar". A consent notice's name need only start with its word.
func NamedRegion(n *html.Node) Region {
	var found Region
	for _, names := range [...]string{Attr(n, "id"), Attr(n, "class")} {
		for name, rest := NextToken(names); name != ""; name, rest = NextToken(rest) {
			word, _, compound := strings.Cut(strings.TrimPrefix(strings.ToLower(name), "site-"), "-")
			if region := regionOfWord[word]; !compound || region == Dialog {
				found |= region
			}
		}
	}
	return found
}

// InsideLandmark reports whether n has an ancestor that is one of the landmarks in regions.
func InsideLandmark(n *html.Node, regions Region) bool {
	for n = n.Parent; n != nil; n = n.Parent {
		if Landmark(n)&regions != 0 {
			return true
		}
	}
	return false
}
