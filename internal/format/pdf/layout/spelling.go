package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A speller turns runs of glyphs into text, and keeps its memory between them.
type speller struct {
	buffer []byte
	spaces []space
}

// spell returns the text of a run, and where it has spaces.
func (s *speller) spell(run []Glyph) (richText, []space) {
	var links []link
	buffer, spaces := s.buffer[:0], s.spaces[:0]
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
			spaces = append(spaces, space{int32(len(buffer)), previous.Right, g.Left})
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
	s.buffer, s.spaces = buffer, spaces
	text := string(buffer)
	if !plain && links == nil {
		text = norm.NFC.String(overlaid.Replace(text))
	}
	if text != string(buffer) || slices.ContainsFunc(spaces, func(s space) bool { return s.right < s.left-1 }) {
		spaces = nil // they no longer say where the words are
	}
	return richText{text, links}, slices.Clone(spaces)
}

// areApart reports whether a space belongs between two glyphs. PDFium's answer,
// spaced, is not enough: it takes raised, lowered and vertical text for new lines.
func areApart(previous, g *Glyph, spaced bool) bool {
	gap, em := g.Left-previous.Right, max(g.Size, previous.Size)
	if g.Fixed || previous.Fixed {
		return spaced && !strings.ContainsRune(".,;)", g.Rune) && previous.Rune != '('
	}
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
	for i := range run {
		accent := &run[i]
		mark, isAccent := combiningForm(accent.Rune)
		if !isAccent {
			continue
		}
		middle := (accent.Left + accent.Right) / 2
		isUnder := func(g Glyph) bool { return unicode.IsLetter(g.Rune) && g.Left < middle && middle < g.Right }
		if i+1 < len(run) && isUnder(run[i+1]) {
			if run[i] = run[i+1]; run[i].Rune == 'ı' {
				run[i].Rune = 'i'
			}
			run[i+1].Rune = mark
		} else if i > 0 && isUnder(run[i-1]) {
			if run[i].Rune = mark; run[i-1].Rune == 'ı' {
				run[i-1].Rune = 'i'
			}
		}
	}
}

// IsLooseAccent reports whether r is an accent that is not part of a letter.
func IsLooseAccent(r rune) bool {
	_, isAccent := combiningForm(r)
	return isAccent
}

func combiningForm(accent rune) (mark rune, isAccent bool) {
	const spacing, combining = "`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328"
	if accent != '`' && (accent < '¨' || accent > '˝') {
		return 0, false
	}
	before, _, found := strings.Cut(spacing, string(accent))
	if !found {
		return 0, false
	}
	return []rune(combining)[utf8.RuneCountInString(before)], true
}
