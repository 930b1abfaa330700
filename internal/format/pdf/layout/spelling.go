package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// spell returns the text of a run, using buffer for its work.
func spell(run []Glyph, buffer []byte) (richText, []byte) {
	var links []link
	var previous *Glyph
	spaced, plain := false, true
	placeAccents(run)
	for i := range run {
		g := &run[i]
		if g.Rune == ' ' {
			spaced = previous != nil
			continue
		}
		if previous != nil && areApart(previous, g, spaced) {
			buffer = append(buffer, ' ')
		}
		start := len(buffer)
		buffer = appendRune(buffer, g.Rune)
		if g.Link != "" && previous != nil && previous.Link == g.Link {
			links[len(links)-1].end = len(buffer)
		} else if g.Link != "" {
			links = append(links, link{start, len(buffer), g.Link})
		}
		previous, spaced, plain = g, false, plain && g.Rune < 0x300
	}
	if !plain && links == nil {
		return richText{text: norm.NFC.String(overlaid.Replace(string(buffer)))}, buffer
	}
	return richText{string(buffer), links}, buffer
}

// areApart reports whether a space belongs between two glyphs. PDFium's answer,
// spaced, is not enough: it takes raised, lowered and vertical text for new lines.
func areApart(previous, g *Glyph, spaced bool) bool {
	gap, em := g.Left-previous.Right, max(g.Size, previous.Size)
	if g.Size != previous.Size && g.Baseline != previous.Baseline {
		return gap > 0.12*em || spaced && g.Size > previous.Size && isAlphanumeric(g.Rune)
	}
	return spaced && (abs(gap) > narrowestSpace*em || !isUnspaced(previous.Rune) && !isUnspaced(g.Rune))
}

func appendRune(buffer []byte, r rune) []byte {
	switch {
	case 0xFB00 <= r && r <= 0xFDFF, 0xFE70 <= r && r <= 0xFEFC, 0x2F00 <= r && r <= 0x2FD5:
		return norm.NFKC.AppendString(buffer, string(r)) // ligatures, Arabic shapes, radicals for ideographs
	case r == 0xAD:
		r = '-'
	}
	return utf8.AppendRune(buffer, r)
}

// overlaid puts together the signs that TeX draws as one glyph over another.
var overlaid = strings.NewReplacer("\u0338=", "≠", "\u0338 =", "≠", "\u0338∈", "∉", "\u0338≡", "≢", "\u0338⊂", "⊄", "\u0338⊆", "⊈",
	"◯c", "©", "c◯", "©", "◯R", "®", "R◯", "®")

// placeAccents joins the accents that TeX draws apart to the letters under them.
func placeAccents(run []Glyph) {
	const spacing, combining = "`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328"
	for i := range run {
		accent := &run[i]
		if accent.Rune != '`' && (accent.Rune < '¨' || accent.Rune > '˝') {
			continue
		}
		before, _, found := strings.Cut(spacing, string(accent.Rune))
		if !found {
			continue
		}
		mark := []rune(combining)[utf8.RuneCountInString(before)]
		middle := (accent.Left + accent.Right) / 2
		isUnder := func(g Glyph) bool { return unicode.IsLetter(g.Rune) && g.Left < middle && middle < g.Right }
		if i+1 < len(run) && isUnder(run[i+1]) {
			if run[i] = run[i+1]; run[i].Rune == 'ı' {
				run[i].Rune = 'i'
			}
			run[i+1].Rune = mark
		} else if i > 0 && isUnder(run[i-1]) {
			run[i].Rune = mark
		}
	}
}
