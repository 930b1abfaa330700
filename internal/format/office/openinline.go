package office

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/weblink"
	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// An openText is the inline content of one OpenDocument paragraph.
type openText struct {
	*openReader
	spanWriter
	floating []document.Block // frames, which follow the paragraph
}

// read adds the text in parent, with the marks and link of look.
func (t *openText) read(parent *xmlscan.Node, look document.Span) {
	for text, n := range parent.Content() {
		t.write(collapse(text), look)
		switch inner := look; n.Name() {
		case "":
		case "s":
			const most = 200
			t.write(strings.Repeat(" ", min(max(number(n.Attr("c")), 1), most)), look)
		case "tab":
			t.write("\t", look)
		case "line-break":
			t.add(document.Span{Kind: document.LineBreak})
		case "span":
			t.span(n, look)
		case "a":
			inner.Link = weblink.Clean(n.Attr("href"))
			t.read(n, inner)
		case "note":
			t.note(n)
		case "control", "fieldmark":
			t.write(t.answer(n), look)
		case "annotation":
			t.losses[comments]++
		case "hidden-text", "script":
			t.losses[hiddenText]++
		case "ruby-text":
		case "frame", "custom-shape", "g", "rect":
			t.frame(n)
		default:
			t.read(n, look)
		}
	}
}

// frame keeps a formula in its line.
func (t *openText) frame(n *xmlscan.Node) {
	if blocks := t.drawn(n); len(blocks) == 1 && blocks[0].Kind == document.Math {
		t.add(spansOf(blocks[0])[0])
	} else {
		t.floating = append(t.floating, blocks...)
	}
}

func (t *openText) write(text string, look document.Span) {
	if look.Text = text; text != "" && t.takeBytes(uint64(strings.Count(text, "  "))) {
		t.add(look)
	}
}

// collapse makes one space of the blank space that only lays out the XML.
func collapse(text string) string {
	if !strings.ContainsAny(text, "\n\r\t") {
		return text
	}
	words := strings.FieldsFunc("."+text+".", func(r rune) bool { return r <= ' ' })
	joined := strings.Join(words, " ")
	return joined[1 : len(joined)-1]
}

func (t *openText) span(n *xmlscan.Node, look document.Span) {
	property := func(name string) string { return t.property("text", n.Attr("style-name"), "text-properties", name) }
	if property("display") == "none" {
		t.losses[hiddenText]++
		return
	}
	mark := func(marks document.Marks, isSet bool) {
		if isSet {
			look.Marks |= marks
		}
	}
	rise, _, _ := strings.Cut(property("text-position"), " ")
	mark(document.Strong, property("font-weight") == "bold")
	mark(document.Emphasis, property("font-style") == "italic")
	mark(document.Strike, cmp.Or(property("text-line-through-style"), "none") != "none")
	mark(document.Superscript, rise == "super" || number(strings.TrimSuffix(rise, "%")) > 0)
	mark(document.Subscript, rise == "sub" || strings.HasPrefix(rise, "-"))
	t.read(n, look)
}

func (t *openText) note(n *xmlscan.Node) {
	t.cited++
	container := &document.Container{Kind: document.Footnote, Label: strconv.Itoa(t.cited)}
	t.add(document.Span{Kind: document.FootnoteRef, Text: container.Label})
	blocks := t.blocksIn(n.Child("note-body"), container)
	t.notes = append(t.notes, blocks...)
	t.canContinue(len(t.notes))
}

// answer returns what a form's control shows, or a checkbox that came from Word.
func (t *openText) answer(n *xmlscan.Node) string {
	control := t.controls[n.Attr("control")]
	isTicked := control.Attr("current-state") == "checked" || isTrue(control.Attr("current-selected"))
	for parameter := range n.All("param") {
		isTicked = isTicked || parameter.Attr("name") == "Checkbox_Checked" && isTrue(parameter.Attr("value"))
	}
	switch {
	case control.Name() == "password":
		return ""
	case control.Name() != "checkbox" && control.Name() != "radio" && !strings.HasSuffix(n.Attr("type"), "FORMCHECKBOX"):
		return control.Attr("current-value")
	case isTicked:
		return strings.TrimSpace("☒ " + control.Attr("label"))
	}
	return strings.TrimSpace("☐ " + control.Attr("label"))
}
