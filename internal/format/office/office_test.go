package office

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

// parts are the files of an archive, by name.
type parts map[string]string

func (p parts) zipped() []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for name, text := range p { // writing to memory does not fail
		part, _ := w.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = part.Write([]byte(text))
	}
	_ = w.Close()
	return packed.Bytes()
}

// rels takes relations as "id kind target".
func rels(entries ...string) string {
	var text strings.Builder
	for _, entry := range entries {
		words := strings.Fields(entry)
		fmt.Fprintf(&text, `<Relationship Id=%q Type="x/%s" Target=%q/>`, words[0], words[1], words[2])
	}
	return "<Relationships>" + text.String() + "</Relationships>"
}

func check(t *testing.T, file parts, want string, notes ...string) {
	t.Helper()
	doc, err := Parse(t.Context(), file.zipped())
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.TrimSpace(markdown.Write(doc.Blocks, markdown.Options{Links: true})); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	for i, note := range doc.Notes {
		if i >= len(notes) || !strings.Contains(note, notes[i]) {
			t.Errorf("unexpected note %q", note)
		}
	}
	if len(doc.Notes) < len(notes) {
		t.Errorf("notes = %q, want %q", doc.Notes, notes)
	}
}

func run(text string) string { return "<w:r><w:t>" + text + "</w:t></w:r>" }

func paragraph(properties, content string) string {
	return "<w:p><w:pPr>" + properties + "</w:pPr>" + content + "</w:p>"
}

func wordFile(body string) parts {
	return parts{
		"word/document.xml": "<w:document><w:body>" + body + "</w:body></w:document>",
		"word/_rels/document.xml.rels": rels("s styles styles.xml", "n numbering /word/numbering.xml", "f footnotes footnotes.xml",
			"web hyperlink https://example.org/", "bad hyperlink javascript:x"),
		"word/styles.xml": `<w:styles><w:style w:styleId="Balk2"><w:name w:val="heading 2"/></w:style>
			<w:style w:styleId="Mine"><w:basedOn w:val="Balk2"/></w:style><w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>`,
		"word/numbering.xml": `<w:numbering><w:abstractNum w:abstractNumId="0">
			<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
			<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%1(%2)"/></w:lvl></w:abstractNum>
			<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:lvlText w:val=" "/></w:lvl>
			<w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/><w:lvlText w:val="☒"/></w:lvl></w:abstractNum><w:num w:numId="3"><w:abstractNumId w:val="1"/></w:num>
			<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
			<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num></w:numbering>`,
		"word/footnotes.xml": `<w:footnotes><w:footnote w:id="7">` + paragraph("", run("Source.")) + `</w:footnote></w:footnotes>`,
	}
}

func wordCases() []struct{ name, body, want, note string } {
	item := func(list, level int, text string) string {
		return paragraph(fmt.Sprintf(`<w:numPr><w:ilvl w:val="%d"/><w:numId w:val="%d"/></w:numPr>`, level, list), run(text))
	}
	cell := func(properties, text string) string {
		return "<w:tc><w:tcPr>" + properties + "</w:tcPr>" + paragraph("", run(text)) + "</w:tc>"
	}
	mark := func(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }
	box := `<w:txbxContent>` + paragraph("", run("Box")) + `</w:txbxContent>`
	between := paragraph("", run("Text"))
	return []struct{ name, body, want, note string }{
		{"inherited heading", paragraph(`<w:pStyle w:val="Mine"/>`, run("Ti")+run("des")), "## Tides", ""},
		{"marks", paragraph("", `<w:r><w:rPr><w:b/><w:i w:val="0"/></w:rPr><w:t>a</w:t></w:r>`), "**a**", ""},
		{"lists resume and restart", item(1, 0, "A") + item(1, 1, "B") + between + item(1, 0, "C") + between + item(2, 0, "D"),
			"1. A\n   - 1(a) B\n\nText\n\n2. C\n\nText\n\n1. D", ""},
		{"blank and ticked bullets", item(1, 0, "A") + item(3, 0, "More") + item(3, 1, "Paid"), "1. A\n\n   More\n   - [x] Paid", ""},
		{"merges", "<w:tbl><w:tr>" + cell(`<w:vMerge w:val="restart"/>`, "a") + cell(`<w:gridSpan w:val="2"/>`, "b") + "</w:tr><w:tr>" +
			cell("<w:vMerge/>", "") + cell("", "c") + cell("", "d") + "</w:tr></w:tbl>", "| a | b | b |\n| --- | --- | --- |\n| a | c | d |", ""},
		{"links", paragraph("", `<w:hyperlink r:id="web">`+run("a")+`</w:hyperlink><w:hyperlink r:id="bad">`+run(" b ")+`</w:hyperlink>`+
			mark("begin")+`<w:r><w:instrText> HYPERLINK "https://example.org/c" </w:instrText></w:r>`+mark("separate")+run("c")+mark("end")),
			"[a](https://example.org/) b [c](https://example.org/c)", ""},
		{"footnote", paragraph("", run("Claim")+`<w:r><w:footnoteReference w:id="7"/></w:r>`), "Claim[^1]\n\n[^1]: Source.", ""},
		{"equation", paragraph("", `<m:oMath><m:f><m:num><m:r><m:t>π</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>`), `$$\frac{\pi}{2}$$`, ""},
		{"tracked changes", paragraph("", `<w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins>`+run("new")+`</w:ins>`), "new", "Tracked"},
		{"hidden text", paragraph("", run("a")+`<w:r><w:rPr><w:rStyle w:val="Secret"/></w:rPr><w:t>b</w:t></w:r>`), "a", "Hidden"},
		{"text box once", "<w:sdt><w:sdtContent>" + paragraph("", `<w:r><mc:AlternateContent><mc:Choice><w:drawing>`+box+
			`</w:drawing></mc:Choice><mc:Fallback><w:pict>`+box+`</w:pict></mc:Fallback></mc:AlternateContent></w:r>`) + "</w:sdtContent></w:sdt>", "Box", ""},
	}
}

func TestWord(t *testing.T) {
	for _, tt := range wordCases() {
		t.Run(tt.name, func(t *testing.T) { check(t, wordFile(tt.body), tt.want, strings.Fields(tt.note)...) })
	}
}

func slidesFile() parts {
	box := func(holder string, top int, paragraphs string) string {
		return fmt.Sprintf(`<p:sp><p:nvSpPr><p:nvPr>%s</p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="0" y="%d"/></a:xfrm></p:spPr><p:txBody>%s</p:txBody></p:sp>`, holder, top, paragraphs)
	}
	slide := func(attributes, shapes string) string {
		return "<p:sld " + attributes + "><p:cSld><p:spTree>" + shapes + "</p:spTree></p:cSld></p:sld>"
	}
	text := func(words string) string { return paragraph("", run(words)) }
	return parts{
		"ppt/presentation.xml":            `<p:presentation><p:sldIdLst><p:sldId id="9" r:id="b"/><p:sldId id="8" r:id="c"/><p:sldId id="7" r:id="a"/></p:sldIdLst></p:presentation>`,
		"ppt/_rels/presentation.xml.rels": rels("a slide s/1.xml", "b slide s/2.xml", "c slide s/3.xml"),
		"ppt/s/2.xml": slide("", box("", 900000, text("Below"))+box(`<p:ph idx="1"/>`, 0, text("Point")+`<a:p><a:pPr lvl="1"><a:buAutoNum type="arabicPeriod"/></a:pPr>`+run("Step")+`</a:p>`)+
			box(`<p:ph type="title"/>`, 0, text("Tides"))+box(`<p:ph type="sldNum"/>`, 0, text("1"))),
		"ppt/s/_rels/2.xml.rels":    rels("n notesSlide ../notes.xml", "l slideLayout ../layout.xml"),
		"ppt/_rels/layout.xml.rels": rels("m slideMaster master.xml"),
		"ppt/master.xml":            `<p:sldMaster><p:txStyles><p:bodyStyle><a:lvl1pPr><a:buChar char="•"/></a:lvl1pPr></p:bodyStyle></p:txStyles></p:sldMaster>`,
		"ppt/notes.xml":             slide("", box(`<p:ph type="body"/>`, 0, text("Speak slowly."))),
		"ppt/s/3.xml":               slide(`show="0"`, box("", 0, text("Draft"))),
		"ppt/s/1.xml":               slide("", `<p:graphicFrame><a:graphicData><c:chart r:id="c"/></a:graphicData></p:graphicFrame>`),
		"ppt/s/_rels/1.xml.rels":    rels("c chart ../chart.xml"),
		"ppt/chart.xml": `<c:chartSpace><c:chart><c:ser><c:tx><c:v>Ships</c:v></c:tx><c:cat><c:pt idx="0"><c:v>May</c:v></c:pt></c:cat>
			<c:val><c:pt idx="0"><c:v>4</c:v></c:pt></c:val></c:ser></c:chart></c:chartSpace>`,
	}
}

func TestSlides(t *testing.T) {
	check(t, slidesFile(), "## Slide 1: Tides\n\n- Point\n  1. Step\n\nBelow\n\n### Notes\n\nSpeak slowly.\n\n"+
		"## Slide 3\n\nChart\n\n| | Ships |\n| --- | --- |\n| May | 4 |", "Hidden slides")
}

const ledger = `<cols><col min="4" max="4" hidden="1"/></cols><sheetData>
	<row r="1"><c r="A1" t="inlineStr"><is><t>Ledger</t></is></c></row>
	<row r="3"><c r="A3" t="s"><v>0</v></c><c t="str"><v>Day</v></c><c r="D3"><v>9</v></c><c r="XFD3" t="str"><v>Share</v></c></row>
	<row r="4"><c r="A4" t="b"><v>1</v></c><c r="B4" s="1"><v>45292</v></c><c r="XFD4" s="2"><f>1/4</f><v>0.25</v></c></row>
	<row r="1048576"><c r="B1048576" t="e"><v>#N/A</v></c><c r="XFD1048576"><f>SUM(B4)</f></c></row></sheetData>
	<mergeCells><mergeCell ref="A1:XFD1"/><mergeCell ref="A4:A1048576"/></mergeCells><hyperlinks><hyperlink ref="B3" r:id="w"/></hyperlinks>`

func workbookFile(sheet string) parts {
	return parts{
		"xl/workbook.xml":            `<workbook><sheets><sheet name="May" sheetId="1" r:id="a"/><sheet name="Old" state="hidden" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": rels("a worksheet a.xml", "t sharedStrings t.xml", "s styles s.xml"),
		"xl/t.xml":                   `<sst><si><r><t>Pa</t></r><r><t>id_x000D_</t></r><rPh><t>reading</t></rPh></si></sst>`,
		"xl/s.xml":                   `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
		"xl/a.xml":                   "<worksheet>" + sheet + "</worksheet>",
		"xl/_rels/a.xml.rels":        rels("w hyperlink https://example.org/"),
	}
}

func TestSparseWorkbookAsItIsShown(t *testing.T) {
	check(t, workbookFile(ledger), "## May\n\nLedger\n\n| Paid | [Day](https://example.org/) | Share |\n| --- | --- | --- |\n"+
		"| TRUE | 2024-01-01 | 25.0% |\n| TRUE | #N/A | =SUM(B4) |", "Hidden sheets", "hidden rows", "Formulas")
}

func TestAZeroThatWasNeverCalculatedIsNoResult(t *testing.T) {
	file := workbookFile(`<row><c><v>0</v></c><c><f>1+1</f><v>0</v></c><c><f>2+2</f><v>4</v></c></row>`)
	file["xl/workbook.xml"] = `<workbook><sheets><sheet name="May" r:id="a"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>`
	check(t, file, "## May\n\n| 0 | =1+1 | 4 |\n| --- | --- | --- |", "Formulas")
}

func TestATableMayHaveMoreElementsThanOneTree(t *testing.T) {
	row := "<w:tr><w:tc>" + paragraph(strings.Repeat("<a/>", 1000), run("x")) + "</w:tc></w:tr>"
	check(t, wordFile("<w:tbl>"+strings.Repeat(row, 2001)+"</w:tbl>"), "| x |\n| --- |"+strings.Repeat("\n| x |", 2000))
}

func FuzzParts(f *testing.F) {
	files := []parts{slidesFile(), workbookFile(ledger), wordFile("")}
	for _, tt := range wordCases() {
		files = append(files, wordFile(tt.body))
	}
	for _, file := range files {
		for name, text := range file {
			f.Add(name, text)
		}
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		for _, file := range files[:3] {
			if file[name] == "" {
				continue
			}
			file = maps.Clone(file)
			file[name] = text
			if _, err := Parse(t.Context(), file.zipped()); err != nil && !errors.Is(err, document.ErrUnsupported) && !errors.Is(err, document.ErrTooLarge) {
				t.Errorf("error of no known kind: %v", err)
			}
		}
	})
}

func TestWordFormsAndSymbols(t *testing.T) {
	field := func(data string) string {
		return `<w:r><w:fldChar w:fldCharType="begin"><w:ffData>` + data + `</w:ffData></w:fldChar></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>`
	}
	check(t, wordFile(
		paragraph("", field(`<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>`)+run(" Yes ")+
			field(`<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>`)+run(" No"))+
			paragraph("", field(`<w:ddList><w:result w:val="1"/><w:listEntry w:val="Cod"/><w:listEntry w:val="Hake"/></w:ddList>`))+
			paragraph("", `<w:r><w:sym w:font="Symbol" w:char="F0D9"/></w:r><w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>m&#xF062;</w:t></w:r>`)),
		"☒ Yes ☐ No\n\nHake\n\n∧μβ")
}

func TestTextBoxesOnASheet(t *testing.T) {
	check(t, parts{
		"xl/workbook.xml":            `<workbook><sheets><sheet name="Notes" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": rels("a worksheet a.xml"),
		"xl/a.xml":                   `<worksheet><sheetData/><drawing r:id="d"/></worksheet>`,
		"xl/_rels/a.xml.rels":        rels("d drawing d.xml"),
		"xl/d.xml":                   `<wsDr><sp><txBody><a:p><a:r><a:t>In tonnes</a:t></a:r></a:p><a:p><a:r><a:t>Revised</a:t></a:r></a:p></txBody></sp><pic/></wsDr>`,
	}, "## Notes\n\nIn tonnes\n\nRevised", "Charts and pictures")
}
