package htmlpage

import (
	"iter"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// offScreen is an offset, in pixels, that no layout uses but to hide something.
const offScreen = 999

// farRight is the same to the right, where sliders keep their slides.
const farRight = 99_999

// Declarations yields the names and values in a style attribute, in lower case
// and without comments or "!important".
func Declarations(style string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for declaration := range strings.SplitSeq(withoutComments(style), ";") {
			name, value, found := strings.Cut(declaration, ":")
			if !found {
				continue
			}
			value, _, _ = strings.Cut(value, "!")
			if !yield(strings.ToLower(strings.TrimSpace(name)), strings.ToLower(strings.TrimSpace(value))) {
				return
			}
		}
	}
}

func withoutComments(style string) string {
	if !strings.Contains(style, "/*") {
		return style
	}
	var out strings.Builder
	for style != "" {
		kept, comment, _ := strings.Cut(style, "/*")
		out.WriteString(kept)
		_, style, _ = strings.Cut(comment, "*/")
	}
	return out.String()
}

// A look is what an inline style says about whether its element shows.
type look struct {
	none, gone, faded, tinyText     bool
	flat, clips, padded             bool
	animated, paintsText, displaced bool
	color, background               string
}

func concealmentByStyle(n *html.Node, style string) concealment {
	var l look
	for name, value := range Declarations(style) {
		l.add(name, value)
	}
	blends := l.color != "" && (l.color == l.backdrop(n) || isTransparent(l.color)) && !l.paintsText && n.DataAtom != atom.Img
	switch {
	case l.none:
		return removed
	case l.gone, l.flat && l.clips && !l.padded, l.displaced:
		return invisible
	case l.faded && !l.animated && !fadesIn(n):
		return invisible
	case (l.tinyText || blends) && n.FirstChild != nil && !restylesText(n):
		return invisible
	}
	return shown
}

func (l *look) add(name, value string) {
	switch name {
	case "display":
		l.none = value == "none"
	case "visibility", "content-visibility":
		if value == "hidden" || value == "collapse" {
			l.gone = true
		}
	case "opacity":
		l.faded = isAtMost(value, 0.01)
	case "filter":
		l.faded = l.faded || value == "opacity(0)"
	case "font-size":
		l.tinyText = isAtMost(value, 1)
		if strings.HasSuffix(value, "em") {
			l.tinyText = isAtMost(value, 0.1)
		}
	case "font":
		l.tinyText = strings.HasPrefix(value, "0/") || strings.HasPrefix(value, "0 ") || strings.HasPrefix(value, "0px")
	case "height", "width", "max-height", "max-width":
		l.flat = l.flat || isAtMost(value, 0) || value == "1px"
	case "overflow", "overflow-x", "overflow-y":
		l.clips = l.clips || value == "hidden" || value == "clip"
	case "padding", "padding-top", "padding-bottom":
		l.padded = l.padded || strings.Contains(value, "%") // a box that keeps a player's proportions
	case "left", "right", "top", "text-indent", "margin-left", "margin-top":
		l.displaced = l.displaced || isFarOff(value) || name == "left" && strings.HasSuffix(value, "px") && isAtMost("-"+value, -farRight)
	case "clip":
		l.gone = l.gone || strings.HasPrefix(value, "rect(") && strings.Trim(value[len("rect("):], "01px, )") == "" &&
			!strings.Contains(value, "10") && !strings.Contains(value, "11")
	case "clip-path":
		l.gone = l.gone || value == "inset(50%)" || value == "inset(100%)" || value == "circle(0)" ||
			strings.HasPrefix(value, "polygon(") && strings.Trim(value[len("polygon("):], "0px%, )") == ""
	case "transform", "scale":
		l.gone = l.gone || value == "scale(0)" || value == "scalex(0)" || value == "scaley(0)" || value == "0"
		if offset, found := strings.CutPrefix(strings.TrimRight(value, ")"), "translate"); found {
			offset, _, _ = strings.Cut(strings.TrimLeft(offset, "xy("), ",")
			l.displaced = l.displaced || strings.HasSuffix(offset, "px") && isAtMost(offset, -5*offScreen) // further than a slider goes
		}
		l.animated = true
	case "transition", "animation", "animation-name", "animation-delay", "will-change":
		l.animated = true
	case "color":
		l.color = colorName(value)
	case "background", "background-color":
		l.background = colorName(value)
	case "background-clip", "-webkit-background-clip", "-webkit-text-stroke", "text-shadow":
		l.paintsText = true
	}
}

// backdrop returns the colour behind n's text, or "" if a style sheet may set it.
func (l *look) backdrop(n *html.Node) string {
	const maxAncestors, longestStyle = 8, 512
	color := l.background
	for i := 0; color == "" && i < maxAncestors && n.Parent != nil && !HasAttr(n, "class"); i++ {
		n = n.Parent
		behind := look{background: colorName(strings.ToLower(Attr(n, "bgcolor")))}
		style := Attr(n, "style")
		if len(style) > longestStyle || strings.Contains(style, "url(") || strings.Contains(style, "gradient(") {
			return ""
		}
		for name, value := range Declarations(style) {
			behind.add(name, value)
		}
		color = behind.background
	}
	return color
}

// isAtMost reports whether value is a number, with or without a unit, no greater than limit.
func isAtMost(value string, limit float64) bool {
	digits := strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%")
	if digits == "" || digits[0] > '9' {
		return false
	}
	number, err := strconv.ParseFloat(digits, 64)
	return err == nil && number <= limit && (number <= 0 || !strings.HasSuffix(value, "vw"))
}

func isFarOff(value string) bool {
	if strings.HasSuffix(value, "em") || strings.HasSuffix(value, "vw") || strings.HasSuffix(value, "vh") {
		return isAtMost(value, -100)
	}
	return value != "" && value[0] == '-' && isAtMost(value, -offScreen)
}

func colorName(value string) string {
	switch value = strings.ReplaceAll(value, " ", ""); value {
	case "#fff", "#ffffff", "rgb(255,255,255)":
		return "white"
	case "#000", "#000000", "rgb(0,0,0)":
		return "black"
	case "inherit", "initial", "unset", "revert":
		return ""
	}
	return value
}

func isTransparent(color string) bool {
	if strings.HasPrefix(color, "#") {
		return len(color) == len("#rgba") && color[4] == '0' || len(color) == len("#rrggbbaa") && color[7:] == "00"
	}
	if strings.Count(color, ",") == 3 || strings.Contains(color, "/") {
		alpha := strings.TrimSuffix(color[strings.LastIndexAny(color, ",/")+1:], ")")
		return isAtMost(alpha, 0.01)
	}
	return color == "transparent"
}

// fadesIn reports whether a transparent element waits for a script to show it:
// it has an animation library's attribute, or holds a whole section.
func fadesIn(n *html.Node) bool {
	for i := range n.Attr {
		key := n.Attr[i].Key
		if key == "data-w-id" || key == "data-aos" || strings.HasPrefix(key, "data-framer") ||
			key == "class" && ContainsAny(n.Attr[i].Val, "fade", "anim", "reveal") {
			return true
		}
	}
	return n.DataAtom == atom.Img || within(n, func(n *html.Node) bool {
		return n.DataAtom == atom.H1 || n.DataAtom == atom.H2 || n.DataAtom == atom.H3 || n.DataAtom == atom.Img
	})
}

// restylesText reports whether an element in n may undo n's font size or
// colour, as layouts do that zero the font to close the gaps between boxes.
func restylesText(n *html.Node) bool {
	return within(n, func(child *html.Node) bool {
		return child != n && (child.DataAtom == atom.Img || HasAttr(child, "class") || ContainsAny(Attr(child, "style"), "font", "color"))
	})
}
