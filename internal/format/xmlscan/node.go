package xmlscan

import "iter"

const (
	maxDepth = 256
	maxNodes = 2_000_000
	askEvery = 4096
)

// A Node is an element. Its methods take a nil Node for an empty one, so
// lookups can be chained.
type Node struct {
	tag         Tag
	text        string // after its last child
	before      string // the parent's text, since the child before
	first, next *Node
}

// Tree moves to the end of the current element, and returns it with all in it.
func (s *Scanner) Tree() *Node {
	s.nodes = 0
	return s.tree()
}

// Trees moves through the current element, and yields the outermost
// descendants that have the name, each as a tree of its own.
func (s *Scanner) Trees(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for depth := s.depth; s.NextIn(depth); {
			if s.Name == name && !yield(s.Tree()) {
				return
			}
		}
	}
}

func (s *Scanner) tree() *Node {
	n := &Node{tag: s.Tag}
	if s.nodes++; s.nodes > maxNodes || s.depth > maxDepth || s.nodes%askEvery == 0 && s.MayGrow != nil && !s.MayGrow(s.nodes) {
		s.err, s.closed = ErrTooLarge, false
		s.stop(true)
	}
	var pieces []byte
	for link := &n.first; ; {
		text, event := s.step()
		switch event {
		case start:
			before := string(pieces) + text
			*link, pieces = s.tree(), nil
			(*link).before = before
			link = &(*link).next
		case other:
			pieces = append(pieces, text...)
		default:
			n.text = string(pieces) + text
			return n
		}
	}
}

// Name returns the element's name without its prefix.
func (n *Node) Name() string {
	if n == nil {
		return ""
	}
	return n.tag.Name
}

// Attr is [Tag.Attr].
func (n *Node) Attr(name string) string {
	if n == nil {
		return ""
	}
	return n.tag.Attr(name)
}

// Text returns the text of an element that has no children.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// Children yields the element's children.
func (n *Node) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		for child := n.first; child != nil && yield(child); child = child.next {
			continue
		}
	}
}

// Content yields each child with the text before it, and then the text after the last with nil.
func (n *Node) Content() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		for child := range n.Children() {
			if !yield(child.before, child) {
				return
			}
		}
		yield(n.Text(), nil)
	}
}

// Child follows a path of names, taking the first child of each, and returns nil if there is none.
func (n *Node) Child(path ...string) *Node {
	for _, name := range path {
		if n == nil {
			return nil
		}
		for n = n.first; n != nil && n.tag.Name != name; n = n.next {
			continue
		}
	}
	return n
}

// All yields the outermost descendants that have the name.
func (n *Node) All(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.each(name, yield) }
}

func (n *Node) each(name string, yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	for child := n.first; child != nil; child = child.next {
		if child.tag.Name == name {
			if !yield(child) {
				return false
			}
		} else if !child.each(name, yield) {
			return false
		}
	}
	return true
}

// Find returns the first descendant that has the name, or nil.
func (n *Node) Find(name string) *Node {
	for found := range n.All(name) {
		return found
	}
	return nil
}
