package office

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/symbolfont"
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
			t.read(n, t.link(t.related, n.Attr("id"), n.Attr("anchor")))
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
	font := run.Child("rPr", "rFonts").Attr("ascii")
	isPictureFont := font == "Symbol" || strings.HasPrefix(font, "Wingdings")
	for n := range run.Children() {
		span := document.Span{Marks: marks, Link: link}
		visible := !hidden
		for _, open := range t.fields {
			span.Link, visible = cmp.Or(open.link, span.Link), visible && open.shown
		}
		switch name := n.Name(); {
		case name == "fldChar", name == "instrText":
			if span.Text = formAnswer(n.Child("ffData")); span.Text != "" && visible {
				t.add(span)
			}
			t.field(n)
		case visible && name == "t" && isPictureFont:
			span.Text = strings.Map(func(r rune) rune { return symbol(font, r) }, n.Text())
			t.add(span)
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
		code, _ := strconv.ParseUint(n.Attr("char"), 16, 16)
		span.Text = string(symbol(n.Attr("font"), rune(code)))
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
	const maxOpen = 32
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

// maxCode is about how much of a field's code is read.
const maxCode = 4096

func fieldLink(code string) string {
	if words := strings.Fields(code[:min(len(code), 4*maxCode)]); len(words) > 1 && words[0] == "HYPERLINK" {
		return weblink.Clean(strings.Trim(words[1], `"`))
	}
	return ""
}

// formAnswer returns what a form's checkbox or drop-down list shows, which is in no run of text.
func formAnswer(data *xmlscan.Node) string {
	if box := data.Child("checkBox"); box != nil {
		state := cmp.Or(box.Child("checked"), box.Child("default"))
		if value := state.Attr("val"); state != nil && (value == "" || value == "on" || isTrue(value)) {
			return "☒"
		}
		return "☐"
	}
	list := data.Child("ddList")
	chosen := number(cmp.Or(list.Child("result"), list.Child("default")).Attr("val"))
	for entry := range list.All("listEntry") {
		if chosen--; chosen < 0 {
			return entry.Attr("val")
		}
	}
	return ""
}

// symbol returns the character that a code stands for in a font.
func symbol(font string, code rune) rune {
	if r, known := symbolfont.Rune(font, code); known {
		return r
	}
	if code < ' ' || symbolfont.IsPrivate(code) || strings.Contains(font, "dings") {
		return '\uFFFD'
	}
	return code
}
