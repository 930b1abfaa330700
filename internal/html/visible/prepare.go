package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// maxRecoveryDepth is the deepest place that content is moved to, so that
// chains of moves cannot make a tree much deeper than the parser allows.
const maxRecoveryDepth = 512

// The notes for the limits that change what a page says.
const (
	stylesNote   = "The page's styles were too many or too intricate to apply in full, so text that they hide may be included, and text that they reveal may be missing."
	recoveryNote = "Some text that a browser would move into place was left out, as it is nested too deeply or too large."
)

// Prepared is what Prepare has to tell.
type Prepared struct {
	// Scriptless says that the page's posts came from <noscript>.
	Scriptless bool
	// Notes name the limits that were reached.
	Notes []string
}

// Prepare puts in place the text that is in the HTML all along, but
// that a script or the browser would move there: declarative shadow roots,
// streamed React and Marko, counters, masked text, and a page's content in <noscript> or hidden while it loads.
// It also marks the elements that are hidden, and those that are part of a
// table or a tab widget.
func Prepare(root *html.Node) (result Prepared) {
	var (
		stream                                   *stream
		noscripts, titles, sheets, scripts, tabs []*html.Node
	)
	depth, hasTitle, leftBehind := 0, false, false
	for n := root; n != nil; {
		descend := n.DataAtom != atom.Svg
		switch {
		case depth > maxRecoveryDepth && (awaitsFragment(n) || n.DataAtom == atom.Template && (isShadowRoot(n) || awaitsSegment(n))):
			descend, leftBehind = n.DataAtom != atom.Template, true
		case awaitsFragment(n):
			if stream == nil {
				stream = newStream(root)
			}
			stream.fillFragment(n)
		case n.DataAtom == atom.Noscript:
			if n.Parent.DataAtom != atom.Head {
				noscripts = append(noscripts, n)
			}
		case n.DataAtom == atom.Style || n.DataAtom == atom.Link:
			sheets = append(sheets, n)
		case n.DataAtom == atom.Title:
			hasTitle = true
		case n.DataAtom == atom.H1:
			titles = append(titles, n)
		case n.DataAtom == atom.Script:
			scripts = append(scripts, n)
		case mayStartTabs(n):
			tabs = append(tabs, n)
		case n.DataAtom != atom.Template:
			if n.Type == html.ElementNode && (n.FirstChild == n.LastChild || len(n.Attr) > 1 && n.FirstChild.Type == html.TextNode && len(n.FirstChild.Data) == 1) {
				fillIn(n)
			}
			descend = descend && (stream == nil || !stream.isWaiting(n))
		case isShadowRoot(n):
			attachShadowRoot(n)
		case awaitsSegment(n):
			if stream == nil {
				stream = newStream(root)
			}
			stream.fill(n)
		default:
			descend = false
		}
		n, depth = step(n, depth, descend)
	}
	marker := &marker{styles: newStyles(sheets, hasTitle, len(scripts) > 0)}
	marker.mark(root)
	for _, tab := range tabs {
		markTabs(tab)
	}
	result.Scriptless = recoverNoscripts(root, noscripts, marker)
	revealTitledBox(root, titles)
	revealStyledBox(root, marker.hidden, len(scripts) > 0)
	revealNamedBox(root, scripts)
	marker.number(root)
	if marker.incomplete() {
		result.Notes = append(result.Notes, stylesNote)
	}
	if leftBehind || marker.noscriptsCut {
		result.Notes = append(result.Notes, recoveryNote)
	}
	return result
}

// fillIn writes the text that a script would put in place of n's own, or that a bar stands for.
func fillIn(n *html.Node) {
	switch text := n.FirstChild; {
	case text != nil && text.Type != html.TextNode:
	case text != nil && strings.HasPrefix(text.Data, "[email"):
		unmask(n)
	case text == nil && (n.DataAtom == atom.Progress || n.DataAtom == atom.Div && dom.Attr(n, "role") == "progressbar"):
		if share := shareInBar(n); share != "" {
			n.AppendChild(&html.Node{Type: html.TextNode, Data: share})
		}
	case n.DataAtom == atom.Span || n.DataAtom == atom.Div || n.DataAtom == atom.P || n.DataAtom == atom.Strong || n.DataAtom == atom.B || dom.IsHeading(n):
		finishCounter(n)
	}
}

// step returns the node after n in the document, and its depth.
func step(n *html.Node, depth int, descend bool) (*html.Node, int) {
	if descend && n.FirstChild != nil {
		return n.FirstChild, depth + 1
	}
	for ; n != nil; n, depth = n.Parent, depth-1 {
		if n.NextSibling != nil {
			return n.NextSibling, depth
		}
	}
	return nil, 0
}

// makeTransparent turns a <template> or placeholder into an element that shows its content and adds no box.
func makeTransparent(n *html.Node) {
	n.DataAtom, n.Data, n.Attr = atom.Slot, "slot", nil
}

func moveChildren(from, to *html.Node) {
	for child := from.FirstChild; child != nil; child = from.FirstChild {
		from.RemoveChild(child)
		to.AppendChild(child)
	}
}

func removeChildren(n *html.Node) {
	for n.FirstChild != nil {
		n.RemoveChild(n.FirstChild)
	}
}

func isShadowRoot(template *html.Node) bool {
	return dom.HasAttr(template, "shadowrootmode") || dom.HasAttr(template, "shadowroot")
}

// attachShadowRoot makes a template its host's only content, with the host's
// other children in their slots. Children that no slot takes are not shown.
func attachShadowRoot(template *html.Node) {
	slots := map[string]*html.Node{}
	for n := template.FirstChild; n != nil; n = dom.Next(n, template, n.DataAtom != atom.Template) {
		if name := dom.Attr(n, "name"); n.DataAtom == atom.Slot && slots[name] == nil {
			slots[name] = n
		}
	}
	host, filled := template.Parent, map[*html.Node]bool{}
	for child := host.FirstChild; child != nil; {
		next := child.NextSibling
		if child != template {
			host.RemoveChild(child)
			if slot := slots[dom.Attr(child, "slot")]; slot != nil && child.Type != html.CommentNode {
				if !filled[slot] {
					filled[slot] = true
					removeChildren(slot) // its fallback
				}
				slot.AppendChild(child)
			}
		}
		child = next
	}
	makeTransparent(template)
}
