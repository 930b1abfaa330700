package webpage

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
)

// A gap is evidence beside only so much content, by dom.TextLength. The
// plainer it is that text belongs there, the more may stand around it.
const (
	introduction = 800
	shortContent = 1500
	longContent  = 4000
	anyContent   = longContent + 1

	// maxGaps bounds the search through the scripts for each gap's id.
	maxGaps = 200
)

// A gap is an element with no text, or with no more than a placeholder.
type gap struct {
	*html.Node
	text string
}

// addGap runs for every element of every page, so it looks only at what is at hand.
func (e *Elements) addGap(n *html.Node) {
	if n.DataAtom == atom.H1 && len(e.H1s) == 1 {
		e.gaps = e.gaps[:0] // the content comes after its title
	}
	if len(e.gaps) == maxGaps || n.DataAtom == atom.Style || n.DataAtom == atom.A || n.DataAtom == atom.Option {
		return
	}
	last := n.LastChild
	switch {
	case n.DataAtom == atom.Script:
		if followsParagraph(n) || len(dom.Source(n)) < longContent && strings.Contains(dom.Source(n), "document.write") {
			e.gaps = append(e.gaps, gap{Node: n})
		}
	case last != nil && last.Type == html.TextNode && mayBePlaceholder(last.Data):
		if text := strings.TrimSpace(last.Data); isPlaceholder(text) {
			if visible.Hidden(n) && !visible.Removed(n) {
				n = n.Parent // a spinner, and what it says to a screen reader
			}
			e.gaps = append(e.gaps, gap{n, text})
		}
	case isBox(n) && (isEmpty(n) || n.DataAtom == 0 && dom.HasAttr(n, "src")):
		e.gaps = append(e.gaps, gap{Node: n})
	}
}

func mayBePlaceholder(text string) bool {
	if len(text) < len("{{x}}") || len(text) > placeholderBytes || dom.IsSpace(text) {
		return false
	}
	text = strings.TrimSpace(text)
	return strings.HasSuffix(text, "...") || strings.HasSuffix(text, "…") || strings.HasSuffix(text, "}}") ||
		strings.HasPrefix(text, "Loading") || strings.HasPrefix(text, "Please wait") || strings.Contains(text, "JavaScript")
}

func isBox(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Div, atom.Section, atom.Article, atom.Ul, atom.Ol, atom.Dl, atom.Pre, atom.Table:
		return len(n.Attr) > 0
	case 0:
		return !strings.Contains(n.Data, "icon")
	}
	return n.DataAtom == atom.Tbody
}

func isEmpty(n *html.Node) bool {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.ElementNode && child.DataAtom != atom.Noscript && child.DataAtom != atom.Template ||
			child.Type == html.TextNode && !dom.IsSpace(child.Data) {
			return false
		}
	}
	return true
}

func followsParagraph(n *html.Node) bool {
	before := dom.PreviousElement(n)
	return before != nil && (before.DataAtom == atom.P || dom.IsHeading(before))
}

// widestGap returns the most content beside which one of the gaps in the
// content is evidence, or 0 if there is none.
func (p *Page) widestGap(shown int) (widest int) {
	box, writers := p.contentBox(), sync.OnceValue(func() []*html.Node { return p.writers(shown) })
	for _, g := range p.gaps {
		if width := g.width(shown, writers); width > widest && (width > shown || shown < longContent) && standsIn(g.Node, box) {
			widest = width
		}
	}
	return widest
}

func (g gap) width(shown int, writers func() []*html.Node) int {
	switch {
	case g.DataAtom == atom.Script:
		return scriptWidth(g.Node)
	case g.text != "":
		return placeholderWidth(g)
	case g.DataAtom == atom.Tbody && isOnlyBody(g.Node):
		return anyContent
	case shown >= longContent:
		return 0
	case loadsItself(g.Node):
		return longContent
	case dom.IsAppMount(g.Node), dom.Attr(g.Node, "aria-busy") == "true":
		return shortContent
	}
	id := dom.Attr(g.Node, "id")
	width := max(namedWidth(dom.Attr(g.Node, "class")), namedWidth(id))
	if id != "" {
		width = max(width, writtenWidth(id, writers()))
	}
	if dom.Attr(g.Node, "itemprop") == "articleBody" || g.DataAtom == atom.Table || g.DataAtom == atom.Article || isComponent(g.Node) {
		width = max(width, introduction)
	}
	return width
}

func placeholderWidth(g gap) int {
	switch {
	case dom.Inside(g.Node, atom.Pre) || g.DataAtom == atom.Pre || g.DataAtom == atom.Code || dom.Inside(g.Node, atom.Code),
		len(visible.TextUpTo(g.Node, 2*placeholderBytes)) > len(g.text)+besideAny: // the end of a sentence
		return 0
	case strings.HasSuffix(g.text, "}}"), strings.Contains(g.text, "JavaScript"):
		return shortContent
	case len(strings.Fields(g.text)) > 2 && !strings.HasSuffix(g.text, "..") && !strings.HasSuffix(g.text, "…"), dom.IsHeading(g.Node):
		return 0 // "Loading the ferry"
	}
	for n := g.Node; n != nil; n = n.Parent {
		if n.DataAtom == atom.Td && dom.HasAttr(n, "colspan") {
			return anyContent
		}
	}
	return longContent
}

// isOnlyBody reports whether an empty tbody is all that stands under a table's header.
func isOnlyBody(body *html.Node) bool {
	before, after := dom.PreviousElement(body), dom.NextElement(body)
	return before != nil && before.DataAtom == atom.Thead && (after == nil || after.DataAtom != atom.Tbody)
}

// loadsItself knows the fragments of htmx, Turbo and their like.
func loadsItself(n *html.Node) bool {
	return (n.Data == "turbo-frame" || n.Data == "include-fragment" || n.Data == "zero-md") && dom.HasAttr(n, "src") ||
		dom.HasAttr(n, "hx-get") && dom.ContainsAny(dom.Attr(n, "hx-trigger"), "load", "revealed")
}

// isComponent reports whether an empty element is where a framework draws a part of the page.
func isComponent(n *html.Node) bool {
	return n.Data == "astro-island" || slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		switch a.Key {
		case "data-react-class", "data-component", "data-endpoint", "data-api", "data-source", "data-url", "v-html", "x-html", "ng-bind-html":
			return true
		}
		return false
	})
}

// namedWidth reads what an empty box's names say is to come.
func namedWidth(names string) (width int) {
	for name, rest := dom.NextToken(names); name != ""; name, rest = dom.NextToken(rest) {
		subject := subjectOf(name)
		if hash := strings.LastIndex(name, "__"); hash > 0 && !namesContent(subject) { // as CSS modules end their names
			subject = subjectOf(name[:hash])
		}
		if subject == "skeleton" || subject == "shimmer" || name == "animate-pulse" {
			return shortContent
		} else if namesContent(subject) && !strings.HasPrefix(name, "text-") {
			width = introduction
		}
	}
	return width
}

// subjectOf returns the word that says what a name is of: "logo" for
// "content-logo", and "results" for "results-wrapper".
func subjectOf(name string) (subject string) {
	for start, end := dom.NextWord(name, 0); start < end; start, end = dom.NextWord(name, end) {
		switch word := strings.ToLower(name[start:end]); word {
		case "container", "wrapper", "wrap", "area", "box", "inner", "holder", "section", "placeholder", "mount", "line", "row":
		default:
			subject = word
		}
	}
	return subject
}

func namesContent(word string) bool {
	switch word {
	case "content", "body", "text", "prose", "markdown", "article", "story", "post", "description", "details", "transcript", "recipe",
		"results", "list", "listing", "listings", "table", "grid", "items", "feed", "reviews", "comments", "replies", "answers", "thread",
		"posts", "products", "jobs", "events", "faq", "app", "root", "spinner", "loader", "loading", "skeleton":
		return true
	}
	return false
}
