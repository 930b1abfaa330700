package office

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// A slide is one slide, or its page of notes, being read.
type slide struct {
	*archive
	related relations
	layout  *slideLayout
	title   []document.Span
	isNotes bool
}

// A slideLayout holds what placeholders inherit.
type slideLayout struct {
	placeholders map[string]*xmlscan.Node // shapes, by index
	master       *xmlscan.Node            // the style of body text
}

// A shape is the content of one box, and where its corner is.
type shape struct {
	blocks    []document.Block
	left, top int
	placed    bool
}

func readSlides(a *archive, doc *document.Document, presentation *xmlscan.Node, related relations) {
	layouts := &layouts{archive: a, read: map[string]*slideLayout{}, masters: map[string]*xmlscan.Node{}}
	count := 0
	for entry := range presentation.Child("sldIdLst").Children() {
		count++
		part := related[entry.Attr(":id")].target
		root := a.tree(part)
		switch shown := root.Attr("show"); {
		case !a.canContinue(len(doc.Blocks)):
			return
		case root == nil:
			a.losses[missingSlides]++
		case shown != "" && !isTrue(shown):
			a.losses[hiddenSlides]++
		default:
			s := &slide{archive: a, related: a.relationsOf(part)}
			s.layout = layouts.named(s.related.part("slideLayout"))
			doc.Blocks = append(doc.Blocks, s.blocks(root, count)...)
			if count == 1 {
				doc.Title = cmp.Or(doc.Title, words.OneLine(document.TextOf(s.title)))
			}
		}
	}
}

type layouts struct {
	*archive
	read    map[string]*slideLayout
	masters map[string]*xmlscan.Node
}

func (l *layouts) named(part string) *slideLayout {
	if l.read[part] == nil {
		master := l.relationsOf(part).part("slideMaster")
		if _, known := l.masters[master]; !known {
			l.masters[master] = l.tree(master).Child("txStyles", "bodyStyle")
		}
		l.read[part] = &slideLayout{placeholders: map[string]*xmlscan.Node{}, master: l.masters[master]}
		for box := range l.tree(part).All("sp") {
			if holder := placeholderOf(box); holder != nil {
				l.read[part].placeholders[holder.Attr("idx")] = box
			}
		}
	}
	return l.read[part]
}

func placeholderOf(box *xmlscan.Node) *xmlscan.Node { return box.Child("nvSpPr", "nvPr", "ph") }

func (s *slide) blocks(root *xmlscan.Node, position int) []document.Block {
	content := s.group(root.Child("cSld", "spTree"))
	if s.related.part("comments") != "" {
		s.losses[comments]++
	}
	var notes []document.Block
	if part := s.related.part("notesSlide"); part != "" {
		page := &slide{archive: s.archive, related: s.relationsOf(part), layout: &slideLayout{}, isNotes: true}
		notes = page.group(s.tree(part).Child("cSld", "spTree"))
	}
	return slideOf(position, s.title, content, notes)
}

func slideOf(position int, title []document.Span, content, notes []document.Block) []document.Block {
	label := "Slide " + strconv.Itoa(position)
	if title != nil {
		label += ":"
	}
	blocks := append([]document.Block{headingOf(2, labelled(label, title))}, content...)
	if len(notes) > 0 {
		blocks = append(append(blocks, headingOf(3, document.Plain("Notes"))), notes...)
	}
	return blocks
}

// group returns the content of shapes in reading order. Their order in the file
// is only that in which they were made.
func (s *slide) group(parent *xmlscan.Node) []document.Block {
	var shapes []shape
	for n := range parent.Children() {
		if !s.canContinue(len(shapes)) {
			return nil
		}
		if found := s.shape(n); len(found.blocks) > 0 {
			shapes = append(shapes, found)
		}
	}
	return inReadingOrder(shapes)
}

func inReadingOrder(shapes []shape) []document.Block {
	const sameRow = 180_000 // half a centimetre
	for i := range shapes {
		if !shapes[i].placed && i > 0 {
			shapes[i].left, shapes[i].top = shapes[i-1].left, shapes[i-1].top
		}
	}
	slices.SortStableFunc(shapes, func(a, b shape) int { return a.top - b.top })
	for i := 1; i < len(shapes); i++ {
		if shapes[i].top-shapes[i-1].top < sameRow {
			shapes[i].top = shapes[i-1].top
		}
	}
	slices.SortStableFunc(shapes, func(a, b shape) int { return cmp.Or(a.top-b.top, a.left-b.left) })
	var blocks []document.Block
	for _, found := range shapes {
		blocks = append(blocks, found.blocks...)
	}
	return blocks
}

func (s *slide) shape(n *xmlscan.Node) shape {
	if isTrue(n.Find("cNvPr").Attr("hidden")) {
		s.losses[hiddenText]++
		return shape{}
	}
	corner := n.Find("xfrm").Child("off")
	var blocks []document.Block
	switch n.Name() {
	case "sp":
		blocks = s.textBox(n)
		if holder := placeholderOf(n); corner == nil && holder != nil {
			corner = s.layout.placeholders[holder.Attr("idx")].Child("spPr", "xfrm", "off")
		}
	case "grpSp":
		blocks = s.group(n)
	case "AlternateContent":
		blocks = s.group(chosen(n))
	case "pic":
		if span := s.picture(n.Find("cNvPr")); span.Text != "" {
			blocks = []document.Block{{Spans: []document.Span{span}}}
		}
	case "graphicFrame":
		data := n.Find("graphicData")
		if data.Find("oleObj") != nil {
			s.losses[objects]++
		}
		blocks = append(s.slideTable(data.Child("tbl")), s.graphic(data, s.related)...)
	}
	return shape{blocks, number(corner.Attr("x")), number(corner.Attr("y")), corner != nil}
}

func (s *slide) textBox(box *xmlscan.Node) []document.Block {
	body, holder := box.Child("txBody"), placeholderOf(box)
	styles := []*xmlscan.Node{body.Child("lstStyle")}
	switch kind := holder.Attr("type"); {
	case kind == "sldNum", kind == "dt", kind == "ftr", kind == "hdr":
		return nil
	case (kind == "title" || kind == "ctrTitle") && s.title == nil && !s.isNotes:
		s.title = cellOf(s.paragraphs(body, nil))
		return nil
	case holder != nil && kind != "subTitle" && !s.isNotes:
		styles = append(styles, s.layout.placeholders[holder.Attr("idx")].Child("txBody", "lstStyle"), s.layout.master)
	}
	return s.paragraphs(body, styles)
}

func (s *slide) slideTable(source *xmlscan.Node) []document.Block {
	var t table
	for tr := range source.All("tr") {
		for tc := range tr.All("tc") {
			switch {
			case isTrue(tc.Attr("hMerge")):
				t.mergeLeft()
			case isTrue(tc.Attr("vMerge")):
				t.mergeUp()
			default:
				t.add(cellOf(s.paragraphs(tc.Child("txBody"), nil)))
			}
		}
		if !s.takeCells(t.endRow(false)) {
			return nil
		}
	}
	return s.blocksOf(&t)
}
