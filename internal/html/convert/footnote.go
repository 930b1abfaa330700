package convert

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

// footnotes holds the notes that the text so far refers to.
type footnotes struct {
	index  *noteIndex               // of the whole page, once a mark is met
	byNode map[*html.Node]*footnote // by each node of a definition
	labels map[string]int           // how often each was asked for
	all    []*footnote
}

// A footnote is a definition: a run of sibling nodes.
type footnote struct {
	nodes   []*html.Node
	mark    string // as the page shows it, without brackets
	label   string
	written bool
}

// footnoteLink converts a link to a footnote or back from one, and reports whether e was either.
func (c *converter) footnoteLink(e *element, href string) bool {
	text, short := shortText(e.Node, longestMark)
	mark, isMark := markIn(text)
	_, here := c.addresses.fragment(href)
	drawnByStyle := text == "" && c.note == nil && isNoteReference(e.Node)
	if short && (drawnByStyle || isMark && announcesNote(e.Node, text, href)) &&
		(here || isNoteReference(e.Node)) && !c.skipsContent(e.Node) {
		if nodes := c.noteIndex().definition(e.Node, fragmentOf(href)); nodes != nil && (c.note == nil || nodes[0] != c.note.nodes[0]) {
			c.dropBrackets(e.Node)
			c.refer(nodes, mark)
			return true
		}
	}
	if c.note == nil {
		return strings.HasPrefix(text, "↩")
	}
	return dom.ContainsAny(e.class+" "+dom.Attr(e.Node, "rev"), "back", "return", "reverse", "to-top", "footnote") ||
		short && (!hasWord(text) || mark == c.note.mark || strings.EqualFold(text, "back") || strings.EqualFold(text, "return"))
}

// unlinkedFootnoteMark converts a raised number that a note repeats, and reports whether sup was one.
func (c *converter) unlinkedFootnoteMark(sup *html.Node) bool {
	if sup.FirstChild != sup.LastChild || len(c.spans) == 0 || c.link != "" {
		return false
	}
	mark := strings.Trim(dom.Source(sup), "[] ")
	if !isDigits(mark) || c.skipsContent(sup) || c.gap == noGap && mayTakeExponent(c.spans[len(c.spans)-1].Text) {
		return false
	}
	nodes := c.noteIndex().numbered(sup, mark)
	if nodes != nil {
		c.refer(nodes, mark)
	}
	return nodes != nil
}

// mayTakeExponent reports whether text ends in a number, a bracket or a word as short as a unit.
func mayTakeExponent(text string) bool {
	last := text[strings.LastIndexAny(text, " /(")+1:]
	if last == "" {
		return false
	}
	end := last[len(last)-1]
	return end == ')' || isDigits(last[len(last)-1:]) || isLetter(end) && len(strings.TrimLeft(last, "0123456789.,")) <= 2
}

// sidenote converts a note that stands in the sentence it belongs to, and reports whether e was one.
func (c *converter) sidenote(e *element) bool {
	if c.skipsContent(e.Node) {
		return false
	}
	if id := dom.Attr(e.Node, "data-definition"); id != "" {
		note := c.noteIndex().targets[id].node
		if note == nil || note.DataAtom != atom.Aside {
			return false
		}
		c.refer([]*html.Node{note}, "")
		return true
	}
	if len(c.spans) == 0 || c.note != nil {
		return false
	}
	if c.spans[len(c.spans)-1].Kind == document.FootnoteRef || hasClass(e.Node, "ltx_role_footnotemark") {
		return true // a copy, for the margin, of a note that has been referred to
	}
	note := e.Node
	if inner := find(note, glance, func(n *html.Node) bool { return hasClass(n, "footnoteContent", "ltx_note_content") }); inner != nil {
		note = inner
	}
	if text, short := shortText(note, 0); !short || text != "" {
		c.refer([]*html.Node{note}, "")
	}
	return true
}

func (c *converter) noteIndex() *noteIndex {
	if c.footnotes.index == nil {
		c.footnotes.index = newNoteIndex(top(c.root))
	}
	return c.footnotes.index
}

// dropBrackets takes away the brackets that the page puts around a mark's link.
func (c *converter) dropBrackets(link *html.Node) {
	next, last := link.NextSibling, len(c.spans)-1
	if next != nil && next.Type == html.TextNode && strings.HasPrefix(next.Data, "]") && last >= 0 && c.gap == noGap {
		if text, found := strings.CutSuffix(c.spans[last].Text, "["); found {
			c.spans[last].Text, c.closer = text, "]"
		}
	}
}

// refer writes a reference to the note in nodes.
func (c *converter) refer(nodes []*html.Node, mark string) {
	f := &c.footnotes
	if f.byNode == nil {
		f.byNode, f.labels = map[*html.Node]*footnote{}, map[string]int{}
	}
	note := f.byNode[nodes[0]]
	if note == nil {
		if mark == "" {
			mark = strconv.Itoa(len(f.all) + 1)
		}
		note = &footnote{nodes: nodes, mark: mark, label: f.newLabel(mark)}
		f.all = append(f.all, note)
		for _, n := range nodes {
			f.byNode[n] = note
		}
	}
	c.add(document.Span{Kind: document.FootnoteRef, Text: note.label})
	c.spans[len(c.spans)-1].Link = ""
}

// newLabel returns the page's own mark where that can be a label, made unique.
func (f *footnotes) newLabel(mark string) string {
	label := strings.ToLower(strings.ReplaceAll(mark, " ", ""))
	if !hasWord(label) {
		label = strconv.Itoa(len(f.all) + 1)
	}
	if f.labels[label]++; f.labels[label] > 1 {
		return label + "-" + strconv.Itoa(f.labels[label])
	}
	return label
}

// reachFootnote reports whether n belongs to a definition. If it can, it writes
// that in place, under the page's own heading for notes.
func (c *converter) reachFootnote(n *html.Node) bool {
	note := c.footnotes.byNode[n]
	if note == nil || note == c.note {
		return false
	}
	if n.DataAtom == atom.Li && c.list != nil {
		c.list.take(n)
	}
	if c.in == nil && !c.inCell && c.table == nil && !c.inTitle && (len(c.spans) == 0 || dom.IsBlock(n.DataAtom)) {
		c.writeFootnote(note)
	}
	return true
}

func (c *converter) writeRemainingFootnotes() {
	for i := 0; i < len(c.footnotes.all); i++ { // a note may refer to more
		c.writeFootnote(c.footnotes.all[i])
	}
}

func (c *converter) writeFootnote(note *footnote) {
	if note.written {
		return
	}
	note.written = true
	c.endParagraph()
	outer, skip, start := c.scope, c.skip, len(c.blocks)
	c.scope, c.skip = scope{note: note}, nil
	c.enter(document.Container{Kind: document.Footnote, Label: note.label})
	if whole := note.nodes[0]; len(note.nodes) == 1 && whole.Type == html.ElementNode {
		if id := dom.Attr(whole, "id"); id != "" {
			c.anchors = append(c.anchors, id)
		}
		c.children(whole)
	} else {
		for _, n := range note.nodes {
			c.walk(n)
		}
	}
	c.endParagraph()
	c.dropOwnMark(start, note.mark)
	c.scope, c.skip = outer, skip
}

// dropOwnMark takes the note's number off its first block, as the label now says it.
func (c *converter) dropOwnMark(start int, mark string) {
	if start == len(c.blocks) {
		return
	}
	first := &c.blocks[start]
	first.Spans = withoutMark(first.Spans, mark)
	if first.Kind <= document.Heading && len(first.Spans) == 0 {
		if start+1 < len(c.blocks) {
			c.blocks[start+1].Anchors = append(first.Anchors, c.blocks[start+1].Anchors...)
		}
		c.blocks = slices.Delete(c.blocks, start, start+1)
	}
}

func withoutMark(spans []document.Span, mark string) []document.Span {
	for len(spans) > 0 && spans[0].Kind != document.Image && spans[0].Kind != document.InlineMath {
		text := strings.TrimSpace(spans[0].Text)
		if shown, _ := markIn(text); shown == mark || strings.Trim(text, "[]().:^↑ ") == "" {
			spans = spans[1:]
			continue
		}
		first, _ := dom.NextToken(text)
		if first != mark && withPlainDigits(first) == mark {
			spans[0].Text = spans[0].Text[strings.Index(spans[0].Text, first)+len(first):]
		}
		for _, prefix := range [...]string{"[" + mark + "]", "(" + mark + ") ", mark + ". ", mark + ") ", "] ", ". "} {
			if rest, found := strings.CutPrefix(text, prefix); found {
				spans[0].Text = spans[0].Text[strings.Index(spans[0].Text, text)+len(text)-len(rest):]
				break
			}
		}
		spans[0].Text = strings.TrimLeft(spans[0].Text, " ")
		break
	}
	return spans
}

func inFootnote(b *document.Block) bool {
	return b.In != nil && b.In.Kind == document.Footnote
}
