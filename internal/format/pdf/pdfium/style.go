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

// renderInvisible is the mode of the text that lies over a scan.
const renderInvisible = 3

// A face is what is known of a font.
type face struct {
	fontName           string
	bold, mono, italic bool
	texSigns           []rune // if it is one of TeX's
}

func (r *pageReader) readStyle(i uint64) {
	size := math.Float64frombits(r.run(r.export("FPDFText_GetFontSize"), r.text, i))
	r.call("FPDFText_GetMatrix", r.text, i, r.scratch)
	a, b, c, d := float64(r.float(0)), float64(r.float(1)), float64(r.float(2)), float64(r.float(3))
	if size < 0 {
		size, a, b = -size, -a, -b
	}
	r.style.Turns = uint8(int(math.Round(math.Atan2(b, a)/(math.Pi/2))) & 3)
	r.isLevel = a > 0 && b == 0
	r.style.Size = float32(math.Round(size*math.Hypot(c, d)*10) / 10)
	if !(r.style.Size >= 2) { // PDFium does not report the scale of Type 3 fonts
		r.call("FPDFText_GetLooseCharBox", r.text, i, r.scratch)
		r.style.Size = max(2, float32(math.Round(float64(r.box().top-r.box().bottom))))
	}
	if font := r.call("FPDFTextObj_GetFont", r.object); font != r.font {
		r.font = font
		if _, known := r.fonts[font]; !known {
			r.fonts[font] = r.readFont(i)
		}
		r.face = r.fonts[font]
		r.style.Bold, r.style.Mono = r.bold, r.mono
	}
	r.hidden = r.outlined[r.object] || r.call("FPDFTextObj_GetTextRenderMode", r.object) == renderInvisible
	r.unmapped = r.texSigns == nil && r.call("FPDFText_HasUnicodeMapError", r.text, i) == 1
}

func (r *pageReader) readFont(i uint64) (f face) {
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
	f.fontName, f.italic, f.texSigns = name, flags&flagItalic != 0, texSigns(name)
	// The weight that PDFium reports is guessed from stem widths and often wrong.
	f.bold = flags&flagForceBold != 0 ||
		has("bold", "black", "heavy", "demi", "-medi", "cmbx", "cmb10", "ssbx", "sfbx", "sfsx", "tb\x00")
	f.mono = has("mono", "courier", "consol", "menlo", "monaco", "typewriter", "code",
		"nimbusmon", "cmtt", "cmsltt", "cmitt", "sftt", "sfit", "xtt") && !has("unicode", "monotype") ||
		(flags&flagFixedPitch != 0 && !r.hasNarrowLetters() || r.hasEvenWidths()) && !has("msgothic", "ms-gothic", "ipagothic", "mincho", "sun", "song", "hei", "kai", "ming", "glyphless")
	return f
}

// hasNarrowLetters belies a claim of fixed pitch, which Apache FOP makes for every font.
func (r *pageReader) hasNarrowLetters() bool {
	return slices.ContainsFunc([]rune("ilt"), func(char rune) bool {
		width := r.widthOf(char)
		return 0 < width && width < 0.4 && width != r.widthOf(noLetter)
	})
}

// noLetter is a character that a font of text lacks.
const noLetter = '\uE000'

// widthOf returns a character's width in ems, or 0.
func (r *pageReader) widthOf(char rune) float32 {
	if r.call("FPDFFont_GetGlyphWidth", r.font, uint64(char), uint64(math.Float32bits(1)), r.scratch) == 0 {
		return 0
	}
	return r.float(0)
}

// hasEvenWidths reports whether the font's narrow and wide letters take the same
// room, which is not that of the letters it lacks.
func (r *pageReader) hasEvenWidths() bool {
	narrow := r.widthOf('i')
	return narrow > 0.4 && narrow < 0.7 && narrow == r.widthOf('M') && narrow == r.widthOf('e') &&
		(narrow != r.widthOf(noLetter) || r.drawsLetter('i') && r.drawsLetter('M'))
}

func (r *pageReader) drawsLetter(char rune) bool {
	return r.call("FPDFFont_GetGlyphPath", r.font, uint64(char), uint64(math.Float32bits(1))) != 0
}
