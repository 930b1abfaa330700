package visible

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

const (
	mostTabs        = 12
	longestTabLabel = 40
)

// mayStartTabs reports whether n may be the first in a row of tabs.
func mayStartTabs(n *html.Node) bool {
	return (n.DataAtom == atom.Button || n.DataAtom == atom.Li) && dom.PreviousElement(n) == nil
}

// markTabs gives ARIA roles to a tab widget that has none. The sign of one is a
// row of controls, then a box for each, of which only one shows.
func markTabs(firstTab *html.Node) {
	row := firstTab.Parent
	if row == nil || dom.HasAttr(firstTab, "role") || dom.HasAttr(row, "role") {
		return
	}
	next := dom.NextElement(row)
	if next == nil || !isBox(next) {
		return
	}
	tabs := runOf(firstTab, mostTabs)
	if len(tabs) < 2 || dom.NextElement(tabs[len(tabs)-1]) != nil || slices.ContainsFunc(tabs, isNoTab) {
		return
	}
	panels := runOf(next, len(tabs))
	if !arePanels(panels, len(tabs)) {
		if panels = runOf(dom.FirstElement(next), mostTabs); !arePanels(panels, len(tabs)) {
			return
		}
	}
	dom.SetAttr(row, "role", "tablist")
	for i := range tabs {
		dom.SetAttr(tabs[i], "role", "tab")
		dom.SetAttr(panels[i], "role", "tabpanel")
	}
}

// runOf returns first and the elements of its kind that follow it, up to limit.
func runOf(first *html.Node, limit int) []*html.Node {
	var run []*html.Node
	for n := first; n != nil && n.DataAtom == first.DataAtom && len(run) < limit; n = dom.NextElement(n) {
		run = append(run, n)
	}
	return run
}

func isNoTab(n *html.Node) bool {
	if !dom.StartsWith(n, switchesView) {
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
	kind, _ := dom.NextToken(dom.Attr(boxes[0], "class"))
	for _, box := range boxes {
		names := dom.Attr(box, "class")
		alike := kind == "" || dom.HasToken(names, kind) || readClasses(kind) != classes{}
		if !isBox(box) || !alike || dom.HasAttr(box, "role") || namesOverlay(strings.ToLower(names)) {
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
