package pdf

import (
	"slices"
	"testing"

	"github.com/okur-reader/okur/reader/document"
)

func TestHeadingsOfAFileWithoutTags(t *testing.T) {
	prose := func(y float64) string {
		return lines(72, y, "The harbour master keeps a list of all the ships that come in", "on each tide, and of the berths that they are then given for", "the night.")
	}
	large := func(y float64, text string) string { return at(72, y, bold, 14, text) }
	for _, tt := range []struct {
		name  string
		pages []string
		want  []string
	}{
		{"broken into lines", []string{large(100, "Part two:") + large(117, "Ships and their berths") + prose(140)}, []string{"Part two: Ships and their berths"}},
		{"a number starts another", []string{large(100, "2 Ships") + large(117, "2.1 Berths and their fees") + prose(140)}, []string{"2 Ships", "2.1 Berths and their fees"}},
		{"a name of few letters", []string{large(100, "6.2.1.4 MD5") + prose(130)}, []string{"6.2.1.4 MD5"}},
		{"in the text's own type", []string{prose(100) + lines(72, 155, "2.1 Berths") + prose(180) + lines(72, 235, "HARBOUR DUES") + prose(260)}, []string{"2.1 Berths", "HARBOUR DUES"}},
		{"a cover", []string{at(72, 200, bold, 24, "Tides") + large(300, "Ada Berg") + large(400, "May edition"), large(100, "Ships") + prose(130), prose(300)}, []string{"Tides", "Ships"}},
		{"repeated while its section goes on", []string{large(200, "Ships") + prose(230), large(300, "Ships") + prose(330)}, []string{"Ships"}},
		{"a callout, an aside, an address and an item", []string{
			large(100, "Note:") + prose(130) + large(200, "[In tonnes]") + prose(230) + large(300, "See www.example.org") + prose(330) + large(400, "- Bow line") + prose(430),
		}, nil},
		{"a sentence before a list", []string{prose(100) + large(170, "Each ship that comes in at night must show these papers:") + lines(72, 200, "• Crew list", "• Manifest")}, nil},
		{"an agenda", []string{large(100, "1. Ships") + large(130, "2. Berths") + large(160, "3. Dues") + prose(200)}, nil},
		{"an entry of the contents", []string{large(100, "Ships and berths ... 23") + prose(130)}, nil},
		{"a font that falsely claims fixed pitch", []string{at(72, 100, "F", 14, "Ships in the port") + prose(130)}, []string{"Ships in the port"}},
	} {
		doc, err := Parse(t.Context(), fixture{pages: tt.pages}.bytes(), OCR{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, block := range doc.Blocks {
			if block.Kind == document.Heading {
				got = append(got, document.TextOf(block.Spans))
			}
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: the headings are %q, want %q", tt.name, got, tt.want)
		}
	}
}
