package convert

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// mostChoices is how many options of a drop-down list are written.
const mostChoices = 100

// choices writes the options of a drop-down list that offers something, such as a product's sizes.
// Alone says that the text around it is left out.
func (c *converter) choices(list *html.Node, alone bool) {
	c.space()
	options := optionsOf(list)
	if len(options) < 2 || !alone && c.skipsContent(list) || isSetting(list) {
		return
	}
	label, isWritten := c.labelOf(list)
	priced := slices.ContainsFunc(options, func(option string) bool { return strings.ContainsFunc(option, isCurrency) && digitsIn(option) != "" })
	if namesSetting(label) || !priced && ((label == "" || alone) && !namesVariant(list, label) || countsUpFromOne(options) || isInQuestionnaire(list)) {
		return
	}
	if len(options) > mostChoices {
		options = append(options[:mostChoices], "…")
		c.addNote("A drop-down list was cut after 100 choices.")
	}
	if label == "" {
		label, isWritten = clean(dom.Attr(list, "aria-label")), false
	}
	if label != "" && len(label) <= longestCommand && (alone || !isWritten) {
		c.text(strings.TrimRight(label, ":* ") + ": ")
	}
	c.text(strings.Join(options, "; ") + " ")
}

// choicesInForm writes a product's choices from a box that is left out amid the
// text, as a form is whose only words are a label and "Add to cart".
func (c *converter) choicesInForm(box *html.Node) {
	var lists, buttons []*html.Node
	for n, i := box, 0; n != nil && i < 2*glance; i++ {
		switch {
		case n.DataAtom == atom.Select && !visible.Hidden(n):
			lists = append(lists, n)
		case isVariantButton(n) && !visible.Hidden(n):
			buttons = append(buttons, n)
		case lists == nil && buttons == nil && (n.DataAtom == atom.A || n.DataAtom == atom.Img || dom.IsHeading(n)):
			return // another product's card
		}
		n = dom.Next(n, box, n.Type == html.ElementNode && n.DataAtom != atom.Select && !visible.Hidden(n))
	}
	for _, list := range lists {
		c.choices(list, true)
		c.endParagraph()
	}
	c.variantButtons(buttons)
}

func mayHoldFields(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Form, atom.Fieldset, atom.Div, atom.P, atom.Table, atom.Dl, 0:
		return true
	}
	return false
}

// optionsOf returns a list's choices without its prompt, or nil if they lead to other pages.
func optionsOf(list *html.Node) (options []string) {
	group := list // of the latest choice
	for n := range list.Descendants() {
		if n.DataAtom != atom.Option || visible.Hidden(n) {
			continue
		}
		value, text := dom.Attr(n, "value"), clean(cmp.Or(dom.Source(n), dom.Attr(n, "label")))
		disabled := dom.HasAttr(n, "disabled")
		switch isPrompt := options == nil && (value == "" && dom.HasAttr(n, "value") || disabled && dom.HasAttr(n, "selected") || isPrompt(text)); {
		case strings.HasPrefix(value, "/") || strings.HasPrefix(value, "http") || strings.Contains(value, ".htm") || strings.HasPrefix(value, "?") || strings.HasPrefix(value, "#"):
			return nil
		case isPrompt || !hasWord(text):
			continue
		case disabled:
			text = dom.Cross.String() + " " + text
		}
		if n.Parent != group {
			if group = n.Parent; group.DataAtom == atom.Optgroup && hasWord(dom.Attr(group, "label")) {
				text = strings.TrimRight(clean(dom.Attr(group, "label")), ": ") + ": " + text
			}
		}
		options = append(options, text)
	}
	return options
}

func isPrompt(text string) bool {
	first, _ := dom.NextToken(strings.ToLower(text))
	return first == "select" || first == "choose" || first == "please" || first == "bitte" || strings.HasPrefix(first, "-")
}

// isSetting reports whether a list changes how the site is shown or searched.
func isSetting(list *html.Node) bool {
	for n, up := list, 0; n != nil && up < 3; n, up = n.Parent, up+1 {
		if namesSetting(dom.Attr(n, "id") + " " + dom.Attr(n, "name") + " " + class(n) + " " + dom.Attr(n, "aria-label")) {
			return true
		}
	}
	return strings.Contains(dom.Attr(list, "onchange"), "location") || dom.InsideLandmark(list, dom.Furniture)
}

func namesSetting(names string) bool {
	return dom.HasWord(names, "sort", "sortby", "sorting", "sorter", "order", "orderby", "filter", "filters", "search", "page", "perpage", "display", "results", "budget", "limit", "limiter", "jump", "jumpbox",
		"lang", "language", "locale", "localization", "currency", "country", "state", "province", "region", "timezone", "phone", "theme", "version", "nav", "menu", "tabs",
		"archive", "archives", "cat", "category", "categories", "qty", "quantity", "day", "month", "year", "rating")
}

func namesVariant(list *html.Node, label string) bool {
	return dom.HasWord(label+" "+dom.Attr(list, "name")+" "+dom.Attr(list, "id")+" "+dom.Attr(list, "aria-label"),
		"option", "options", "variant", "variants", "variation", "attribute", "size", "color", "colour", "plan")
}

func countsUpFromOne(options []string) bool {
	return options[0] == "1" && options[1] == "2" || options[0] == "0" && options[1] == "1"
}

// isInQuestionnaire reports whether a list is in a form that also asks who the visitor is.
func isInQuestionnaire(list *html.Node) bool {
	for n, up := list.Parent, 0; n != nil && up < 8; n, up = n.Parent, up+1 {
		if n.DataAtom == atom.Form {
			return find(n, 8*glance, func(n *html.Node) bool { return n.DataAtom == atom.Textarea || dom.Attr(n, "type") == "email" }) != nil
		}
	}
	return false
}

// labelOf returns a field's label, and whether that is written as the page's text.
func (c *converter) labelOf(field *html.Node) (label string, isWritten bool) {
	for n, up := field, 0; n != nil && up < 3; n, up = n.Parent, up+1 {
		if n.DataAtom == atom.Label {
			return clean(firstText(n)), true
		}
		if previous := before(n); previous != nil {
			label, _ = shortText(previous, longestCommand)
			if previous.DataAtom == atom.Label {
				return label, !visible.Hidden(previous) && !c.skipsContent(previous)
			}
			return label, true
		}
	}
	return "", false
}
