package visible

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// A stream is what React sends after a page's first bytes: hidden segments
// with ids such as "S:3", each for the placeholder "B:3" or "P:3".
// Marko's are called fragments, with ids such as "afshop3" for the placeholder "afshopph3".
type stream struct {
	segments map[string]*html.Node // by id, until they are placed
	named    map[string]string     // by placeholder, the segment that a script names for it
}

func awaitsSegment(template *html.Node) bool {
	id := dom.Attr(template, "id")
	return isStreamID(id, 'B') || isStreamID(id, 'P')
}

func isStreamID(id string, kind byte) bool {
	colon := strings.LastIndexByte(id, ':')
	return colon > 0 && id[colon-1] == kind
}

func newStream(root *html.Node) *stream {
	s := &stream{segments: map[string]*html.Node{}, named: map[string]string{}}
	for n := root; n != nil; n = dom.Next(n, root, n.DataAtom != atom.Svg) {
		if n.DataAtom == atom.Script {
			s.readCalls(dom.Source(n), "$RC(")
			s.readCalls(dom.Source(n), "$RS(")
		} else if id := dom.Attr(n, "id"); isStreamID(id, 'S') || isFragment(n, id) {
			s.segments[id] = n
		}
	}
	return s
}

// readCalls notes the pair of ids in each call of one of React's functions.
func (s *stream) readCalls(script, function string) {
	const longestPair = 128
	for {
		_, rest, found := strings.Cut(script, function)
		if !found {
			return
		}
		script = rest
		ids := strings.FieldsFunc(rest[:min(len(rest), longestPair)], func(r rune) bool { return strings.ContainsRune(`"', )`, r) })
		if len(ids) < 2 {
			continue
		}
		if isStreamID(ids[0], 'S') {
			s.named[ids[1]] = ids[0]
		} else if isStreamID(ids[1], 'S') {
			s.named[ids[0]] = ids[1]
		}
	}
}

// isWaiting reports whether n is a segment that has not been placed.
func (s *stream) isWaiting(n *html.Node) bool {
	return len(n.Attr) > 0 && s.segments[dom.Attr(n, "id")] == n
}

// fill puts a placeholder's segment in it, in place of what shows while it loads.
func (s *stream) fill(placeholder *html.Node) {
	id := dom.Attr(placeholder, "id")
	name, named := s.named[id]
	if colon := strings.LastIndexByte(id, ':'); !named {
		name = id[:colon-1] + "S" + id[colon:]
	}
	segment := s.segments[name]
	removeChildren(placeholder)
	if segment == nil || encloses(segment, placeholder) {
		return
	}
	delete(s.segments, name)
	if isStreamID(id, 'B') {
		removeFallback(placeholder)
	}
	for segment.LastChild != nil {
		child := segment.LastChild
		segment.RemoveChild(child)
		placeholder.Parent.InsertBefore(child, placeholder.NextSibling)
	}
}

func awaitsFragment(n *html.Node) bool {
	return len(n.Attr) == 1 && n.Attr[0].Key == "id" && fragmentFor(n.Attr[0].Val) != ""
}

// fragmentFor returns the id of the fragment that a placeholder's id asks for, or "".
func fragmentFor(id string) string {
	if !strings.HasPrefix(id, "af") {
		return ""
	}
	stem := strings.TrimRight(id, "0123456789")
	if app, found := strings.CutSuffix(stem, "ph"); found && stem != id {
		return app + id[len(stem):]
	}
	return ""
}

func isFragment(n *html.Node, id string) bool {
	return strings.HasPrefix(id, "af") && n.DataAtom == atom.Div && dom.Attr(n, "style") == "display:none"
}

// fillFragment is fill for Marko, whose placeholder holds what shows while it loads.
func (s *stream) fillFragment(placeholder *html.Node) {
	name := fragmentFor(dom.Attr(placeholder, "id"))
	fragment := s.segments[name]
	if fragment == nil || encloses(fragment, placeholder) {
		return
	}
	delete(s.segments, name)
	removeChildren(placeholder)
	moveChildren(fragment, placeholder)
	makeTransparent(placeholder)
}

func encloses(outer, n *html.Node) bool {
	for n != nil && n != outer {
		n = n.Parent
	}
	return n != nil
}

// removeFallback removes what follows a placeholder, up to the comment that
// closes its boundary, if there is one.
func removeFallback(placeholder *html.Node) {
	const maxNodes = 1000
	depth := 0
	for end, i := placeholder.NextSibling, 0; end != nil && i < maxNodes; end, i = end.NextSibling, i+1 {
		switch {
		case end.Type != html.CommentNode:
		case strings.HasPrefix(end.Data, "$"):
			depth++
		case end.Data == "/$" && depth > 0:
			depth--
		case end.Data == "/$":
			for placeholder.NextSibling != end {
				placeholder.Parent.RemoveChild(placeholder.NextSibling)
			}
			return
		}
	}
}
