package convert

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

// How far a row of tabs and its panels may be from each other.
const (
	maxTabWrappers = 3
	maxTabNodes    = 8 * glance
	longestTab     = 80
)

// tabs pairs each tab with its panel, so that its label can stand before that
// panel instead of in a row with the others.
type tabs struct {
	labels map[*html.Node]string // by panel
	parts  map[*html.Node]bool   // true of a paired tab; false of a row that was looked at
}

func (t *tabs) isPairedTab(n *html.Node) bool {
	return t.parts[n]
}

// labelPanel writes the label of e, if it is a panel that has one.
func (c *converter) labelPanel(e *element) {
	if _, known := c.tabs.labels[e.Node]; !known && e.traits&tabPanel != 0 {
		// The walk may not have come by the row: Skip often leaves it out.
		if row := rowBefore(e.Node); row != nil {
			c.tabs.pair(row)
		}
	}
	if label := cmp.Or(c.tabs.labels[e.Node], ownLabel(e.Node)); label != "" {
		c.endParagraph()
		c.add(document.Span{Text: label, Marks: document.Strong})
		c.endParagraph()
	}
}

// ownLabel returns the label of a panel whose row of tabs is left for a script to build.
func ownLabel(n *html.Node) string {
	label := cmp.Or(dom.Attr(n, "data-title"), dom.Attr(n, "data-label"))
	if label == "" || len(label) > longestTab || n.DataAtom != atom.Div && n.DataAtom != atom.Section ||
		!strings.Contains(strings.ReplaceAll(class(n), "table", ""), "tab") || find(n, glance, isParagraphOrCode) == nil {
		return ""
	}
	return clean(label)
}

func isParagraphOrCode(n *html.Node) bool {
	return n.DataAtom == atom.P || n.DataAtom == atom.Pre
}

func isTabRow(n *html.Node) bool {
	return n.Type == html.ElementNode && describe(n).traits&tabList != 0
}

func isPanel(n *html.Node) bool {
	return describe(n).traits&tabPanel != 0
}

func rowBefore(panel *html.Node) *html.Node {
	for n, up := panel, 0; n != nil && up <= maxTabWrappers; n, up = n.Parent, up+1 {
		for previous, back := before(n), 0; previous != nil && back < 8; previous, back = before(previous), back+1 {
			if isTabRow(previous) {
				return previous
			}
			if previous.Type == html.ElementNode && !isPanel(previous) {
				if row := find(previous, glance/4, isTabRow); row != nil {
					return row
				}
			}
		}
	}
	return nil
}

func (t *tabs) pair(row *html.Node) {
	if _, seen := t.parts[row]; seen {
		return
	}
	if t.parts == nil {
		t.parts, t.labels = map[*html.Node]bool{}, map[*html.Node]string{}
	}
	t.parts[row] = false
	buttons := tabsIn(row)
	if len(buttons) == 0 {
		return
	}
	panels := panelsAfter(row, buttons)
	for i, button := range buttons {
		at := slices.IndexFunc(panels, func(panel *html.Node) bool { return controls(button, panel) })
		switch {
		case at >= 0:
		case len(panels) == len(buttons):
			at = i
		case len(panels) == 1 && dom.Attr(button, "aria-selected") == "true":
			at = 0
		}
		if label, short := shortText(button, longestTab); short && len(panels) > 0 {
			t.parts[button] = true
			if at >= 0 {
				t.labels[panels[at]] = label
			}
		}
	}
}

// tabsIn returns the tabs of a row, or none if it holds panels too.
func tabsIn(row *html.Node) []*html.Node {
	var found []*html.Node
	budget := maxTabNodes
	for n := row.FirstChild; n != nil; budget-- {
		isTab := n.DataAtom == atom.Button || n.DataAtom == atom.Label || n.DataAtom == atom.A || dom.Attr(n, "role") == "tab"
		if budget == 0 || n.DataAtom == atom.Pre || n.Type == html.ElementNode && isPanel(n) {
			return nil
		}
		if isTab {
			found = append(found, n)
		}
		n = dom.Next(n, row, !isTab)
	}
	return found
}

func panelsAfter(row *html.Node, buttons []*html.Node) []*html.Node {
	for n, up := row, 0; n.Parent != nil && up <= maxTabWrappers; n, up = n.Parent, up+1 {
		var panels []*html.Node
		for at, budget := n.NextSibling, glance; at != nil && budget > 0 && len(panels) < len(buttons); budget-- {
			panel := at.Type == html.ElementNode &&
				(isPanel(at) || slices.ContainsFunc(buttons, func(button *html.Node) bool { return controls(button, at) }))
			if panel {
				panels = append(panels, at)
			} else if isTabRow(at) {
				break
			}
			at = dom.Next(at, n.Parent, !panel && at.DataAtom != atom.Pre)
		}
		if panels != nil {
			return panels
		}
	}
	return unmarkedPanels(row, buttons)
}

// unmarkedPanels returns the boxes after a row, or in the box after it, if there is one for each tab.
func unmarkedPanels(row *html.Node, buttons []*html.Node) []*html.Node {
	next := after(row)
	if next == nil || len(buttons) < 2 || buttons[0].DataAtom == atom.A {
		return nil
	}
	for _, first := range [...]*html.Node{next, notBlank(next.FirstChild)} {
		var boxes []*html.Node
		for n := first; n != nil && len(boxes) <= len(buttons) && (n.DataAtom == atom.Div || n.DataAtom == atom.Pre); n = after(n) {
			boxes = append(boxes, n)
		}
		if len(boxes) == len(buttons) {
			return boxes
		}
	}
	return nil
}

func controls(button, panel *html.Node) bool {
	if id := dom.Attr(panel, "id"); id != "" {
		for i := range button.Attr {
			switch a := &button.Attr[i]; a.Key {
			case "aria-controls", "href", "data-target", "data-bs-target", "data-tab":
				if strings.TrimPrefix(a.Val, "#") == id {
					return true
				}
			}
		}
	}
	id := dom.Attr(button, "id")
	return id != "" && id == dom.Attr(panel, "aria-labelledby")
}
