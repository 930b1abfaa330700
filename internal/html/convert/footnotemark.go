package convert

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/text/unicode/norm"

	"github.com/okur-reader/okur/internal/html/dom"
)

// longestMark is the most bytes in a footnote's mark, as in "[note 12]".
const longestMark = 16

// markIn returns the footnote mark that text is, without its brackets.
func markIn(text string) (string, bool) {
	mark := withPlainDigits(strings.Trim(text, "[]().: "))
	word := strings.TrimRight(mark, "0123456789")
	switch {
	case mark == "" || len(mark)-len(word) > 4:
		return "", false
	case word == "" || strings.Trim(mark, "*†‡§") == "":
	case word != mark && len(word) <= len("note ") && strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz ") == "":
	case len(mark) == 1 && isLetter(mark[0]), len(mark) <= 4 && strings.Trim(mark, "ivx") == "":
	default:
		return "", false
	}
	return mark, true
}

// withPlainDigits lowers a number that is written in Unicode's raised digits.
func withPlainDigits(text string) string {
	const raised = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	if strings.Trim(text, raised) != "" {
		return text
	}
	return norm.NFKC.String(text)
}

// announcesNote reports whether a link with a mark for its text is set as a
// footnote's is, rather than as the number of a page, figure or equation.
func announcesNote(link *html.Node, text, href string) bool {
	for n, up := link.Parent, 0; n != nil && up < 2; n, up = n.Parent, up+1 {
		if n.DataAtom == atom.Sup || n.DataAtom == atom.Cite || up == 0 && n.DataAtom == atom.Span && isNoteReference(n) {
			return true
		}
	}
	return text[0] == '[' || withPlainDigits(text) != text || isBracketed(link) || isNoteReference(link) || find(link, 4, isKind(atom.Sup)) != nil ||
		dom.ContainsAny(strings.ToLower(fragmentOf(href)), "fn", "ftn", "note", "foot", "bib")
}

func isBracketed(n *html.Node) bool {
	return n.PrevSibling != nil && strings.HasSuffix(n.PrevSibling.Data, "[") && n.NextSibling != nil && strings.HasPrefix(n.NextSibling.Data, "]")
}

func isNoteReference(link *html.Node) bool {
	for i := range link.Attr {
		switch a := &link.Attr[i]; a.Key {
		case "class", "role", "rel", "data-type", "epub:type":
			if dom.ContainsAny(a.Val, "footnote", "noteref", "footref", "fnref", "biblioref") {
				return true
			}
		case "data-footnote-ref":
			return true
		}
	}
	return false
}

func fragmentOf(href string) string {
	_, fragment, _ := strings.Cut(strings.TrimSpace(href), "#")
	return unescaped(fragment)
}

// leadingMark returns the number that n's text starts with, if that is raised,
// bold or a link, as at the start of a note.
func leadingMark(n *html.Node) string {
	set := false
	for range 6 {
		if n == nil {
			break
		}
		if n.Type == html.TextNode {
			if mark := strings.Trim(n.Data, "[]. \n"); set && isDigits(mark) {
				return mark
			}
			break
		}
		set = set || n.DataAtom == atom.Sup || n.DataAtom == atom.Strong || n.DataAtom == atom.B ||
			n.DataAtom == atom.A && strings.Contains(dom.Attr(n, "href"), "#")
		n = notBlank(n.FirstChild)
	}
	return ""
}
