package tabular

import (
	"strings"
	"testing"

	"github.com/okur-reader/okur/reader/document"
)

// outline writes paragraphs in brackets, and rows with bars between cells and slashes between them.
func outline(doc *document.Document) string {
	var parts []string
	for _, block := range doc.Blocks {
		if block.Rows == nil {
			parts = append(parts, "["+document.TextOf(block.Spans)+"]")
		}
		for _, row := range block.Rows {
			var cells []string
			for _, cell := range row {
				cells = append(cells, document.TextOf(cell))
			}
			parts = append(parts, strings.Join(cells, "|"))
		}
	}
	return strings.Join(parts, " / ")
}

var csvCases = map[string]string{
	"a,b\r\n1,2\r\n":                           "a|b / 1|2",
	"a,b\r1,2\r":                               "a|b / 1|2",
	"a;b\n1,5;2,5\n3,5;4\n":                    "a|b / 1,5|2,5 / 3,5|4",
	"a,tags\nx,p;q;r\ny,s;t\n":                 "a|tags / x|p;q;r / y|s;t",
	"a\tb\n\t2, 3\n":                           "a|b / |2, 3",
	"sep=:\na:b,c\n1:2,3\n":                    "a|b,c / 1|2,3",
	"price\n1,5\n2,5\n":                        "price / 1,5 / 2,5",
	"Sales, 2026;;\n;;\na;b;c\n1;2;3\n\n4;5\n": "[Sales, 2026] / a|b|c / 1|2|3 / 4|5|",
	"Date:,today\na,b,c,d\n1,2,3,4\n":          "[Date: today] / a|b|c|d / 1|2|3|4",
	"x,,y,\na,b,c,d\n1,2,3,4\n":                "x||y| / a|b|c|d / 1|2|3|4",
	",value\nx,1\ny,2\n":                       "|value / x|1 / y|2",
	"a,b,,\n1,2,3,\n":                          "a|b| / 1|2|3",
	"a,b\n\"x\r\ny\", \"say \"\"hi\"\", ok\"":  "a|b / x\ny|say \"hi\", ok",
	"a,b\n\"Best\" buy,5\" nail\n1,=\"007\"\n": "a|b / \"Best\" buy|5\" nail / 1|007",
	"a,b\n1,\"cut\n2,3":                        "a|b / 1|\"cut / 2|3",
}

func TestCSV(t *testing.T) {
	for text, want := range csvCases {
		doc, err := CSV(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := outline(doc); got != want {
			t.Errorf("CSV(%q) = %q, want %q", text, got, want)
		}
		if noted := len(doc.Notes) == 1 && strings.Contains(doc.Notes[0], "line 2"); noted != strings.Contains(text, "cut") {
			t.Errorf("CSV(%q) notes %q", text, doc.Notes)
		}
	}
}

func TestALongValueKeepsItsLinesAndHidesNoSeparator(t *testing.T) {
	value := strings.Repeat("One line of a letter\n", 5000) + "Yours"
	doc, err := CSV("id,text\n1,\"" + value + "\"\n")
	if err != nil || outline(doc) != "id|text / 1|"+value {
		t.Errorf("error %v, or the value has changed", err)
	}
}

func FuzzCSV(f *testing.F) {
	for text := range csvCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if doc, err := CSV(text); err == nil && strings.Count(outline(doc), "z") != strings.Count(text, "z") && !strings.Contains(strings.ToLower(text), "sep=") {
			t.Errorf("CSV(%q) = %q, which loses or repeats text", text, outline(doc))
		}
	})
}
