package convert

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// longestIconName is too short to carry an instruction, which no visitor would see.
const longestIconName = 16

// isIcon reports whether n is drawn rather than written: a picture, an empty
// element, or a name that only an icon font or a screen reader takes.
func isIcon(n *html.Node) bool {
	switch {
	case n.Type != html.ElementNode || n.DataAtom == atom.Br || n.DataAtom == atom.Input || n.DataAtom == atom.Script || n.DataAtom == atom.Style:
		return false
	case n.DataAtom == atom.Svg || n.FirstChild == nil:
		return true
	case n.FirstChild != n.LastChild || n.FirstChild.Type != html.TextNode:
		return false
	}
	text := n.FirstChild.Data
	return len(n.Attr) > 0 && len(text) <= 4*longestIconName && (isForScreenReaders(n) || isGlyph(text) || isLigature(n))
}

// isGlyph reports whether text has only white space and an icon font's private characters.
func isGlyph(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsSpace(r) && !showsNothing(r) })
}

func isLigature(n *html.Node) bool {
	return n.Data == "mat-icon" || n.Data == "md-icon" || strings.Contains(class(n), "material-") && dom.ContainsAny(class(n), "material-icons", "material-symbols")
}

func isForScreenReaders(n *html.Node) bool {
	return n.DataAtom != atom.Svg && visible.Hidden(n) && !visible.Removed(n)
}

// isControl is true of the elements whose icons say what a click does.
func isControl(n *html.Node) bool {
	return n.DataAtom == atom.A || n.DataAtom == atom.Button || n.DataAtom == atom.Label || n.DataAtom == atom.Summary || n.DataAtom == atom.Input ||
		n.DataAtom == atom.Select ||
		n.Type == html.ElementNode && (dom.Attr(n, "role") == "button" || dom.HasAttr(n, "onclick"))
}

// accessibleName returns what a screen reader says for an element with no text.
func accessibleName(n *html.Node) string {
	name := cmp.Or(dom.Attr(n, "aria-label"), dom.Attr(n, "alt"), dom.Attr(n, "title"))
	switch {
	case name != "":
	case n.DataAtom == atom.Svg:
		if title := dom.FirstElement(n); title != nil && title.DataAtom == atom.Title {
			name = dom.Source(title)
		}
	case isForScreenReaders(n):
		name = dom.Source(n)
	}
	return clean(name)
}

// signOf reads an icon by its accessible name, else by what the page calls it, else by its shape.
func signOf(n *html.Node) dom.Sign {
	const widestIcon = 64
	if n.DataAtom != atom.Svg && visible.Removed(n) || n.DataAtom == atom.Svg && visible.HiddenInDrawing(n) ||
		n.DataAtom == atom.Img && (number(dom.Attr(n, "width"), 0) > widestIcon || strings.Contains(dom.Attr(n, "src"), ".jp")) {
		return dom.NoSign
	}
	if sign := cmp.Or(dom.SignOfLabel(accessibleName(n)), signInAttributes(n)); sign != dom.NoSign {
		return sign
	}
	if n.DataAtom == atom.Svg {
		if use := find(n, 4, func(n *html.Node) bool { return n.Data == "use" }); use != nil {
			return signInAttributes(use)
		}
		return signOfShape(n)
	}
	text := strings.TrimSpace(dom.Source(n))
	if isLigature(n) {
		return dom.SignOfName("icon " + text)
	}
	return dom.SignOfGlyph(text)
}

// signInAttributes reads the symbol that a style gives n, and the names in its attributes.
func signInAttributes(n *html.Node) (sign dom.Sign) {
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case visible.SymbolKey:
			return dom.SignOfGlyph(a.Val)
		case "class":
			// In "check-item no", the later class qualifies the earlier.
			for name, rest := dom.NextToken(class(n)); name != ""; name, rest = dom.NextToken(rest) {
				sign = cmp.Or(dom.SignOfName(name), sign)
			}
		case "data-icon", "uk-icon", "icon", "name", "data-lucide", "data-feather", "data-testid":
			sign = cmp.Or(sign, dom.SignOfName(a.Val))
		case "src", "data-src", "href", "xlink:href":
			sign = cmp.Or(sign, dom.SignOfName(nameInAddress(a.Val)))
		}
	}
	return sign
}

// nameInAddress returns a sprite's id, or a file's name up to its first dot.
func nameInAddress(address string) string {
	if strings.HasPrefix(address, "data:") {
		return ""
	}
	if _, id, found := strings.Cut(address, "#"); found {
		return id
	}
	address, _, _ = strings.Cut(address, "?")
	name, _, _ := strings.Cut(address[strings.LastIndexByte(address, '/')+1:], ".")
	return name
}

// leadingSign returns the sign of the icons that n starts with, and the one that gave it.
func leadingSign(root *html.Node) (dom.Sign, *html.Node) {
	for n, i := root.FirstChild, 0; n != nil && i < glance/4; i++ {
		if n.Type == html.TextNode && !isBlank(n) || n.DataAtom == atom.Ul || n.DataAtom == atom.Table || isControl(n) {
			return dom.NoSign, nil
		}
		icon := isIcon(n)
		if icon {
			if sign := cmp.Or(signOf(n), signOfWrapper(n, root)); sign != dom.NoSign {
				return sign, n
			}
		}
		n = dom.Next(n, root, !icon && n.Type == html.ElementNode && !visible.Hidden(n))
	}
	return dom.NoSign, nil
}

// signOfWrapper reads the element that holds only icon.
func signOfWrapper(icon, root *html.Node) dom.Sign {
	if wrapper := icon.Parent; wrapper != root && before(icon) == nil && after(icon) == nil {
		return cmp.Or(dom.SignOfLabel(accessibleName(wrapper)), signInAttributes(wrapper))
	}
	return dom.NoSign
}

// cellIcon returns the word or sign for a cell that has no text.
func cellIcon(cell *html.Node) string {
	name, isWritten := "", false
	for n, i := cell, 0; n != nil && i < glance/4 && name == "" && !isControl(n); n, i = dom.Next(n, cell, n.DataAtom != atom.Svg), i+1 {
		if n.Type == html.ElementNode && (n.DataAtom == atom.Svg || !visible.Removed(n)) {
			name, isWritten = cmp.Or(accessibleName(n), dom.Attr(n, "data-marker")), isForScreenReaders(n)
		}
	}
	sign, _ := leadingSign(cell)
	sign = cmp.Or(sign, dom.SignOfLabel(name), signInAttributes(cell))
	if name != "" && len(name) <= longestIconName && !dom.HasWord(name, "icon") && !isFileName(name) && !isIconID(name, sign) && (sign == dom.NoSign || sign == dom.SignOfLabel(name) || isWritten) {
		return name
	}
	return sign.String()
}

// isIconID reports whether an accessible name is only what an icon set calls a sign, as "check-circle" is.
func isIconID(name string, sign dom.Sign) bool {
	return sign != dom.NoSign && len(name) > 1 && strings.ContainsAny(name, "-_") && !strings.Contains(name, " ")
}

// signForTerm writes the tick or cross that is all of a term's description. It
// goes with the term, since a box without text is never chosen as content.
func (c *converter) signForTerm(term *html.Node) {
	value := after(term)
	if value == nil || value.DataAtom != atom.Dd || visible.Hidden(value) {
		return
	}
	if sign, _ := leadingSign(value); sign != dom.NoSign && !c.skipsContent(term) {
		if text, short := shortText(value, 0); short && text == "" {
			c.text(sign.String())
			c.endParagraph()
		}
	}
}

// drawnNumber writes the name of a picture of a number, such as a price whose
// digits roll, if its text does not say the same. It reports whether it did.
func (c *converter) drawnNumber(n *html.Node) bool {
	if dom.Attr(n, "role") != "img" || n.FirstChild == nil || c.skipsContent(n) {
		return false
	}
	name := accessibleName(n)
	if len(name) > longestIconName || digitsIn(name) == "" || strings.ContainsFunc(name, unicode.IsLetter) {
		return false
	}
	if text, _ := shortText(n, longestCommand); digitsIn(text) == digitsIn(name) {
		return false
	}
	c.text(name)
	return true
}

// namedIcon writes the name of an icon that stands for a word in a sentence, and reports whether n is one.
func (c *converter) namedIcon(n *html.Node) bool {
	if len(c.spans) == 0 || (n.NextSibling == nil || !isInSentence(n)) && !endsLabel(n) || n.DataAtom == atom.Svg && visible.HiddenInDrawing(n) {
		return false
	}
	name := accessibleName(n)
	if name == "" || len(name) > longestIconName || dom.Attr(n, "aria-hidden") == "true" {
		return false
	}
	if n.DataAtom == atom.I {
		c.marks &^= document.Emphasis
	}
	c.space()
	c.text(name + " ")
	return true
}

// endsLabel reports whether n is all that follows a label and its colon.
func endsLabel(n *html.Node) bool {
	label := before(n)
	return label != nil && after(n) == nil && label.Type == html.TextNode && strings.HasSuffix(strings.TrimSpace(label.Data), ":")
}
