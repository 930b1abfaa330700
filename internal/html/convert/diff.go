package convert

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/css"
	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// diffSign returns '+' or '-' if n's tag, class or attributes mark it as added or removed, and otherwise 0.
func diffSign(n *html.Node) byte {
	switch n.DataAtom {
	case atom.Ins:
		return '+'
	case atom.Del:
		return '-'
	}
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "class", "data-diff", "data-line-type", "data-diff-type", "data-type", "data-code-marker", "data-marker", visible.SymbolKey:
			if sign := diffSignIn(a.Val); sign != 0 {
				return sign
			}
		}
	}
	return 0
}

func diffSignIn(names string) byte {
	if names == "+" || names == "-" {
		return names[0]
	}
	// Highlighters use the shorter words for tokens too.
	isLine := func() bool {
		return dom.HasWord(names, "diff", "line", "highlight", "row") || strings.HasSuffix(names, "-code")
	}
	for start, end := dom.NextWord(names, 0); start < end; start, end = dom.NextWord(names, end) {
		switch strings.ToLower(names[start:end]) {
		case "added", "addition", "inserted", "insertion", "ins", "addedline":
			return '+'
		case "removed", "removal", "deleted", "deletion", "del", "deletedline":
			return '-'
		case "add", "insert", "plus", "new":
			if isLine() || names == "add" {
				return '+'
			}
		case "remove", "delete", "minus", "old", "rem":
			if isLine() || names == "remove" {
				return '-'
			}
		}
	}
	return 0
}

// Backgrounds that stand for the signs in a listing that has both. One alone is a highlight.
const (
	redLine   = 'r'
	greenLine = 'g'
)

// tintOf returns redLine or greenLine if n's style or utility class gives it that background, and otherwise 0.
func tintOf(n *html.Node) byte {
	var background css.Color
	for name, value := range css.Declarations(dom.Attr(n, "style")) {
		if name == "background" || name == "background-color" {
			background = css.ParseColor(value)
		}
	}
	switch names := class(n); {
	case background.IsRed(), dom.ContainsAny(names, "bg-red-", "bg-rose-"):
		return redLine
	case background.IsGreen(), dom.ContainsAny(names, "bg-green-", "bg-emerald-"):
		return greenLine
	}
	return 0
}

// signTints turns the tints among signs into - and +, if there are both.
func signTints(signs []byte) {
	if !slices.Contains(signs, redLine) || !slices.Contains(signs, greenLine) {
		return
	}
	for i, sign := range signs {
		switch sign {
		case redLine:
			signs[i] = '-'
		case greenLine:
			signs[i] = '+'
		}
	}
}

// isDiff reports whether a box or table, whose class says so, holds only lines of which some are changed.
func isDiff(n *html.Node) bool {
	isOther := func(n *html.Node) bool {
		if n.DataAtom == atom.Tr {
			cells := 0
			for cell := range n.ChildNodes() {
				if text, short := shortText(cell, len("99999")); !short || strings.Trim(text, "0123456789.+- ") != "" {
					cells++
				}
			}
			return cells > 1 // side by side
		}
		return n.DataAtom == atom.Pre || n.DataAtom == atom.P || n.DataAtom == atom.A || dom.IsHeading(n)
	}
	isChanged := func(line *html.Node) bool {
		return diffSign(line) != 0 && (n.DataAtom == atom.Table || line.DataAtom == atom.Tr || line.Parent == n && dom.IsBlock(line.DataAtom))
	}
	return find(n, 4*glance, isOther) == nil && find(n, 4*glance, isChanged) != nil
}

// withDiffSigns writes text as a unified diff, given the sign of each of its
// bytes. A line that is changed in part is written as it was and as it is.
func withDiffSigns(text, signs []byte) []byte {
	var out []byte
	unsigned := false
	for line := range bytes.Lines(text) {
		var was, is []byte
		content := bytes.TrimSuffix(line, []byte("\n"))
		for i, c := range content {
			if signs[i] != '+' {
				was = append(was, c)
			}
			if signs[i] != '-' {
				is = append(is, c)
			}
		}
		signs = signs[len(line):]
		if bytes.Equal(was, is) {
			out = appendLine(out, ' ', was)
			continue
		}
		for i, version := range [...][]byte{was, is} {
			if sign := "-+"[i]; len(bytes.TrimSpace(version)) > 0 {
				unsigned = unsigned || bytes.TrimSpace(content)[0] != sign
				out = appendLine(out, sign, version)
			}
		}
	}
	if !unsigned {
		return text
	}
	return out
}

func appendLine(out []byte, sign byte, line []byte) []byte {
	if len(line) > 0 {
		out = append(append(out, sign), line...)
	}
	return append(out, '\n')
}
