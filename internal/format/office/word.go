package office

import (
	"cmp"
	"strings"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// A wordReader reads a DOCX file.
type wordReader struct {
	*archive
	related   relations // of the part being read
	styles    *wordStyles
	numbering numbering
	fields    []field // the open ones, which may span paragraphs
	cited     []noteID
	labels    map[noteID]string
	title     string
}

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
	// One paragraph or row at a time, so that a long text never is one tree.
	for s.Next() && a.err == nil {
		switch s.Name {
		case "body", "sdt", "sdtContent":
		case "tbl":
			w.addTable(&body, s.Trees("tr"))
		default:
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

// quote returns the quotation that the last block is in, or a new one.
func (f *flow) quote() *document.Container {
	if last := len(f.blocks) - 1; last >= 0 && f.blocks[last].In != nil && f.blocks[last].In.Kind == document.Quote {
		return f.blocks[last].In
	}
	return &document.Container{Kind: document.Quote}
}

func (w *wordReader) blocksIn(parent *xmlscan.Node) []document.Block {
	var f flow
	for child := range parent.Children() {
		w.block(&f, child)
	}
	return f.finish()
}

func (w *wordReader) block(f *flow, n *xmlscan.Node) {
	if !w.canContinue(len(f.blocks)) {
		return
	}
	switch n.Name() {
	case "p":
		w.paragraph(f, n)
	case "tbl":
		w.addTable(f, n.All("tr"))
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
	text := wordText{wordReader: w, spanWriter: spanWriter{file: w.archive}, hidden: style.hidden}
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
			w.title = words.OneLine(document.TextOf(spans))
		}
		f.add(headingOf(style.heading, labelled(item.label, spans)))
	case item.continues:
		f.add(document.Block{Spans: spans, In: f.list.openAt(style.listLevel + style.listDepth)})
	case item.listed:
		if item.number < 0 {
			spans = labelled(item.label, spans)
		}
		in := f.list.item(style.listLevel+style.listDepth, item.number)
		in.Task = item.task
		f.add(document.Block{Spans: spans, In: in})
	default:
		f.list.end()
		block := paragraphOf(spans)
		if style.role == quoteRole {
			block.In = f.quote()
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
