package grid

import (
	"strings"
	"testing"

	"github.com/okur-reader/okur/reader/document"
)

func TestFlatten(t *testing.T) {
	texts := []string{"Catch", "Port", "Cod", "2025", "2026", "Hull", "1", "2", "3", "4"}
	spans := []Span{{3, 1}, {1, 2}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {1, 1}, {1, 1}, {1, 1}, {1, 1}}
	g, _ := Place([]Row{{End: 1}, {Start: 1, End: 3}, {Start: 3, End: 5}, {Start: 5, End: 8}, {Start: 8, End: 10}}, spans)
	for allowance, want := range map[int]string{
		100: "Port|Cod / 2025|Cod / 2026|\nHull|1|2|\nHull|3|4|\n",
		-1:  "Port|Cod / 2025|Cod / 2026|\nHull|1|2|\n|3|4|\n",
	} {
		flat := g.Flatten(func(i int) document.Cell { return document.Plain(texts[i]) }, 3, &allowance)
		var got strings.Builder
		for _, row := range flat.Rows {
			for _, cell := range row {
				got.WriteString(document.TextOf(cell) + "|")
			}
			got.WriteString("\n")
		}
		if got.String() != want || len(flat.Titles) != 1 || flat.Clipped != (allowance < 0) {
			t.Errorf("got\n%swith %+v, want\n%s", &got, flat, want)
		}
	}
}
