package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
)

// The Text of a Field that is a checkbox or a radio button.
const (
	Ticked   = "☒"
	Unticked = "☐"
)

// A Field is text that is not drawn with the page's own, such as an answer in a form.
type Field struct {
	ruling.Box
	Text string
}

func (f Field) isCheckbox() bool { return f.Text == Ticked || f.Text == Unticked }

// drawnCheckboxes returns the small empty or crossed squares that stand by a word.
func drawnCheckboxes(d Drawing, turns uint8) []Field {
	const smallest, largest, most = 5, 16, 500
	var boxes []Field
	tried := 0
	for i, s := range d.Shapes {
		if s.Kind != ruling.Outline || s.Width() < smallest || s.Width() > largest || abs(s.Width()-s.Height()) > 1.5 || tried == most {
			continue
		}
		tried++
		isLegendKey := i > 0 && d.Shapes[i-1].Kind == ruling.Fill && d.Shapes[i-1].Color != ruling.White && d.Shapes[i-1].Holds(s.Middle())
		isTaken := func(f Field) bool { return f.Holds(s.Middle()) }
		if isLegendKey || slices.ContainsFunc(d.Fields, isTaken) || slices.ContainsFunc(boxes, isTaken) {
			continue
		}
		if box, found := checkboxIn(s.Box, d, turns); found {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

func checkboxIn(square ruling.Box, d Drawing, turns uint8) (box Field, found bool) {
	box = Field{square, Unticked}
	for _, g := range d.Glyphs {
		switch x, y := (g.Left+g.Right)/2, g.Baseline-0.3*g.Size; {
		case g.Rune == ' ' || g.Turns != turns || y < square.Top || y > square.Bottom:
		case square.Holds(x, y) && !strings.ContainsRune("xX×✓✔✗✘■●", g.Rune):
			return box, false // a square for one letter, or a key of a keyboard
		case square.Holds(x, y):
			box.Text = Ticked
		default:
			found = found || unicode.IsLetter(g.Rune) && g.Left < square.Right+1.5*g.Size && g.Left > square.Left && square.Height() > 0.6*g.Size
		}
	}
	for _, s := range d.Shapes {
		isMark := s.Kind == ruling.Curve || s.Kind == ruling.Fill && s.Color != ruling.White
		if isMark && square.Holds(s.Middle()) && s.Width() < 1.6*square.Width() && s.Height() < 1.6*square.Height() {
			box.Text = Ticked
		}
	}
	return box, found
}

// withFields sets each field's text among the glyphs, after what is to its left.
func withFields(glyphs []Glyph, fields []Field, turns uint8) []Glyph {
	for _, f := range fields {
		// A tick box or a line to write on may be drawn under the field too.
		glyphs = slices.DeleteFunc(glyphs, func(g Glyph) bool {
			return f.Holds((g.Left+g.Right)/2, min(g.Baseline-0.3*g.Size, f.Bottom)) && g.Baseline < f.Bottom+g.Size/2 &&
				(g.Rune == '_' || f.isCheckbox() && g.Rune != ' ' && (!isAlphanumeric(g.Rune) || g.Rune|0x20 == 'x'))
		})
		at, model := f.placeAmong(glyphs, turns)
		runes := []rune(f.Text)
		step := min(f.Width()/float32(len(runes)), model.Size/2)
		if f.isCheckbox() {
			step = f.Width()
		}
		set := []Glyph{{Rune: ' '}}
		if !f.isCheckbox() && at > 0 && abs(glyphs[at-1].Baseline-model.Baseline) < 1 && unicode.IsLetter(glyphs[at-1].Rune) && f.Left-glyphs[at-1].Right < 3*model.Size {
			colon := glyphs[at-1] // tells the answer from its label
			colon.Rune, colon.Left = ':', colon.Right
			set = []Glyph{colon, {Rune: ' '}}
		}
		for i, r := range runes {
			model.Rune, model.Left, model.Right = r, f.Left+step*float32(i), f.Left+step*float32(i+1)
			set = append(set, model)
		}
		glyphs = slices.Insert(glyphs, at, append(set, Glyph{Rune: ' '})...)
	}
	return glyphs
}

// placeAmong returns where the field's glyphs go, and one in the style of the nearest text on its line.
func (f Field) placeAmong(glyphs []Glyph, turns uint8) (at int, model Glyph) {
	const usualSize = 10
	at, model = len(glyphs), Glyph{Baseline: f.Top + min(0.75*f.Height(), usualSize), Style: Style{Size: usualSize, Turns: turns}}
	nearest := float32(1e9)
	for i := range glyphs {
		g := &glyphs[i]
		if y := g.Baseline - 0.3*g.Size; g.Rune == ' ' || g.Turns != turns || y < f.Top-1 || y > min(f.Bottom+1, f.Top+2*g.Size) {
			continue
		}
		distance, place := abs(f.Left-g.Right), i+1
		if g.Left >= f.Left {
			distance, place = abs(g.Left-f.Right), i
		}
		if distance < nearest {
			nearest, at, model.Baseline, model.Size, model.Tag = distance, place, g.Baseline, g.Size, g.Tag
		}
	}
	return at, model
}
