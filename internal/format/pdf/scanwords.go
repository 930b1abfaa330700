package pdf

import (
	"slices"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/internal/format/ocr"
	"github.com/okur-reader/okur/internal/format/pdf/layout"
)

const (
	// Under these confidences, a line is mostly a picture or handwriting, and a word mostly wrong.
	leastLineConfidence = 50
	leastWordConfidence = 30
	// gapMark stands for a word that is left out, so that the rest does not read as whole.
	gapMark = "[illegible]"
)

// drawingOf sets recognised words as glyphs, so that a scan is laid out like any other page.
func drawingOf(page ocr.Page, dpi int) (d layout.Drawing, hasGaps bool) {
	const pointsPerInch = 72
	scale := pointsPerInch / float32(dpi)
	d = layout.Drawing{Scanned: true, Width: float32(page.Size.X) * scale, Height: float32(page.Size.Y) * scale}
	for _, line := range page.Lines {
		if ocr.Confidence(line) < leastLineConfidence {
			hasGaps = true
			continue
		}
		baseline, size := measure(line)
		model := layout.Glyph{Baseline: baseline * scale, Style: layout.Style{Size: max(2, size*scale)}}
		for _, word := range line {
			if word.Confidence < leastWordConfidence {
				word.Text, hasGaps = gapMark, true
			}
			d.Glyphs = appendWord(d.Glyphs, word.Text, model, float32(word.Box.Min.X)*scale, float32(word.Box.Max.X)*scale)
		}
	}
	return d, hasGaps
}

// measure takes a line's baseline from its words without tails, and its size from those with tall letters.
func measure(line ocr.Line) (baseline, size float32) {
	const capitalHeight = 0.72 // ems
	var heights, bottoms []int
	for _, word := range line {
		height := word.Box.Dy()
		if strings.ContainsAny(word.Text, "gjpqy,;()") {
			height = height * 3 / 4
		}
		heights, bottoms = append(heights, height), append(bottoms, word.Box.Min.Y+height)
	}
	slices.Sort(heights)
	slices.Sort(bottoms)
	return float32(bottoms[len(line)/2]), float32(heights[len(line)*3/4]) / capitalHeight
}

func appendWord(glyphs []layout.Glyph, word string, g layout.Glyph, left, right float32) []layout.Glyph {
	runes := []rune(word)
	if unicode.In(runes[0], unicode.Arabic, unicode.Hebrew) && !unicode.IsDigit(runes[0]) {
		slices.Reverse(runes)
	}
	// Tesseract parts the words of Chinese and Japanese, which print does not.
	isUnspaced := func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }
	if len(glyphs) > 0 && (!isUnspaced(runes[0]) || !isUnspaced(glyphs[len(glyphs)-1].Rune)) {
		glyphs = append(glyphs, layout.Glyph{Rune: ' '})
	}
	step := (right - left) / float32(len(runes))
	for i, r := range runes {
		g.Rune, g.Left, g.Right = r, left+step*float32(i), left+step*float32(i+1)
		glyphs = append(glyphs, g)
	}
	return glyphs
}
