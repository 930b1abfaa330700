package layout

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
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
	tag            Tag
	spaces         []space // none in right-to-left text
	inset          *inset  // if it stands for one, and has no text of its own
}

// A space is where a fragment may be cut in two, if it is in a table.
type space struct {
	offset      int32 // in the text
	left, right float32
}

func (f fragment) centre() float32 { return (f.left + f.right) / 2 }

// middle returns the height of the middle of small letters.
func (f fragment) middle() float32 { return f.y - 0.3*f.Size }

func (f fragment) box() ruling.Box {
	if f.inset != nil {
		return f.inset.box
	}
	return ruling.Box{Left: f.left, Top: f.y - 0.8*f.Size, Right: f.right, Bottom: f.y + 0.2*f.Size}
}

// cutAt returns the parts of f before and after one of its spaces.
func (f fragment) cutAt(i int) (before, after fragment) {
	s := f.spaces[i]
	before, after = f, f
	before.richText, before.right, before.spaces = f.upTo(int(s.offset)), s.left, f.spaces[:i]
	after.richText, after.left, after.spaces = f.from(int(s.offset)+1), s.right, slices.Clone(f.spaces[i+1:])
	for k := range after.spaces {
		after.spaces[k].offset -= s.offset + 1
	}
	return before, after
}

func (f fragment) width() float32 { return f.right - f.left }

// gather cuts a page's glyphs into fragments.
func (p *Page) gather(d Drawing) []fragment {
	var fragments []fragment
	var s speller
	for glyphs := d.Glyphs; len(glyphs) > 0; {
		if glyphs[0].Rune == ' ' {
			glyphs = glyphs[1:]
			continue
		}
		run := glyphs[:p.fragmentLength(glyphs, d.Structure)]
		glyphs = glyphs[len(run):]
		f := measure(run)
		// What comes first may be a bullet, or a heading that the text runs on from.
		f.order, f.tag = len(fragments), d.Structure.tag(cmp.Or(run[len(run)-1].Tag, run[0].Tag))
		if !isPlain(run, f.Size) {
			run = withScripts(closeLetterSpacing(toLogicalOrder(run, p.mirrored)), f.Size)
		}
		if f.richText, f.spaces = s.spell(run); f.text != "" {
			fragments = append(fragments, f)
		}
	}
	return fragments
}

// isPlain reports whether a run is ASCII of one size with no space that was only
// inferred. Most are, and one look saves three.
func isPlain(run []Glyph, size float32) bool {
	for i := range run {
		if g := &run[i]; g.Rune > unicode.MaxASCII || g.Inferred || g.Size != size && g.Rune != ' ' {
			return false
		}
	}
	return true
}

func (s Structure) tag(index int32) Tag {
	if index == 0 {
		return Tag{}
	}
	return s.Tags[index]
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
		return byHeight(a, b)
	})
}

func byHeight(a, b fragment) int { return cmp.Or(cmp.Compare(a.y, b.y), a.order-b.order) }

// fragmentLength returns how many glyphs belong with the first, which is no space.
func (p *Page) fragmentLength(glyphs []Glyph, s Structure) int {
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
		if g.Tag != previous.Tag && s.tag(g.Tag).Cell != s.tag(previous.Tag).Cell {
			break
		}
		if isGap := last < i-1 || g.Left-right > em/10; isGap && len(p.rules.Down) > 0 && g.Turns == p.turns &&
			p.rules.Down.Between((previous.Left+previous.Right)/2, (g.Left+g.Right)/2).Passes(g.Baseline-0.3*em) {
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
		count, bold, mono = count+1, bold+oneIf(g.Bold), mono+oneIf(g.Mono && !isUnspaced(g.Rune))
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

func abs[T int | float32](x T) T { return max(x, -x) }

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
