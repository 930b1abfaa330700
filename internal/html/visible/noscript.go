package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/tree"
)

// Sizes of text in <noscript>, by dom.TextLength.
const (
	leastPost     = 40  // in the markup of a post
	leastContent  = 200 // in any other markup
	longestNotice = 500 // that asks for JavaScript
)

// recoverNoscripts shows the content of noscripts if it is the page's content,
// as on forums that draw their posts by script: if there is more of it than of
// all the other text. It reports whether it showed posts.
func recoverNoscripts(root *html.Node, noscripts []*html.Node, m *marker) bool {
	var contents []*html.Node
	total, least := 0, leastContent
	for _, n := range noscripts {
		markup := dom.Source(n)
		size := textInMarkup(markup)
		isPost := size >= leastPost && dom.ContainsAny(markup, "itemprop", "<article", `"post`, `"Post`, `post"`, `"comment`, `comment"`)
		if size < leastPost || !isPost && size < longestNotice && asksForScripts(markup) {
			continue
		}
		if isPost {
			least = leastPost
		}
		contents, total = append(contents, n), total+size
	}
	if total < least || shownText(root, total) >= total {
		return false
	}
	budget := tree.MaxParts
	for _, n := range contents {
		// No tag takes fewer than three bytes, nor an attribute fewer than two.
		if budget -= len(dom.Source(n)) / 2; budget < 0 && len(contents) > 1 {
			m.noscriptsCut = true
			return false
		}
		showNoscript(n, m)
	}
	return least == leastPost
}

func asksForScripts(text string) bool {
	text = strings.ToLower(text)
	return dom.ContainsAny(text, "javascript ", " javascript", "enable js", "enable script", "scripts enabled", "scripting")
}

// textInMarkup returns about how much text markup holds, without the cost of parsing it.
func textInMarkup(markup string) int {
	size := 0
	for markup != "" {
		text, rest, _ := strings.Cut(markup, "<")
		size += dom.TextLength(text)
		end := ">"
		for _, name := range [...]string{"style", "script", "select"} {
			if strings.HasPrefix(rest, name) {
				end = "</" + name + ">"
			}
		}
		_, markup, _ = strings.Cut(rest, end)
	}
	return size
}

// shownText measures the text that root shows outside its menus, and stops at enough.
func shownText(root *html.Node, enough int) int {
	size := 0
	for n := root; n != nil && size < enough; {
		if n.Type == html.TextNode {
			size += dom.TextLength(n.Data)
		}
		isMenu := dom.Landmark(n)&(dom.Nav|dom.Footer) != 0
		n = dom.Next(n, root, n.Type != html.ElementNode || !isMenu && !Hidden(n))
	}
	return size
}

// showNoscript parses a <noscript> and makes it a plain box, without its plea for scripts.
func showNoscript(n *html.Node, m *marker) {
	tree, err := tree.Parse("<!DOCTYPE html><body>" + dom.Source(n))
	if err != nil {
		m.noscriptsCut = true
		return
	}
	body := tree.Root
	for body != nil && body.DataAtom != atom.Body {
		body = dom.Next(body, tree.Root, true)
	}
	if body == nil {
		return
	}
	removeChildren(n)
	moveChildren(body, n)
	n.DataAtom, n.Data, n.Attr = atom.Div, "div", nil
	m.mark(n)
	for child := n.FirstChild; child != nil; {
		next := child.NextSibling
		const longestLine = 200
		if text := TextUpTo(child, longestLine); len(text) < longestLine && asksForScripts(text) && child.DataAtom != atom.Article &&
			!strings.Contains(dom.Attr(child, "class"), "post") {
			n.RemoveChild(child)
		}
		child = next
	}
}
