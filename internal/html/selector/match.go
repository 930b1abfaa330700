package selector

import (
	"context"
	"fmt"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

// maxRegexpSteps keeps one match of a regular expression under half a second.
const maxRegexpSteps = 30_000_000

// Outermost returns the visible matches under root that lie in no other match.
func (s *Selector) Outermost(ctx context.Context, root *html.Node) ([]*html.Node, error) {
	if s.regexpSteps > 0 && s.regexpSteps*textBytes(root) > maxRegexpSteps {
		return nil, fmt.Errorf("%w: the selector's regular expression would take too long on a page of this size", document.ErrTooLarge)
	}
	var matches []*html.Node
	for n := root.FirstChild; n != nil && ctx.Err() == nil; {
		shown := n.Type == html.ElementNode && !visible.Hidden(n)
		matched := shown && s.list.matches(ctx, n)
		if matched {
			matches = append(matches, n)
		}
		n = dom.Next(n, root, shown && !matched)
	}
	return matches, ctx.Err()
}

func textBytes(root *html.Node) (total int) {
	for n := range root.Descendants() {
		total += len(n.Data)
		for _, attribute := range n.Attr {
			total += len(attribute.Val)
		}
	}
	return total
}

func (l list) matches(ctx context.Context, n *html.Node) bool {
	for _, c := range l {
		if c.match(ctx, n) == matched {
			return true
		}
	}
	return false
}

type result int

const (
	matched result = iota
	notHere
	// notAbove says that no ancestor would match either. Stopping there, as
	// browsers do, is what keeps a chain of descendants from being exponential.
	notAbove
)

// match tests c's last part on n, and the rest on the elements that it leads to.
func (c chain) match(ctx context.Context, n *html.Node) result {
	last, rest := c[len(c)-1], c[:len(c)-1]
	switch {
	case n == nil || n.Type != html.ElementNode:
		return notHere
	case ctx.Err() != nil:
		return notAbove
	case !last.matches(ctx, n):
		return notHere
	case len(rest) == 0:
		return matched
	}
	switch last.combinator {
	case ' ':
		for n = n.Parent; n != nil; n = n.Parent {
			if r := rest.match(ctx, n); r != notHere {
				return r
			}
		}
		return notAbove
	case '~':
		for n = n.PrevSibling; n != nil; n = n.PrevSibling {
			if r := rest.match(ctx, n); r != notHere {
				return r
			}
		}
		return notHere
	case '>':
		n = n.Parent
	case '+':
		for n = n.PrevSibling; n != nil && n.Type != html.ElementNode; {
			n = n.PrevSibling
		}
	}
	return rest.match(ctx, n)
}

func (p part) matches(ctx context.Context, n *html.Node) bool {
	switch p.function {
	case "":
		return p.simple.Match(n)
	case "not":
		return !p.argument.matches(ctx, n)
	}
	for inner := n.FirstChild; inner != nil && ctx.Err() == nil; inner = dom.Next(inner, n, p.function == "has") {
		if p.argument.matches(ctx, inner) {
			return true
		}
	}
	return false
}
