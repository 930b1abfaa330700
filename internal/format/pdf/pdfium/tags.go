package pdfium

import (
	"github.com/okur-reader/okur/internal/format/pdf/layout"
	"github.com/okur-reader/okur/internal/grid"
)

const (
	maxTagDepth = 40
	// maxTagVisits bounds the walk for one page. An element lists the children that
	// it has on all pages, so a long and flat tree costs its length on each.
	maxTagVisits = 20_000
)

// A tagReader reads the part of a tagged PDF's structure tree that is on one page.
type tagReader struct {
	*File
	layout.Structure
	byContent map[int]int32 // an index in Tags, by marked-content id
	visits    int
	ids       int32 // how many blocks and cells there were
	table     *layout.TaggedTable
}

func (f *File) structure(page uint64) (layout.Structure, map[int]int32) {
	if !f.isTagged {
		return layout.Structure{}, nil
	}
	tree := f.call("FPDF_StructTree_GetForPage", page)
	defer f.call("FPDF_StructTree_Close", tree)
	r := tagReader{File: f, byContent: map[int]int32{}}
	r.Tags = []layout.Tag{{}}
	for i := range min(f.callInt("FPDF_StructTree_CountChildren", tree), maxTagVisits) {
		if element := f.call("FPDF_StructTree_GetChildAtIndex", tree, uint64(i)); element != 0 {
			r.read(element, layout.Tag{}, 0)
		}
	}
	if r.visits > maxTagVisits {
		f.isTagged = false
		return layout.Structure{}, nil
	}
	return r.Structure, r.byContent
}

// read walks an element that is within what tag describes.
func (r *tagReader) read(element uint64, tag layout.Tag, depth int) {
	role := r.wideText(r.callInt("FPDF_StructElement_GetType", element, r.scratch, scratchBytes))
	r.ids++
	switch role {
	case "H1", "H2", "H3", "H4", "H5", "H6":
		tag.Block, tag.Level = r.ids, role[1]-'0'
	case "H", "Title":
		tag.Block, tag.Level = r.ids, 1
	case "P", "LI", "TOCI", "Caption", "Note", "BlockQuote", "Figure", "Div", "NonStruct":
		// Chromium puts each run of text in a NonStruct.
		if tag.Level == 0 && (role != "NonStruct" && role != "Figure" || tag.Block == 0) {
			tag.Block = r.ids
		}
	case "Table":
		outer := r.table
		r.table = &layout.TaggedTable{}
		defer func() { r.Tables, r.table = append(r.Tables, *r.table), outer }()
	case "TR":
		if r.table != nil {
			r.table.Rows = append(r.table.Rows, nil)
		}
	case "TD", "TH":
		tag.Block, tag.Cell = r.ids, r.ids
		r.addCell(layout.TaggedCell{ID: r.ids, Span: r.spanOf(element), Header: role == "TH"})
	}
	count := r.callInt("FPDF_StructElement_CountChildren", element)
	if r.visits += count; r.visits > maxTagVisits || depth == maxTagDepth {
		return
	}
	getChild, getContent := r.export("FPDF_StructElement_GetChildAtIndex"), r.export("FPDF_StructElement_GetChildMarkedContentID")
	for i := range uint64(max(count, 0)) {
		if child := uint64(uint32(r.run(getChild, element, i))); child != 0 {
			r.read(child, tag, depth+1)
		} else if id := int(int32(r.run(getContent, element, i))); id >= 0 {
			tag.Order = int32(len(r.Tags))
			r.byContent[id], r.Tags = tag.Order, append(r.Tags, tag)
		} else if role == "TR" { // a cell with nothing on this page
			r.addCell(layout.TaggedCell{Span: grid.Span{Columns: 1, Rows: 1}})
		}
	}
}

func (r *tagReader) addCell(cell layout.TaggedCell) {
	if r.table != nil && len(r.table.Rows) > 0 {
		row := &r.table.Rows[len(r.table.Rows)-1]
		*row = append(*row, cell)
	}
}

func (r *tagReader) spanOf(cell uint64) grid.Span {
	const maxAttributes, maxSpan = 8, 1000
	span := grid.Span{Columns: 1, Rows: 1}
	for i := range min(r.callInt("FPDF_StructElement_GetAttributeCount", cell), maxAttributes) {
		attributes := r.call("FPDF_StructElement_GetAttributeAtIndex", cell, uint64(i))
		take := func(name string, count *int) {
			value := r.call("FPDF_StructElement_Attr_GetValue", attributes, r.key(name))
			if value != 0 && r.call("FPDF_StructElement_Attr_GetNumberValue", value, r.scratch) != 0 && r.float(0) >= 1 {
				*count = int(min(r.float(0), maxSpan))
			}
		}
		take("ColSpan", &span.Columns)
		take("RowSpan", &span.Rows)
	}
	return span
}
