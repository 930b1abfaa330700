package htmlpage

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	mostTabs        = 12
	longestTabLabel = 40
)

// mayStartTabs reports whether n may be the first in a row of tabs.
func mayStartTabs(n *html.Node) bool {
	return (n.DataAtom == atom.Button || n.DataAtom == atom.Li) && previousElement(n) == nil
}

// markTabs gives ARIA roles to a tab widget that has none. The sign of one is a
// row of controls, then a box for each, of which only one shows.
func markTabs(firstTab *html.Node) {
	row := firstTab.Parent
	if row == nil || HasAttr(firstTab, "role") || HasAttr(row, "role") {
		return
	}
	next := nextElement(row)
	if next == nil || !isBox(next) {
		return
	}
	tabs := runOf(firstTab, mostTabs)
	if len(tabs) < 2 || nextElement(tabs[len(tabs)-1]) != nil || slices.ContainsFunc(tabs, isNoTab) {
		return
	}
	panels := runOf(next, len(tabs))
	if !arePanels(panels, len(tabs)) {
		if panels = runOf(firstElement(next), mostTabs); !arePanels(panels, len(tabs)) {
			return
		}
	}
	setAttr(row, "role", "tablist")
	for i := range tabs {
		setAttr(tabs[i], "role", "tab")
		setAttr(panels[i], "role", "tabpanel")
	}
}

// runOf returns first and the elements of its kind that follow it, up to limit.
func runOf(first *html.Node, limit int) []*html.Node {
	var run []*html.Node
	for n := first; n != nil && n.DataAtom == first.DataAtom && len(run) < limit; n = nextElement(n) {
		run = append(run, n)
	}
	return run
}

func isNoTab(n *html.Node) bool {
	if !within(n, switchesView) {
		return true
	}
	label := TextUpTo(n, longestTabLabel)
	return label == "" || len(label) >= longestTabLabel
}

func switchesView(n *html.Node) bool {
	return n.DataAtom == atom.Button || slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		return a.Key == "href" && strings.HasPrefix(a.Val, "#") || strings.HasSuffix(a.Key, "click") ||
			strings.HasPrefix(a.Key, "data-tab") || a.Key == "data-target"
	})
}

func arePanels(boxes []*html.Node, count int) bool {
	if len(boxes) != count {
		return false
	}
	showing := 0
	kind, _ := NextToken(Attr(boxes[0], "class"))
	for _, box := range boxes {
		names := Attr(box, "class")
		alike := kind == "" || HasToken(names, kind) || readClasses(kind) != classes{}
		if !isBox(box) || !alike || HasAttr(box, "role") || namesOverlay(strings.ToLower(names)) {
			return false
		}
		if markOf(box) == shown {
			showing++
		}
	}
	return showing == 1
}

func isBox(n *html.Node) bool {
	return n.DataAtom == atom.Div || n.DataAtom == atom.Section || n.DataAtom == atom.Pre
}
