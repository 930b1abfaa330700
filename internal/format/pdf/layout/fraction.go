package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
)

// withFractions writes what stands above and below a bar on one line, with a
// slash. Without it, 3½ would read as 312.
func withFractions(glyphs []Glyph, rules ruling.Rules, turns uint8) []Glyph {
	const longest, most = 250, 300 // a page with more short lines is a table or a drawing
	var bars []ruling.Box
	for _, r := range rules.Across {
		isBorder := rules.Down.Between(r.From-ruling.Slack, r.From+1).Passes(r.At) || rules.Down.Between(r.To-1, r.To+ruling.Slack).Passes(r.At)
		if r.Length() < longest && !isBorder {
			bars = append(bars, ruling.Box{Left: r.From, Top: r.At, Right: r.To, Bottom: r.At})
		}
	}
	if len(bars) > most {
		return glyphs
	}
	slices.SortStableFunc(bars, func(a, b ruling.Box) int { return int(a.Width() - b.Width()) }) // inner fractions first
	for _, bar := range bars {
		if f, found := fractionAt(bar, glyphs, turns); found {
			glyphs = f.rewrite(glyphs)
		}
	}
	return glyphs
}

// A fraction names glyphs by their index.
type fraction struct {
	bar          ruling.Box
	above, below []int
	beside       int // the nearest on the line that it is part of
}

// fractionAt tells a fraction from an underline, or the line over a sum: its
// parts fit the bar, and the text that it belongs to is level with the bar.
func fractionAt(bar ruling.Box, glyphs []Glyph, turns uint8) (f fraction, found bool) {
	f = fraction{bar: bar, beside: -1}
	x, y := bar.Middle()
	var nearest float32
	for i := range glyphs {
		g := &glyphs[i]
		drop := g.Baseline - y
		if reach := g.Size * float32(1+oneIf(isScript(glyphs, i))); drop < -1.15*reach || drop > 1.3*reach || g.Rune == ' ' || g.Turns != turns {
			continue
		}
		distance := max(bar.Left-g.Right, g.Left-bar.Right)
		switch middle := (g.Left + g.Right) / 2; {
		case middle < bar.Left || middle > bar.Right:
			if isLevel := 0.15*g.Size < drop && drop < 0.45*g.Size; isLevel && !isScript(glyphs, i) && distance < g.Size && (f.beside < 0 || distance < nearest) {
				f.beside, nearest = i, distance
			}
		case drop < 0:
			f.above = append(f.above, i)
		case drop > 0.45*g.Size:
			f.below = append(f.below, i)
		default:
			return f, false // struck out
		}
	}
	if f.beside < 0 || len(f.above) == 0 || len(f.below) == 0 {
		return f, false
	}
	em, widest := glyphs[f.beside].Size, float32(0)
	for _, part := range [][]int{f.above, f.below} {
		span := extent{bar.Right, bar.Left}
		for _, i := range part {
			span = extent{min(span.left, glyphs[i].Left), max(span.right, glyphs[i].Right)}
		}
		if widest = max(widest, span.right-span.left); abs(span.centre()-x) > em/4 {
			return f, false
		}
	}
	return f, abs(bar.Width()-widest) < 0.7*em
}

// isScript reports whether glyph i is raised or lowered, and follows the one before closely.
func isScript(glyphs []Glyph, i int) bool {
	return i > 0 && glyphs[i].Size < 0.9*glyphs[i-1].Size && glyphs[i].Baseline != glyphs[i-1].Baseline && abs(glyphs[i].Left-glyphs[i-1].Right) < 1.5 &&
		abs(glyphs[i].Baseline-glyphs[i-1].Baseline) < 0.45*glyphs[i-1].Size && !isDigit(glyphs[i-1].Rune)
}

func (f fraction) rewrite(glyphs []Glyph) []Glyph {
	model := glyphs[f.beside]
	text := []rune(" " + partOf(glyphs, f.above) + "/" + partOf(glyphs, f.below) + " ")
	set, step := make([]Glyph, len(text)), f.bar.Width()/float32(len(text))
	for i, r := range text {
		left := f.bar.Left + step*float32(i)
		set[i] = Glyph{Rune: r, Left: left, Right: left + step, Baseline: model.Baseline, Style: model.Style, Tag: model.Tag, Fixed: true}
	}
	at := f.beside
	if model.Left < f.bar.Left {
		for at++; at < len(glyphs) && isScript(glyphs, at) && glyphs[at].Left < f.bar.Left-1; {
			at++
		}
	}
	for _, i := range slices.Concat(f.above, f.below) {
		glyphs[i] = Glyph{Rune: ' '}
	}
	return slices.Insert(glyphs, at, set...)
}

// partOf spells a numerator or denominator, in brackets unless it is one term.
func partOf(glyphs []Glyph, part []int) string {
	var run []Glyph
	slices.SortStableFunc(part, func(a, b int) int { return cmp.Compare(glyphs[a].Left, glyphs[b].Left) })
	for k, i := range part {
		if k > 0 && i != part[k-1]+1 && glyphs[i].Left-glyphs[part[k-1]].Right > narrowestSpace*glyphs[i].Size {
			run = append(run, Glyph{Rune: ' '})
		}
		run = append(run, glyphs[i])
	}
	spelled, _ := new(speller).spell(withScripts(run, run[0].Size))
	isProduct := isDigit(spelled.first()) && strings.ContainsFunc(spelled.text, unicode.IsLetter)
	if isProduct || strings.ContainsAny(spelled.text, " +−-/·×") {
		return "(" + spelled.text + ")"
	}
	return spelled.text
}
