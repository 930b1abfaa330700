package layout

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
	"github.com/okur-reader/okur/reader/document"
)

// randomTable draws cells, some empty, wrapped or too wide, among rules of which some are missing.
func randomTable(r *rand.Rand) (d Drawing, marks []string) {
	d = Drawing{Width: 600, Height: 800}
	rows, columns, ruled := 1+r.IntN(8), 1+r.IntN(6), r.Float32()*1.3
	for y := range rows + 1 {
		for x := range columns + 1 {
			left, top := 40+80*float32(x), 200+26*float32(y)
			if x < columns && r.Float32() < ruled {
				d.Shapes = append(d.Shapes, ruling.Shape{Box: ruling.Box{Left: left, Top: top, Right: left + 80, Bottom: top}})
			}
			if y < rows && r.Float32() < ruled {
				d.Shapes = append(d.Shapes, ruling.Shape{Box: ruling.Box{Left: left, Top: top, Right: left, Bottom: top + 26}})
			}
			for line := 0; x < columns && y < rows && line < 2 && r.IntN(2+3*(1-line)) > 0; line++ {
				mark := strconv.Itoa(10_000+len(marks)) + "%"
				text := []string{"", "", "$ ", "and ", "Name ", "• ", "A longer name "}[r.IntN(7)] + mark
				shift := left - 98 + float32(r.IntN(3)*r.IntN(12))
				for _, g := range drawn(top+11*float32(line+1), text) {
					g.Left, g.Right = g.Left+shift, g.Right+shift
					d.Glyphs = append(d.Glyphs, g)
				}
				d.Glyphs, marks = append(d.Glyphs, Glyph{Rune: ' '}), append(marks, mark)
			}
		}
	}
	return d, marks
}

func TestNoTableLosesText(t *testing.T) {
	tables := 0
	for seed := range uint64(1500) {
		d, marks := randomTable(rand.New(rand.NewPCG(seed, 0)))
		var text strings.Builder
		for _, block := range Blocks(Parts([]Page{NewPage(d)}, nil)) {
			text.WriteString(document.TextOf(block.Spans))
			tables += oneIf(block.Rows != nil)
			for _, row := range block.Rows {
				for _, cell := range row {
					text.WriteString(document.TextOf(cell))
				}
			}
		}
		for _, mark := range marks {
			if !strings.Contains(text.String(), mark) {
				t.Fatalf("seed %d loses %s", seed, mark)
			}
		}
	}
	if tables < 500 {
		t.Errorf("only %d tables were found", tables)
	}
}
