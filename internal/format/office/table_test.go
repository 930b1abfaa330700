package office

import (
	"fmt"
	"strings"
	"testing"
)

// In a sketch, rows end with ";". A place that holds "<" is merged to the left, and "^" upwards.
type sketch string

func (s sketch) places() (rows [][]string) {
	for row := range strings.SplitSeq(string(s), ";") {
		rows = append(rows, strings.Split(row, ","))
	}
	return rows
}

// write joins what cell makes of each place, which it gets with the columns and rows that it covers.
func (s sketch) write(rowName string, cell func(text string, y, x, columns, rows int) string) string {
	var xml strings.Builder
	places := s.places()
	for y, row := range places {
		xml.WriteString("<" + rowName + ">")
		for x, text := range row {
			columns, rows := 1, 1
			for x+columns < len(row) && row[x+columns] == "<" {
				columns++
			}
			for y+rows < len(places) && places[y+rows][x] == "^" {
				rows++
			}
			xml.WriteString(cell(text, y, x, columns, rows))
		}
		xml.WriteString("</" + rowName + ">")
	}
	return xml.String()
}

func (s sketch) word() parts {
	return wordFile("<w:tbl>" + s.write("w:tr", func(text string, _, _, columns, _ int) string {
		switch span := fmt.Sprintf(`<w:gridSpan w:val="%d"/>`, columns); text {
		case "<":
			return ""
		case "^":
			return "<w:tc><w:tcPr><w:vMerge/>" + span + "</w:tcPr></w:tc>"
		default:
			return "<w:tc><w:tcPr>" + span + "</w:tcPr>" + paragraph("", run(text)) + "</w:tc>"
		}
	}) + "</w:tbl>")
}

func (s sketch) open(kind string) parts {
	return parts{"content.xml": "<" + kind + `><table name="S">` + s.write("table-row", func(text string, _, _, columns, rows int) string {
		if text == "<" || text == "^" {
			return "<covered-table-cell/>"
		}
		return fmt.Sprintf(`<table-cell number-columns-spanned="%d" number-rows-spanned="%d"><p>%s</p></table-cell>`, columns, rows, text)
	}) + "</table></" + kind + ">"}
}

func (s sketch) slides() parts {
	rows := s.write("tr", func(text string, _, _, _, _ int) string {
		if merge := map[string]string{"<": "hMerge", "^": "vMerge"}[text]; merge != "" {
			return "<tc " + merge + `="1"/>`
		}
		return "<tc><txBody><p><r><t>" + text + "</t></r></p></txBody></tc>"
	})
	return parts{
		"ppt/presentation.xml":            `<presentation><sldIdLst><sldId r:id="a"/></sldIdLst></presentation>`,
		"ppt/_rels/presentation.xml.rels": rels("a slide a.xml"),
		"ppt/a.xml":                       "<sld><cSld><spTree><graphicFrame><graphic><graphicData><tbl>" + rows + "</tbl></graphicData></graphic></graphicFrame></spTree></cSld></sld>",
	}
}

func (s sketch) workbook() parts {
	merges := ""
	rows := s.write("row", func(text string, y, x, columns, rows int) string {
		if text == "<" || text == "^" {
			return "<c/>"
		}
		if columns+rows > 2 {
			merges += fmt.Sprintf(`<mergeCell ref="%c%d:%c%d"/>`, 'A'+x, y+1, 'A'+x+columns-1, y+rows)
		}
		return `<c t="inlineStr"><is><t>` + text + "</t></is></c>"
	})
	return parts{
		"xl/workbook.xml":            `<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": rels("a worksheet a.xml"),
		"xl/a.xml":                   "<worksheet><sheetData>" + rows + "</sheetData>" + merges + "</worksheet>",
	}
}

func TestGroupedHeadersJoinInEveryFormat(t *testing.T) {
	const rule = "\n| --- | --- | --- |\n"
	for _, tt := range []struct {
		name   string
		source sketch
		want   string
	}{
		{"a name beside a group", "Port,Catch,<;^,Cod,Hake;Hull,1,2;^,3,4", "| Port | Catch / Cod | Catch / Hake |" + rule + "| Hull | 1 | 2 |\n| Hull | 3 | 4 |"},
		{"under a title", "Fish,<,<;,Catch,<;Port,2023,2024;Hull,1,2", "Fish\n\n| Port | Catch / 2023 | Catch / 2024 |" + rule + "| Hull | 1 | 2 |"},
		{"parts named by numbers", "Port,Age,<;^,1,2;Hull,7,8", "| Port | Age / 1 | Age / 2 |" + rule + "| Hull | 7 | 8 |"},
		{"a wide name above values", "Port,Berth,<;Hull,East,Quay;Rye,West,Slip", "| Port | Berth | Berth |" + rule + "| Hull | East | Quay |\n| Rye | West | Slip |"},
		{"a wide name above numbers", ",Catch,<;Hull,1,2;Rye,3,4", "| | Catch | Catch |" + rule + "| Hull | 1 | 2 |\n| Rye | 3 | 4 |"},
		{"a block of cells", "Port,Cod,Hake;Hull,none,<;Rye,^,<", "| Port | Cod | Hake |" + rule + "| Hull | none | none |\n| Rye | none | none |"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			check(t, tt.source.word(), tt.want)
			check(t, tt.source.open("text"), tt.want)
			check(t, tt.source.slides(), "## Slide 1\n\n"+tt.want)
			check(t, tt.source.workbook(), "## S\n\n"+tt.want)
			check(t, tt.source.open("spreadsheet"), "## S\n\n"+tt.want)
		})
	}
}

func TestRowsThatAreMarkedAsTheHeaderJoin(t *testing.T) {
	const source, want = sketch("Port,Cod;,tonnes;Hull,1"), "| Port | Cod / tonnes |\n| --- | --- |\n| Hull | 1 |"
	word, open := source.word(), source.open("text")
	word["word/document.xml"] = strings.Replace(word["word/document.xml"], "<w:tr><w:tc>", "<w:tr><w:trPr><w:tblHeader/></w:trPr><w:tc>", 2)
	rows := strings.SplitAfterN(open["content.xml"], "</table-row>", 3)
	open["content.xml"] = strings.Replace(rows[0], "<table-row>", "<table-header-rows><table-row>", 1) + rows[1] + "</table-header-rows>" + rows[2]
	check(t, word, want)
	check(t, open, want)
}

func TestACellOfManyColumnsMovesNoOther(t *testing.T) {
	wide := strings.Repeat(",<", 39)
	check(t, sketch("Port"+wide+",Cod;Hull"+wide[2:]+",,1").word(), "| Port | Cod |\n| --- | --- |\n| Hull | 1 |")
}

func TestOpenDocumentFormulasAndCharts(t *testing.T) {
	object := func(name string) string { return `<frame><object href="./` + name + `"/><image/></frame>` }
	check(t, parts{
		"content.xml":   "<text><p>Half is " + object("F") + " here.</p><p>" + object("F") + "</p><p>" + object("C") + object("Gone") + "</p></text>",
		"F/content.xml": `<math><semantics><mfrac><mi>a</mi><mn>2</mn></mfrac><annotation encoding="StarMath 5.0">a over 2</annotation></semantics></math>`,
		"C/content.xml": "<document-content><body><chart><chart><title><p>Catch</p></title>" +
			strings.TrimSuffix(strings.TrimPrefix(sketch(",Cod;Hull,4").open("text")["content.xml"], "<text>"), "</text>") + "</chart></chart></body></document-content>",
	}, "Half is $\\frac{a}{2}$ here.\n\n$$\\frac{a}{2}$$\n\nChart: Catch\n\n| | Cod |\n| --- | --- |\n| Hull | 4 |", "Embedded objects are left out (1)")
}
