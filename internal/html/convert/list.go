package convert

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

// A list counts its items as a browser does.
type list struct {
	ordered    bool
	style      byte // of its numbers, as in the type attribute: a, A, i or I; else 0
	next, step int
	last       *document.Container // its latest item
}

func newList(n *html.Node) *list {
	l := &list{ordered: n.DataAtom == atom.Ol, next: 1, step: 1}
	if !l.ordered {
		return l
	}
	l.style = numberStyle(n)
	if dom.HasAttr(n, "reversed") {
		l.next, l.step = 0, -1
		for child := range n.ChildNodes() {
			if child.DataAtom == atom.Li {
				l.next++
			}
		}
	}
	l.next = number(dom.Attr(n, "start"), l.next)
	return l
}

// take returns the number of the item n.
func (l *list) take(n *html.Node) int {
	taken := number(dom.Attr(n, "value"), l.next)
	l.next = taken + l.step
	return taken
}

// listChildren converts a list's content. Editors often put a sublist after
// its item instead of in it, where browsers indent it all the same.
func (c *converter) listChildren(n *html.Node) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if (child.DataAtom == atom.Ul || child.DataAtom == atom.Ol) && c.list.last != nil && c.depth < maxDepth {
			c.endParagraph()
			outer := c.scope
			c.in, c.depth = c.list.last, c.depth+1
			c.walk(child)
			c.scope = outer
			continue
		}
		c.walk(child)
	}
}

func (c *converter) item(e *element) {
	item := document.Container{Kind: document.BulletItem}
	l := c.list
	if l == nil {
		l = c.listAround(e.Node)
	}
	label := ""
	if l.ordered {
		taken := l.take(e.Node)
		if label = itemLabel(l.style, taken); label == "" {
			item.Kind, item.Number = document.NumberedItem, taken
		}
	}
	if state := dom.Attr(e.Node, "data-checked"); state == "true" {
		item.Task = document.DoneTask
	} else if state == "false" {
		item.Task = document.OpenTask
	}
	c.enter(item)
	l.last, c.list = c.in, nil
	start := len(c.blocks)
	c.spacedChildren(e)
	if label != "" {
		c.labelItem(start, label)
	}
}

// listAround returns the list of an item that was reached without it, counted up to that item.
func (c *converter) listAround(item *html.Node) *list {
	if item.Parent == nil || item.Parent.DataAtom != atom.Ol {
		return &list{}
	}
	if c.stray.item == nil || c.stray.item.Parent != item.Parent {
		c.stray = strayItems{list: newList(item.Parent), item: item.Parent.FirstChild}
	}
	for ; c.stray.item != nil && c.stray.item != item; c.stray.item = c.stray.item.NextSibling {
		if c.stray.item.DataAtom == atom.Li {
			c.stray.list.take(c.stray.item)
		}
	}
	c.stray.item = item.NextSibling
	return c.stray.list
}

// strayItems remembers how far the list around such items has been counted.
type strayItems struct {
	list *list
	item *html.Node // the first node not yet counted
}
