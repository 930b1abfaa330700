package htmlpage

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A concealment is a way in which an element is kept from view.
type concealment uint8

const (
	shown     concealment = iota
	invisible             // laid out, but transparent, clipped or off the screen
	removed               // not laid out
)

// Hidden reports whether a visitor cannot see the element n, nor anything in
// it. A tab or accordion panel that one click opens is not hidden. It goes by
// n's own attributes, as for a wide screen.
func Hidden(n *html.Node) bool {
	return concealmentOf(n) != shown
}

// Removed reports whether n is Hidden and takes no place in the layout either.
func Removed(n *html.Node) bool {
	return concealmentOf(n) == removed
}

func concealmentOf(n *html.Node) concealment {
	switch n.DataAtom {
	case atom.Head, atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Svg, atom.Title,
		atom.Noembed, atom.Noframes, atom.Datalist, atom.Rp:
		return removed
	case atom.Dialog:
		if !HasAttr(n, "open") {
			return removed
		}
	case atom.Html, atom.Body:
		return shown // hidden only until a script has run
	}
	how := concealmentByAttributes(n)
	if how != shown && opensOnClick(n) {
		return shown
	}
	return how
}

func concealmentByAttributes(n *html.Node) concealment {
	how := shown
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "class":
			how = max(how, concealmentByClass(a.Val))
		case "style":
			how = max(how, concealmentByStyle(n, a.Val))
		case "hidden":
			if !strings.EqualFold(a.Val, "until-found") {
				how = removed
			}
		case "popover":
			if a.Val == "" || a.Val == "auto" || a.Val == "manual" || a.Val == "hint" { // libraries put a tooltip's text here
				how = removed
			}
		}
	}
	return how
}

// NextToken returns the first word of a space-separated list, and what follows it.
func NextToken(list string) (token, rest string) {
	start := 0
	for start < len(list) && list[start] <= ' ' {
		start++
	}
	end := start
	for end < len(list) && list[end] > ' ' {
		end++
	}
	return list[start:end], list[end:]
}

func concealmentByClass(names string) concealment {
	how, shownWide := shown, false
	for name, rest := NextToken(names); name != ""; name, rest = NextToken(rest) {
		switch name {
		case "hidden", "hide", "d-none", "is-hidden", "u-hidden", "display-none", "ng-hide", "w3-hide", "uk-hidden",
			"sm:hidden", "md:hidden", "lg:hidden", "d-sm-none", "d-md-none", "d-lg-none", "hidden-lg", "hidden-desktop",
			"visible-xs", "elementor-hidden-desktop":
			how = removed
		case "sr-only", "visually-hidden", "visuallyhidden", "visually-hidden-focusable", "screen-reader-text", "screen-reader-only",
			"screenreader-only", "show-for-sr", "is-sr-only", "u-sr-only", "u-visually-hidden", "govuk-visually-hidden",
			"element-invisible", "assistive-text", "a11y-hidden", "offscreen", "invisible", "is-invisible":
			how = max(how, invisible)
		default:
			// Generated names, such as "VisuallyHidden_root__x1".
			if len(name) >= len("visuallyHidden") && name[0]|0x20 == 'v' && strings.HasPrefix(name[1:], "isuallyHidden") {
				how = max(how, invisible)
			}
			shownWide = shownWide || len(name) > 5 && (name[2] == ':' || name[1] == '-') && showsOnWideScreens(name)
		}
	}
	if shownWide {
		return shown
	}
	return how
}

// showsOnWideScreens knows Tailwind's "md:block" and Bootstrap's "d-md-block".
func showsOnWideScreens(name string) bool {
	name = strings.TrimPrefix(name, "d-")
	switch name[:2] {
	case "sm", "md", "lg", "xl":
		for _, display := range [...]string{"block", "flex", "grid", "inline", "table", "contents", "visible", "not-sr-only"} {
			if rest, found := strings.CutPrefix(name[3:], display); found && (rest == "" || display == "inline" || display == "table") {
				return true
			}
		}
	}
	return false
}
