package office

import (
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/office/numfmt"
	"github.com/okur-reader/okur/internal/format/tabular"
	"github.com/okur-reader/okur/internal/format/weblink"
	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// A workbook holds what the sheets of an XLSX file share.
//
// excelize (v2.11.1) cannot take this reader's place. To give merged cells and
// links it loads a whole sheet, with every empty cell of a row: 680 MB for a
// million cells, and 650 MB for a 3 KB file of 400 cells far apart, where the
// limit is 300 MB. It also differs on 9 of numfmt's 32 test cases: it cuts a
// 15-digit number to 9 digits, and drops the unit of `General" kg"`.
type workbook struct {
	*archive
	texts    []string
	formats  []*numfmt.Format // by cell style
	drawings []string         // the parts that the sheet just read has drawn over it
	from1904 bool
	// recalculates is set by the programs that save 0 for each formula, and leave the rest to Excel.
	recalculates bool
}

func readWorkbook(a *archive, doc *document.Document, root *xmlscan.Node, related relations) {
	b := &workbook{archive: a, from1904: isTrue(root.Child("workbookPr").Attr("date1904"))}
	b.recalculates = isTrue(root.Child("calcPr").Attr("fullCalcOnLoad"))
	b.readTexts(related.part("sharedStrings"))
	b.readFormats(a.tree(related.part("styles")))
	for entry := range root.Child("sheets").Children() {
		part := related[entry.Attr(":id")].target
		switch state := entry.Attr("state"); {
		case state != "" && state != "visible":
			a.losses[hiddenSheets]++
		case !a.has(part):
			a.losses[missingSheets]++
		default:
			blocks, err := tabular.Blocks(b.readSheet(part), &a.budget)
			a.fail(err)
			if blocks = append(blocks, b.textBoxes()...); len(blocks) > 0 {
				doc.Blocks = append(append(doc.Blocks, headingOf(2, document.Plain(entry.Attr("name")))), blocks...)
			}
		}
	}
}

// textBoxes returns the text that is drawn over the sheet just read.
func (b *workbook) textBoxes() (blocks []document.Block) {
	for _, part := range b.drawings {
		drawing := b.tree(part)
		if drawing.Find("pic") != nil || drawing.Find("graphicFrame") != nil {
			b.losses[drawings]++
		}
		for shape := range drawing.All("sp") {
			if isTrue(shape.Find("cNvPr").Attr("hidden")) {
				b.losses[hiddenText]++
				continue
			}
			for p := range shape.All("p") {
				if text := strings.TrimSpace(drawnLine(p)); text != "" && b.takeSpan() {
					blocks = append(blocks, document.Block{Spans: document.Plain(text)})
				}
			}
		}
	}
	b.drawings = nil
	return blocks
}

func (b *workbook) readTexts(part string) {
	text := b.read(part)
	b.texts = make([]string, 0, min(strings.Count(text, "si>")/2, tabular.MaxCells))
	s := xmlscan.New(text)
	for s.Next() {
		if s.Name == "si" {
			b.texts = append(b.texts, richText(s))
		}
		if len(b.texts) > tabular.MaxCells {
			b.fail(tabular.ErrTooManyCells)
			return
		}
	}
	b.fail(s.Err())
}

// richText returns the text of a string's runs, without the readings that Japanese Excel adds.
func richText(s *xmlscan.Scanner) string {
	runs := make([]string, 0, 4)
	for depth := s.Depth(); s.NextIn(depth); {
		switch s.Name {
		case "t":
			runs = append(runs, s.Text())
		case "rPh":
			s.Skip()
		}
	}
	return strings.TrimSpace(unescapeCell(strings.Join(runs, "")))
}

// unescapeCell undoes the _x000D_ by which Excel writes control characters.
func unescapeCell(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if rest := text[i:]; len(rest) >= 7 && rest[:2] == "_x" && rest[6] == '_' {
			if code, err := strconv.ParseUint(rest[2:6], 16, 16); err == nil {
				if code >= ' ' || code == '\n' || code == '\t' {
					plain.WriteRune(rune(code))
				}
				i += 6
				continue
			}
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}

func (b *workbook) readFormats(styles *xmlscan.Node) {
	byID := map[int]*numfmt.Format{}
	for custom := range styles.Child("numFmts").Children() {
		byID[number(custom.Attr("numFmtId"))] = numfmt.Parse(custom.Attr("formatCode"))
	}
	for style := range styles.Child("cellXfs").Children() {
		id := number(style.Attr("numFmtId"))
		if byID[id] == nil {
			byID[id] = numfmt.BuiltIn(id)
		}
		b.formats = append(b.formats, byID[id])
	}
}

// value reads the cell that s is at, and returns it as the sheet shows it.
func (b *workbook) value(s *xmlscan.Scanner) (text, link string) {
	cell := s.Tag
	var formula string
	for depth := s.Depth(); s.NextIn(depth); {
		switch s.Name {
		case "v":
			text = s.Text()
		case "f":
			formula = s.Text()
		case "is":
			text = richText(s)
		}
	}
	if arguments, found := strings.CutPrefix(formula, `HYPERLINK("`); found {
		if address, rest, _ := strings.Cut(arguments, `"`); !strings.HasPrefix(strings.TrimSpace(rest), "&") {
			link = weblink.Clean(address)
		}
	}
	switch kind := cell.Attr("t"); {
	case formula != "" && kind != "str" && (text == "" || text == "0" && b.recalculates):
		b.losses[uncalculated]++
		return "=" + formula, link
	case text == "":
	case kind == "s":
		if index := number(strings.TrimSpace(text)); 0 <= index && index < len(b.texts) {
			return b.texts[index], link
		}
		b.fail(errCorrupt)
	case kind == "b":
		return strings.ToUpper(strconv.FormatBool(isTrue(text))), link
	case kind == "d":
		return strings.TrimSuffix(strings.TrimSuffix(text, "Z"), "T00:00:00"), link
	case kind == "" || kind == "n":
		return b.formatted(text, number(cell.Attr("s"))), link
	}
	return text, link
}

func (b *workbook) formatted(text string, style int) string {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return text
	}
	var format *numfmt.Format
	if 0 <= style && style < len(b.formats) {
		format = b.formats[style]
	}
	shown := format.Number(value, b.from1904)
	b.takeBytes(uint64(max(0, len(shown)-len(text)))) // a format can make a long text of one digit
	return shown
}
