package css

import (
	"github.com/cespare/xxhash/v2"
	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

// slots is the size of the table in which a Path counts keys.
const slots = 2048

// A key stands for a tag, class, id or attribute name. Different names may share one.
type key uint32

const anyElement key = 0

func keyOf(name string) key {
	return key(xxhash.Sum64String(name))
}

// shortKeyOf is keyOf for tags and attributes, whose few names differ in length or at an end.
func shortKeyOf(name string) key {
	if name == "" {
		return anyElement
	}
	const spread = 0x9e3779b97f4a7c15
	return key((uint64(len(name))<<24 | uint64(name[0])<<16 | uint64(name[len(name)/2])<<8 | uint64(name[len(name)-1])) * spread >> 32)
}

// A Path follows a walk down a tree. It knows which names the open elements
// have, which rules out most selectors without a climb, as browsers do.
type Path struct {
	node   *html.Node
	keys   []key // of the open elements
	starts []int // of each in keys
	counts [slots]int32
}

// Enter makes n, a child of the element entered before it, the one to be styled.
func (p *Path) Enter(n *html.Node) {
	p.node, p.starts = n, append(p.starts, len(p.keys))
	p.add(shortKeyOf(n.Data))
	for i := range n.Attr {
		a := &n.Attr[i]
		p.add(shortKeyOf(a.Key))
		if a.Key == "class" || a.Key == "id" {
			for name, rest := dom.NextToken(a.Val); name != ""; name, rest = dom.NextToken(rest) {
				p.add(keyOf(name))
			}
		}
	}
}

func (p *Path) add(k key) {
	p.keys = append(p.keys, k)
	p.counts[k%slots]++
}

// Leave undoes the last Enter.
func (p *Path) Leave() {
	own := p.ownKeys()
	for _, k := range own {
		p.counts[k%slots]--
	}
	p.keys, p.starts = p.keys[:len(p.keys)-len(own)], p.starts[:len(p.starts)-1]
}

func (p *Path) ownKeys() []key {
	return p.keys[p.starts[len(p.starts)-1]:]
}

// present returns how many of keys the open elements may have.
func (p *Path) present(keys []key) (count int) {
	for _, k := range keys {
		if p.counts[k%slots] > 0 {
			count++
		}
	}
	return count
}
