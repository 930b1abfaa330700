package tree

import (
	"sync"

	"golang.org/x/net/html"
)

const slabSize = 256

type (
	nodeSlab [slabSize]html.Node
	attrSlab [slabSize]html.Attribute
)

var (
	nodeSlabs = sync.Pool{New: func() any { return new(nodeSlab) }}
	attrSlabs = sync.Pool{New: func() any { return new(attrSlab) }}
)

// A store hands out the nodes and attributes of one tree.
type store struct {
	nodeSlabs []*nodeSlab
	attrSlabs []*attrSlab
	freeNodes []html.Node
	freeAttrs []html.Attribute
	parts     int // nodes and attributes handed out
}

func (s *store) node(kind html.NodeType, data string) *html.Node {
	if len(s.freeNodes) == 0 {
		slab := nodeSlabs.Get().(*nodeSlab)
		s.nodeSlabs, s.freeNodes = append(s.nodeSlabs, slab), slab[:]
	}
	n := &s.freeNodes[0]
	s.freeNodes = s.freeNodes[1:]
	s.parts++
	n.Type, n.Data = kind, data
	return n
}

// attributes returns a copy of attrs that has no room to grow into another's.
func (s *store) attributes(attrs []html.Attribute) []html.Attribute {
	if len(attrs) == 0 {
		return nil
	}
	s.parts += len(attrs)
	if len(attrs) > slabSize/8 {
		return append([]html.Attribute(nil), attrs...)
	}
	if len(attrs) > len(s.freeAttrs) {
		slab := attrSlabs.Get().(*attrSlab)
		s.attrSlabs, s.freeAttrs = append(s.attrSlabs, slab), slab[:]
	}
	count := copy(s.freeAttrs, attrs)
	copied := s.freeAttrs[:count:count]
	s.freeAttrs = s.freeAttrs[count:]
	return copied
}

func (s *store) clone(n *html.Node) *html.Node {
	clone := s.node(html.ElementNode, n.Data)
	clone.DataAtom, clone.Attr = n.DataAtom, s.attributes(n.Attr)
	return clone
}

// release wipes the slabs, so that the pool holds on to no page's text.
func (s *store) release() {
	for _, slab := range s.nodeSlabs {
		*slab = nodeSlab{}
		nodeSlabs.Put(slab)
	}
	for _, slab := range s.attrSlabs {
		*slab = attrSlab{}
		attrSlabs.Put(slab)
	}
	*s = store{}
}
