package convert

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// longestCommand is the most bytes in a button's label that only names an action.
const longestCommand = 30

// button keeps the buttons that are content: the question of an accordion, a word
// in a sentence, a name or a value. Those that only name an action are left out.
func (c *converter) button(e *element) {
	label, short := shortText(e.Node, longestCommand)
	switch {
	case isInSentence(e.Node) || len(c.spans) > 0 && isWordInSentence(e.Node):
		c.spacedChildren(e)
	case short && (isCopyLabel(label) || strings.Contains(strings.ToLower(e.class), "copy")):
	case c.inTitle || c.inCell && (!short || namesRow(e.Node)) || dom.Attr(e.Node, "role") == "tab":
		c.spacedChildren(e)
	case opensPanel(e) || strings.HasSuffix(label, "?") || !short || holdsData(e.Node, label):
		c.endParagraph()
		if _, fits := shortText(e.Node, longestHeading); fits && find(e.Node, glance, isHeadingOrItem) == nil {
			c.oneLine, e.traits = true, e.traits|spacesItems
		}
		c.spacedChildren(e)
		c.endParagraph()
	case len(c.spans) > 0 && endsSentence(e.Node):
		c.space()
		c.spacedChildren(e)
	case dom.Attr(e.Node, "role") == "radio" || isVariantButton(e.Node):
		c.space()
		if isDisabled(e.Node) && label != "" {
			c.text(dom.Cross.String() + " ")
		}
		c.spacedChildren(e)
		c.space()
	default:
		c.space()
	}
}

func isHeadingOrItem(n *html.Node) bool {
	return dom.IsHeading(n) || n.DataAtom == atom.Li
}

// namesRow reports whether a button starts the first of several cells in a row.
func namesRow(n *html.Node) bool {
	for up := 0; n.Parent != nil && up < 3 && n.DataAtom != atom.Td; up++ {
		n = n.Parent
	}
	return n.DataAtom == atom.Td && before(n) == nil && after(n) != nil
}

// holdsData reports whether a short button says more than an action's name: a
// price, a score, a path, code, or a paragraph beside a title.
func holdsData(button *html.Node, label string) bool {
	return showsScore(button, label) || strings.ContainsFunc(label, isCurrency) && digitsIn(label) != "" || find(button, glance, func(n *html.Node) bool {
		text := strings.TrimSpace(dom.Source(n))
		return n.DataAtom == atom.Code || n.DataAtom == atom.P && text != label && text != "" || strings.HasPrefix(text, "/") && strings.HasSuffix(label, text)
	}) != nil
}

// showsScore knows a badge such as "4.6 ★ 213 ratings". A whole number is a star to click on.
func showsScore(button *html.Node, label string) bool {
	return len(label) >= len("4.6") && isDigits(label[:1]+label[2:3]) && (label[1] == '.' || label[1] == ',') &&
		(strings.Contains(label, "★") || find(button, glance, func(n *html.Node) bool { return wordTraits(class(n))&namedRating != 0 }) != nil)
}

func isCopyLabel(label string) bool {
	if len(label) > longestCommand {
		return false
	}
	label = strings.ToLower(label)
	for word := range strings.FieldsSeq(label) {
		switch strings.TrimRight(word, "!") {
		case "copy", "copied", "copycopied", "code", "snippet", "to", "clipboard", "kodu", "kopyala", "kopieren", "copier", "copiar",
			"копировать", "复制", "复制代码", "コピー":
		default:
			return false
		}
	}
	return dom.ContainsAny(label, "cop", "kop", "коп", "复制", "コピー")
}

// isForumCommand knows the links, with no address, that forums put on each listing and quote.
func isForumCommand(link *html.Node) bool {
	label := dom.Source(link)
	if href := dom.Attr(link, "href"); len(label) > longestCommand || len(href) > 1 && !strings.HasPrefix(href, "javascript:") || isInSentence(link) {
		return false
	}
	switch strings.ToLower(strings.Trim(label, "[].… ")) {
	case "select":
		return strings.HasPrefix(label, "[") || strings.Contains(class(link), "code")
	case "select all", "click to expand", "click to shrink", "alles auswählen", "tout sélectionner", "tümünü seç":
		return true
	}
	return false
}

// isInSentence reports whether text runs on from both sides of n, or of the spans that only wrap it.
func isInSentence(n *html.Node) bool {
	for n.Parent != nil && !dom.IsBlock(n.Parent.DataAtom) && before(n) == nil && after(n) == nil {
		n = n.Parent
	}
	previous, next := before(n), after(n)
	if n.Parent != nil && n.Parent.DataAtom == atom.P {
		return previous != nil && next != nil || next != nil && next.Type == html.TextNode
	}
	return previous != nil && previous.Type == html.TextNode && next != nil && next.Type == html.TextNode
}

// endsSentence reports whether n is all that follows a sentence that has not ended, as in "Then press [Save]".
func endsSentence(n *html.Node) bool {
	previous := before(n)
	if previous == nil || previous.Type != html.TextNode || after(n) != nil {
		return false
	}
	text := strings.TrimSpace(previous.Data)
	space := strings.LastIndexByte(text, ' ')
	return space > 0 && !strings.ContainsFunc(text[space+1:], func(r rune) bool { return !unicode.IsLower(r) })
}

// isWordInSentence reports whether n, with the boxes that only wrap it, is a
// short link or button after which a sentence goes on.
func isWordInSentence(n *html.Node) bool {
	const mostWrappers = 4
	if n.DataAtom != atom.Button && find(n, mostWrappers, isControl) == nil {
		return false
	}
	for up := 0; n.Parent != nil && up < mostWrappers && before(n) == nil && after(n) == nil; up++ {
		n = n.Parent
	}
	isText := func(n *html.Node) bool {
		return n != nil && (n.Type == html.TextNode || !dom.IsBlock(n.DataAtom) && !isControl(n) && !visible.Hidden(n))
	}
	_, short := shortText(n, longestCommand)
	return short && isText(before(n)) && isText(after(n)) && dom.ContinuesSentence(firstText(after(n)))
}

func opensPanel(e *element) bool {
	if dom.HasAttr(e.Node, "aria-haspopup") {
		return false
	}
	return dom.HasAttr(e.Node, "aria-expanded") || dom.HasAttr(e.Node, "aria-controls") ||
		dom.ContainsAny(strings.ToLower(e.class), "accordion", "collaps", "faq", "question") || find(e.Node, glance, dom.IsHeading) != nil
}

// isOrnament reports whether an element that may be a control or an icon holds nothing else.
func isOrnament(e *element) bool {
	if e.DataAtom != atom.Code && e.FirstChild != nil && looksLikeGutter(e.Node) && holdsOnlyNumbers(e.Node) {
		return holdsCode(before(e.Node)) || holdsCode(after(e.Node))
	}
	text, short := shortText(e.Node, longestCommand)
	switch {
	case !short:
		return false
	case hasClass(e.Node, "lang"):
		next := after(e.Node)
		return next != nil && next.DataAtom == atom.Pre
	case hasClass(e.Node, "footref"):
		return e.DataAtom == atom.Label
	case hasClass(e.Node, "toolbar"):
		previous := before(e.Node)
		return previous != nil && previous.DataAtom == atom.Pre
	}
	return isCopyLabel(text) || isPermalinkSign(text) && e.DataAtom == atom.A || repeatsPrice(e.Node, text)
}

// repeatsPrice reports whether n draws, in pieces, the price that the element before it spells out.
func repeatsPrice(n *html.Node, text string) bool {
	previous := before(n)
	if previous == nil || previous.Type != html.ElementNode || !strings.ContainsFunc(text, isCurrency) || visible.Hidden(previous) {
		return false
	}
	spelled, _ := shortText(previous, longestCommand)
	return digitsIn(text) != "" && digitsIn(text) == digitsIn(spelled)
}

func isCurrency(r rune) bool {
	return unicode.Is(unicode.Sc, r)
}

func digitsIn(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

func holdsCode(n *html.Node) bool {
	isCode := func(n *html.Node) bool {
		return n.DataAtom == atom.Pre || n.DataAtom == atom.Code && n.FirstChild != n.LastChild
	}
	return n != nil && (isCode(n) || find(n, 4, isCode) != nil)
}

// checkbox makes a task of the list item that it starts.
func (c *converter) checkbox(n *html.Node) {
	c.space()
	if !isInput(n, "checkbox") || len(c.spans) > 0 {
		return
	}
	checked := dom.HasAttr(n, "checked")
	switch {
	case c.in != nil && (c.in.Kind == document.BulletItem || c.in.Kind == document.NumberedItem):
		if len(c.blocks) == 0 || c.blocks[len(c.blocks)-1].In != c.in {
			c.in.Task = document.OpenTask
			if checked {
				c.in.Task = document.DoneTask
			}
		}
	case c.inCell && checked:
		c.text("✓ ")
	}
}
