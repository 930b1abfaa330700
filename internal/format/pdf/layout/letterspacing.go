package layout

import (
	"slices"
	"unicode"
)

// Gaps between letters, in ems.
const (
	// widestTracking is just under the space of TeX, which draws none.
	widestTracking = 0.32
	// narrowestSpace is under the thin space of formulas, and any that justifying leaves.
	narrowestSpace = 0.16
)

// closeLetterSpacing mends the words that PDFium cuts up because their letters
// are set apart, as in headings and in LaTeX's listings. It works in place.
func closeLetterSpacing(run []Glyph) []Glyph {
	isInferred := func(g Glyph) bool { return g.Inferred }
	if !slices.ContainsFunc(run, isInferred) {
		return run
	}
	closed := run[:0]
	for len(run) > 0 {
		length, isSpacedOut := wordAt(run)
		word := run[:length]
		if run = run[length:]; isSpacedOut {
			word = slices.DeleteFunc(word, isInferred)
		}
		closed = append(closed, word...)
	}
	return closed
}

// wordAt returns how many glyphs may be one word, and whether they are.
func wordAt(run []Glyph) (length int, isSpacedOut bool) {
	if !unicode.IsLetter(run[0].Rune) {
		return 1, false
	}
	letters, pieces, narrow := 1, 1, false
	for length = 1; length < len(run); length, letters = length+1, letters+1 {
		previous, skipped := run[length-1], oneIf(run[length].Inferred && length+1 < len(run))
		next := run[length+skipped]
		gap := (next.Left - previous.Right) / next.Size
		if !unicode.IsLetter(next.Rune) || next.Style != previous.Style || gap > widestTracking {
			break
		}
		overhangs := previous.Italic || previous.Rune == 'f'
		length, pieces, narrow = length+skipped, pieces+skipped, narrow || skipped > 0 && gap < narrowestSpace && !overhangs
	}
	// The letters of a formula are italic, and a label such as "A B C" is short.
	isEven := letters <= pieces+pieces/4 && pieces >= 4-oneIf(!run[0].Italic && unicode.IsLower(run[0].Rune))
	return length, isEven || narrow && 2*letters <= 5*pieces
}
