package layout

import (
	"slices"
	"testing"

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

func textOf(glyphs []Glyph) string {
	return document.TextOf(Parts([]Page{NewPage(glyphs, 600, 800)}, nil)[0].Block.Spans)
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
		"first":    drawn(100, "ﬁrst"),
		"日本語の文章です": append(drawn(100, "日本語の"), drawn(112, "文章です")...),
	} {
		if got := textOf(glyphs); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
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
		pages := []Page{NewPage(glyphs[:half], 600, 800), NewPage(glyphs[half:], 600, 800)}
		for _, block := range Blocks(Parts(pages, []Bookmark{{title, 1, 1}})) {
			for _, row := range block.Rows {
				if len(row) != len(block.Rows[0]) {
					t.Fatal("a table is ragged")
				}
			}
		}
	})
}
