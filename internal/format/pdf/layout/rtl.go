package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Producers draw right-to-left text in either direction, and PDFium reverses
// some of it. Only positions can be trusted, so such lines are first sorted as
// they look, and each fragment is then put back in the order it is read.

const brackets = "()[]{}"

func isRightToLeft(r rune) bool {
	return (0x590 <= r && r <= 0x8FF || 0xFB1D <= r && r <= 0xFDFF || 0xFE70 <= r && r <= 0xFEFC) && !unicode.IsDigit(r)
}

func hasRightToLeft(glyphs []Glyph) bool {
	for i := range glyphs {
		if r := glyphs[i].Rune; r >= 0x590 && isRightToLeft(r) {
			return true
		}
	}
	return false
}

func isMostlyRightToLeft(glyphs []Glyph) bool {
	balance := 0
	for _, g := range glyphs {
		if unicode.IsLetter(g.Rune) {
			balance += 2*oneIf(isRightToLeft(g.Rune)) - 1
		}
	}
	return balance > 0
}

// toVisualOrder also reports whether the page as a whole reads from the right.
func toVisualOrder(glyphs []Glyph) (sorted []Glyph, rightToLeft bool) {
	if !hasRightToLeft(glyphs) {
		return glyphs, false
	}
	rightToLeft = isMostlyRightToLeft(glyphs)
	for len(glyphs) > 0 {
		length := 1
		for first := glyphs[0]; first.Rune != ' ' && length < len(glyphs); length++ {
			if g := glyphs[length]; g.Rune != ' ' && abs(g.Baseline-first.Baseline) > 0.6*first.Size {
				break
			}
		}
		if hasRightToLeft(glyphs[:length]) {
			sorted = appendByPosition(sorted, glyphs[:length])
		} else {
			sorted = append(sorted, glyphs[:length]...)
		}
		glyphs = glyphs[length:]
	}
	return sorted, rightToLeft
}

// A cluster is a piece of a line that keeps its inner order: the letters of one glyph, or a
// whole word that runs from left to right.
type cluster struct {
	glyphs []Glyph
	left   float32
	isWord bool
}

func appendByPosition(sorted, line []Glyph) []Glyph {
	clusters := clustersOf(line)
	slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(a.left, b.left) })
	right, afterWord := clusters[0].left, false
	for _, c := range clusters {
		first := c.glyphs[0]
		if c.left-right > 0.15*first.Size || (afterWord || c.isWord) && unicode.IsLetter(first.Rune) && c.left < right-first.Size/4 {
			sorted = append(sorted, Glyph{Rune: ' '})
		}
		sorted = append(sorted, c.glyphs...)
		right, afterWord = max(right, c.glyphs[len(c.glyphs)-1].Right), c.isWord
	}
	return append(sorted, Glyph{Rune: ' '})
}

func clustersOf(line []Glyph) []cluster {
	var clusters []cluster
	for start, end := 0, 0; start < len(line); start = end {
		first := line[start]
		if end = start + 1; first.Rune == ' ' {
			continue
		}
		isWord := unicode.IsLetter(first.Rune) && !isRightToLeft(first.Rune)
		for ; end < len(line) && line[end].Rune != ' '; end++ {
			if g := line[end]; g.Left != first.Left && !(isWord && isLeftToRight(g.Rune) && abs(g.Left-line[end-1].Right) < g.Size/4) {
				break
			}
		}
		c := cluster{line[start:end], first.Left, isWord}
		// PDFium has turned the letters of one glyph to their visual order,
		// unless it made them itself out of a ligature's code.
		if isSpelledLigature(c.glyphs) {
			slices.Reverse(c.glyphs)
		} else if end == start+1 && unicode.IsMark(first.Rune) {
			c.left = markPosition(first, line)
		}
		clusters = append(clusters, c)
	}
	return clusters
}

func isSpelledLigature(letters []Glyph) bool {
	if len(letters) < 2 || len(letters) > 4 {
		return false
	}
	var word []rune
	for _, g := range letters {
		word = append(word, g.Rune)
	}
	return slices.Contains([]string{"لا", "لأ", "لإ", "لآ", "الله"}, string(word))
}

// markPosition returns a place just left of the letter that a vowel mark sits on, so that it is read after it.
func markPosition(mark Glyph, line []Glyph) float32 {
	const maxLineGlyphs = 1000 // keeps the search from growing with the square of a page
	position, distance := mark.Left, mark.Size
	for _, g := range line[:min(len(line), maxLineGlyphs)] {
		if !unicode.IsLetter(g.Rune) {
			continue
		}
		if d := abs(g.Left+g.Right-mark.Left-mark.Right) / 2; d < distance {
			position, distance = g.Left-0.01, d
		}
	}
	return position
}

// toLogicalOrder reorders a run, which is in visual order, in place.
func toLogicalOrder(run []Glyph, pageRightToLeft bool) []Glyph {
	if !hasRightToLeft(run) {
		return run
	}
	if pageRightToLeft || isMostlyRightToLeft(run) {
		slices.Reverse(run)
		reverseStretches(run, isLeftToRight, isRightToLeft)
	} else {
		reverseStretches(run, isRightToLeft, func(r rune) bool { return isLeftToRight(r) && !unicode.IsDigit(r) })
	}
	faceBrackets(run)
	return run
}

func isLeftToRight(r rune) bool {
	return unicode.IsDigit(r) || unicode.IsLetter(r) && !isRightToLeft(r)
}

// reverseStretches reverses each longest stretch that starts and ends with a
// member and holds no stop.
func reverseStretches(run []Glyph, member, stop func(rune) bool) {
	for start := 0; start < len(run); start++ {
		if !member(run[start].Rune) {
			continue
		}
		// Numbers side by side keep their places, and so does a bracket without its pair.
		end, spaced, inBrackets := start, false, false
		for i := start; i < len(run) && !stop(run[i].Rune); i++ {
			r := run[i].Rune
			spaced, inBrackets = spaced || r == ' ', inBrackets != strings.ContainsRune(brackets, r)
			if member(r) && !inBrackets && (!spaced || !unicode.IsDigit(r)) {
				end, spaced = i, false
			}
		}
		slices.Reverse(run[start : end+1])
		start = end
	}
}

// faceBrackets turns each bracket towards the word that it touches, since it
// may have been mirrored once, twice or never.
func faceBrackets(run []Glyph) {
	for i := range run {
		at := strings.IndexRune(brackets, run[i].Rune)
		if at < 0 {
			continue
		}
		spaceBefore := i == 0 || run[i-1].Rune == ' '
		spaceAfter := i+1 == len(run) || run[i+1].Rune == ' ' || strings.ContainsRune(".,،:;", run[i+1].Rune)
		if spaceBefore != spaceAfter {
			run[i].Rune = rune(brackets[at&^1+oneIf(spaceAfter)])
		}
	}
}
