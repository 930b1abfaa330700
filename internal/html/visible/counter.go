package visible

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// finishCounter gives a figure that a script counts up from zero its final
// value, which n or a box just around it holds in an attribute.
func finishCounter(n *html.Node) {
	const longestFigure, mostWrappers = 12, 2
	text := n.FirstChild
	if text == nil {
		if value := finalValue(n); value != "" && namesCounter(n) {
			n.AppendChild(&html.Node{Type: html.TextNode, Data: value})
		} else if n.DataAtom == atom.Span && strings.HasSuffix(dom.Attr(n, "class"), "value") {
			fillFromCounter(n)
		}
		return
	}
	if len(n.Attr) > 1 && len(text.Data) <= longestFigure && startsFrom(n, text.Data) {
		text.Data = cmp.Or(finalValue(n), text.Data)
		return
	}
	if strings.IndexByte(text.Data, '0') < 0 || len(strings.TrimSpace(text.Data)) > longestFigure || strings.ContainsAny(text.Data, "123456789") {
		return
	}
	for holder, up := n, 0; holder != nil && up <= mostWrappers; holder, up = holder.Parent, up+1 {
		if value := finalValue(holder); value != "" && (up == 0 || namesCounter(holder)) {
			text.Data = text.Data[:strings.IndexByte(text.Data, '0')] + value + text.Data[strings.LastIndexByte(text.Data, '0')+1:]
			return
		}
	}
}

// startsFrom reports whether figure is the one that n says it counts from.
func startsFrom(n *html.Node, figure string) bool {
	return figure != "" && figure[0]-'1' < 9 && figure == cmp.Or(dom.Attr(n, "data-from"), dom.Attr(n, "data-from-value"))
}

// fillFromCounter gives the empty place for a value that of the counter around it.
func fillFromCounter(n *html.Node) {
	const mostWrappers = 3
	for holder, up := n.Parent, 0; holder != nil && up < mostWrappers; holder, up = holder.Parent, up+1 {
		if value := finalValue(holder); value != "" && namesCounter(holder) {
			n.AppendChild(&html.Node{Type: html.TextNode, Data: value})
			return
		}
	}
}

// finalValue returns the number in an attribute such as data-to-value, data-target or data-purecounter-end.
func finalValue(n *html.Node) string {
	const longest, mostAttributes = 20, 32 // each zero in n may ask
	if len(n.Attr) > mostAttributes {
		return ""
	}
	for i := range n.Attr {
		a := &n.Attr[i]
		name, isData := strings.CutPrefix(a.Key, "data-")
		if !isData || a.Val == "" || a.Val[0]-'0' > 9 || len(a.Val) > longest || strings.Trim(a.Val, "0123456789.,") != "" || strings.Trim(a.Val, "0.,") == "" {
			continue
		}
		name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, "value"), "val"), "-")
		switch name[strings.LastIndexByte(name, '-')+1:] {
		case "to", "end", "stop", "target", "final", "countto", "countup", "endnumber":
			return a.Val
		case "", "count", "counter", "number", "num", "percent", "percentage", "total", "amount":
			if !dom.HasWord(name, "start", "from", "min", "max", "decimal") && (strings.HasPrefix(name, "count") || strings.HasPrefix(name, "num") || namesCounter(n) ||
				dom.HasWord(boundedClass(n), "count", "number", "num", "figure")) {
				return a.Val
			}
		}
	}
	return ""
}

func namesCounter(n *html.Node) bool {
	return dom.HasWord(boundedClass(n), "counter", "countup", "purecounter", "odometer", "stat", "stats", "ticker")
}
