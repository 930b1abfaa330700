package htmlpage

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// opensOnClick reports whether a concealed element is a tab's or an
// accordion's panel, as opposed to a menu, a dialog or text meant for no one.
func opensOnClick(n *html.Node) bool {
	role := Attr(n, "role")
	switch {
	case role == "tabpanel":
		return true
	case role != "" && role != "region" && role != "group", n.DataAtom == atom.Nav, n.DataAtom == atom.Dialog, n.FirstChild == nil:
		return false
	}
	names := strings.ToLower(Attr(n, "class") + " " + Attr(n, "data-testid")) // generated classes say nothing
	if namesOverlay(names) || HasAttr(n, "popover") || ContainsAny(names, "sr-only", "visually", "screen-reader") {
		return false
	}
	isInline := n.DataAtom == atom.Span || n.DataAtom == atom.A || n.DataAtom == atom.Button
	if !isInline && namesPanel(names) || role == "region" && HasAttr(n, "aria-labelledby") || n.DataAtom != atom.Button && hasOpener(n) {
		return true
	}
	if n.DataAtom == atom.Span || n.DataAtom == atom.P {
		return isRestOfText(n)
	}
	if !isBox(n) && n.DataAtom != atom.Dd || n.Parent == nil {
		return false
	}
	around := classOfParent(n)
	if HasToken(around, "blocks") && n.Parent.Parent != nil {
		around = classOfParent(n.Parent)
	}
	return ContainsAny(around, "code-group", "codegroup", "code-tabs", "tab-panels") || HasToken(around, "tabs") ||
		ContainsAny(around, "accordion", "faq", "collaps") && followsTitle(n) || followsQuestion(n) ||
		HasAttr(n, "x-collapse") || isRestOfText(n) || offersMore(previousElement(n))
}

func namesOverlay(class string) bool {
	return ContainsAny(class, "menu", "modal", "dropdown", "popup", "popover", "tooltip", "nav")
}

// isRestOfText reports whether the control just after n, or after its paragraph, offers more to read.
func isRestOfText(n *html.Node) bool {
	control := nextElement(n)
	if control == nil && n.Parent != nil && n.Parent.DataAtom == atom.P {
		control = nextElement(n.Parent)
	}
	return offersMore(control)
}

func offersMore(control *html.Node) bool {
	if control == nil || control.DataAtom != atom.Button && (control.DataAtom != atom.A || !switchesView(control)) {
		return false
	}
	label := Source(control)
	return len(label) < longestTabLabel &&
		ContainsAny(strings.ToLower(label), "read more", "show more", "see more", "details", "devamını", "weiterlesen", "mehr anzeigen", "mehr lesen")
}

func classOfParent(n *html.Node) string {
	return strings.ToLower(boundedClass(n.Parent))
}

// boundedClass is for an ancestor's class, which all that it holds may ask for.
func boundedClass(n *html.Node) string {
	const longest = 256
	names := Attr(n, "class")
	return names[:min(len(names), longest)]
}

func namesPanel(class string) bool {
	return ContainsAny(class, "tab-pane", "tabpanel", "tab-content", "tabcontent", "tab_content", "tabs-panel", "tabs__panel",
		"tabs__content", "tabbed-block", "tabitem", "accordion", "collapse", "collapsible", "faq-answer", "faq__answer",
		"faq-content", "tab__content", "tab__panel", "expander", "expandable", "read-more", "readmore", "more-text", "show-more",
		"toggle-content", "spoiler", "-slide ", "carousel-item")
}

func followsTitle(n *html.Node) bool {
	title := previousElement(n)
	if title == nil {
		return false
	}
	switch title.DataAtom {
	case atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Button, atom.Dt, atom.Label, atom.A:
		return true
	}
	return ContainsAny(Attr(title, "class"), "title", "head", "question", "toggle", "trigger")
}

// followsQuestion reports whether what comes before n is a question to click on.
func followsQuestion(n *html.Node) bool {
	previous := previousElement(n)
	if previous == nil || !within(previous, isClickable) {
		return false
	}
	for at, i := previous, 0; at != nil && i < maxNearbyNodes; at, i = Next(at, previous, true), i+1 {
		if text := strings.TrimSpace(at.Data); at.Type == html.TextNode && (strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")) {
			return true
		}
	}
	return false
}

func isClickable(n *html.Node) bool {
	return n.DataAtom == atom.Button || HasAttr(n, "onclick") || Attr(n, "role") == "button" || strings.Contains(Attr(n, "class"), "cursor-pointer")
}

// hasOpener reports whether a control just before n says that it opens n.
func hasOpener(n *html.Node) bool {
	const maxSiblings = 4
	id, previous := Attr(n, "id"), previousElement(n)
	if previous == nil && n.Parent != nil && nextElement(n) == nil {
		previous = previousElement(n.Parent) // of a box that only animates n
	}
	if previous != nil && within(previous, opensWhatFollows) {
		return true
	}
	if id == "" {
		return false
	}
	opens := func(control *html.Node) bool {
		target := cmp.Or(Attr(control, "aria-controls"), Attr(control, "data-target"), Attr(control, "data-bs-target"), Attr(control, "data-tab"))
		return strings.TrimPrefix(target, "#") == id && !HasAttr(control, "aria-haspopup")
	}
	for _, start := range [...]*html.Node{n, n.Parent} {
		for i := 0; i < maxSiblings && start != nil; i++ {
			if start = previousElement(start); start != nil && within(start, opens) {
				return true
			}
		}
	}
	return false
}

func opensWhatFollows(control *html.Node) bool {
	if HasAttr(control, "aria-haspopup") || HasAttr(control, "aria-controls") {
		return false
	}
	return Attr(control, "aria-expanded") == "false" || isClickable(control) && within(control, IsHeading)
}
