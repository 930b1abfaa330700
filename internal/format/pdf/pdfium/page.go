package pdfium

import (
	"encoding/binary"
	"strings"

	"github.com/okur-reader/okur/internal/format/pdf/layout"
	"github.com/okur-reader/okur/internal/format/weblink"
)

const (
	actionURI       = 3 // PDFACTION_URI
	maxLinksPerPage = 500
)

// A Page is what PDFium found on one page.
type Page struct {
	layout.Drawing      // its Glyphs are valid until the next page is read
	Broken         bool // it could not be loaded
	Undecoded      int  // glyphs whose font does not say what they mean
	Guessed        int  // such glyphs that were read as their codes, which may be right
}

// A box is a rectangle in PDF space, where Y grows upwards.
type box struct{ left, top, right, bottom float32 }

func (b box) holds(x, y float32) bool {
	return b.left <= x && x <= b.right && b.bottom <= y && y <= b.top
}

func (f *File) box() box {
	left, top, right, bottom := f.float(0), f.float(1), f.float(2), f.float(3)
	return box{min(left, right), max(top, bottom), max(left, right), min(top, bottom)}
}

type link struct {
	box
	target string
}

// Page reads the page at index, from 0.
func (f *File) Page(index int) Page {
	handle := f.call("FPDF_LoadPage", f.handle, uint64(index))
	if handle == 0 {
		return Page{Broken: true}
	}
	defer f.call("FPDF_ClosePage", handle)
	f.call("FPDF_GetPageBoundingBox", handle, f.scratch)
	bounds := f.box()
	shapes := shapeReader{File: f, getBounds: f.export("FPDFPageObj_GetBounds"), outlined: map[uint64]bool{}}
	shapes.readObjects(handle, bounds.fromTop(), 0)
	structure, tags := f.structure(handle)
	text := f.call("FPDFText_LoadPage", handle)
	defer f.call("FPDFText_ClosePage", text)
	r := pageReader{File: f, text: text, bounds: bounds, links: f.links(handle), tags: tags, outlined: shapes.outlined, fonts: map[uint64]face{}}
	page := r.read()
	page.Shapes, page.Structure, page.Fields = shapes.shapes, structure, f.fields(handle, bounds.fromTop())
	return page
}

func (f *File) links(page uint64) []link {
	var links []link
	for position := uint32(0); len(links) < maxLinksPerPage; {
		binary.LittleEndian.PutUint32(f.results(), position)
		if f.call("FPDFLink_Enumerate", page, f.scratch, f.scratch+4) == 0 {
			break
		}
		position = binary.LittleEndian.Uint32(f.results())
		handle := uint64(binary.LittleEndian.Uint32(f.results()[4:]))
		if target := f.linkTarget(handle); target != "" && f.call("FPDFLink_GetAnnotRect", handle, f.scratch) != 0 {
			links = append(links, link{f.box(), target})
		}
	}
	return links
}

func (f *File) linkTarget(handle uint64) string {
	action := f.call("FPDFLink_GetAction", handle)
	if action == 0 || f.call("FPDFAction_GetType", action) != actionURI {
		return ""
	}
	written := f.written(f.callInt("FPDFAction_GetURIPath", f.handle, action, f.scratch, scratchBytes))
	return weblink.Clean(strings.TrimRight(string(written), "\x00"))
}
