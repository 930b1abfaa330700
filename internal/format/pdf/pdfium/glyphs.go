package pdfium

import (
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf16"

	"github.com/okur-reader/okur/internal/format/pdf/layout"
	"github.com/okur-reader/okur/internal/format/symbolfont"
)

// lineEndHyphen is what PDFium puts for a hyphen that ends a line.
const lineEndHyphen = 2

// A pageReader reads the characters of one page.
type pageReader struct {
	*File
	text       uint64
	bounds     box
	links      []link
	tags       map[int]int32   // by marked-content id
	outlined   map[uint64]bool // whether text that was given an outline was hidden
	tag        int32
	object     uint64 // the text object that style describes
	wholeUntil int    // the characters before this index are of that object
	font       uint64
	style      layout.Style
	isLevel    bool // the object runs straight from left to right
	hidden     bool // the object is not painted
	unmapped   bool // its font does not say what its first character is
	face            // of font
	fonts      map[uint64]face

	getOrigin, getBox, getObject, isGenerated export // looked up once, not for each character
}

func (r *pageReader) read() Page {
	var page Page
	page.Glyphs, page.Width, page.Height = r.glyphs[:0], r.bounds.right-r.bounds.left, r.bounds.top-r.bounds.bottom
	r.getOrigin, r.getBox = r.export("FPDFText_GetCharOrigin"), r.export("FPDFText_GetLooseCharBox")
	r.getObject, r.isGenerated = r.export("FPDFText_GetTextObject"), r.export("FPDFText_IsGenerated")
	chars := r.readChars()
	// An accent that is drawn on its own needs the exact place of every letter.
	isExact := slices.ContainsFunc(chars, func(r rune) bool { return r > unicode.MaxASCII && layout.IsLooseAccent(r) })
	hidden := 0
	for i := 0; i < len(chars); i++ {
		char := chars[i]
		if i == 0 || chars[i-1] == '\n' {
			r.startLine(chars, i)
		}
		if length := wordLength(chars[i:]); length > 0 && !isExact {
			page.Glyphs, i = r.appendWord(page.Glyphs, chars[i:i+length], i), i+length-1
			hidden, page.Guessed = hidden+length*oneIf(r.hidden), page.Guessed+length*oneIf(r.unmapped)
			continue
		}
		if utf16.IsSurrogate(char) && char < 0xDC00 && i+1 < len(chars) {
			i++
			char = utf16.DecodeRune(char, chars[i])
		}
		if char == 0x200B || char == 0xFEFF { // they take no room, and say nothing
			continue
		}
		if char != ' ' {
			char = r.decode(char, i)
		}
		if char < ' ' && char != '\r' && char != '\n' || char == 0xFFFD || char == 0xFFFE || 0x7F <= char && char < 0xA0 {
			page.Undecoded++
			char = ' '
		} else if !unicode.IsSpace(char) {
			// A private character that starts a line is taken for a bullet.
			isPrivate := 0xE000 <= char && char <= 0xF8FF && i > 0 && chars[i-1] != '\n'
			hidden, page.Guessed = hidden+oneIf(r.hidden), page.Guessed+oneIf(r.unmapped || isPrivate)
		}
		if unicode.IsSpace(char) {
			page.Glyphs = append(page.Glyphs, layout.Glyph{Rune: ' ', Inferred: r.isInferredSpace(chars, i)})
		} else if glyph, visible := r.glyph(char, i); visible {
			page.Glyphs = append(page.Glyphs, glyph)
		}
	}
	r.glyphs, page.Scanned = page.Glyphs, 2*hidden > len(page.Glyphs)
	return page
}

// readChars takes the page's text in one call. That text leaves out controls and
// what UCS-2 lacks; if it has, the characters are asked for one by one.
func (r *pageReader) readChars() []rune {
	const unknown = 0xFFFE
	chars := make([]rune, max(0, r.callInt("FPDFText_CountChars", r.text)))
	count, getUnicode := uint64(len(chars)), r.export("FPDFText_GetUnicode")
	buffer := r.call("malloc", 2*(count+1))
	defer r.call("free", buffer)
	isWhole := buffer != 0 && r.call("FPDFText_GetText", r.text, 0, count, buffer) == count+1
	for i := range count {
		if isWhole {
			chars[i] = rune(binary.LittleEndian.Uint16(r.memory.bytes[buffer+2*i:]))
		}
		if !isWhole || chars[i] == unknown {
			chars[i] = rune(r.run(getUnicode, r.text, i))
		}
	}
	return chars
}

// decode returns what the character at index stands for, and takes its style.
func (r *pageReader) decode(char rune, index int) rune {
	r.takeStyle(index)
	switch {
	case char == lineEndHyphen && r.call("FPDFText_IsHyphen", r.text, uint64(index)) == 1:
		return '-'
	case char == 0 && r.texSigns != nil: // code 0 raises no error
		return r.texSigns[0]
	case 0 < char && int(char) < len(r.texSigns) && r.call("FPDFText_HasUnicodeMapError", r.text, uint64(index)) == 1:
		return r.texSigns[char]
	case symbolfont.IsPrivate(char):
		if sign, known := symbolfont.Rune(r.fontName, char); known {
			return sign
		}
	}
	return char
}

// takeStyle makes the style that of the character at index. A line break has none.
func (r *pageReader) takeStyle(index int) {
	if object := r.objectAt(index); object != r.object && object != 0 {
		r.object = object
		r.readStyle(uint64(index))
		if len(r.tags) > 0 {
			r.tag = r.tags[r.callInt("FPDFPageObj_GetMarkedContentID", object)]
		}
	}
}

func (r *pageReader) objectAt(index int) uint64 {
	if index < r.wholeUntil {
		return r.object
	}
	return uint64(uint32(r.run(r.getObject, r.text, uint64(index))))
}

// startLine saves asking for the object of each word in a line that was drawn in one operation.
func (r *pageReader) startLine(chars []rune, start int) {
	const shortest = 12
	length := slices.IndexFunc(chars[start:], func(char rune) bool { return char < ' ' || char >= 0x590 }) // PDFium reorders right-to-left text
	if length < shortest {
		return
	}
	if r.takeStyle(start); r.objectAt(start+length-1) == r.object && r.objectAt(start) == r.object {
		r.wholeUntil = start + length
	}
}

// isInferredSpace asks only beside a letter or two, where a word may have been cut up.
func (r *pageReader) isInferredSpace(chars []rune, i int) bool {
	const reach = 3
	isNearSpace := i < reach || slices.Contains(chars[i-reach:i], ' ') || slices.Contains(chars[i+1:min(len(chars), i+1+reach)], ' ')
	return chars[i] == ' ' && isNearSpace && int32(r.run(r.isGenerated, r.text, uint64(i))) == 1
}

func (r *pageReader) glyph(char rune, index int) (glyph layout.Glyph, visible bool) {
	r.run(r.getOrigin, r.text, uint64(index), r.scratch+16, r.scratch+24)
	r.run(r.getBox, r.text, uint64(index), r.scratch)
	b, x, y := r.box(), r.double(2), r.double(3)
	if r.texSigns != nil && r.style.Turns == 0 {
		y = r.baselineOfSign(index, y)
	}
	return r.place(char, b, x, y)
}

// baselineOfSign puts the sums, roots and tall brackets of TeX, which hang from
// their origin, on the line that they are centred on.
func (r *pageReader) baselineOfSign(index int, origin float32) float32 {
	r.call("FPDFText_GetCharBox", r.text, uint64(index), r.scratch, r.scratch+8, r.scratch+16, r.scratch+24)
	bottom, top, em := r.double(2), r.double(3), r.style.Size
	if top-origin < em/10 && origin-bottom > em/2 {
		return (top+bottom)/2 - em/4
	}
	return origin
}

// wordLength returns the length of the plain word that chars starts with, or 0.
func wordLength(chars []rune) int {
	const shortest, longest = 3, 30
	end := 0
	for end < len(chars) && end < longest && 'a' <= chars[end]|0x20 && chars[end]|0x20 <= 'z' {
		end++
	}
	if isAccented := end < len(chars) && (chars[end] > unicode.MaxASCII || chars[end] == '`'); end < shortest || isAccented {
		return 0
	}
	return end
}

// appendWord adds the plain word at index. Calls into PDFium take time, so a word
// drawn in one operation is measured at its ends only, and its letters spread evenly.
func (r *pageReader) appendWord(glyphs []layout.Glyph, word []rune, index int) []layout.Glyph {
	end := len(word) - 1
	if r.takeStyle(index); r.isLevel && r.texSigns == nil && r.objectAt(index+end) == r.object {
		if first, step, ok := r.measureWord(index, len(word)); ok {
			start := len(glyphs)
			glyphs = slices.Grow(glyphs, len(word))[:start+len(word)]
			for i, char := range word {
				g := &glyphs[start+i]
				*g = first
				g.Rune, g.Left, g.Right = char, first.Left+step*float32(i), first.Left+step*float32(i+1)
			}
			return glyphs
		}
	}
	for i, char := range word {
		char = r.decode(char, index+i)
		if glyph, visible := r.glyph(char, index+i); visible {
			glyphs = append(glyphs, glyph)
		}
	}
	return glyphs
}

// measureWord takes the origin of a word's first letter and the box of its last.
// It fails for a word that is only partly on the page or in a link.
func (r *pageReader) measureWord(index, length int) (first layout.Glyph, step float32, ok bool) {
	r.run(r.getOrigin, r.text, uint64(index), r.scratch+16, r.scratch+24)
	r.run(r.getBox, r.text, uint64(index+length-1), r.scratch)
	b, x, y := r.box(), r.double(2), r.double(3)
	first, lastVisible := r.place(0, b, x, y)
	step = (first.Right - first.Left) / float32(length)
	firstBox := box{x, b.top, x + step, b.bottom}
	ok = lastVisible && x >= r.bounds.left && 0 < step && step <= first.Size && r.linkAt(firstBox) == first.Link
	return first, step, ok
}

func (r *pageReader) linkAt(b box) string {
	for i := range r.links {
		if l := &r.links[i]; l.holds((b.left+b.right)/2, (b.top+b.bottom)/2) {
			return l.target
		}
	}
	return ""
}

// place turns a character upright. One that lies off the page is not visible.
func (r *pageReader) place(char rune, b box, x, y float32) (glyph layout.Glyph, visible bool) {
	page := r.bounds
	glyph = layout.Glyph{Rune: char, Style: r.style, Italic: r.italic, Tag: r.tag, Link: r.linkAt(b)}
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
	return glyph, b.right >= page.left && b.left <= page.right && b.top >= page.bottom && b.bottom <= page.top
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
