package convert

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// numberField writes the figure in a field that follows its label, such as a
// recipe's servings. A field that starts at 0 or 1 only waits for the visitor.
func (c *converter) numberField(n *html.Node) {
	value := dom.Attr(n, "value")
	if amount, ok := parseDecimal(value); ok && amount > 1 && isInput(n, "number") && len(c.spans) > 0 {
		c.text(value + " ")
	}
}

// label writes a field's label, after a cross if it is a choice that cannot be had.
func (c *converter) label(e *element) {
	if isUnavailable(e.Node) && !c.skipsContent(e.Node) {
		if text, _ := shortText(e.Node, longestCommand); text != "" {
			c.text(" " + dom.Cross.String() + " ")
		}
	}
	if name := swatchName(e.Node); name != "" && !c.skipsContent(e.Node) {
		c.text(" " + name + " ")
	}
	c.spacedChildren(e)
}

// swatchName returns the accessible name of a radio button that shows only a colour.
func swatchName(label *html.Node) string {
	radio := find(label, 4, func(n *html.Node) bool { return isInput(n, "radio") })
	if radio == nil {
		return ""
	}
	name := cmp.Or(accessibleName(label), accessibleName(radio))
	if text, short := shortText(label, 0); !short || text != "" || len(name) > longestIconName || digitsIn(name) != "" { // not a star to vote with
		return ""
	}
	return name
}

// isUnavailable reports whether a label's radio button is disabled while others
// are not. A closed poll disables them all.
func isUnavailable(label *html.Node) bool {
	radio := notBlank(label.FirstChild)
	if !isInput(radio, "radio") {
		if radio = before(label); !isInput(radio, "radio") || dom.Attr(radio, "id") != dom.Attr(label, "for") {
			return false
		}
	}
	isOff := func(n *html.Node) bool { return dom.HasAttr(n, "disabled") || hasClass(n, "disabled") }
	if !isOff(radio) {
		return false
	}
	isOpen := func(n *html.Node) bool {
		return isInput(n, "radio") && !isOff(n) && dom.Attr(n, "name") == dom.Attr(radio, "name")
	}
	for group, up := label.Parent, 0; group != nil && up < 2; group, up = group.Parent, up+1 {
		if find(group, glance, isOpen) != nil {
			return true
		}
	}
	return false
}

func isInput(n *html.Node, kind string) bool {
	return n != nil && n.DataAtom == atom.Input && strings.EqualFold(dom.Attr(n, "type"), kind)
}

// isVariantButton reports whether n is one in a row of buttons that choose a product's size or colour.
func isVariantButton(n *html.Node) bool {
	isButton := func(n *html.Node) bool { return n != nil && n.DataAtom == atom.Button }
	if !isButton(n) || !isButton(before(n)) && !isButton(after(n)) {
		return false
	}
	names := class(n.Parent)
	return dom.HasWord(names, "sizes", "variants", "swatches", "colors", "colours") ||
		dom.HasWord(names, "size", "variant", "swatch", "color", "colour") && dom.HasWord(names, "options", "picker", "selector", "list") && !dom.HasWord(names, "font", "text", "page")
}

// variantButtons writes the labels of such buttons from a box that is left out.
func (c *converter) variantButtons(buttons []*html.Node) {
	for _, button := range buttons {
		label, _ := shortText(button, longestCommand)
		if label != "" && isDisabled(button) {
			label = dom.Cross.String() + " " + label
		}
		c.text(label + " ")
		if next := after(button); next == nil || next.DataAtom != atom.Button {
			c.endParagraph()
		}
	}
}

func isDisabled(n *html.Node) bool {
	return dom.HasAttr(n, "disabled") || dom.Attr(n, "aria-disabled") == "true"
}
