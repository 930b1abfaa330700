package office

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/weblink"
	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/html/omml"
	"github.com/okur-reader/okur/reader/document"
)

// A field is a code, such as HYPERLINK, followed by the text that it shows.
type field struct {
	code  string
	shown bool // the code is over
	link  string
}

// A wordText is the inline content of one paragraph.
type wordText struct {
	*wordReader
	spanWriter
	hidden   bool             // by the paragraph's style
	floating []document.Block // text boxes and charts, which follow the paragraph
}

func (t *wordText) read(parent *xmlscan.Node, link string) {
	for n := range parent.Children() {
		switch n.Name() {
		case "pPr", "sdtPr":
		case "r":
			t.run(n, link)
		case "hyperlink":
			t.read(n, t.related.link(n.Attr("id"), n.Attr("anchor")))
		case "fldSimple":
			t.read(n, cmp.Or(fieldLink(n.Attr("instr")), link))
		case "del", "moveFrom":
			t.losses[trackedChanges]++
		case "ins", "moveTo":
			t.losses[trackedChanges]++
			t.read(n, link)
		case "oMath":
			t.add(omml.Formula(n))
		case "AlternateContent":
			t.read(chosen(n), link)
		default:
			t.read(n, link)
		}
	}
}

func (t *wordText) run(run *xmlscan.Node, link string) {
	marks, hidden := t.styles.ofRun(run.Child("rPr"), t.hidden)
	for n := range run.Children() {
		span := document.Span{Marks: marks, Link: link}
		visible := !hidden
		for _, open := range t.fields {
			span.Link, visible = cmp.Or(open.link, span.Link), visible && open.shown
		}
		switch name := n.Name(); {
		case name == "fldChar", name == "instrText":
			t.field(n)
		case visible:
			t.runContent(n, span)
		case hidden && name == "t":
			t.losses[hiddenText]++
		}
	}
}

// runContent adds n, with the marks and link of span.
func (t *wordText) runContent(n *xmlscan.Node, span document.Span) {
	switch n.Name() {
	case "t":
		span.Text = strings.ReplaceAll(n.Text(), "\n", " ")
	case "tab", "ptab":
		span.Text = "\t"
	case "noBreakHyphen":
		span.Text = "-"
	case "sym":
		span.Text = symbol(n.Attr("font"), n.Attr("char"))
	case "br", "cr":
		span = document.Span{Kind: document.LineBreak}
	case "footnoteReference", "endnoteReference":
		span = document.Span{Kind: document.FootnoteRef, Text: t.cite(noteID{strings.TrimSuffix(n.Name(), "Reference"), n.Attr("id")})}
	case "commentReference":
		t.losses[comments]++
	case "ruby":
		t.read(n.Child("rubyBase"), span.Link)
	case "drawing", "pict":
		t.drawing(n)
	case "object":
		t.losses[objects]++
	case "AlternateContent":
		for inner := range chosen(n).Children() {
			t.runContent(inner, span)
		}
	}
	if span.Text != "" || span.Kind != document.Text {
		t.add(span)
	}
}

func (t *wordText) drawing(n *xmlscan.Node) {
	if isTrue(n.Find("docPr").Attr("hidden")) {
		t.losses[hiddenText]++
		return
	}
	fields := t.fields
	t.fields = nil
	for box := range n.All("txbxContent") {
		t.floating = append(t.floating, t.blocksIn(box)...)
	}
	t.fields = fields
	t.floating = append(t.floating, t.graphic(n.Find("graphicData"), t.related)...)
	if n.Find("txbxContent") == nil && (n.Find("blip") != nil || n.Find("imagedata") != nil) {
		t.add(t.picture(n.Find("docPr")))
	}
}

func (t *wordText) field(n *xmlscan.Node) {
	const maxOpen, maxCode = 32, 4096
	last := len(t.fields) - 1
	switch kind := n.Attr("fldCharType"); {
	case kind == "begin" && last < maxOpen:
		t.fields = append(t.fields, field{})
	case last < 0:
	case kind == "end":
		t.fields = t.fields[:last]
	case kind == "separate":
		t.fields[last] = field{shown: true, link: fieldLink(t.fields[last].code)}
	case len(t.fields[last].code) < maxCode:
		t.fields[last].code += n.Text()
	}
}

func fieldLink(code string) string {
	if words := strings.Fields(code); len(words) > 1 && words[0] == "HYPERLINK" {
		return weblink.Clean(strings.Trim(words[1], `"`))
	}
	return ""
}

// symbol returns the character that a code stands for in the old picture fonts.
func symbol(font, code string) string {
	const fromA = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ"
	value, _ := strconv.ParseUint(code, 16, 16)
	r := rune(value)
	var signs map[rune]string
	switch {
	case font == "Symbol" && 'A' <= r&0xFF && r&0xFF <= 'z':
		return string([]rune(fromA)[r&0xFF-'A'])
	case font == "Symbol":
		signs = map[rune]string{
			0x2D: "−", 0xA3: "≤", 0xA5: "∞", 0xAC: "←", 0xAE: "→", 0xB0: "°", 0xB1: "±", 0xB3: "≥", 0xB4: "×",
			0xB7: "•", 0xB8: "÷", 0xB9: "≠", 0xBB: "≈", 0xD2: "®", 0xD3: "©", 0xD4: "™", 0xD6: "√",
		}
	case font == "Wingdings":
		signs = map[rune]string{0x6F: "☐", 0xA8: "☐", 0xE0: "→", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑"}
	case ' ' <= r && r < 0xF000:
		return string(r)
	}
	return cmp.Or(signs[r&0xFF], "\uFFFD")
}
