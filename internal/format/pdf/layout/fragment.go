package layout

import (
	"cmp"
	"slices"
)

// cellGap, in ems, is wider than a space and narrower than a column's gutter.
const cellGap = 0.8

// A fragment is a stretch of text on one baseline with no wide gap in it.
type fragment struct {
	richText
	Style          // of most glyphs; Bold and Mono only if nearly all are
	left, right, y float32
	firstWord      float32 // its width
	order          int     // its position in the order of drawing
}

func (f fragment) width() float32 { return f.right - f.left }

// NewPage gathers glyphs into fragments. It may reorder glyphs, and keeps none.
func NewPage(glyphs []Glyph, width, height float32) Page {
	glyphs, mirrored := toVisualOrder(glyphs)
	turnVerticalText(glyphs, width)
	page := Page{height: height}
	var buffer []byte
	for len(glyphs) > 0 {
		if glyphs[0].Rune == ' ' {
			glyphs = glyphs[1:]
			continue
		}
		run := glyphs[:fragmentLength(glyphs)]
		glyphs = glyphs[len(run):]
		f := measure(run)
		f.order = len(page.fragments)
		run = withScripts(closeLetterSpacing(toLogicalOrder(run, mirrored)), f.Size)
		f.richText, buffer = spell(run, buffer[:0])
		if mirrored { // so that a right-to-left page is laid out like any other
			f.left, f.right = width-f.right, width-f.left
		}
		if f.text != "" {
			page.fragments = append(page.fragments, f)
		}
	}
	sortByPosition(page.fragments)
	return page
}

// sortByPosition puts the main direction of writing first, and each from top to bottom.
func sortByPosition(fragments []fragment) {
	var amount [4]int
	for _, f := range fragments {
		amount[f.Turns] += len(f.text)
	}
	slices.SortFunc(fragments, func(a, b fragment) int {
		if a.Turns != b.Turns {
			return cmp.Or(amount[b.Turns]-amount[a.Turns], int(a.Turns)-int(b.Turns))
		}
		return cmp.Or(cmp.Compare(a.y, b.y), a.order-b.order)
	})
}

// fragmentLength returns how many glyphs belong with the first, which is no space.
func fragmentLength(glyphs []Glyph) int {
	last, right := 0, glyphs[0].Right
	for i := 1; i < len(glyphs); i++ {
		g, previous := &glyphs[i], &glyphs[last]
		if g.Rune == ' ' {
			continue
		}
		em := max(g.Size, previous.Size)
		isDropCap := last == 0 && previous.Size > 2*g.Size && g.Left >= previous.Left+em/8
		if g.Turns != previous.Turns || g.Left-right > cellGap*em || g.Left < previous.Left-em ||
			abs(g.Baseline-previous.Baseline) > 0.65*em && !isDropCap {
			break
		}
		last, right = i, max(right, g.Right)
	}
	return last + 1
}

func measure(run []Glyph) fragment {
	f := fragment{left: run[0].Left, right: run[0].Right}
	var votes, count, bold, mono int
	for i := range run {
		g := &run[i]
		if f.firstWord == 0 && i > 0 && (g.Rune == ' ' || isUnspaced(g.Rune)) {
			f.firstWord = f.width()
		}
		if g.Rune == ' ' {
			continue
		}
		f.left, f.right = min(f.left, g.Left), max(f.right, g.Right)
		// Boyer and Moore's majority vote finds the main style, so superscripts do not set it.
		switch {
		case votes == 0:
			f.Style, f.y, votes = g.Style, g.Baseline, 1
		case g.Size == f.Size:
			votes++
		default:
			votes--
		}
		count, bold, mono = count+1, bold+oneIf(g.Bold), mono+oneIf(g.Mono)
	}
	f.Bold, f.Mono = bold*10 >= count*9, mono*10 >= count*9
	f.firstWord = cmp.Or(f.firstWord, f.width())
	return f
}

// isUnspaced reports whether r is of a script that puts no spaces between words.
func isUnspaced(r rune) bool {
	return 0x2E80 <= r && r <= 0x30FF || 0x3400 <= r && r <= 0x9FFF || 0xFF00 <= r && r <= 0xFF9F || 0x0E00 <= r && r <= 0x0EFF
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func abs(x float32) float32 { return max(x, -x) }

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
