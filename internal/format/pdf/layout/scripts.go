package layout

import (
	"slices"
	"strings"
	"unicode"
)

// Text has no raised or lowered type, so 10³ would read as 103, and a year
// with a footnote's mark as a larger number.

const numerals = "0123456789-−+,"

var (
	superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺,")
	subscripts   = []rune("₀₁₂₃₄₅₆₇₈₉₋₋₊,")
)

// withScripts returns a run with its raised and lowered text spelled as such.
// Most of the run is of the given size.
func withScripts(run []Glyph, size float32) []Glyph {
	if !slices.ContainsFunc(run, func(g Glyph) bool { return g.Rune != ' ' && g.Size != size }) {
		return run
	}
	// A footnote starts with its mark.
	base := run[max(0, slices.IndexFunc(run, func(g Glyph) bool { return g.Rune != ' ' && g.Size >= size }))]
	spelled := make([]Glyph, 0, len(run))
	for len(run) > 0 {
		side, length := sideOf(run[0], base), 1
		for i := 1; side != onLine && i < len(run) && (run[i].Rune == ' ' || sideOf(run[i], base) == side); i++ {
			if run[i].Rune != ' ' {
				length = i + 1
			}
		}
		switch {
		case side == raised:
			spelled = appendRaised(spelled, run[:length], base)
		case side == lowered && isNumeral(run[:length]) && endsInNumber(spelled):
			spelled = append(spelled, respell(run[:length], subscripts)...)
		default:
			spelled = append(spelled, run[:length]...)
			if side == onLine && run[0].Rune != ' ' {
				base = run[0]
			}
		}
		run = run[length:]
	}
	return spelled
}

type lineSide uint8

const (
	onLine lineSide = iota
	raised
	lowered
)

func sideOf(g, base Glyph) lineSide {
	switch {
	case g.Rune == ' ', g.Size >= 0.9*base.Size, g.Size < 0.45*base.Size: // the last follows a drop cap
		return onLine
	case base.Baseline-g.Baseline > 0.2*base.Size:
		return raised
	case g.Baseline-base.Baseline > 0.1*base.Size:
		return lowered
	}
	return onLine
}

// appendRaised writes numbers in superscripts and other powers after a caret.
// Primes, stars and the "th" of 4th need neither.
func appendRaised(spelled, script []Glyph, base Glyph) []Glyph {
	if isNumeral(script) {
		return append(spelled, respell(script, superscripts)...)
	}
	isPower := slices.ContainsFunc(script, func(g Glyph) bool {
		return isAlphanumeric(g.Rune) && (base.Italic || g.Italic && !unicode.IsLetter(base.Rune))
	})
	if !isPower || len(spelled) == 0 || script[0].Left-base.Right > 0.3*base.Size || base.Rune == '=' {
		return append(spelled, script...)
	}
	if script[0].Size < 0.8*base.Size && len(script) < 20 { // the length limits how deep powers nest
		script = withScripts(script, script[0].Size)
	}
	first, last := script[0], script[len(script)-1]
	first.Rune = '^'
	spelled = append(spelled, first)
	if slices.ContainsFunc(script[1:], func(g Glyph) bool { return strings.ContainsRune(" +−-/", g.Rune) }) {
		first.Rune, last.Rune = '(', ')'
		return append(append(append(spelled, first), script...), last)
	}
	return append(append(spelled, script...), Glyph{Rune: ' '})
}

func isNumeral(script []Glyph) bool {
	return slices.ContainsFunc(script, func(g Glyph) bool { return isDigit(g.Rune) }) &&
		!slices.ContainsFunc(script, func(g Glyph) bool {
			return g.Rune != ' ' && (!strings.ContainsRune(numerals, g.Rune) || g.Size != script[0].Size)
		})
}

func endsInNumber(run []Glyph) bool {
	for _, g := range slices.Backward(run) {
		if g.Rune != ' ' {
			return unicode.IsNumber(g.Rune) || g.Rune == '⁄' || g.Rune == '/'
		}
	}
	return false
}

// respell replaces the numerals of a script by the forms that match them.
func respell(script []Glyph, forms []rune) []Glyph {
	for i, g := range script {
		if at := slices.Index([]rune(numerals), g.Rune); at >= 0 {
			script[i].Rune = forms[at]
		}
	}
	return script
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
