package pdf

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// across and down draw rules, measured from the top of the page.
func across(from, to float64, ys ...float64) (content string) {
	for _, y := range ys {
		content += fmt.Sprintf("%g %g m %g %[2]g l S\n", from, 792-y, to)
	}
	return content
}

func down(from, to float64, xs ...float64) (content string) {
	for _, x := range xs {
		content += fmt.Sprintf("%g %g m %[1]g %[3]g l S\n", x, 792-from, 792-to)
	}
	return content
}

func shade(x, y, width, height float64) string {
	return fmt.Sprintf("0.9 g %g %g %g %g re f 0 g\n", x, 792-y-height, width, height)
}

// pipes writes a table whose rows are given as "a|b".
func pipes(rows ...string) string {
	rule := strings.Repeat("|---", strings.Count(rows[0], "|")+1)[1:]
	rows = slices.Insert(rows, 1, rule)
	for i, row := range rows {
		rows[i] = strings.ReplaceAll("| "+strings.ReplaceAll(row, "|", " | ")+" |", "  ", " ")
	}
	return strings.Join(rows, "\n")
}

func TestTables(t *testing.T) {
	cells := func(y float64, xs []float64, texts ...string) (content string) {
		for i, text := range texts {
			content += lines(xs[i], y, text)
		}
		return content
	}
	five := []float64{72, 200, 260, 320, 380}
	groups := cells(114, five, "Port", "2025", "2026", "2025", "2026") + cells(130, five, "Hull", "1100", "1200", "1300", "1400") + cells(144, five, "Leith", "2100", "2200", "2300", "2400")
	grouped := pipes("Port|In / 2025|In / 2026|Out / 2025|Out / 2026", "Hull|1100|1200|1300|1400", "Leith|2100|2200|2300|2400")
	var stripes string
	for _, x := range []float64{68, 188} {
		stripes += shade(x, 88, 118, 18) + shade(x, 108, 118, 30) + shade(x, 140, 118, 16)
	}
	tests := []struct{ name, content, want string }{
		{"ruled, with text that wraps",
			across(68, 308, 88, 104, 130, 156) + down(88, 156, 68, 188, 308) + row(100, "Term", "Meaning") + lines(72, 114, "Berth") + lines(192, 114, "A place at the quay.", "Ships pay by the day.") +
				lines(72, 140, "Light", "Dues") + lines(192, 146, "A fee"),
			pipes("Term|Meaning", "Berth|A place at the quay. Ships pay by the day.", "Light Dues|A fee")},
		{"shaded cells", stripes + row(100, "Term", "Meaning") + row(118, "Berth", "A place.") + row(130, "Fee", "Paid daily.") + row(152, "Dues", "A fee"),
			pipes("Term|Meaning", "Berth Fee|A place. Paid daily.", "Dues|A fee")},
		{"a wall in a narrow gap", across(68, 130, 88, 104, 118, 132) + down(88, 132, 68, 95.5, 130) + lines(72, 100, "Year Ships") + lines(72, 114, "2025 14") + lines(72, 128, "2026 15"),
			pipes("Year|Ships", "2025|14", "2026|15")},
		{"a cell over two rows", across(68, 428, 88, 104, 132) + across(188, 428, 118) + down(88, 132, 68, 188, 308, 428) +
			row(100, "Port", "Way", "Ships") + row(121, "Hull") + row(114, "", "In", "4") + row(128, "", "Out", "5"),
			pipes("Port|Way|Ships", "Hull|In|4", "Hull|Out|5")},
		{"narrow cells beside one over two rows", across(68, 128, 88, 104, 128) + across(92, 128, 115) + down(88, 128, 68, 92, 110, 128) +
			cells(100, []float64{72, 95, 113}, "Port", "In", "To") + lines(72, 118, "Hull") + cells(112, []float64{95, 113}, "10", "20") + cells(124, []float64{95, 113}, "30", "40"),
			pipes("Port|In|To", "Hull|10|20", "Hull|30|40")},
		{"labels and answers in a frame", across(68, 308, 88, 130, 146) + down(88, 146, 68, 188, 308) + row(100, "Ship:", "Marta") + row(112, "Flag:", "Norway") + row(124, "Port:", "Hull") + row(142, "Agent:", "Berg"),
			pipes("Ship:|Marta", "Flag:|Norway", "Port:|Hull", "Agent:|Berg")},
		{"groups between walls", across(68, 430, 88, 118, 134, 148) + across(190, 430, 104) + down(88, 148, 68, 190, 310, 430) + down(104, 148, 250, 370) +
			lines(194, 100, "In") + lines(314, 100, "Out") + groups, grouped},
		{"groups over short rules", across(68, 410, 88, 119, 150) + across(198, 285, 104) + across(318, 405, 104) + lines(237, 100, "In") + lines(353, 100, "Out") + groups, grouped},
		{"groups by centring alone", lines(237, 100, "In") + lines(353, 100, "Out") + groups, grouped},
		{"currency signs", cells(100, []float64{72, 215, 295}, "Item", "2025", "2026") + cells(114, []float64{72, 200, 225, 280, 305}, "Dues", "$", "178", "$", "141") +
			cells(128, []float64{72, 225, 305}, "Rent", "423", "532"), pipes("Item|2025|2026", "Dues|$ 178|$ 141", "Rent|423|532")},
		{"code between rules", across(68, 400, 88, 134) + at(72, 100, "E", 10, "SELECT  name") + at(72, 112, "E", 10, "FROM") + at(120, 112, "E", 10, "ships") + at(72, 124, "E", 10, "WHERE") + at(120, 124, "E", 10, "idle") +
			lines(72, 160, "That query lists the idle ships."), "```\nSELECT  name\nFROM    ships\nWHERE   idle\n```\n\nThat query lists the idle ships."},
		{"notes with marks", lines(72, 100, "(*)") + lines(100, 100, "A forecast.") + lines(72, 112, "NB:") + lines(100, 112, "In tonnes."), "(*) A forecast.\n\nNB: In tonnes."},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if _, got := mustParse(t, onePage(tt.content)); got != tt.want {
				t.Errorf("got\n%s\nwant\n%s", got, tt.want)
			}
		})
	}
}

func TestAChartIsNoTable(t *testing.T) {
	content := "100 600 m 200 680 l 300 620 l 380 690 l S\n"
	for i, tick := range []string{"40", "30", "20", "10", "0"} {
		content += lines(72, float64(100+24*i), tick) + lines(400, float64(100+24*i), tick+"%")
	}
	if _, got := mustParse(t, onePage(content)); strings.Contains(got, "|") || !strings.Contains(got, "30%") {
		t.Errorf("got\n%s", got)
	}
}

func TestATableGoesOnOverPages(t *testing.T) {
	header := row(60, "Port", "Ships", "Tonnes")
	rows := func(a, b string) string { return row(80, a, "1", "10") + row(100, b, "2", "20") }
	_, got := mustParse(t, fixture{pages: []string{
		header + rows("Hull", "Leith"), header + rows("Oban", "Wick"), header + rows("Ayr", "Rye"), rows("Cork", "Deal"),
		row(60, "Crew", "Age", "Pay") + rows("Mate", "Cook"),
	}}.bytes())
	want := pipes("Port|Ships|Tonnes", "Hull|1|10", "Leith|2|20", "Oban|1|10", "Wick|2|20", "Ayr|1|10", "Rye|2|20", "Cork|1|10", "Deal|2|20") +
		"\n\n" + pipes("Crew|Age|Pay", "Mate|1|10", "Cook|2|20")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// tagged builds a page from elements in reading order. Each is an opening such
// as "Table", a closing "", or a role and what it draws, after a colon.
func tagged(elements ...string) []byte {
	f := fixture{pages: []string{""}, extra: "/StructParents 0", catalog: "/MarkInfo<</Marked true>>/StructTreeRoot 100 0 R", objects: []string{""}}
	open, kids := []int{0}, map[int]string{}
	var parents []string
	for _, element := range elements {
		if element == "" {
			open = open[:len(open)-1]
			continue
		}
		role, content, isLeaf := strings.Cut(element, ":")
		i, parent := len(f.objects), open[len(open)-1]
		f.objects, kids[parent] = append(f.objects, fmt.Sprintf("/S/%s/P %d 0 R/Pg 5 0 R", role, 100+parent)), kids[parent]+fmt.Sprintf("%d 0 R ", 100+i)
		if !isLeaf {
			open = append(open, i)
			continue
		}
		f.pages[0] += fmt.Sprintf("/P <</MCID %d>> BDC %s EMC\n", len(parents), content)
		kids[i], parents = fmt.Sprint(len(parents)), append(parents, fmt.Sprintf("%d 0 R", 100+i))
	}
	f.objects[0] = "/Type/StructTreeRoot/ParentTree<</Nums[0[" + strings.Join(parents, " ") + "]]>>"
	for i, entries := range f.objects {
		f.objects[i] = "<<" + entries + "/K[" + kids[i] + "]>>"
	}
	return f.bytes()
}

func TestTags(t *testing.T) {
	const text = "An ordinary sentence follows here, and it is long enough to set the size of the text."
	for name, tt := range map[string]struct {
		elements []string
		want     string
	}{
		"headings": {[]string{"H2:" + lines(72, 100, "Tides"), "P:" + lines(72, 112, text), "P:" + at(72, 150, bold, 16, "Buy now"), "P:" + lines(72, 170, text)},
			"## Tides\n\n" + text + "\n\nBuy now\n\n" + text},
		"a paragraph tagged as a heading": {[]string{"H1:" + lines(72, 100, text, text, text)}, text + " " + text + " " + text},
		"order":                           {[]string{"P:" + lines(300, 100, "First, on", "the right."), "P:" + lines(72, 100, "Then, on", "the left.")}, "First, on the right.\n\nThen, on the left."},
		"a table too tight to see": {[]string{"Table", "TR", "TH/A<</O/Table/RowSpan 2>>:" + lines(72, 100, "Port"), "TH/A<</O/Table/ColSpan 2>>:" + lines(100, 100, "Ships"), "",
			"TR", "TH:" + lines(100, 112, "In"), "TH:" + lines(113, 112, "Out"), "", "TR", "TD:" + lines(72, 124, "Hull", "Dock"), "TD:" + lines(100, 124, "14"), "TD:" + lines(113, 124, "15"), "", ""},
			pipes("Port|Ships / In|Ships / Out", "Hull Dock|14|15")},
		"a table whose tags leave out a cell": {[]string{"Table", "TR", "TD:" + row(100, "Port"), "TD:" + row(100, "", "In"), "TD:" + row(100, "", "", "Out"), "",
			"TR", "TD:" + row(114, "Hull"), "TD:" + row(114, "", "", "15"), "", "TR", "TD:" + row(128, "Rye"), "TD:" + row(128, "", "1"), "TD:" + row(128, "", "", "2"), "", ""},
			pipes("Port|In|Out", "Hull||15", "Rye|1|2")},
	} {
		if _, got := mustParse(t, tagged(tt.elements...)); got != tt.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, tt.want)
		}
	}
}
