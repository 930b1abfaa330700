package convert

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

// element converts n by its traits or else by its tag, in a scope of its own.
func (c *converter) element(n *html.Node) {
	e := describe(n)
	if c.tabs.parts != nil && c.tabs.isPairedTab(n) {
		return
	}
	if (n.DataAtom == atom.Pre || n.DataAtom == atom.Div || n.DataAtom == atom.Ul) && numbersNextListing(n) {
		c.endParagraph()
		return
	}
	block := e.isBlock()
	if block && len(c.spans) > 0 && n.DataAtom == atom.Div && isWordInSentence(n) {
		block = false
	}
	if block && c.oneLine {
		block, e.traits = false, e.traits|spaced
	}
	if block {
		c.endParagraph()
	} else if previous := n.PrevSibling; previous != nil && previous.Type == html.ElementNode && (e.class != "" || n.DataAtom == atom.Ins || class(previous) != "") {
		c.seam(previous, &e)
		if partsTerm(n) {
			c.space()
		}
	}
	if e.id != "" {
		c.anchors = append(c.anchors, e.id)
	}
	outer, around := c.scope, c.box
	if block {
		c.box = box{start: len(c.blocks)}
	}
	c.inherit(&e)
	isItem := n.DataAtom == atom.Li || n.DataAtom == atom.Div || n.DataAtom == atom.P || n.DataAtom == atom.Dd
	marked, start := isItem && c.markItem(&e), len(c.blocks)
	switch {
	case c.widget(&e):
	case (block || n.DataAtom == 0) && (c.findThread(n) || e.traits&indented != 0 && c.findIndentedReply(n)):
		c.writePost(&e)
	default:
		c.content(&e)
	}
	if marked {
		c.signs.due = dom.NoSign
	} else if isItem && n.FirstChild != n.LastChild {
		c.writeRowOfSigns(n, start)
	}
	if block {
		c.endParagraph()
		c.box = c.closeBox(n, around)
	}
	c.scope = outer
	if n.DataAtom == atom.Dt {
		c.signForTerm(n)
	}
}

// widget converts the elements that are known by a class or role, and reports whether e was one.
func (c *converter) widget(e *element) bool {
	if e.traits&tabList != 0 {
		c.tabs.pair(e.Node)
	}
	if e.traits&tabPanel != 0 || c.tabs.parts != nil {
		c.labelPanel(e)
	}
	switch {
	case e.traits&widgets == 0:
		return false
	case e.traits&(furniture|sidenote) == furniture: // a note may call itself a tooltip
		return true
	case e.traits&ornament != 0 && isOrnament(e):
		return true
	case e.traits&formula != 0 && c.formula(e):
		return true
	case e.traits&rated != 0 && c.rating(e):
		return true
	case e.traits&diagramSource != 0 && c.diagramSource(e):
		return true
	case e.traits&diff != 0 && (e.DataAtom == atom.Div || e.DataAtom == atom.Table) && isDiff(e.Node):
		c.code(e.Node, false, nil)
		return true
	case e.traits&listing != 0 && c.codeWidget(e):
		return true
	case e.traits&linedListing != 0 && e.DataAtom == atom.Div && isMadeOfLines(e.Node):
		c.code(e.Node, false, nil)
		return true
	case e.traits&sidenote != 0 && c.sidenote(e):
		return true
	case e.traits&quoted != 0 && e.DataAtom == atom.Div:
		c.enter(document.Container{Kind: document.Quote})
	case e.traits&picture != 0:
		c.image(e)
		return true
	case e.traits&ariaHeading != 0:
		c.heading(e.Node, number(dom.Attr(e.Node, "aria-level"), 2))
		return true
	}
	return false
}

func (c *converter) content(e *element) {
	n := e.Node
	switch n.DataAtom {
	case atom.A:
		c.anchor(e)
	case atom.Br:
		c.lineBreak()
	case atom.Img:
		c.image(e)
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		c.heading(n, int(n.Data[1]-'0'))
	case atom.Ul, atom.Ol, atom.Menu, atom.Dir:
		c.list = newList(n)
		c.listChildren(n)
	case atom.Li:
		c.item(e)
	case atom.Blockquote:
		c.enter(document.Container{Kind: document.Quote})
		c.children(n)
	case atom.Dt, atom.Summary, atom.Legend:
		c.term(e)
	case atom.Pre, atom.Xmp, atom.Listing, atom.Plaintext:
		c.preformatted(n)
	case atom.Code, atom.Tt, atom.Kbd, atom.Samp:
		c.inlineCode(e)
	case atom.Table:
		c.convertTable(e)
	case atom.Hr:
		c.addBlock(document.Block{Kind: document.Rule})
	case atom.Math:
		c.formula(e)
	case atom.Sup:
		c.superscript(n)
	case atom.Q:
		c.quotation(n)
	case atom.Ruby:
		c.ruby(n)
	case atom.Button:
		c.button(e)
	case atom.Input:
		c.checkbox(n)
		c.numberField(n)
	case atom.Label:
		c.label(e)
	case atom.Iframe, atom.Video, atom.Audio, atom.Embed, atom.Object:
		if !c.embedded(n) {
			c.space()
		}
	case atom.Textarea:
		c.textArea(n)
	case atom.Select:
		c.choices(n, false)
	case atom.Meter:
		c.gauge(e)
	case atom.Canvas:
		c.space()
	default:
		if (n.DataAtom == 0 || e.class == "codepen" || n.FirstChild == nil && dom.HasAttr(n, dom.DeferredFrameKey)) && c.embedded(n) {
			return
		}
		switch {
		case len(n.Attr) > 1 && c.drawnNumber(n):
			return
		case n.FirstChild == nil && len(n.Attr) > 0 && !dom.IsBlock(n.DataAtom) && !c.namedIcon(n):
			c.emptyTime(n)
		case e.traits&hasSymbol != 0 && !c.skipsContent(n):
			c.currencySign(n)
		}
		c.spacedChildren(e)
	}
}
