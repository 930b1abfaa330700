package pdf

import (
	"fmt"
	"slices"
	"strings"
)

// A fixture is a small PDF on Letter pages, in the standard fonts.
type fixture struct {
	pages     []string // content streams
	info      string
	bookmarks []string // each leads to the first page
	extra     string   // entries for every page
	catalog   string
	objects   []string // from number 100 on
	trailer   string
}

const (
	regular = "R"
	bold    = "B"
	mono    = "M"
)

// at draws text with its baseline at y from the top.
func at(x, y float64, font string, size float64, text string) string {
	escaped := strings.NewReplacer("(", `\(`, ")", `\)`, "•", `\225`).Replace(text)
	return fmt.Sprintf("BT /%s %g Tf %g %g Td (%s) Tj ET\n", font, size, x, 792-y, escaped)
}

// lines draws ordinary text, 12 points apart.
func lines(x, y float64, texts ...string) string {
	var content strings.Builder
	for i, text := range texts {
		content.WriteString(at(x, y+12*float64(i), regular, 10, text))
	}
	return content.String()
}

// row draws cells 120 points apart.
func row(y float64, cells ...string) string {
	var content strings.Builder
	for i, cell := range cells {
		content.WriteString(at(72+120*float64(i), y, regular, 10, cell))
	}
	return content.String()
}

func (f fixture) bytes() []byte {
	const firstPage = 5
	firstBookmark := firstPage + 2*len(f.pages)
	var kids, fonts string
	for i := range f.pages {
		kids += fmt.Sprintf("%d 0 R ", firstPage+2*i)
	}
	for _, font := range [][2]string{{regular, "Helvetica"}, {bold, "Helvetica-Bold"}, {mono, "Courier"}} {
		fonts += fmt.Sprintf("/%s <</Type/Font/Subtype/Type1/BaseFont/%s/Encoding/WinAnsiEncoding>>", font[0], font[1])
	}
	fonts += "/T <</Type/Font/Subtype/Type1/BaseFont/CMSY10/FirstChar 48/LastChar 49/Widths[275 278]/Encoding<</Differences[48/prime/bar]>>>>"
	// Fonts that are not embedded: a Chinese one, one with no meanings, one whose name hides its even widths.
	fonts += "/C <</Type/Font/Subtype/Type0/BaseFont/SimSun/Encoding/GBK-EUC-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/SimSun" +
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>"
	fonts += "/U <</Type/Font/Subtype/Type0/BaseFont/Secret/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/Secret" +
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>>"
	fonts += "/E <</Type/Font/Subtype/Type1/BaseFont/Ledger/Encoding/WinAnsiEncoding/FirstChar 32/LastChar 126/Widths[" + strings.Repeat("600 ", 95) + "]>>"
	// And one whose flags claim fixed pitch, against its widths.
	fonts += "/F <</Type/Font/Subtype/Type1/BaseFont/Sans/Encoding/WinAnsiEncoding/FontDescriptor<</Flags 33>>/FirstChar 32/LastChar 126/Widths[" +
		strings.Repeat("550 ", 'i'-32) + "280 " + strings.Repeat("550 ", 126-'i') + "]>>"
	objects := []string{
		"<</Type/Catalog/Pages 2 0 R/Outlines 4 0 R" + f.catalog + ">>",
		fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]/Resources<</Font<<%s>>>>>>", len(f.pages), kids, fonts),
		"<<" + f.info + ">>",
		fmt.Sprintf("<</First %d 0 R>>", firstBookmark),
	}
	for i, content := range f.pages {
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents %d 0 R%s>>", firstPage+2*i+1, f.extra),
			fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(content), content))
	}
	for i, title := range f.bookmarks { // each is the child of the one before
		objects = append(objects, fmt.Sprintf("<</Title(%s)/Dest[%d 0 R/Fit]/First %d 0 R>>", title, firstPage, firstBookmark+i+1))
	}
	if f.objects != nil {
		objects = append(append(objects, slices.Repeat([]string{"null"}, 99-len(objects))...), f.objects...)
	}
	file := []byte("%PDF-1.4\n")
	index := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		index = fmt.Appendf(index, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "%strailer\n<</Size %d/Root 1 0 R/Info 3 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", index, len(objects)+1, f.trailer, len(file))
}

func onePage(content ...string) []byte {
	return fixture{pages: []string{strings.Join(content, "")}}.bytes()
}

// book has full pages of text.
func book(pages int) []byte {
	var f fixture
	for page := range pages {
		content := at(72, 60, bold, 14, fmt.Sprintf("Section %d", page+1))
		for line := range 50 {
			text := fmt.Sprintf("line %d of page %d carries ordinary words about rivers, harbours and the ships that use them", line, page)
			content += lines(72, float64(90+12*line+6*(line/5)), text)
		}
		f.pages = append(f.pages, content)
	}
	return f.bytes()
}
