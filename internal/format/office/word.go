package office

import (
	"cmp"
	"strings"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// A wordReader reads a DOCX file.
type wordReader struct {
	*archive
	related   relations // of the part being read
	styles    *wordStyles
	numbering *numbering
	fields    []field // the open ones, which may span paragraphs
	cited     []noteID
	labels    map[noteID]string
	title     string
	tables    int // how many are open
}

// A noteID names a footnote or an endnote.
type noteID struct{ kind, id string }

// A flow is the blocks of the body, a cell, a note or a text box.
type flow struct {
	blocks []document.Block
	list   list
	code   []string // the lines of the open code block
}

func readWord(a *archive, doc *document.Document, s *xmlscan.Scanner, related relations) {
	w := &wordReader{archive: a, related: related, labels: map[noteID]string{}}
	w.styles = newWordStyles(a.tree(related.part("styles")))
	w.numbering = newNumbering(a.tree(related.part("numbering")), w.styles)
	var body flow
	// One paragraph or table at a time, so that a long text never is one tree.
	for s.Next() && a.err == nil {
		if s.Name != "body" && s.Name != "sdt" && s.Name != "sdtContent" {
			w.block(&body, s.Tree())
		}
	}
	doc.Blocks = append(body.finish(), w.notes()...)
	doc.Title = cmp.Or(doc.Title, w.title)
	for _, kind := range []string{"header", "footer"} {
		if a.tree(related.part(kind)).Find("t") != nil {
			a.losses[headers]++
		}
	}
}

func (f *flow) finish() []document.Block {
	if text := strings.Trim(strings.Join(f.code, "\n"), "\n"); text != "" {
		f.blocks = append(f.blocks, document.Block{Kind: document.Code, Text: text})
	}
	f.code = nil
	return f.blocks
}

func (f *flow) add(blocks ...document.Block) {
	if len(blocks) > 0 {
		f.blocks = append(f.finish(), blocks...)
	}
}

func (w *wordReader) blocksIn(parent *xmlscan.Node) []document.Block {
	var f flow
	for child := range parent.Children() {
		w.block(&f, child)
	}
	return f.finish()
}

func (w *wordReader) block(f *flow, n *xmlscan.Node) {
	if !w.goesOn(len(f.blocks)) {
		return
	}
	switch n.Name() {
	case "p":
		w.paragraph(f, n)
	case "tbl":
		f.list.end()
		f.add(w.wordTable(n)...)
	case "altChunk":
		w.losses[objects]++
	case "AlternateContent":
		f.add(w.blocksIn(chosen(n))...)
	case "sdt", "sdtContent", "customXml", "ins", "moveTo":
		for child := range n.Children() {
			w.block(f, child)
		}
	}
}

func (w *wordReader) paragraph(f *flow, p *xmlscan.Node) {
	style := w.styles.ofParagraph(p.Child("pPr"))
	text := wordText{wordReader: w, hidden: style.hidden}
	text.read(p, "")
	spans := text.finish()
	isDeleted := p.Child("pPr", "rPr", "del") != nil || p.Child("pPr", "rPr", "moveFrom") != nil
	if spans == nil && isDeleted {
		return
	}
	item := w.numbering.next(style.listID, style.listLevel)
	switch {
	case style.role == codeRole && style.heading == 0:
		f.code = append(f.code, document.TextOf(text.spans))
	case spans == nil:
	case style.heading > 0:
		f.list.end()
		if style.role == titleRole && w.title == "" {
			w.title = strings.Join(strings.Fields(document.TextOf(spans)), " ")
		}
		f.add(headingOf(style.heading, labelled(item.label, spans)))
	case item.listed:
		if item.number < 0 {
			spans = labelled(item.label, spans)
		}
		f.add(document.Block{Spans: spans, In: f.list.item(style.listLevel+style.listDepth, item.number)})
	default:
		f.list.end()
		block := paragraphOf(spans)
		if style.role == quoteRole {
			block.In = &document.Container{Kind: document.Quote}
			if last := len(f.blocks) - 1; last >= 0 && f.blocks[last].In != nil && f.blocks[last].In.Kind == document.Quote {
				block.In = f.blocks[last].In
			}
		}
		f.add(block)
	}
	f.add(text.floating...)
}

func labelled(label string, spans []document.Span) []document.Span {
	if label == "" {
		return spans
	}
	return append(document.Plain(label+" "), spans...)
}

// wordTable repeats a merged cell's value in every place that it covers.
func (w *wordReader) wordTable(table *xmlscan.Node) []document.Block {
	w.tables++
	defer func() { w.tables-- }()
	var rows [][]document.Cell
	var only []document.Block
	count := 0
	for tr := range table.All("tr") {
		if tr.Child("trPr", "del") != nil {
			w.losses[trackedChanges]++
			continue
		}
		skipped := min(max(0, number(tr.Child("trPr", "gridBefore").Attr("val"))), maxTableColumns)
		row := make([]document.Cell, skipped)
		for tc := range tr.All("tc") {
			only, count = w.blocksIn(tc), count+1
			row = w.appendCell(row, rows, tc.Child("tcPr"), cellOf(only))
		}
		if rows = append(rows, row); !w.takeCells(len(row)) {
			return nil
		}
	}
	if count == 1 { // a frame around some text
		return only
	}
	return w.table(rows)
}

func (w *wordReader) appendCell(row []document.Cell, above [][]document.Cell, properties *xmlscan.Node, cell document.Cell) []document.Cell {
	if w.tables > 1 { // a nested table becomes lines of text, which need no repeats
		return append(row, cell)
	}
	continues := func(merge string) bool {
		return len(cell) == 0 && properties.Child(merge) != nil && properties.Child(merge).Attr("val") != "restart"
	}
	if continues("vMerge") {
		cell = cellAbove(above, len(row))
	} else if continues("hMerge") && len(row) > 0 {
		cell = row[len(row)-1]
	}
	row = append(row, cell)
	for span := number(properties.Child("gridSpan").Attr("val")); span > 1 && len(row) < maxTableColumns; span-- {
		row = append(row, cell)
	}
	return row
}

// cite returns a note's label: notes are numbered as they are first cited.
func (w *wordReader) cite(note noteID) string {
	if w.labels[note] == "" {
		w.cited = append(w.cited, note)
		w.labels[note] = formatCount(len(w.cited), "decimal")
	}
	return w.labels[note]
}

// notes returns the footnotes and endnotes that the text cites.
func (w *wordReader) notes() []document.Block {
	if len(w.cited) == 0 {
		return nil
	}
	bodies, related := map[noteID]*xmlscan.Node{}, map[string]relations{}
	for _, kind := range []string{"footnote", "endnote"} {
		part := w.related.part(kind + "s")
		related[kind] = w.relationsOf(part)
		for note := range w.tree(part).All(kind) {
			bodies[noteID{kind, note.Attr("id")}] = note
		}
	}
	var blocks []document.Block
	for i := 0; i < len(w.cited); i++ { // a note may cite another
		note := w.cited[i]
		w.related, w.fields = related[note.kind], nil
		container := &document.Container{Kind: document.Footnote, Label: w.labels[note]}
		for _, block := range w.blocksIn(bodies[note]) {
			outermost := &block.In
			for *outermost != nil && *outermost != container {
				outermost = &(*outermost).Parent
			}
			*outermost = container
			blocks = append(blocks, block)
		}
	}
	return blocks
}
