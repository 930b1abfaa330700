package pdf

import (
	"os"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
)

func TestTextIsWhatThePageShows(t *testing.T) {
	const text = "An ordinary sentence follows here, and it is long enough to set the size of the text."
	square := func(x string) string { return x + " 691 9 9 re S\n" }
	card := func(x float64, texts ...string) string { return shade(x-6, 88, 150, 50) + lines(x, 100, texts...) }
	small := func(x, y float64, text string) string { return at(x, y, regular, 7, text) }
	tests := []struct{ name, content, want string }{
		{"a font that is not embedded", "BT /C 10 Tf 72 700 Td <b8db> Tj 10 0 Td <bfda> Tj ET", "港口"},
		{"exponents drawn last", "BT /R 10 Tf 72 692 Td [(a)-700(+ b)-700(= c)] TJ ET\n" + small(77.6, 96, "2") + small(98.8, 96, "2") + small(119.4, 96, "2"), "a² + b² = c²"},
		{"accents drawn last", lines(72, 100, "Jan and Rene came") + at(78, 100, regular, 10, `\264`) + at(129.5, 100, regular, 10, `\264`), "Ján and René came"},
		{"overprinted bold", lines(72, 100, "Total due") + lines(72, 130, "Pay it now.") + strings.Repeat(lines(300, 700, ""), 6) + "BT /R 10 Tf 72.3 692 Td (Total ) Tj (due) Tj ET", "Total due\n\nPay it now."},
		{"a fraction", lines(72, 100, "Add 3") + small(99, 96, "1") + small(99, 103.5, "2") + "0.4 w " + across(99, 103, 97.5) + lines(107, 100, "cups"), "Add 3 1/2 cups"},
		{"a fraction of sums", lines(72, 100, "x =") + lines(90, 93, "a + b") + lines(98.5, 107, "2") + "0.4 w " + across(89.5, 113, 97.5), "x = (a + b)/2"},
		{"the line over a sum", row(100, "Item", "Cost") + row(112, "Rent", "100") + across(192, 209, 114.5) + row(124, "Total", "100"), pipes("Item|Cost", "Rent|100", "Total|100")},
		{"drawn ticks", square("72") + lines(85, 100, "Yes") + square("112") + "112 691 m 121 700 l S 112 700 m 121 691 l S\n" + lines(125, 100, "No"), "☐ Yes ☒ No"},
		{"boxes side by side", card(72, "Tides", "High at six", "Low at noon") + card(240, "Winds", "West at dawn", "Calm by dusk"),
			"Tides High at six Low at noon\n\nWinds West at dawn Calm by dusk"},
		{"the uneven text layer of a scan", "3 Tr " + lines(72, 100, "The river leaves the hills in spring and it") + at(72, 112, regular, 12.5, "Runs past the mill and the old") + lines(72, 124, "bridge, where it slows down in the reeds."),
			"The river leaves the hills in spring and it Runs past the mill and the old bridge, where it slows down in the reeds."},
		{"a heading in capitals", lines(72, 100, text) + lines(216, 130, "REFERENCES") + lines(72, 150, text, text), text + "\n\n# REFERENCES\n\n" + text + " " + text},
		{"labels in large type", at(72, 60, bold, 14, "North") + at(72, 90, bold, 14, "South") + at(72, 120, bold, 14, "West") + lines(72, 150, text), "North\n\nSouth\n\nWest\n\n" + text},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if doc, got := mustParse(t, onePage(tt.content)); got != tt.want || len(doc.Notes) > 0 {
				t.Errorf("got\n%s\nwant\n%s\nnotes %q", got, tt.want, doc.Notes)
			}
		})
	}
}

func TestFilledFields(t *testing.T) {
	const widget = "<</Type/Annot/Subtype/Widget/P 5 0 R"
	const fields = "[100 0 R 101 0 R 102 0 R 103 0 R 104 0 R 105 0 R]"
	const states = "/AP<</N<</On 106 0 R/Off 106 0 R>>>>"
	_, got := mustParse(t, fixture{
		pages:   []string{lines(72, 100, "Ship ______________ Flag") + lines(86, 130, "Laden") + lines(132, 130, "Empty")},
		catalog: "/AcroForm<</Fields" + fields + ">>",
		extra:   "/Annots" + strings.Replace(fields, "]", " <</Subtype/FreeText/Rect[72 600 200 614]/Contents(Seen at noon)>>]", 1),
		objects: []string{
			widget + "/FT/Tx/T(ship)/V(Marta)/Rect[95 689 172 702]>>",
			widget + "/FT/Ch/Ff 131072/T(flag)/V(no)/Opt[[(se)(Sweden)][(no)(Norway)]]/Rect[200 689 280 702]>>",
			widget + "/FT/Btn/T(laden)/V/On/AS/On" + states + "/Rect[72 660 82 670]>>",
			widget + "/FT/Btn/T(empty)/V/Off/AS/Off" + states + "/Rect[118 660 128 670]>>",
			widget + "/FT/Tx/F 2/T(hidden)/V(unseen)/Rect[72 500 172 512]>>",
			widget + "/FT/Tx/Ff 8192/T(pin)/V(1234)/Rect[72 400 172 412]>>",
			"<</Subtype/Form/BBox[0 0 10 10]/Length 0>>\nstream\n\nendstream",
		},
	}.bytes())
	if want := "Ship: Marta Flag: Norway\n\n☒ Laden ☐ Empty\n\nSeen at noon"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestANoteNamesThePageWithTextThatCannotBeMapped(t *testing.T) {
	plenty := lines(72, 100, strings.Repeat("Plain words. ", 8), strings.Repeat("More words. ", 8))
	doc, _ := mustParse(t, fixture{pages: []string{plenty, plenty + "BT /U 10 Tf 72 400 Td <00440045> Tj ET"}}.bytes())
	if len(doc.Notes) != 1 || !strings.Contains(doc.Notes[0], "characters on page 2 ") {
		t.Errorf("notes = %q", doc.Notes)
	}
}

func TestAFootnoteBesideThePageNumberStays(t *testing.T) {
	var f fixture
	for i, word := range []string{"ships", "tides", "ropes", "sails"} {
		f.pages = append(f.pages, lines(72, 300, "About "+word+".")+at(72, 756, regular, 6, "1")+lines(76, 760, "See the book of "+word)+lines(500, 760, string(rune('1'+i))))
	}
	if _, got := mustParse(t, f.bytes()); strings.Count(got, "See the book") != 4 || strings.Contains(got, "3") {
		t.Errorf("got\n%s", got)
	}
}

func TestRealFilesThatAreEasyToMisread(t *testing.T) {
	for name, wanted := range map[string][]string{
		"pr-136-example-p1":              {"浙江菲达环保科技股份有限公司"},
		"libreoffice-form":               {"First Name: Alice", "Bob", "☐ Female ☐ Male"},
		"150109DSP-Milw-505-90D":         {"Gender: ☐ Female ☒ Male", "☒ Yes ☐ No Criminal investigation"},
		"mathfuncs":                      {"Pythagorean Theorem\n\na² + b² = c²\n\nIn right triangles"},
		"math_2503_04086":                {"Ján Mináč", "# REFERENCES"},
		"lots_of_chem_tables-p2":         {"α-cyano"},
		"nics-background-checks-2015-11": {"| Admin | Pre-Pawn / Handgun |"},
		"earnings":                       {"| Year Ended / Jan 26, 2025", "| $ 178 |"},
		"redp5110-p13":                   {"```\nCREATE MASK"},
		"issue-842-example":              {"CO.,LTD.\n\n2011 年年度报告\n"},
	} {
		body, err := os.ReadFile(testenv.Shared(t, "files/misread/"+name+".pdf"))
		if err != nil {
			t.Fatal(err)
		}
		_, got := mustParse(t, body)
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
}
