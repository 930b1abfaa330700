package layout

import (
	"slices"
	"unicode"
)

// mendStrays deals with the glyphs that are drawn after others further along
// their line. One that repeats a glyph to embolden it is dropped; an accent, an
// exponent or the like is moved to where it is seen. It works in place.
func mendStrays(glyphs []Glyph) []Glyph {
	const reach = 400 // glyphs looked back over
	mended := glyphs[:0]
	var last Glyph // the furthest along the line
	start, afterStray := 0, false
	for i, g := range glyphs {
		em := max(g.Size, last.Size)
		switch {
		case g.Rune == ' ':
			if !afterStray {
				mended = append(mended, g)
			}
			continue
		case g.Turns != last.Turns || abs(g.Baseline-last.Baseline) > 0.65*em:
			start = len(mended)
		case !g.Fixed && !last.Fixed && g.Left < last.Left+em/12 && (g.Left != last.Left || g.Baseline != last.Baseline): // the letters of a ligature share a place
			from := max(start, len(mended)-reach)
			if at, isStray := placeOfStray(glyphs[i:], mended[from:]); isStray {
				for mended[len(mended)-1].Rune == ' ' {
					mended = mended[:len(mended)-1]
				}
				if afterStray = true; at >= 0 {
					mended = slices.Insert(mended, min(from+at, len(mended)), g)
				}
				continue
			}
		}
		// The spaces around a stray only marked the jump to it and back.
		if afterStray && (start == len(mended) || abs(g.Left-last.Right) > narrowestSpace*em) {
			mended = append(mended, Glyph{Rune: ' '})
		}
		mended, last, afterStray = append(mended, g), g, false
	}
	return mended
}

// placeOfStray returns where rest[0] belongs in a line, or -1 if it is there already.
func placeOfStray(rest, line []Glyph) (at int, isStray bool) {
	g := rest[0]
	_, isAccent := combiningForm(g.Rune)
	at, next := -1, -1
	for i, other := range slices.Backward(line) {
		if other.Rune == ' ' {
			continue
		}
		slack := other.Size / 8
		switch middle := (g.Left + g.Right) / 2; {
		case other.Rune == g.Rune && abs(other.Left-g.Left) < slack && abs(other.Baseline-g.Baseline) < slack && repeatsWord(rest, line[i:]):
			return -1, true
		case at >= 0:
		case isAccent && unicode.IsLetter(other.Rune) && other.Left < middle && middle < other.Right:
			at = i + 1
		case next >= 0 && abs(g.Left-other.Right) < 2*slack && g.Right < line[next].Left+slack && g.Size < 0.9*line[next].Size:
			at = i + 1
		}
		next = i
	}
	return at, at >= 0
}

// repeatsWord reports whether a word is drawn again to its end, and is not another that lies over it.
func repeatsWord(again, word []Glyph) bool {
	for i := range min(len(again), len(word)) {
		if again[i].Rune != word[i].Rune {
			return again[i].Rune == ' ' || word[i].Rune == ' '
		}
	}
	return true
}

// withoutOverprints drops each fragment that repeats another in the same place. They are sorted by position.
func withoutOverprints(fragments []fragment) []fragment {
	const reach = 64
	kept := fragments[:0]
	for _, f := range fragments {
		slack, isCopy := f.Size/8, false
		for i := len(kept) - 1; i >= max(0, len(kept)-reach) && abs(f.y-kept[i].y) < slack && !isCopy; i-- {
			isCopy = abs(f.left-kept[i].left) < slack && f.text == kept[i].text
		}
		if !isCopy {
			kept = append(kept, f)
		}
	}
	return kept
}

// evenOutSizes gives one size to the lines of a scan, where each has its own
// guess. Only type that is clearly larger or smaller keeps its size.
func evenOutSizes(glyphs []Glyph) {
	var sizes []float32
	for _, g := range glyphs {
		if g.Rune != ' ' {
			sizes = append(sizes, g.Size)
		}
	}
	slices.Sort(sizes)
	for i := range glyphs {
		if g := &glyphs[i]; g.Rune != ' ' {
			usual := float32(int(sizes[len(sizes)/2] + 0.5))
			if g.Mono = false; 0.6*usual < g.Size && g.Size < 1.45*usual {
				g.Size = usual
			}
		}
	}
}
