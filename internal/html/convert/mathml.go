package convert

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

// mathMLToTeX converts presentation MathML, or the HTML that MathJax 3 draws from it.
func mathMLToTeX(math *html.Node) string {
	var w texWriter
	w.node(math)
	return strings.TrimSpace(string(w.out))
}

// mathMLName returns the MathML element that n is or draws, or "".
func mathMLName(n *html.Node) string {
	if n.Type != html.ElementNode {
		return ""
	}
	switch name := strings.TrimPrefix(n.Data[strings.IndexByte(n.Data, ':')+1:], "mjx-"); name {
	case "math", "mrow", "mi", "mn", "mo", "mtext", "ms", "mspace", "mfrac", "msqrt", "mroot", "mstyle", "mpadded", "mphantom",
		"mfenced", "menclose", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts", "mprescripts", "none",
		"mtable", "mtr", "mlabeledtr", "mtd", "semantics", "maction", "texatom", "annotation", "annotation-xml":
		return name
	}
	return ""
}

// operands returns the MathML children of n, through any boxes that only place them.
func operands(n *html.Node) []*html.Node {
	var found []*html.Node
	for at := n.FirstChild; at != nil; {
		named := mathMLName(at) != ""
		if named {
			found = append(found, at)
		}
		at = dom.Next(at, n, !named && at.Data != "mjx-surd")
	}
	return found
}

func operand(parts []*html.Node, i int) *html.Node {
	if i < len(parts) {
		return parts[i]
	}
	return nil
}

func (w *texWriter) node(n *html.Node) {
	if n == nil {
		return
	}
	name := mathMLName(n)
	switch name {
	case "mi", "mn", "mo", "mtext", "ms":
		w.token(name, tokenText(n), dom.Attr(n, "mathvariant"))
		return
	case "mspace":
		w.write(" ")
		return
	case "mphantom", "annotation", "annotation-xml":
		return
	}
	parts := inMathMLOrder(n, name, operands(n))
	switch name {
	case "mfrac":
		command := `\frac`
		if thickness := dom.Attr(n, "linethickness"); thickness != "" && strings.Trim(thickness, "0.pxemt") == "" {
			command = `\genfrac{}{}{0pt}{}`
		}
		w.group(command, operand(parts, 0))
		w.group("", operand(parts, 1))
	case "msqrt":
		w.group(`\sqrt`, parts...)
	case "mroot":
		w.write(`\sqrt[`)
		w.node(operand(parts, 1))
		w.group("]", operand(parts, 0))
	case "msub", "msup", "msubsup", "munder", "mover", "munderover":
		w.scripted(name, parts)
	case "mmultiscripts":
		w.multiscripts(parts)
	case "mfenced":
		w.fenced(n, parts)
	case "menclose":
		w.group(enclosure(dom.Attr(n, "notation")), parts...)
	case "mtable":
		w.matrix(n, parts)
	case "semantics", "maction":
		w.node(operand(parts, 0))
	default:
		if len(parts) == 0 {
			w.glyphs(tokenText(n))
		}
		w.row(parts)
	}
}

// inMathMLOrder undoes the order in which MathJax draws operands.
func inMathMLOrder(n *html.Node, name string, p []*html.Node) []*html.Node {
	switch {
	case !strings.HasPrefix(n.Data, "mjx-"): // MathML itself
	case len(p) == 2 && name == "munderover":
		p = append(operands(p[1]), p[0])
	case len(p) == 3 && (name == "msubsup" || name == "munderover"):
		p[1], p[2] = p[2], p[1]
	case len(p) == 2 && (name == "mover" || name == "mroot"):
		p[0], p[1] = p[1], p[0]
	}
	return p
}

// tokenText returns a token's characters, which MathJax may give only as code points in class names.
func tokenText(root *html.Node) string {
	var text strings.Builder
	for n := root; n != nil; n = dom.Next(n, root, true) {
		code := ""
		if n.Data == "mjx-c" && n.FirstChild == nil {
			code, _ = dom.NextToken(strings.TrimPrefix(class(n), "mjx-c"))
		}
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		} else if r, err := strconv.ParseInt(code, 16, 32); code != "" && err == nil {
			text.WriteRune(rune(r))
		}
	}
	return text.String()
}

func (w *texWriter) row(parts []*html.Node) {
	for _, part := range parts {
		w.node(part)
	}
}

func (w *texWriter) group(command string, parts ...*html.Node) {
	w.write(command + "{")
	w.row(parts)
	w.write("}")
}

// script writes a subscript or superscript, with braces unless it is one character.
func (w *texWriter) script(sign string, n *html.Node) {
	if n == nil || mathMLName(n) == "none" {
		return
	}
	start := len(w.out)
	w.group(sign, n)
	if inner := w.out[start+2 : len(w.out)-1]; string(inner) == "'" {
		w.out = append(w.out[:start], '\'')
	} else if len(inner) == 1 {
		w.out = append(w.out[:start+1], inner[0])
	}
}

func (w *texWriter) base(n *html.Node) {
	if n == nil {
		return
	}
	switch mathMLName(n) {
	case "mi", "mn", "mo", "mtext", "mfenced", "mover":
		w.node(n)
	default:
		if utf8.RuneCountInString(shortToken(n)) == 1 {
			w.node(n)
		} else {
			w.group("", n)
		}
	}
}

func (w *texWriter) scripted(name string, parts []*html.Node) {
	base, first := operand(parts, 0), operand(parts, 1)
	if (name == "mover" || name == "munder") && first != nil {
		if command := accent(name, shortToken(first)); command != "" {
			w.group(command, base)
			return
		}
		if !takesLimits(shortToken(base)) {
			w.group(`\`+name[1:]+"set", first)
			w.group("", base)
			return
		}
	}
	w.base(base)
	if name == "msup" || name == "mover" {
		w.script("^", first)
		return
	}
	w.script("_", first)
	w.script("^", operand(parts, 2))
}

// shortToken returns the text of n if it is one token, however wrapped.
func shortToken(n *html.Node) string {
	for i := 0; n != nil && i < 4; i++ {
		switch parts := operands(n); len(parts) {
		case 0:
			return strings.TrimSpace(tokenText(n))
		case 1:
			if name := mathMLName(n); name == "msqrt" || name == "menclose" {
				return ""
			}
			n = parts[0]
		default:
			return ""
		}
	}
	return ""
}

func (w *texWriter) multiscripts(parts []*html.Node) {
	if len(parts) == 0 {
		return
	}
	pairs := func(scripts []*html.Node) {
		for i := 0; i < len(scripts); i += 2 {
			w.write("{}")
			w.script("_", scripts[i])
			w.script("^", operand(scripts, i+1))
		}
	}
	behind := parts[1:]
	if i := slices.IndexFunc(behind, func(n *html.Node) bool { return mathMLName(n) == "mprescripts" }); i >= 0 {
		pairs(behind[i+1:])
		behind = behind[:i]
	}
	w.base(parts[0])
	pairs(behind)
}

func (w *texWriter) fenced(n *html.Node, parts []*html.Node) {
	attr := func(key, fallback string) string {
		if dom.HasAttr(n, key) {
			return strings.TrimSpace(dom.Attr(n, key))
		}
		return fallback
	}
	separators := []rune(strings.ReplaceAll(attr("separators", ","), " ", ""))
	w.glyphs(attr("open", "("))
	for i, part := range parts {
		if i > 0 && len(separators) > 0 {
			w.glyphs(string(separators[min(i, len(separators))-1]))
		}
		w.node(part)
	}
	w.glyphs(attr("close", ")"))
}

func (w *texWriter) matrix(n *html.Node, rows []*html.Node) {
	environment := "matrix"
	if strings.HasPrefix(dom.Attr(n, "columnalign"), "right") {
		environment = "aligned"
	}
	// One labelled row is only an equation with its number.
	framed := len(rows) != 1 || mathMLName(rows[0]) != "mlabeledtr"
	if framed {
		w.write(`\begin{` + environment + "} ")
	}
	for y, row := range rows {
		if y > 0 {
			w.write(` \\ `)
		}
		cells := operands(row)
		var label *html.Node
		if mathMLName(row) == "mlabeledtr" && len(cells) > 0 && row.Data == "mlabeledtr" {
			label, cells = cells[0], cells[1:]
		}
		for x, cell := range cells {
			if x > 0 && framed {
				w.write(" & ")
			}
			w.node(cell)
		}
		if label != nil {
			w.write(` \qquad `)
			w.node(label)
		}
	}
	if framed {
		w.write(` \end{` + environment + "}")
	}
}
