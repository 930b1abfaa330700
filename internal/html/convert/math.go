package convert

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

// formula writes a typeset formula once, as TeX, and reports whether e was one.
func (c *converter) formula(e *element) bool {
	if find(e.Node, glance, func(n *html.Node) bool { return n.DataAtom == atom.P || dom.IsHeading(n) }) != nil {
		return false // the class or attribute only says that the text in it has maths
	}
	// MathJax 2 leaves the source in a script after what it draws.
	if next := after(e.Node); next != nil && isMathScript(next) && e.DataAtom != atom.Math || c.skipsContent(e.Node) {
		return true
	}
	tex, display := texOf(e.Node), isDisplayed(e.Node) || find(e.Node, 8, isDisplayed) != nil
	if tex == "" {
		if find(e.Node, 8, isKind(atom.Svg)) != nil {
			c.addNote("Formulas that the page holds only as drawings were left out.")
		}
		return e.DataAtom == atom.Math
	}
	c.addMath(tex, display)
	return true
}

func isDisplayed(n *html.Node) bool {
	display := dom.Attr(n, "display")
	return display == "block" || display == "true" || n.Data == "d-math" && dom.HasAttr(n, "block") ||
		hasClass(n, "katex-display", "MathJax_Display", "MathJax_SVG_Display", "MJXc-display", "math-block", "math-display",
			"display", "mwe-math-mathml-display", "mwe-math-fallback-image-display", "js-display-math")
}

// texOf returns the TeX that a formula was made from, or else TeX for its MathML.
func texOf(root *html.Node) string {
	var math, drawn *html.Node
	for n := root; n != nil; n = dom.Next(n, root, true) {
		if n.Type != html.ElementNode {
			continue
		}
		if tex := texSourceOf(n); tex != "" && (n == root || n.DataAtom != 0 || n.Data == "mjx-math") {
			return tex
		}
		switch {
		case n.DataAtom == atom.Math && math == nil:
			math = n
		case drawn == nil && mathMLName(n) == "math":
			drawn = n
		}
	}
	if math == nil {
		math = parseMathML(dom.Attr(root, "data-mathml"))
	}
	switch {
	case math != nil:
		return mathMLToTeX(math)
	case drawn != nil:
		return mathMLToTeX(drawn)
	}
	return drawnToTeX(root)
}

func texSourceOf(n *html.Node) string {
	if n.DataAtom == atom.Annotation && strings.Contains(strings.ToLower(dom.Attr(n, "encoding")), "tex") &&
		dom.Attr(n, "encoding") != "text/plain" || n.Data == "d-math" {
		return strings.TrimSpace(dom.Source(n))
	}
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "data-math", "data-latex", "data-tex", "data-entry":
			if !isFlag(a.Val) {
				return strings.TrimSpace(a.Val)
			}
		case "alttext":
			// Some publishers put the formula's spoken form here.
			if strings.ContainsAny(a.Val, `\^_{=`) || !strings.Contains(a.Val, " ") {
				return strings.TrimSpace(a.Val)
			}
		case "alt":
			if strings.Contains(class(n), "mwe-math") {
				return strings.TrimSpace(a.Val)
			}
		}
	}
	return ""
}

func isFlag(value string) bool {
	return value == "" || value == "true" || value == "false"
}

func parseMathML(markup string) *html.Node {
	if markup == "" {
		return nil
	}
	root, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		return nil
	}
	return find(root, glance, isKind(atom.Math))
}

func isMathScript(n *html.Node) bool {
	return n.DataAtom == atom.Script && strings.HasPrefix(dom.Attr(n, "type"), "math/")
}

func (c *converter) mathScript(n *html.Node) {
	if !isMathScript(n) {
		return
	}
	kind, source := dom.Attr(n, "type"), dom.Source(n)
	if strings.HasPrefix(kind, "math/mml") {
		if math := parseMathML(source); math != nil {
			c.addMath(texOf(math), isDisplayed(math))
		}
		return
	}
	source = strings.TrimPrefix(strings.TrimSpace(source), "% <![CDATA[")
	c.addMath(strings.TrimSuffix(source, "%]]>"), strings.Contains(kind, "display"))
}

// formulaImage writes the TeX of a formula that is served as an image, and reports whether e was one.
func (c *converter) formulaImage(e *element, alt string) bool {
	tex := ""
	switch src := dom.Attr(e.Node, "src"); {
	case alt != "" && (hasClass(e.Node, "latex", "tex", "math", "equation") || dom.ContainsAny(e.class, "mwe-math", "ql-img") ||
		hasTeXCommand(alt) && strings.Contains(alt, "{")):
		tex = alt
	case dom.HasAttr(e.Node, "data-mathml"):
		if math := parseMathML(mathTypeSigns.Replace(dom.Attr(e.Node, "data-mathml"))); math != nil {
			tex = texOf(math)
		}
	case dom.ContainsAny(src, "latex", "cht=tx") && !strings.HasPrefix(src, "data:"):
		tex = texInAddress(src)
	}
	if tex != "" {
		tex, display := withoutDelimiters(tex)
		c.addMath(tex, display || isDisplayed(e.Node) || strings.HasPrefix(tex, `\begin{align`))
	}
	return tex != ""
}

// mathTypeSigns undoes how the MathType editor keeps MathML in an attribute.
var mathTypeSigns = strings.NewReplacer("«", "<", "»", ">", "¨", `"`, "§", "&")

// fractionSign writes the hidden sign in a stacked fraction, without which one half would read as 12.
func (c *converter) fractionSign(n *html.Node) {
	if n.Parent != nil && hasClass(n.Parent, "frac", "sfrac", "tion") {
		c.text(dom.Source(n))
	}
}

// texInAddress returns the TeX that a drawing service is asked for, or "".
func texInAddress(src string) string {
	address, err := url.Parse(asBrowsersRead(src))
	switch {
	case err != nil:
		return ""
	case strings.HasPrefix(address.Host, "latex."):
		return unescaped(strings.ReplaceAll(address.RawQuery, "&space;", " "))
	}
	return cmp.Or(address.Query().Get("latex"), address.Query().Get("chl"))
}

func (c *converter) addMath(tex string, display bool) {
	tex = strings.TrimSpace(document.StripInvisible(tex))
	for _, style := range [...]string{`{\displaystyle `, `{\textstyle `} { // MediaWiki wraps every formula so
		if inner, found := strings.CutPrefix(tex, style); found && closingBrace(tex) == len(tex)-1 {
			tex = strings.TrimSpace(inner[:len(inner)-1])
		}
	}
	switch {
	case tex == "":
	case display && !c.inTitle:
		c.addBlock(document.Block{Kind: document.Math, Text: tex})
	default:
		c.add(document.Span{Kind: document.InlineMath, Text: tex})
	}
}

// closingBrace returns the offset of the brace that closes the one that tex starts with, or -1.
func closingBrace(tex string) int {
	depth := 0
	for i := 0; i < len(tex); i++ {
		switch tex[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}
