package pdfium

import (
	"encoding/binary"
	"math"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/okur-reader/okur/internal/format/pdf/layout"
)

const (
	actionURI       = 3 // PDFACTION_URI
	flagFixedPitch  = 1
	flagItalic      = 1 << 6
	flagForceBold   = 1 << 18
	maxLinksPerPage = 500
	// lineEndHyphen is what PDFium puts for a hyphen that ends a line.
	lineEndHyphen = 2
)

// A Page is what PDFium found on one page.
type Page struct {
	Glyphs        []layout.Glyph // valid until the next page is read
	Width, Height float32
	Broken        bool // it could not be loaded
	Undecoded     int  // glyphs whose font does not say what they mean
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
	handle := f.loadPage(index)
	if handle == 0 {
		return Page{Broken: true}
	}
	defer f.call("FPDF_ClosePage", handle)
	text := f.call("FPDFText_LoadPage", handle)
	defer f.call("FPDFText_ClosePage", text)
	f.call("FPDF_GetPageBoundingBox", handle, f.scratch)
	r := pageReader{File: f, text: text, bounds: f.box()}
	r.links = f.links(handle)
	return r.read()
}

// loadPage makes what was typed into a form part of the page.
func (f *File) loadPage(index int) uint64 {
	const flattened = 1
	handle := f.call("FPDF_LoadPage", f.handle, uint64(index))
	if handle != 0 && f.hasForm && f.call("FPDFPage_Flatten", handle, 0) == flattened {
		f.call("FPDF_ClosePage", handle)
		return f.call("FPDF_LoadPage", f.handle, uint64(index))
	}
	return handle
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
	target, err := url.Parse(strings.Trim(string(written), "\x00 "))
	if err != nil || target.Scheme != "http" && target.Scheme != "https" && target.Scheme != "mailto" {
		return ""
	}
	return target.String()
}

// A pageReader reads the characters of one page.
type pageReader struct {
	*File
	text   uint64
	bounds box
	links  []link
	object uint64 // the text object that style describes
	font   uint64
	style  layout.Style
	italic bool

	getOrigin, getBox, getObject export // looked up once, not for each character
}

func (r *pageReader) read() Page {
	page := Page{Glyphs: r.glyphs[:0], Width: r.bounds.right - r.bounds.left, Height: r.bounds.top - r.bounds.bottom}
	r.getOrigin, r.getBox = r.export("FPDFText_GetCharOrigin"), r.export("FPDFText_GetLooseCharBox")
	r.getObject = r.export("FPDFText_GetTextObject")
	chars := r.readChars()
	for i := 0; i < len(chars); i++ {
		char := chars[i]
		if utf16.IsSurrogate(char) && char < 0xDC00 && i+1 < len(chars) {
			i++
			char = utf16.DecodeRune(char, chars[i])
		}
		if char == lineEndHyphen && r.call("FPDFText_IsHyphen", r.text, uint64(i)) == 1 {
			char = '-'
		}
		if char < ' ' && char != '\r' && char != '\n' || char == 0xFFFD || char == 0xFFFE || 0x7F <= char && char < 0xA0 {
			page.Undecoded++
			char = ' '
		}
		if unicode.IsSpace(char) {
			page.Glyphs = append(page.Glyphs, layout.Glyph{Rune: ' '})
		} else if glyph, visible := r.glyph(char, i); visible {
			var length int
			page.Glyphs, length = r.appendWord(append(page.Glyphs, glyph), chars, i)
			i += length
		}
	}
	r.glyphs = page.Glyphs
	return page
}

func (r *pageReader) readChars() []rune {
	getUnicode := r.export("FPDFText_GetUnicode")
	chars := make([]rune, max(0, r.callInt("FPDFText_CountChars", r.text)))
	for i := range chars {
		chars[i] = rune(r.run(getUnicode, r.text, uint64(i)))
	}
	return chars
}

func (r *pageReader) glyph(char rune, index int) (glyph layout.Glyph, visible bool) {
	i := uint64(index)
	if object := uint64(uint32(r.run(r.getObject, r.text, i))); object != r.object {
		r.object = object
		r.readStyle(i)
	}
	r.run(r.getOrigin, r.text, i, r.scratch+16, r.scratch+24)
	r.run(r.getBox, r.text, i, r.scratch)
	return r.place(char, r.box(), r.double(2), r.double(3))
}

// appendWord adds the rest of the plain word whose first glyph, chars[start], ends
// glyphs, and says how many that is. Calls into PDFium are much of the time, so a
// word drawn in one go is measured at its end only, and its letters spread evenly.
func (r *pageReader) appendWord(glyphs []layout.Glyph, chars []rune, start int) ([]layout.Glyph, int) {
	const shortest, longest = 3, 30
	end := start
	for end < len(chars) && end-start < longest && 'a' <= chars[end]|0x20 && chars[end]|0x20 <= 'z' {
		end++
	}
	isAccented := end < len(chars) && (chars[end] > unicode.MaxASCII || chars[end] == '`')
	if end-start < shortest || isAccented || uint64(uint32(r.run(r.getObject, r.text, uint64(end-1)))) != r.object {
		return glyphs, 0
	}
	next := glyphs[len(glyphs)-1]
	last, visible := r.glyph(chars[end-1], end-1)
	step := (last.Left - next.Left) / float32(end-1-start)
	if !visible || last.Link != next.Link || last.Baseline != next.Baseline || step <= 0 || step > next.Size {
		return glyphs, 0
	}
	for _, char := range chars[start+1 : end-1] {
		next.Rune, next.Left, next.Right = char, next.Left+step, next.Left+2*step
		glyphs = append(glyphs, next)
	}
	return append(glyphs, last), end - 1 - start
}

// place turns a character upright. One that lies off the page is not visible.
func (r *pageReader) place(char rune, b box, x, y float32) (glyph layout.Glyph, visible bool) {
	page := r.bounds
	glyph = layout.Glyph{Rune: char, Style: r.style, Italic: r.italic}
	switch r.style.Turns {
	case 0:
		glyph.Left, glyph.Right, glyph.Baseline = x-page.left, b.right-page.left, page.top-y
	case 1:
		glyph.Left, glyph.Right, glyph.Baseline = y-page.bottom, b.top-page.bottom, x-page.left
	case 2:
		glyph.Left, glyph.Right, glyph.Baseline = page.right-x, page.right-b.left, y-page.bottom
	default:
		glyph.Left, glyph.Right, glyph.Baseline = page.top-y, page.top-b.bottom, page.right-x
	}
	for _, l := range r.links {
		if l.holds((b.left+b.right)/2, (b.top+b.bottom)/2) {
			glyph.Link = l.target
			break
		}
	}
	return glyph, b.right >= page.left && b.left <= page.right && b.top >= page.bottom && b.bottom <= page.top
}

func (r *pageReader) readStyle(i uint64) {
	size := math.Float64frombits(r.run(r.export("FPDFText_GetFontSize"), r.text, i))
	r.call("FPDFText_GetMatrix", r.text, i, r.scratch)
	a, b, c, d := float64(r.float(0)), float64(r.float(1)), float64(r.float(2)), float64(r.float(3))
	if size < 0 {
		size, a, b = -size, -a, -b
	}
	r.style.Turns = uint8(int(math.Round(math.Atan2(b, a)/(math.Pi/2))) & 3)
	r.style.Size = float32(math.Round(size*math.Hypot(c, d)*10) / 10)
	if !(r.style.Size >= 2) { // Type 3 fonts keep their scale to themselves
		r.call("FPDFText_GetLooseCharBox", r.text, i, r.scratch)
		r.style.Size = max(2, float32(math.Round(float64(r.box().top-r.box().bottom))))
	}
	if font := r.call("FPDFTextObj_GetFont", r.object); font != r.font {
		r.font = font
		r.readFont(i)
	}
}

func (r *pageReader) readFont(i uint64) {
	const flagsAt = 256
	length := r.callInt("FPDFText_GetFontInfo", r.text, i, r.scratch, flagsAt, r.scratch+flagsAt)
	flags := binary.LittleEndian.Uint32(r.results()[flagsAt:])
	name := ""
	if length > 0 && length <= flagsAt {
		name = strings.ToLower(string(r.written(length)))
		name = name[strings.IndexByte(name, '+')+1:]
	} else {
		flags = 0
	}
	r.italic = flags&flagItalic != 0
	// The weight that PDFium reports is guessed from stem widths and often wrong.
	r.style.Bold = flags&flagForceBold != 0 ||
		containsAny(name, "bold", "black", "heavy", "demi", "-medi", "cmbx", "cmb10", "ssbx", "sfbx", "sfsx", "tb\x00")
	r.style.Mono = containsAny(name, "mono", "courier", "consol", "menlo", "monaco", "typewriter", "code",
		"nimbusmon", "cmtt", "cmsltt", "cmitt", "sftt", "sfit", "xtt") && !containsAny(name, "unicode", "monotype") ||
		flags&flagFixedPitch != 0 && !containsAny(name, "gothic", "mincho", "sun", "hei", "ming", "glyphless")
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
