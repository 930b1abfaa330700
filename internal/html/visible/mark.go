package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/css"
	"github.com/okur-reader/okur/internal/html/dom"
)

// MarkHidden prepares for Hidden a fragment that has not come from Parse.
func MarkHidden(fragment *html.Node) {
	m := marker{styles: &styles{}}
	m.mark(fragment)
}

// HiddenInDrawing reports whether the attributes of an SVG, or of an element in one, hide it.
func HiddenInDrawing(n *html.Node) bool {
	m := marker{styles: &styles{static: true}}
	style, how := m.styleOf(n, 0, false)
	for _, name := range [...]string{"display", "visibility", "opacity", "font-size", "width", "height"} {
		if value := dom.Attr(n, name); value != "" {
			style.add(css.Declaration{Name: name, Value: value})
		}
	}
	return how != shown || style.flags&(undisplayed|transparent|notVisible|tinyText) != 0 || n.DataAtom == atom.Svg && style.flags&flat != 0
}

// A marker works out once, from the top down, what is hidden, and marks it.
type marker struct {
	*styles
	// unseen holds the nodes, hidden by an inherited style, whose parents may yet be marked in their place.
	unseen []*html.Node
	tables tableParts
	hidden []*html.Node // the elements that were marked for their own style
	// noscriptsCut says that the content of a <noscript> was too large to parse.
	noscriptsCut bool
}

// inherited is what an element's visibility takes from those around it.
type inherited struct {
	hiding   styleFlags
	backdrop css.Color
	painted  bool // by a background or an outline, whatever its colour
}

// A showing is how much of a node's content a visitor sees.
type showing uint8

const (
	empty showing = iota
	hiddenByInheritance
	seen
)

// mark marks what is hidden in root, and builds the tables that roles and styles draw there.
func (m *marker) mark(root *html.Node) {
	m.tables = tableParts{}
	m.visit(root, inherited{backdrop: m.canvas})
	m.tables.build()
}

func (m *marker) visit(n *html.Node, in inherited) showing {
	if neverShows(n.DataAtom) {
		return empty
	}
	inRow := m.tables.rows != nil && m.tables.kinds[n.Parent] == atom.Tr
	if m.rules != nil && (n.FirstChild != nil || inRow || m.generated != nil) {
		m.path.Enter(n)
		defer m.path.Leave()
	}
	l, how := m.styleOf(n, in.hiding, inRow)
	m.tables.note(n, l.display)
	if l.struck || m.generated != nil {
		m.decorate(n, &l)
	}
	m.colorsMissed = m.colorsMissed || m.colorsCut && l.showsIn(m.canvas)
	outer := in.hiding
	in = m.inherit(n, &l, in)
	if n.DataAtom == atom.Html || n.DataAtom == atom.Body {
		how, in.hiding = shown, 0 // hidden only until a script has run
	}
	if in.hiding&^outer != 0 && opensOnClick(n) {
		how, in.hiding = max(how, invisible), outer
	}
	start := len(m.unseen)
	content := m.visitChildren(n, in)
	if how != shown {
		m.hide(n, how)
	} else if content == seen && (n.DataAtom == atom.Div || n.DataAtom == atom.Ul || n.DataAtom == atom.Section) {
		m.noteGrid(n)
	}
	switch {
	case content == seen:
		m.dropUnseen(start)
	case how != shown:
		m.unseen = m.unseen[:start]
	case content == hiddenByInheritance || in.hiding&notVisible != 0:
		if m.unseen = m.unseen[:start]; outer == 0 {
			m.hide(n, invisible)
			return empty
		}
		m.unseen = append(m.unseen, n)
		return hiddenByInheritance
	case n.DataAtom == atom.Img:
		return seen
	}
	return content
}

func (m *marker) hide(n *html.Node, how hiding) {
	setMark(n, how)
	m.hidden = append(m.hidden, n)
}

func (m *marker) visitChildren(n *html.Node, in inherited) (content showing) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		switch {
		case child.Type == html.ElementNode:
			content = max(content, m.visit(child, in))
		case child.Type != html.TextNode, in.hiding == 0 && content == seen, dom.IsSpace(child.Data):
		case in.hiding == 0:
			content = seen
		default:
			m.unseen, content = append(m.unseen, child), max(content, hiddenByInheritance)
		}
	}
	return content
}

// dropUnseen hides the nodes in unseen from start on, which stand beside others that show.
func (m *marker) dropUnseen(start int) {
	for _, n := range m.unseen[start:] {
		if n.Type == html.TextNode {
			n.Data = " "
		} else {
			setMark(n, invisible)
		}
	}
	m.unseen = m.unseen[:start]
}

// styleOf returns n's style, and how n hides all that it holds.
func (m *marker) styleOf(n *html.Node, fromParent styleFlags, inRow bool) (l computedStyle, how hiding) {
	style := ""
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "class":
			c := readClasses(a.Val)
			how = max(how, c.hiding)
			l.addStyle(c.style)
		case "style":
			style = a.Val
		case "hidden":
			if !strings.EqualFold(a.Val, "until-found") {
				how = removed
			}
		case "popover":
			if a.Val == "" || a.Val == "auto" || a.Val == "manual" || a.Val == "hint" { // libraries put a tooltip's text here
				how = removed
			}
		case "color":
			if n.DataAtom == atom.Font {
				l.addStyle("color:" + a.Val)
			}
		case "bgcolor":
			l.addStyle("background:" + a.Val)
		case "background":
			l.addStyle("background-image:url()")
		}
	}
	if n.DataAtom == atom.Dialog && !dom.HasAttr(n, "open") {
		how = removed
	}
	if rules := m.rulesFor(n, how, fromParent, inRow); rules != nil {
		for _, d := range rules.Style(&m.path, style) {
			l.add(d)
		}
	} else if style != "" {
		l.addStyle(style)
	}
	return l, max(how, l.hiding(n, m.static))
}

// hiding returns how the style hides n with all that it holds.
func (l *computedStyle) hiding(n *html.Node, static bool) hiding {
	has := func(some styleFlags) bool { return l.flags&some != 0 }
	switch {
	case !has(^(inheritedHiding | qualifies)):
		return shown
	case has(undisplayed):
		return removed
	case has(contentSkipped):
		return invisible
	case has(animated):
		return shown
	case has(cutAway | displaced), has(flat) && has(clips) && !has(padded|transitions),
		has(faded) && !has(transformed|transitions) && !isAnimatedByScript(n) && (static || !holdsSection(n)):
		return invisible
	}
	return shown
}

// inherit returns what n, with its style, passes on to its content.
func (m *marker) inherit(n *html.Node, l *computedStyle, in inherited) inherited {
	in.painted = in.painted || l.flags&paintsText != 0
	if in.hiding == 0 && in.backdrop == (css.Color{}) && l.background == "" && l.color == "" && l.flags&inheritedHiding == 0 {
		return in
	}
	// A sheet that is not at hand may give a class any size or colour.
	if dom.HasAttr(n, "class") && (!m.complete || strings.Contains(dom.Attr(n, "class"), "bg-")) {
		in.backdrop, l.overrides = css.Color{}, l.overrides|tinyText|blendedText
	}
	if l.flags&positioned != 0 {
		in.backdrop = css.Color{} // it may lie over a picture
	}
	if l.background != "" {
		if own := css.ParseColor(l.background); !own.Clear {
			in.backdrop, l.overrides = own, l.overrides|blendedText
		}
	}
	if n.DataAtom == atom.A && dom.HasAttr(n, "href") && !m.complete || n.DataAtom == atom.Img {
		l.overrides |= blendedText
	}
	if l.color != "" && !in.painted && css.ParseColor(l.color).BlendsInto(in.backdrop) {
		l.flags |= blendedText
	}
	if l.flags&notVisible != 0 && (l.flags&animated != 0 || isAnimatedByScript(n)) {
		l.flags &^= notVisible
	}
	in.hiding = in.hiding&^l.overrides | l.flags&inheritedHiding
	return in
}

// holdsSection reports whether n has a heading or an image, as the boxes do that scripts fade in.
func holdsSection(n *html.Node) bool {
	const mostNodes = 200
	for at, i := n, 0; at != nil && i < mostNodes; at, i = dom.Next(at, n, true), i+1 {
		if at.DataAtom == atom.H1 || at.DataAtom == atom.H2 || at.DataAtom == atom.H3 || at.DataAtom == atom.Img {
			return true
		}
	}
	return false
}

// isAnimatedByScript reports whether n has an animation library's attribute or class.
func isAnimatedByScript(n *html.Node) bool {
	for i := range n.Attr {
		key := n.Attr[i].Key
		if key == "data-w-id" || key == "data-aos" || strings.HasPrefix(key, "data-framer") {
			return true
		}
	}
	names := strings.ToLower(dom.Attr(n, "class"))
	return dom.ContainsAny(names, "fade", "anim", "reveal", "wow", "waypoint", "elementor-invisible") && !namesOverlay(names)
}
