package convert

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// maxGutterNodes is how far into an editor its lines may start, after its gutter.
const maxGutterNodes = 20_000

func (c *converter) preformatted(pre *html.Node) {
	source := pre
	// Chat and documentation apps put a whole widget, with its title bar, in the <pre>.
	if first := notBlank(pre.FirstChild); first != nil && first.DataAtom == atom.Div && !isCodeLine(first) {
		if lines := find(pre, 4*glance, holdsEditorLines); lines != nil {
			source = lines
		} else if code := find(pre, 4*glance, isKind(atom.Code)); code != nil && hasTitleBar(pre, code) && !textFollows(code, pre) {
			source = code
		}
	}
	if source == pre {
		c.code(pre, true, nil)
	} else {
		c.code(source, true, pre)
	}
}

// hasTitleBar reports whether what comes before code in pre is a label or a button.
func hasTitleBar(pre, code *html.Node) bool {
	first := find(pre, 4*glance, func(n *html.Node) bool { return n == code || n.DataAtom == atom.Button })
	return first != code || languageInLabel(firstText(pre)) != ""
}

// textFollows reports whether text other than a button's follows n within root.
func textFollows(n, root *html.Node) bool {
	for n = dom.Next(n, root, false); n != nil; n = dom.Next(n, root, n.DataAtom != atom.Button) {
		if n.Type == html.TextNode && !isBlank(n) {
			return true
		}
	}
	return false
}

// code writes the text in n as a code block. Preserved says that its white space shows
// as written. A title, if there is one, may start with the language's name.
func (c *converter) code(n *html.Node, preserved bool, title *html.Node) {
	reader := codeReader{skip: c.skip, preserved: preserved}
	reader.children(n)
	text := reader.text()
	if text == "" {
		return
	}
	c.endParagraph()
	name := language(n)
	if name == "" && title != nil {
		name = cmp.Or(language(title), languageInLabel(firstText(title)))
	}
	if last := len(c.blocks) - 1; name == "" && last >= 0 && c.blocks[last].In == c.in && len(c.blocks[last].Spans) == 1 {
		name = languageInLabel(c.blocks[last].Spans[0].Text)
	}
	c.addBlock(document.Block{Kind: document.Code, Text: text, Language: name, Anchors: lineAnchors(n)})
}

// codeWidget converts an editor or highlighter that lays code out without one
// <pre> around it, and reports whether e was one.
func (c *converter) codeWidget(e *element) bool {
	if e.DataAtom == atom.Pre || !dom.IsBlock(e.DataAtom) && e.DataAtom != 0 {
		return false
	}
	if next := after(e.Node); next != nil && hasClass(next, "enlighter-origin") && !visible.Hidden(next) {
		return true // only a drawing of the <pre> that follows
	}
	isBox := hasClass(e.Node, "code-block", "codeblock", "w3-code")
	if !isBox && styleTraits(dom.Attr(e.Node, "style"))&listing != 0 { // as editors copy it
		c.code(e.Node, true, nil)
		return true
	}
	if !isBox {
		lines := e.Node
		if !holdsEditorLines(lines) {
			lines = find(e.Node, maxGutterNodes, holdsEditorLines)
		}
		if lines != nil {
			c.code(lines, false, find(e.Node, glance, func(n *html.Node) bool { return strings.HasSuffix(class(n), "-language") }))
		}
		return lines != nil
	}
	structured := func(n *html.Node) bool {
		return n.DataAtom == atom.Code || dom.IsBlock(n.DataAtom) && !isCodeLine(n)
	}
	if find(e.Node, glance, structured) != nil {
		return false
	}
	c.code(e.Node, find(e.Node, glance, isKind(atom.Br)) == nil, nil)
	return true
}

func isMadeOfLines(n *html.Node) bool {
	first := notBlank(n.FirstChild)
	if first != nil && first.DataAtom == atom.Ol { // GeSHi's numbered lines
		item := notBlank(first.FirstChild)
		return item != nil && hasClass(item, "li1")
	}
	return first != nil && (first.DataAtom == atom.Div || first.DataAtom == atom.Span) && class(first) != "" && isCodeLine(first) &&
		find(n, glance, isKind(atom.Pre)) == nil
}

func holdsEditorLines(n *html.Node) bool {
	return hasClass(n, "CodeMirror-code", "cm-content", "view-lines", "ace_text-layer", "crayon-pre",
		"urvanov-syntax-highlighter-pre", "react-code-lines", "mockup-code", "enlighter", "ql-code-block-container") ||
		n.DataAtom == atom.Td && hasClass(n, "code") || n.DataAtom == atom.Ol && strings.HasPrefix(class(n), "dp-")
}

// inlineCode converts <code> and its kin, which some pages use for whole listings.
func (c *converter) inlineCode(e *element) {
	if e.FirstChild == nil {
		return
	}
	simple := e.FirstChild == e.LastChild && e.FirstChild.Type == html.TextNode
	switch {
	case e.Node == c.root && dom.Inside(e.Node, atom.Pre):
		c.code(e.Node, true, nil)
	case !simple && find(e.Node, glance, isKind(atom.Pre)) != nil:
		c.children(e.Node)
	case e.DataAtom != atom.Kbd && (!simple || strings.Contains(e.FirstChild.Data, "\n") || e.traits != 0) && c.isListing(e):
		c.code(e.Node, find(e.Node, glance, isKind(atom.Br)) == nil, nil)
	default:
		c.marks |= document.InlineCode
		c.children(e.Node)
	}
}

// textArea keeps a sample that is set in a field for copying. Other fields are the visitor's to fill.
func (c *converter) textArea(n *html.Node) {
	c.space()
	if dom.HasAttr(n, "readonly") && isMultiline(strings.TrimSpace(dom.Source(n))) {
		c.code(n, true, nil)
	}
}

// isListing reports whether a <code> outside any <pre> is shown as a block.
func (c *converter) isListing(e *element) bool {
	if c.inTitle {
		return false
	}
	if e.traits&(shownAsBlock|listing) != 0 || hasClass(e.Node, "block") {
		return true
	}
	if next := after(e.Node); len(c.spans) > 0 && c.gap != lineGap || next != nil && next.Type == html.TextNode {
		return false
	}
	budget := glance
	for n := e.FirstChild; n != nil && budget > 0; n, budget = dom.Next(n, e.Node, true), budget-1 {
		if n.DataAtom == atom.Br || n.DataAtom == atom.Div || isCodeLine(n) && after(n) != nil ||
			n.Type == html.TextNode && strings.Contains(strings.TrimSpace(n.Data), "\n") {
			return true
		}
	}
	return false
}
