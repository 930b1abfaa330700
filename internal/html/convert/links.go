package convert

import (
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/reader/document"
)

const longestLabel = 200

// Links returns each address that roots link to once, as lists under the names
// of the page's regions and headings. Links to places in the page itself are left out.
func Links(roots []*html.Node, base *url.URL) (blocks []document.Block, notes []string) {
	l := linkList{addresses: newResolver(base), listed: map[string]int{}}
	for _, root := range roots {
		l.walk(root, &linkGroup{}, nil)
	}
	if l.addresses.exhausted {
		notes = []string{"Some links were left out, as their addresses were over 8 KB each or 16 MB in all."}
	}
	return l.blocks, notes
}

type linkList struct {
	addresses resolver
	blocks    []document.Block
	listed    map[string]int // the block of each address
	// written is the group whose headings stand over the last link.
	written linkGroup
}

// A linkGroup is a region of the page, and the last heading in it.
type linkGroup struct {
	region, heading string
	menu            bool
}

func (l *linkList) walk(n *html.Node, group *linkGroup, parent *document.Container) {
	if n.Type == html.ElementNode {
		if name, region := regionName(n); name != "" && (!group.menu || dom.HasAttr(n, "aria-label")) {
			group = &linkGroup{region: name, menu: region&dom.Nav != 0}
		}
		// A closed menu is one click away. Other hidden links are not meant for visitors.
		if visible.Hidden(n) && (!group.menu || !dom.IsBlock(n.DataAtom)) && n.DataAtom != atom.Script {
			return
		}
		switch embed := dom.EmbedOf(n); {
		case n.DataAtom == atom.A, n.DataAtom == atom.Area:
			l.add(dom.Attr(n, "href"), linkLabel(n), group, parent)
			if dom.HasAttr(n, "href") {
				return
			}
		case embed.Kind != dom.NoEmbed:
			l.add(embed.Reference, embedLabel(n, embed), group, parent)
		case dom.IsHeading(n) && find(n, glance, leadsAway) == nil, n.DataAtom == atom.Summary && !dom.Inside(n, atom.Li):
			group.heading = strings.TrimRight(oneLine(visible.TextUpTo(n, longestLabel)), " #¶")
		}
	}
	if n.DataAtom == atom.Section || n.DataAtom == atom.Article || n.DataAtom == atom.Details {
		group = new(*group) // a heading in it ends with it
	}
	start := len(l.blocks)
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		// What an item holds after its first link is listed under that link.
		if last := len(l.blocks) - 1; n.DataAtom == atom.Li && start >= 0 && last >= start && dom.IsBlock(child.DataAtom) && depthOf(parent) < maxDepth {
			parent, start = l.blocks[last].In, -1
		}
		l.walk(child, group, parent)
	}
}

func depthOf(item *document.Container) (depth int) {
	for ; item != nil; item = item.Parent {
		depth++
	}
	return depth
}

func leadsAway(n *html.Node) bool {
	return n.DataAtom == atom.A && strings.IndexByte(dom.Attr(n, "href"), '#') != 0 && dom.HasAttr(n, "href")
}

func (l *linkList) add(href, label string, group *linkGroup, parent *document.Container) {
	if fragment, here := l.addresses.fragment(href); here && strings.IndexAny(fragment, "/!") != 0 {
		return
	}
	address := l.addresses.resolve(href)
	if address == "" {
		return
	}
	if at, known := l.listed[address]; known {
		// A card's picture often comes before its title.
		if span := &l.blocks[at].Spans[0]; span.Text == address && label != "" {
			span.Text = label
		}
		return
	}
	if l.writeHeadings(group) {
		parent = nil
	}
	l.listed[address] = len(l.blocks)
	l.blocks = append(l.blocks, document.Block{
		Spans: []document.Span{{Text: cmp.Or(label, address), Link: address}},
		In:    &document.Container{Kind: document.BulletItem, Parent: parent},
	})
}

// writeHeadings names the group if the last link was in another, and reports whether it did.
func (l *linkList) writeHeadings(group *linkGroup) bool {
	if *group == l.written {
		return false
	}
	if len(l.blocks) == 0 && group.region != "" || group.region != l.written.region || group.heading == "" {
		l.blocks = append(l.blocks, document.Block{Kind: document.Heading, Level: 2, Spans: document.Plain(cmp.Or(group.region, "Page"))})
	}
	if group.heading != "" {
		l.blocks = append(l.blocks, document.Block{Kind: document.Heading, Level: 3, Spans: document.Plain(group.heading)})
	}
	l.written = *group
	return true
}

func regionName(n *html.Node) (name string, region dom.Region) {
	if region = dom.Landmark(n); region == 0 && dom.IsBlock(n.DataAtom) && n.DataAtom != atom.Li && n.DataAtom != atom.Body {
		region = dom.NamedRegion(n)
	}
	switch {
	case region&dom.Nav != 0:
		name = "Navigation"
	case region&dom.Main != 0:
		name = "Content"
	case region&dom.Sidebar != 0:
		name = "Sidebar"
	case region == 0, dom.Inside(n, atom.Article), dom.Inside(n, atom.Main): // whose header and footer are its own
		return "", 0
	case region&dom.Header != 0:
		name = "Header"
	case region&dom.Footer != 0:
		name = "Footer"
	default:
		name = "Dialog"
	}
	if label := oneLine(dom.Attr(n, "aria-label")); label != "" && len(label) <= longestLabel {
		name += ": " + label
	}
	return name, region
}

// linkLabel names a card by its heading, and an icon by what it tells a screen reader.
func linkLabel(link *html.Node) string {
	text := visible.TextUpTo(cmp.Or(find(link, glance, dom.IsHeading), link), longestLabel)
	if image := find(link, glance, isKind(atom.Img)); text == "" && image != nil {
		text = dom.Attr(image, "alt")
	}
	return oneLine(cmp.Or(text, dom.Attr(link, "aria-label"), dom.Attr(link, "title"), dom.Attr(link, "alt")))
}

// WithoutRepeatedLinks makes one list of what Links gave for several documents.
func WithoutRepeatedLinks(blocks []document.Block) (kept []document.Block) {
	listed := map[string]bool{}
	for _, block := range blocks {
		if address := block.Spans[0].Link; address == "" || !listed[address] {
			kept, listed[address] = append(kept, block), true
		}
	}
	return kept
}
