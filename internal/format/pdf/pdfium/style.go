package pdfium

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// Flags of a font descriptor.
const (
	flagFixedPitch = 1
	flagItalic     = 1 << 6
	flagForceBold  = 1 << 18
)

func (r *pageReader) readStyle(i uint64) {
	size := math.Float64frombits(r.run(r.export("FPDFText_GetFontSize"), r.text, i))
	r.call("FPDFText_GetMatrix", r.text, i, r.scratch)
	a, b, c, d := float64(r.float(0)), float64(r.float(1)), float64(r.float(2)), float64(r.float(3))
	if size < 0 {
		size, a, b = -size, -a, -b
	}
	r.style.Turns = uint8(int(math.Round(math.Atan2(b, a)/(math.Pi/2))) & 3)
	r.style.Size = float32(math.Round(size*math.Hypot(c, d)*10) / 10)
	if !(r.style.Size >= 2) { // PDFium does not report the scale of Type 3 fonts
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
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
	}
	r.italic, r.texSigns = flags&flagItalic != 0, texSigns(name)
	// The weight that PDFium reports is guessed from stem widths and often wrong.
	r.style.Bold = flags&flagForceBold != 0 ||
		has("bold", "black", "heavy", "demi", "-medi", "cmbx", "cmb10", "ssbx", "sfbx", "sfsx", "tb\x00")
	r.style.Mono = has("mono", "courier", "consol", "menlo", "monaco", "typewriter", "code",
		"nimbusmon", "cmtt", "cmsltt", "cmitt", "sftt", "sfit", "xtt") && !has("unicode", "monotype") ||
		flags&flagFixedPitch != 0 && !has("gothic", "mincho", "sun", "hei", "ming", "glyphless")
}
