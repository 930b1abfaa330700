package visible

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// opensOnClick reports whether a concealed element is a tab's or an
// accordion's panel or a widget's choices, as opposed to a menu, a dialog or text meant for no one.
func opensOnClick(n *html.Node) bool {
	role := dom.Attr(n, "role")
	switch {
	case role == "tabpanel":
		return true
	case n.DataAtom == atom.Select:
		return hasStandIn(n)
	case role != "" && role != "region" && role != "group", n.DataAtom == atom.Nav, n.DataAtom == atom.Dialog, n.FirstChild == nil:
		return false
	}
	names := strings.ToLower(dom.Attr(n, "class") + " " + dom.Attr(n, "data-testid")) // generated classes say nothing
	if namesOverlay(names) || dom.HasAttr(n, "popover") || dom.ContainsAny(names, "sr-only", "visually", "screen-reader") {
		return false
	}
	isInline := n.DataAtom == atom.Span || n.DataAtom == atom.A || n.DataAtom == atom.Button
	if !isInline && namesPanel(names) || role == "region" && dom.HasAttr(n, "aria-labelledby") || n.DataAtom != atom.Button && hasOpener(n) {
		return true
	}
	if n.DataAtom == atom.Span || n.DataAtom == atom.P {
		return isRestOfText(n)
	}
	if !isBox(n) && n.DataAtom != atom.Dd || n.Parent == nil {
		return false
	}
	around := classOfParent(n)
	if dom.HasToken(around, "blocks") && n.Parent.Parent != nil {
		around = classOfParent(n.Parent)
	}
	return dom.ContainsAny(around, "code-group", "codegroup", "code-tabs", "tab-panels") || dom.HasToken(around, "tabs") ||
		dom.ContainsAny(around, "accordion", "faq", "collaps") && followsTitle(n) || followsQuestion(n) ||
		dom.HasAttr(n, "x-collapse") || isRestOfText(n) || offersMore(dom.PreviousElement(n))
}

// hasStandIn reports whether a widget takes the place of a drop-down list: the
// element after it shows one of its options.
func hasStandIn(list *html.Node) bool {
	const mostNodes = 400
	widget, shows := dom.NextElement(list), ""
	for n, i := widget, 0; n != nil && i < dom.MaxNearbyNodes && shows == ""; n, i = dom.Next(n, widget, markOf(n) == shown && n.DataAtom != atom.Select), i+1 {
		if n.Type == html.TextNode {
			shows = strings.TrimSpace(n.Data)
		}
	}
	for n, i := list, 0; n != nil && i < mostNodes && shows != ""; n, i = dom.Next(n, list, true), i+1 {
		if n.DataAtom == atom.Option && strings.TrimSpace(dom.Source(n)) == shows {
			return true
		}
	}
	return false
}

func namesOverlay(class string) bool {
	return dom.ContainsAny(class, "menu", "modal", "dropdown", "popup", "popover", "tooltip", "nav")
}

// isRestOfText reports whether the control just after n, or after its paragraph, offers more to read.
func isRestOfText(n *html.Node) bool {
	control := dom.NextElement(n)
	if control == nil && n.Parent != nil && n.Parent.DataAtom == atom.P {
		control = dom.NextElement(n.Parent)
	}
	return offersMore(control)
}

func offersMore(control *html.Node) bool {
	if control == nil || control.DataAtom != atom.Button && (control.DataAtom != atom.A || !switchesView(control)) {
		return false
	}
	label := dom.Source(control)
	return len(label) < longestTabLabel &&
		dom.ContainsAny(strings.ToLower(label), "read more", "show more", "see more", "details", "devamını", "weiterlesen", "mehr anzeigen", "mehr lesen")
}

func classOfParent(n *html.Node) string {
	return strings.ToLower(boundedClass(n.Parent))
}

// boundedClass is for an ancestor's class, which all that it holds may ask for.
func boundedClass(n *html.Node) string {
	const longest = 256
	names := dom.Attr(n, "class")
	return names[:min(len(names), longest)]
}

func namesPanel(class string) bool {
	return dom.ContainsAny(class, "tab-pane", "tabpanel", "tab-content", "tabcontent", "tab_content", "tabs-panel", "tabs__panel",
		"tabs__content", "tabbed-block", "tabitem", "accordion", "collapse", "collapsible", "faq-answer", "faq__answer",
		"faq-content", "tab__content", "tab__panel", "expander", "expandable", "read-more", "readmore", "more-text", "show-more",
		"toggle-content", "spoiler", "-slide ", "carousel-item")
}

func followsTitle(n *html.Node) bool {
	title := dom.PreviousElement(n)
	if title == nil {
		return false
	}
	switch title.DataAtom {
	case atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Button, atom.Dt, atom.Label, atom.A:
		return true
	}
	return dom.ContainsAny(dom.Attr(title, "class"), "title", "head", "question", "toggle", "trigger")
}

// followsQuestion reports whether what comes before n is a question to click on.
func followsQuestion(n *html.Node) bool {
	previous := dom.PreviousElement(n)
	if previous == nil || !dom.StartsWith(previous, isClickable) {
		return false
	}
	for at, i := previous, 0; at != nil && i < dom.MaxNearbyNodes; at, i = dom.Next(at, previous, true), i+1 {
		if text := strings.TrimSpace(at.Data); at.Type == html.TextNode && (strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")) {
			return true
		}
	}
	return false
}

func isClickable(n *html.Node) bool {
	return n.DataAtom == atom.Button || dom.HasAttr(n, "onclick") || dom.Attr(n, "role") == "button" || strings.Contains(dom.Attr(n, "class"), "cursor-pointer")
}

// hasOpener reports whether a control just before n says that it opens n.
func hasOpener(n *html.Node) bool {
	const maxSiblings = 4
	id, previous := dom.Attr(n, "id"), dom.PreviousElement(n)
	if previous == nil && n.Parent != nil && dom.NextElement(n) == nil {
		previous = dom.PreviousElement(n.Parent) // of a box that only animates n
	}
	if previous != nil && dom.StartsWith(previous, opensWhatFollows) {
		return true
	}
	if id == "" {
		return false
	}
	opens := func(control *html.Node) bool {
		target := cmp.Or(dom.Attr(control, "aria-controls"), dom.Attr(control, "data-target"), dom.Attr(control, "data-bs-target"), dom.Attr(control, "data-tab"))
		return strings.TrimPrefix(target, "#") == id && !dom.HasAttr(control, "aria-haspopup")
	}
	for _, start := range [...]*html.Node{n, n.Parent} {
		for i := 0; i < maxSiblings && start != nil; i++ {
			if start = dom.PreviousElement(start); start != nil && dom.StartsWith(start, opens) {
				return true
			}
		}
	}
	return false
}

func opensWhatFollows(control *html.Node) bool {
	if dom.HasAttr(control, "aria-haspopup") || dom.HasAttr(control, "aria-controls") {
		return false
	}
	return dom.Attr(control, "aria-expanded") == "false" || isClickable(control) && dom.StartsWith(control, dom.IsHeading)
}
