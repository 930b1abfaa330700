package convert

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// A codeReader gathers the text of a listing, however its lines are marked.
type codeReader struct {
	skip      func(*html.Node) bool
	preserved bool
	out       []byte
	owed      lineEnd
	lineStart int // where the innermost line element starts in out; 0 outside one
	writes    int // counts text and empty lines, to tell an empty element
	gutters   int
	numbers   leadingNumbers
	sign      byte   // + or - within a changed part of a diff, or its tint
	signs     []byte // of each byte in out, up to the last that has one
}

// A lineEnd is one that the end of an element implies, and is not yet written.
type lineEnd uint8

const (
	noEnd   lineEnd = iota
	softEnd         // a newline or <br> that comes next is this same one
	hardEnd
)

func (r *codeReader) text() string {
	out := r.numbers.strip(r.out)
	if r.signs != nil && len(out) == len(r.out) {
		signTints(r.signs)
		out = withDiffSigns(out, append(r.signs, make([]byte, len(out)-len(r.signs))...))
	}
	text := document.StripInvisible(string(out))
	if strings.TrimSpace(text) == "" {
		return ""
	}
	// Blank lines at the edges go. The first line keeps its indentation, the last its spaces.
	start := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	end := len(strings.TrimRight(text, " \t\r\n"))
	if spaces := strings.IndexAny(text[end:], "\r\n"); spaces >= 0 {
		text = text[:end+spaces]
	}
	return text[strings.LastIndexByte(text[:start], '\n')+1:]
}

func (r *codeReader) children(n *html.Node) {
	if hasClass(n, "view-lines") {
		for _, line := range inScreenOrder(n) {
			r.node(line)
		}
		return
	}
	stacked := n.DataAtom == atom.Code && stacksChildren(n)
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		outer := r.sign
		if outer != '+' && outer != '-' && child.Type == html.ElementNode && (child.DataAtom != atom.Span || r.startsLine()) {
			r.sign = cmp.Or(diffSign(child), tintOf(child), outer)
		}
		if stacked && child.DataAtom == atom.Span && !isCodeLine(child) && !visible.Hidden(child) && !isGutter(child) {
			r.line(child)
		} else {
			r.node(child)
		}
		r.sign = outer
	}
}

func (r *codeReader) startsLine() bool {
	return r.owed != noEnd || len(r.out) == 0 || r.out[len(r.out)-1] == '\n'
}

// stacksChildren reports whether code is a grid of one column, where each child is a line.
func stacksChildren(code *html.Node) bool {
	style := strings.ReplaceAll(dom.Attr(code, "style"), " ", "")
	return (strings.Contains(style, "display:grid") || hasClass(code, "grid")) && !dom.ContainsAny(style+class(code), "columns", "grid-cols")
}

// inScreenOrder sorts the lines of a Monaco editor, which places them by style.
func inScreenOrder(n *html.Node) []*html.Node {
	offset := func(line *html.Node) int {
		_, value, _ := strings.Cut(dom.Attr(line, "style"), "top:")
		return number(value, 0)
	}
	return slices.SortedStableFunc(n.ChildNodes(), func(a, b *html.Node) int { return cmp.Compare(offset(a), offset(b)) })
}

func (r *codeReader) node(n *html.Node) {
	switch {
	case n.Type != html.TextNode && n.Type != html.ElementNode, r.skip != nil && r.skip(n) && n.DataAtom != atom.Br && !isBlank(n):
	case n.Type == html.TextNode:
		r.textNode(n)
	case n.DataAtom == atom.Br:
		if r.owed == softEnd && n.PrevSibling != nil && n.PrevSibling.DataAtom == atom.Div {
			r.owed = hardEnd // after a box, it is a line of its own
		}
		// Some highlighters fill an empty line with a newline as well as its <br>.
		if r.owed != noEnd || r.lineStart == 0 || string(r.out[r.lineStart:]) != "\n" {
			r.write("\n")
		}
	case visible.Hidden(n) || isCodeFurniture(n):
	case isGutter(n):
		r.gutters++
	case isCodeLine(n) || dom.IsBlock(n.DataAtom) && n.DataAtom != atom.Td:
		r.line(n)
	default:
		r.children(n)
		if n.FirstChild == n.LastChild {
			r.numbers.note(r.out, dom.Source(n))
		}
	}
}

func (r *codeReader) textNode(n *html.Node) {
	text := n.Data
	if n.PrevSibling != nil && strings.HasPrefix(text, "\u00A0") && hasClass(n.PrevSibling, "lineno") {
		text = text[len("\u00A0"):] // Doxygen's gap after the number
	}
	isLayout := func(n *html.Node) bool { return n != nil && (dom.IsBlock(n.DataAtom) || n.DataAtom == atom.Tbody) }
	inTable := n.Parent.DataAtom == atom.Tr || n.Parent.DataAtom == atom.Tbody || n.Parent.DataAtom == atom.Table
	switch {
	case inTable:
	case r.preserved || !strings.Contains(text, "\n"):
		if r.preserved || !isBlank(n) || !isLayout(n.PrevSibling) && !isLayout(n.NextSibling) {
			r.write(text)
		}
	case isLayout(n.PrevSibling) || isLayout(n.NextSibling):
		r.write(strings.Trim(text, " \t\n"))
	case n.PrevSibling != nil && n.PrevSibling.DataAtom == atom.Br:
		r.write(strings.TrimLeft(text, "\n"))
	default:
		r.write(text)
	}
}

func (r *codeReader) write(text string) {
	if text == "" {
		return
	}
	if r.owed == hardEnd || r.owed == softEnd && text[0] != '\n' {
		r.endLine()
	}
	// Highlighters indent with no-break spaces, which no compiler takes.
	if strings.IndexByte(text, 0xC2) >= 0 {
		text = strings.ReplaceAll(text, "\u00A0", " ")
	}
	if r.sign != 0 {
		r.signs = append(append(r.signs, make([]byte, len(r.out)-len(r.signs))...), bytes.Repeat([]byte{r.sign}, len(text))...)
	}
	r.out, r.owed = append(r.out, text...), noEnd
	r.writes++
}

func (r *codeReader) endLine() {
	if r.lineStart == len(r.out) && r.lineStart > 0 {
		r.lineStart++
	}
	r.out = append(r.out, '\n')
}

// line reads an element that starts on a new line and ends its last one.
func (r *codeReader) line(n *html.Node) {
	outer := *r
	if r.owed != noEnd || len(r.out) > 0 && r.out[len(r.out)-1] != '\n' {
		r.owed = hardEnd
	}
	r.lineStart = len(r.out)
	r.preserved = r.preserved || n.DataAtom == atom.Pre
	if !isFiller(n) {
		r.children(n)
	}
	r.preserved, r.lineStart = outer.preserved, outer.lineStart
	switch {
	case r.writes > outer.writes:
		if r.owed == noEnd && !bytes.HasSuffix(r.out, []byte("\n")) {
			r.owed = softEnd
		}
	case isCodeLine(n) || r.gutters > outer.gutters && n.DataAtom == atom.Div && !looksLikeGutter(n) && n.FirstChild != n.LastChild:
		if r.owed == hardEnd {
			r.endLine()
		}
		r.owed = softEnd
		r.writes++
	default:
		r.owed = outer.owed
	}
}

// isFiller reports whether a line holds only the character that keeps an empty line from collapsing.
func isFiller(n *html.Node) bool {
	for n.FirstChild != nil && n.FirstChild == n.LastChild {
		n = n.FirstChild
	}
	return n.Type == html.TextNode && (n.Data == "\u00A0" || n.Data == "\u200B")
}

func isCodeLine(n *html.Node) bool {
	if n.DataAtom == atom.Tr || n.DataAtom == atom.Li {
		return true
	}
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "data-line":
			return n.DataAtom != atom.Code
		case "style":
			if strings.Contains(a.Val, "display") && styleTraits(a.Val)&shownAsBlock != 0 && n.DataAtom == atom.Span {
				return true
			}
		case "class":
			if strings.Contains(a.Val, "ine") && hasClass(n, "line", "code-line", "token-line", "ec-line", "cm-line", "view-line",
				"CodeMirror-line", "ace_line", "crayon-line", "urvanov-syntax-highlighter-line", "highlight-line",
				"react-code-text", "react-file-line", "sh__line", "giallo-l", "codeLine") {
				return true
			}
		}
	}
	return false
}

// isCodeFurniture reports whether n is a button, title bar or pop-up within a listing.
func isCodeFurniture(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Button, atom.Textarea, atom.Select, atom.Figcaption:
		return true
	}
	names := class(n)
	if len(names) < len("copy") {
		return n.Data == "clipboard-copy"
	}
	switch {
	case dom.ContainsAny(names, "popup", "hover-container", "hover-info", "md-annotation"):
		return true
	case dom.ContainsAny(names, "copy", "Copy"):
		label, short := shortText(n, longestCommand)
		return short && (label == "" || isCopyLabel(label))
	}
	return n.DataAtom == atom.Div && dom.ContainsAny(names, "header", "toolbar", "tooltip", "language-id", "code-title")
}
