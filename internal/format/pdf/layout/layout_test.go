package layout

import (
	"slices"
	"testing"

	"github.com/okur-reader/okur/internal/format/pdf/ruling"
	"github.com/okur-reader/okur/reader/document"
)

// drawn sets text from left to right, one glyph a rune, as it looks on the page.
func drawn(y float32, text string) []Glyph {
	var glyphs []Glyph
	for i, r := range []rune(text) {
		left := 100 + 5*float32(i)
		glyphs = append(glyphs, Glyph{Rune: r, Left: left, Right: left + 5, Baseline: y, Style: Style{Size: 10}})
	}
	return glyphs
}

func pageOf(glyphs []Glyph) Page { return NewPage(Drawing{Glyphs: glyphs, Width: 600, Height: 800}) }

func textOf(glyphs []Glyph) string {
	return document.TextOf(Parts([]Page{pageOf(glyphs)}, nil)[0].Block.Spans)
}

func TestRightToLeftIsReadInOrderHoweverItIsDrawn(t *testing.T) {
	for looks, want := range map[string]string{
		".םלוע םולש":               "שלום עולם.",
		"םלוע (Okur 2) 2024 םולש":  "שלום 2024 (Okur 2) עולם",
		"םלוע 30 25 םולש":          "שלום 25 30 עולם",
		"The word םלוע םולש means": "The word שלום עולם means",
	} {
		backwards := drawn(100, looks)
		slices.Reverse(backwards)
		for _, glyphs := range [][]Glyph{drawn(100, looks), backwards} {
			if got := textOf(glyphs); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestSpelling(t *testing.T) {
	accented := drawn(100, "f¨ur")
	accented[2].Left, accented[2].Right = accented[1].Left, accented[1].Right
	for want, glyphs := range map[string][]Glyph{
		"für":      accented,
		"共有300艘船":  append(drawn(100, "共有300"), drawn(112, "艘船")...),
		"first":    drawn(100, "ﬁrst"),
		"日本語の文章です": append(drawn(100, "日本語の"), drawn(112, "文章です")...),
	} {
		if got := textOf(glyphs); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// script sets text in small type after a run, so far above its baseline.
func script(run []Glyph, rise float32, text string) []Glyph {
	return appendText(run, Glyph{Baseline: 100 - rise, Style: Style{Size: 7}, Italic: run[0].Italic}, text)
}

func then(run []Glyph, text string) []Glyph {
	return appendText(run, Glyph{Baseline: 100, Style: Style{Size: 10}}, text)
}

func appendText(run []Glyph, g Glyph, text string) []Glyph {
	for _, r := range text {
		g.Rune, g.Left = r, run[len(run)-1].Right
		g.Right = g.Left + 5
		run = append(run, g)
	}
	return run
}

func TestRaisedAndLoweredTextChangesNoValue(t *testing.T) {
	italic := func(text string) []Glyph {
		run := drawn(100, text)
		run[0].Italic = true
		return run
	}
	for want, glyphs := range map[string][]Glyph{
		"In 2020.¹² Then": then(script(drawn(100, "In 2020."), 4, "12"), " Then"),
		"5 m²":            script(drawn(100, "5 m"), 4, "2"),
		"101₂":            script(drawn(100, "101"), -2, "2"),
		"CO2":             script(drawn(100, "CO"), -2, "2"),
		"the 4th":         script(drawn(100, "the 4"), 4, "th"),
		"e^ix y":          then(script(italic("e"), 4, "ix"), "y"),
		"x^(n−1)":         script(italic("x"), 4, "n−1"),
		"f′(a)":           then(script(italic("f"), 4, "′"), "(a)"),
		"a ≠ b":           drawn(100, "a \u0338= b"),
	} {
		if got := textOf(glyphs); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestVerticalTextIsReadDownAndFromTheRight(t *testing.T) {
	var glyphs []Glyph
	for i, column := range []string{"港の事務所は船の数を", "毎日数えています。"} {
		for k, r := range []rune(column) {
			left := 500 - 12*float32(i)
			glyphs = append(glyphs, Glyph{Rune: r, Left: left, Right: left + 10, Baseline: 100 + 10*float32(k), Style: Style{Size: 10}}, Glyph{Rune: ' '})
		}
	}
	if got, want := textOf(glyphs), "港の事務所は船の数を毎日数えています。"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParts(f *testing.F) {
	f.Add([]byte("a\x01\x00\x00b\x01\x00\x00 \x00\x00\x00-\x09\x01\x01c\x09\x00\x03\x01\x01\x01\x07\x02\x01\x00\x00"), "ab")
	f.Fuzz(func(t *testing.T, data []byte, title string) {
		var glyphs []Glyph
		var x, y float32
		for g := range slices.Chunk(data[:len(data)/4*4], 4) {
			r := []rune{'•', 'ש', '\u05B8', '日', '¨', '.', ' ', '-'}[g[0]%8]
			if ' ' <= g[0] && g[0] < 0x7F {
				r = rune(g[0])
			}
			if x += 5 * float32(g[1]%16); g[2]%4 == 1 {
				x, y = float32(g[1]), y+float32(g[2]/4)
			}
			style := Style{Size: float32(8 + g[3]%4*2), Bold: g[3]&4 != 0, Mono: g[3]&8 != 0}
			glyphs = append(glyphs, Glyph{Rune: r, Left: x, Right: x + 5, Baseline: y, Style: style, Link: "https://example.org"[:g[3]>>7*19]})
		}
		half := len(glyphs) / 2
		ruled := Drawing{Glyphs: glyphs[half:], Width: 600, Height: 800}
		for s := range slices.Chunk([]byte(title[:len(title)/3*3]), 3) {
			box := ruling.Box{Left: float32(s[0]) - 8, Top: float32(s[1]) - 8}
			box.Right, box.Bottom = box.Left+float32(s[2]&1)*float32(s[2]), box.Top+float32(s[2]&2)*float32(s[2])
			ruled.Shapes = append(ruled.Shapes, ruling.Shape{Box: box, Kind: ruling.Kind(oneIf(s[2]&3 == 3) * int(s[2]>>2%4))})
		}
		pages := []Page{pageOf(glyphs[:half]), NewPage(ruled)}
		for _, block := range Blocks(Parts(pages, []Bookmark{{title, 1, 1}})) {
			for _, row := range block.Rows {
				if len(row) != len(block.Rows[0]) {
					t.Fatal("a table is ragged")
				}
			}
		}
	})
}
