package office

import (
	"cmp"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// text reads one paragraph or row at a time, so that a long text never is one tree.
func (o *openReader) text(s *xmlscan.Scanner) []document.Block {
	var body flow
	for depth := s.Depth(); s.NextIn(depth) && o.err == nil; {
		switch {
		case s.Name == "section" && s.Attr("display") != "none":
		case s.Name == "table":
			body.add(o.openTable(scanRows(s))...)
		default:
			o.block(&body, s.Tree(), nil)
		}
	}
	return body.finish()
}

func (o *openReader) blocksIn(parent *xmlscan.Node, in *document.Container) []document.Block {
	var f flow
	for n := range parent.Children() {
		o.block(&f, n, in)
	}
	return f.finish()
}

func (o *openReader) block(f *flow, n *xmlscan.Node, in *document.Container) {
	if !o.canContinue(len(f.blocks)) {
		return
	}
	switch n.Name() {
	case "p", "h":
		o.paragraph(f, n, in)
	case "list":
		o.list(f, n, in, "", 1)
	case "table":
		f.add(o.openTable(rowsIn(n))...)
	case "section", "table-of-content", "illustration-index", "table-index", "alphabetical-index", "user-index", "bibliography",
		"index-body", "index-title", "numbered-paragraph":
		if n.Attr("display") == "none" {
			o.losses[hiddenText]++
			return
		}
		f.add(o.blocksIn(n, in)...)
	case "tracked-changes":
		o.losses[trackedChanges] += oneIf(n.Child("changed-region") != nil)
	case "forms":
		for form := range n.Children() {
			for control := range form.Children() {
				o.controls[control.Attr("id")] = control
			}
		}
	case "annotation":
		o.losses[comments]++
	case "frame", "custom-shape", "g", "a":
		f.add(o.drawn(n)...)
	}
}

func (o *openReader) paragraph(f *flow, p *xmlscan.Node, in *document.Container) {
	style := p.Attr("style-name")
	if o.property("paragraph", style, "text-properties", "display") == "none" {
		o.losses[hiddenText]++
		return
	}
	text := openText{openReader: o, spanWriter: spanWriter{file: o.archive}}
	text.read(p, document.Span{})
	spans := text.finish()
	switch role := o.roleOf(style); {
	case role == codeRole && in == nil:
		f.code = append(f.code, document.TextOf(text.spans))
	case spans == nil:
	case p.Name() == "h":
		f.add(headingOf(max(1, number(p.Attr("outline-level"))), spans))
	case role == titleRole:
		o.title = cmp.Or(o.title, words.OneLine(document.TextOf(spans)))
		f.add(headingOf(1, spans))
	case role == quoteRole && in == nil:
		f.add(document.Block{Spans: spans, In: f.quote()})
	default:
		block := paragraphOf(spans)
		block.In = in
		f.add(block)
	}
	f.add(text.floating...)
}

// list reads a list at a level, from 1. One that names no style has that of the list around it.
func (o *openReader) list(f *flow, list *xmlscan.Node, in *document.Container, style string, level int) {
	style = cmp.Or(list.Attr("style-name"), style)
	var format *xmlscan.Node
	for candidate := range o.styles["list-style "+style].Children() {
		if number(candidate.Attr("level")) == level {
			format = candidate
		}
	}
	count := cmp.Or(number(format.Attr("start-value")), 1) - 1
	if level == 1 && (isTrue(list.Attr("continue-numbering")) || list.Attr("continue-list") != "") {
		count = o.counts[style]
	}
	for entry := range list.Children() {
		item := &document.Container{Kind: document.BulletItem, Parent: in}
		switch {
		case entry.Name() != "list-item" || entry.Child("p") == nil: // it only holds a deeper list, or has no label
			item = in
		case format.Attr("num-format") != "":
			count = cmp.Or(number(entry.Attr("start-value")), count+1)
			item.Kind, item.Number = document.NumberedItem, max(count, 0)
		}
		for n := range entry.Children() {
			if n.Name() == "list" {
				o.list(f, n, item, style, level+1)
			} else {
				o.block(f, n, item)
			}
		}
	}
	if level == 1 {
		o.counts[style] = count
	}
}

// drawn returns the text in a frame, a shape or a group of them.
func (o *openReader) drawn(n *xmlscan.Node) []document.Block {
	var f flow
	for child := range n.Children() {
		switch child.Name() {
		case "p", "h", "list", "table":
			o.block(&f, child, nil)
		case "object":
			f.add(o.object(child)...)
		case "object-ole":
			o.losses[objects]++
		case "image":
			if n.Child("table") != nil || n.Child("object") != nil { // it is only their preview
				continue
			}
			o.losses[pictures]++
			if alt := words.OneLine(cmp.Or(n.Child("desc").Text(), n.Child("title").Text())); alt != "" {
				f.add(document.Block{Spans: []document.Span{{Kind: document.Image, Text: alt}}})
			}
		case "annotation":
			o.losses[comments]++
		default:
			f.add(o.drawn(child)...)
		}
	}
	return f.finish()
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
