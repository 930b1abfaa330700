package layout

// downwards is the Turns of text that runs from the top of the page to its foot.
const downwards = 3

// turnVerticalText has Chinese or Japanese that is written in columns read as
// lines on a turned page, like the Latin words in it. It works in place.
func turnVerticalText(glyphs []Glyph, pageWidth float32) {
	const ascent = 0.88 // of an ideograph's square, in ems
	if !isMostlyStacked(glyphs) {
		return
	}
	for len(glyphs) > 0 {
		row := glyphs[:uprightLength(glyphs)]
		glyphs = glyphs[len(row):]
		// A short number may stand in one square. A page's header is wider.
		first := row[0]
		if first.Rune == ' ' || first.Turns != 0 || row[len(row)-1].Right-first.Left > 1.3*first.Size {
			continue
		}
		left := (first.Left + row[len(row)-1].Right - first.Size) / 2
		for i := range row {
			g := &row[i]
			g.Turns, g.Baseline = downwards, pageWidth-left-(1-ascent)*first.Size
			g.Left = first.Baseline - ascent*first.Size
			g.Right = g.Left + first.Size
		}
	}
}

func isMostlyStacked(glyphs []Glyph) bool {
	const fewest = 8
	var previous *Glyph
	stacked, others := 0, 0
	for i := range glyphs {
		g := &glyphs[i]
		if !isUnspaced(g.Rune) || g.Turns != 0 {
			continue
		}
		if previous != nil && abs(g.Left-previous.Left) < g.Size/4 && abs(g.Baseline-previous.Baseline-g.Size) < g.Size/4 {
			stacked++
		} else {
			others++
		}
		previous = g
	}
	return stacked >= fewest && stacked > others
}

// uprightLength returns how many glyphs stand side by side with the first.
func uprightLength(glyphs []Glyph) int {
	first, last := glyphs[0], 0
	for i := 1; i < len(glyphs) && first.Rune != ' '; i++ {
		if g := glyphs[i]; g.Rune != ' ' {
			if g.Turns != first.Turns || abs(g.Baseline-first.Baseline) > g.Size/4 || g.Left < glyphs[last].Left {
				break
			}
			last = i
		}
	}
	return last + 1
}
