package office

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// An openReader reads an OpenDocument file: ODT, ODS or ODP.
type openReader struct {
	*archive
	styles   map[string]*xmlscan.Node // by family and name
	controls map[string]*xmlscan.Node // of forms, by id
	counts   map[string]int           // the last number that each list style gave
	notes    []document.Block
	cited    int
	title    string

	inSheets, inObject bool
}

func readOpenDocument(a *archive) *document.Document {
	if a.tree("META-INF/manifest.xml").Find("encryption-data") != nil {
		a.fail(fmt.Errorf("%w: the OpenDocument file is protected by a password", document.ErrUnsupported))
	}
	about := a.tree("meta.xml").Child("meta")
	doc := &document.Document{Metadata: metadataOf(about)}
	doc.Author = cmp.Or(strings.TrimSpace(about.Child("initial-creator").Text()), doc.Author)
	o := &openReader{archive: a, styles: map[string]*xmlscan.Node{}, controls: map[string]*xmlscan.Node{}, counts: map[string]int{}}
	shared := a.tree("styles.xml")
	o.addStyles(shared.Child("styles"))
	s := a.scan(a.read("content.xml"))
	for s.Next() && a.err == nil {
		switch s.Name {
		case "document-content", "body":
		case "automatic-styles":
			o.addStyles(s.Tree())
		case "text":
			doc.Blocks = o.text(s)
			o.countHeaders(shared)
		case "spreadsheet":
			o.inSheets = true
			doc.Blocks = o.sheets(s)
		case "presentation", "drawing":
			doc.Blocks = o.slides(s)
		default:
			s.Skip()
		}
	}
	a.fail(s.Err())
	doc.Blocks, doc.Title = append(doc.Blocks, o.notes...), cmp.Or(doc.Title, o.title)
	return doc
}

func (o *openReader) countHeaders(styles *xmlscan.Node) {
	for p := range styles.Child("master-styles").All("p") {
		if p.Text() != "" || p.Child("span") != nil {
			o.losses[headers]++
		}
	}
}

func (o *openReader) addStyles(parent *xmlscan.Node) {
	for style := range parent.Children() {
		o.styles[cmp.Or(style.Attr("family"), style.Name())+" "+style.Attr("name")] = style
	}
}

// lineage returns a style and those that it is based on.
func (o *openReader) lineage(family, name string) (styles []*xmlscan.Node) {
	const longest = 16 // styles may name each other
	for style := o.styles[family+" "+name]; style != nil && len(styles) < longest; style = o.styles[family+" "+style.Attr("parent-style-name")] {
		styles = append(styles, style)
	}
	return styles
}

// property returns what a style says, or inherits, in one group of its properties.
func (o *openReader) property(family, name, group, property string) string {
	for _, style := range o.lineage(family, name) {
		if value := style.Child(group).Attr(property); value != "" {
			return value
		}
	}
	return ""
}

// roleOf knows a paragraph's role by the names that LibreOffice and Word give their styles.
func (o *openReader) roleOf(name string) role {
	for _, style := range o.lineage("paragraph", name) {
		switch style.Attr("name") {
		case "Title":
			return titleRole
		case "Preformatted_20_Text", "Source_20_Code":
			return codeRole
		case "Quotations", "Quote":
			return quoteRole
		}
	}
	return plainRole
}

// slides gives each slide a heading, as for PowerPoint.
func (o *openReader) slides(s *xmlscan.Scanner) (blocks []document.Block) {
	count := 0
	for page := range s.Trees("page") {
		if count++; !o.canContinue(len(blocks)) {
			break
		}
		if o.property("drawing-page", page.Attr("style-name"), "drawing-page-properties", "visibility") == "hidden" {
			o.losses[hiddenSlides]++
			continue
		}
		var title []document.Span
		var shapes []shape
		for n := range page.Children() {
			switch class := n.Attr("class"); {
			case n.Name() == "notes", class == "page-number", class == "date-time", class == "footer":
			case class == "title" && title == nil:
				title = cellOf(o.drawn(n))
			default:
				shapes = append(shapes, shape{o.drawn(n), lengthOf(n.Attr(":x")), lengthOf(n.Attr(":y")), n.Attr(":y") != ""})
			}
		}
		if count == 1 {
			o.title = words.OneLine(document.TextOf(title))
		}
		blocks = append(blocks, slideOf(count, title, inReadingOrder(shapes), o.drawn(page.Child("notes")))...)
	}
	return blocks
}

// lengthOf returns a length such as "2.5cm" in PowerPoint's unit.
func lengthOf(length string) int {
	perUnit := map[string]float64{"cm": 360_000, "mm": 36_000, "in": 914_400, "pt": 12_700}
	digits := strings.TrimRight(length, "cminpt")
	value, _ := strconv.ParseFloat(digits, 64)
	return int(value * perUnit[length[len(digits):]])
}
