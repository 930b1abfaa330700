package convert

import (
	"bytes"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

func isGutter(n *html.Node) bool {
	if n.Parent.DataAtom == atom.Pre && n.NextSibling != nil && n.NextSibling.DataAtom == atom.Code && countsUp(n, glance) > 1 {
		return true
	}
	if n.DataAtom == atom.Code {
		return false
	}
	if n.DataAtom == atom.Td {
		return after(n) != nil && holdsOnlyNumbers(n)
	}
	// An unmarked number is a gutter when the code starts a box of its own beside it.
	boxFollows := n.DataAtom == atom.Span && n.PrevSibling == nil && n.NextSibling != nil && n.NextSibling.DataAtom == atom.Div
	return (boxFollows || looksLikeGutter(n) && !isCodeLine(n)) && holdsOnlyNumbers(n)
}

func looksLikeGutter(n *html.Node) bool {
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "aria-hidden":
			return true
		case "data-line-number":
			if n.DataAtom == atom.Td {
				return true
			}
		case "style":
			if strings.Contains(a.Val, "user-select") && strings.Contains(a.Val, "none") {
				return true
			}
		case "class":
			if hasClass(n, "ln", "lnt", "lntd", "gl", "blob-num", "select-none", "crayon-nums", "pre-numbering") || len(a.Val) >= len("gutter") &&
				dom.ContainsAny(a.Val, "gutter", "lineno", "linenum", "line-num", "line-no", "line_num", "ineNum", "hljs-ln-n") {
				return true
			}
		}
	}
	return false
}

func holdsOnlyNumbers(root *html.Node) bool {
	for n := root; n != nil; n = dom.Next(n, root, true) {
		if n.Type == html.TextNode && strings.Trim(n.Data, "0123456789.:| \t\r\n\u00A0") != "" {
			return false
		}
	}
	return true
}

// isCodeTable reports whether a table only sets line numbers beside code,
// in one row or in a row for each line.
func isCodeTable(table *html.Node) bool {
	gutter := find(table, 8, func(n *html.Node) bool { return n.DataAtom == atom.Td || n.DataAtom == atom.Th })
	if gutter == nil {
		return false
	}
	code := after(gutter)
	if code != nil && hasClass(code, "blob-num") { // a diff has two gutters
		code = after(code)
	}
	if code == nil || after(code) != nil || !holdsOnlyNumbers(gutter) {
		return false
	}
	if looksLikeGutter(gutter) && dom.ContainsAny(class(code), "code", "line", "source") {
		return true
	}
	isPre := isKind(atom.Pre)
	return find(code, glance, isPre) != nil && (looksLikeGutter(gutter) || find(gutter, glance, isPre) != nil && after(gutter.Parent) == nil)
}

// numbersNextListing reports whether n, with no mark to say so, is a column of
// numbers for the lines of the listing beside it.
func numbersNextListing(n *html.Node) bool {
	listing := after(n)
	if listing != nil && listing.DataAtom != atom.Pre {
		listing = find(listing, 4, isKind(atom.Pre))
	}
	if listing == nil || countsUp(n, 1) == 0 || holdsOnlyNumbers(listing) {
		return false
	}
	// In running text, it is some program's input or output.
	if previous := before(n); previous != nil && previous.DataAtom != atom.Div && previous.DataAtom != atom.Span && previous.DataAtom != atom.Button {
		return false
	}
	reader := codeReader{preserved: true}
	reader.children(listing)
	lines := strings.Count(reader.text(), "\n") + 1
	count := countsUp(n, lines+2)
	return count == lines || count == lines+1 && lines > 1 // a last, empty line may have a number
}

// countsUp returns how many numbers root holds, if they count up and are all
// its text, or else 0. It stops at enough.
func countsUp(root *html.Node, enough int) int {
	count, last, sinceNumber := 0, 0, 0
	for n := root; n != nil; n = dom.Next(n, root, true) {
		if sinceNumber++; sinceNumber > glance/4 {
			return 0
		}
		if n.Type != html.TextNode {
			continue
		}
		for field := range strings.FieldsSeq(n.Data) {
			value, err := strconv.Atoi(strings.TrimRight(field, ".:"))
			if err != nil || count > 0 && value != last+1 {
				return 0
			}
			if count, last, sinceNumber = count+1, value, 0; count == enough {
				return count
			}
		}
	}
	return count
}

// leadingNumbers follows the elements that start the lines of a listing with a
// number. If every line has one, they count up, and one runs straight into a
// word, then only a style sets them apart: they are a gutter.
type leadingNumbers struct {
	ends []int // in the listing's text
	last int
}

// note takes the text of an element that has just been written to out.
func (l *leadingNumbers) note(out []byte, text string) {
	start := len(out) - len(text)
	if start < 0 || start > 0 && out[start-1] != '\n' || !isDigits(strings.Trim(text, " ")) {
		return
	}
	if value := number(text, 0); len(l.ends) == 0 || value == l.last+1 {
		l.ends, l.last = append(l.ends, len(out)), value
	}
}

// strip returns out without the numbers, if they are a gutter.
func (l *leadingNumbers) strip(out []byte) []byte {
	if len(l.ends) < 2 || len(l.ends) != bytes.Count(bytes.TrimSpace(out), []byte("\n"))+1 {
		return out
	}
	var code []byte
	touches := false
	for _, end := range l.ends {
		line, _, _ := bytes.Cut(out[end:], []byte("\n"))
		touches = touches || len(line) > 0 && (isLetter(line[0]) || strings.IndexByte("<{#$@", line[0]) >= 0)
		code = append(append(code, line...), '\n')
	}
	if !touches {
		return out
	}
	return code
}
