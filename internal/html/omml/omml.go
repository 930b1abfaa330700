// Package omml turns the equations of Office files (Office Math Markup Language)
// into MathML elements, so that the writer of TeX for web pages serves them too.
package omml

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/reader/document"
)

// Formula returns an oMath element as TeX.
func Formula(equation *xmlscan.Node) document.Span {
	return toTeX(element("math", mathRow(equation)))
}

// MathML returns a math element, which is OpenDocument's form of an equation, as TeX.
func MathML(math *xmlscan.Node) document.Span {
	return toTeX(copyOf(math))
}

func copyOf(n *xmlscan.Node) *html.Node {
	copied := element(n.Name())
	for _, key := range [...]string{"mathvariant", "linethickness", "notation", "columnalign", "open", "close", "separators"} {
		if value := n.Attr(key); value != "" {
			copied.Attr = append(copied.Attr, html.Attribute{Key: key, Val: value})
		}
	}
	for text, child := range n.Content() {
		if text != "" {
			copied.AppendChild(&html.Node{Type: html.TextNode, Data: text})
		}
		if child != nil && child.Name() != "annotation" {
			copied.AppendChild(copyOf(child))
		}
	}
	return copied
}

func toTeX(root *html.Node) document.Span {
	root.DataAtom, root.Namespace = atom.Math, "math"
	blocks, _ := convert.Blocks([]*html.Node{root}, convert.Options{})
	if len(blocks) == 0 {
		return document.Span{}
	}
	return document.Span{Kind: document.InlineMath, Text: blocks[0].Text + document.TextOf(blocks[0].Spans)}
}

func element(name string, children ...*html.Node) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: name, Namespace: "math"}
	for _, child := range children {
		n.AppendChild(child)
	}
	return n
}

func token(name, text string) *html.Node {
	return element(name, &html.Node{Type: html.TextNode, Data: text})
}

func mathRow(parent *xmlscan.Node) *html.Node {
	row := element("mrow")
	for child := range parent.Children() {
		if name := child.Name(); name == "r" {
			appendMathRun(row, child, parent.Name() == "fName")
		} else if !strings.HasSuffix(name, "Pr") && name != "del" {
			row.AppendChild(mathOf(child))
		}
	}
	return row
}

func appendMathRun(row *html.Node, run *xmlscan.Node, isName bool) {
	text, properties := run.Child("t").Text(), run.Child("rPr")
	isUpright := properties.Child("sty").Attr("val") == "p"
	switch isWord := !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }); {
	case properties.Child("nor") != nil:
		row.AppendChild(token("mtext", text))
	case isWord && (isName || isUpright):
		row.AppendChild(token("mi", text))
	default:
		for _, r := range strings.ReplaceAll(text, "&", "") { // marks where rows align
			row.AppendChild(token("mi", string(r)))
		}
	}
}

func mathOf(n *xmlscan.Node) *html.Node {
	part := func(name string) *html.Node { return mathRow(n.Child(name)) }
	properties := n.Child(n.Name() + "Pr")
	sign := func(name, usual string) *html.Node {
		if stated := properties.Child(name); stated != nil {
			usual = stated.Attr("val")
		}
		return token("mo", usual)
	}
	isOnTop := properties.Child("pos").Attr("val") == "top"
	switch n.Name() {
	case "f":
		fraction := element("mfrac", part("num"), part("den"))
		if properties.Child("type").Attr("val") == "noBar" {
			fraction.Attr = []html.Attribute{{Key: "linethickness", Val: "0"}}
		}
		return fraction
	case "sSub":
		return element("msub", part("e"), part("sub"))
	case "sSup":
		return element("msup", part("e"), part("sup"))
	case "sSubSup":
		return element("msubsup", part("e"), part("sub"), part("sup"))
	case "sPre":
		return element("mmultiscripts", part("e"), element("mprescripts"), part("sub"), part("sup"))
	case "rad":
		if n.Child("deg").Find("t") == nil {
			return element("msqrt", part("e"))
		}
		return element("mroot", part("e"), part("deg"))
	case "nary":
		return element("mrow", element("msubsup", sign("chr", "∫"), part("sub"), part("sup")), part("e"))
	case "d":
		row := element("mrow")
		for inner := range n.All("e") {
			if row.FirstChild != nil {
				row.AppendChild(sign("sepChr", "|"))
			}
			row.AppendChild(mathRow(inner))
		}
		return element("mrow", sign("begChr", "("), row, sign("endChr", ")"))
	case "acc":
		return element("mover", part("e"), sign("chr", "\u0302"))
	case "bar":
		return element(overOrUnder(isOnTop), part("e"), token("mo", "¯"))
	case "groupChr":
		return element(overOrUnder(isOnTop), part("e"), sign("chr", "⏟"))
	case "limLow", "limUpp":
		return element(overOrUnder(n.Name() == "limUpp"), part("e"), part("lim"))
	case "m", "eqArr":
		return mathTable(n)
	}
	return mathRow(n)
}

func overOrUnder(isOnTop bool) string {
	if isOnTop {
		return "mover"
	}
	return "munder"
}

func mathTable(n *xmlscan.Node) *html.Node {
	table := element("mtable")
	for child := range n.Children() {
		row := element("mtr")
		switch child.Name() {
		case "e":
			row.AppendChild(element("mtd", mathRow(child)))
		case "mr":
			for cell := range child.All("e") {
				row.AppendChild(element("mtd", mathRow(cell)))
			}
		default:
			continue
		}
		table.AppendChild(row)
	}
	return table
}
