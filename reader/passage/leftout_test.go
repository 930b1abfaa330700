package passage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/reader/document"
)

func TestSumUpGivesTheLargestAndSumsTheRest(t *testing.T) {
	omissions := series(7, func(i int) document.Omission {
		return document.Omission{Label: fmt.Sprint("Part ", i), Blocks: paragraphs("tea" + strings.Repeat(" tea", 10*i+9))}
	})
	want := []Omitted{{"Part 6", 70, 1}, {"Part 5", 60, 1}, {"Part 4", 50, 1}, {"Part 3", 40, 1}, {"3 other parts", 60, 3}}
	if got := SumUp(omissions); !slices.Equal(got, want) {
		t.Errorf("SumUp = %v, want %v", got, want)
	}
	if got := SumUp(omissions[:5]); len(got) != 5 || got[4] != (Omitted{"Part 0", 10, 1}) {
		t.Errorf("five parts give %v", got)
	}
	if got := SumUp([]document.Omission{{Label: "No text"}}); len(got) != 0 {
		t.Errorf("a part without text gives %v", got)
	}
}

func TestALabelIsOneShortLine(t *testing.T) {
	for label, want := range map[string]string{
		"Customer \r\n\x1breviews":   "Customer reviews",
		"":                           "First words.",
		strings.Repeat("long ", 500): strings.Repeat("long ", 11) + "long…",
		strings.Repeat("茶", 500):     strings.Repeat("茶", 59) + "…",
	} {
		if got := SumUp([]document.Omission{{Label: label, Blocks: paragraphs("First words.")}})[0].Label; got != want {
			t.Errorf("the label of %.20q is %q, want %q", label, got, want)
		}
	}
}

func TestAQuerySearchesLeftOutTextAtADiscount(t *testing.T) {
	source := Source{
		URL:     address,
		Blocks:  amid(paragraph("The kettle holds two litres of water.")),
		LeftOut: []document.Omission{{Label: "Reviews *", Blocks: []document.Block{heading(2, "Reviews *"), paragraph("My kettle holds two litres."), paragraph(strings.Repeat("So it goes. ", 20) + "The lid cracked.")}}},
	}
	best := func(query string) Passage { return Rank(query, []Source{source}, 3, withLinks)[0][0] }
	if p := best("cracked lid"); !p.LeftOut || !strings.HasSuffix(p.Text, "The lid cracked.") || !slices.Equal(p.HeadingPath, []string{"Reviews *"}) ||
		!strings.HasPrefix(Join([]Passage{p}), `[Okur: from text left out of the main content, "Reviews \*".]`) {
		t.Errorf("the best passage is %+v", p)
	}
	if p := best("kettle litres"); p.LeftOut {
		t.Errorf("the main content lost to %q", p.Text)
	}
	for _, p := range Rank("zzyzx", []Source{source}, 100, withLinks)[0] {
		if p.LeftOut || !p.Unmatched {
			t.Errorf("with no match, a passage is %+v", p)
		}
	}
}
