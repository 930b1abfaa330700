package office

import (
	"strings"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/reader/document"
)

// A role is what a style's name says of its text.
type role uint8

const (
	plainRole role = iota
	titleRole
	quoteRole
	codeRole
)

// A wordStyle is what Okur needs of a paragraph's or a run's properties.
type wordStyle struct {
	role      role
	heading   int // from 1
	listID    string
	listLevel int
	listDepth int // "List Bullet 2" is a list of its own, set one step in
	marks     document.Marks
	hidden    bool
}

type wordStyles struct {
	nodes    map[string]*xmlscan.Node
	resolved map[string]wordStyle
}

func newWordStyles(root *xmlscan.Node) *wordStyles {
	s := &wordStyles{nodes: map[string]*xmlscan.Node{}, resolved: map[string]wordStyle{}}
	for style := range root.All("style") {
		s.nodes[style.Attr("styleId")] = style
	}
	return s
}

// byID returns a style with what it inherits.
func (s *wordStyles) byID(id string, depth int) wordStyle {
	const maxInherited = 20 // styles may be based on each other
	style, known := s.resolved[id]
	if known || id == "" || depth > maxInherited {
		return style
	}
	n := s.nodes[id]
	style = s.byID(n.Child("basedOn").Attr("val"), depth+1)
	// Built-in styles keep their English names in every language; their ids do not.
	if n == nil {
		style.takeName(id)
	}
	style.takeName(n.Child("name").Attr("val"))
	style.takeParagraph(n.Child("pPr"))
	style.takeRun(n.Child("rPr"))
	s.resolved[id] = style
	return style
}

func (s *wordStyles) ofParagraph(properties *xmlscan.Node) wordStyle {
	style := s.byID(properties.Child("pStyle").Attr("val"), 0)
	style.takeParagraph(properties)
	return style
}

func (s *wordStyles) ofRun(properties *xmlscan.Node, inHidden bool) (marks document.Marks, hidden bool) {
	style := s.byID(properties.Child("rStyle").Attr("val"), 0)
	style.hidden = style.hidden || inHidden
	if style.takeRun(properties); style.role == codeRole {
		style.marks |= document.InlineCode
	}
	return style.marks, style.hidden
}

func (s *wordStyle) takeName(name string) {
	name = strings.ReplaceAll(strings.ToLower(name), " ", "")
	stem := strings.TrimRight(name, "123456789")
	switch level := number(name[len(stem):]); stem {
	case "heading":
		s.heading = level
	case "title":
		s.role, s.heading = titleRole, 1
	case "subtitle", "author", "date":
		s.role, s.heading = plainRole, 0
	case "listbullet", "listnumber":
		s.listDepth = max(0, level-1)
	case "quote", "intensequote", "blocktext", "quotations":
		s.role = quoteRole
	case "code", "codeblock", "sourcecode", "htmlpreformatted", "preformattedtext", "htmlcode", "verbatimchar", "sourcetext":
		s.role = codeRole
	}
}

func (s *wordStyle) takeParagraph(properties *xmlscan.Node) {
	const bodyText = 9 // the outline level that means none
	if level := properties.Child("outlineLvl"); level != nil && s.role != titleRole {
		s.heading = (max(0, number(level.Attr("val"))) + 1) % (bodyText + 1)
	}
	if id := properties.Child("numPr", "numId"); id != nil {
		s.listID = id.Attr("val")
	}
	if level := properties.Child("numPr", "ilvl"); level != nil {
		s.listLevel = listLevel(level.Attr("val"))
	}
}

func (s *wordStyle) takeRun(properties *xmlscan.Node) {
	for property := range properties.Children() {
		var mark document.Marks
		switch property.Name() {
		case "b":
			mark = document.Strong
		case "i":
			mark = document.Emphasis
		case "strike", "dstrike":
			mark = document.Strike
		case "vanish":
			s.hidden = isOn(property)
		case "vertAlign":
			s.marks &^= document.Superscript | document.Subscript
			s.marks |= map[string]document.Marks{"superscript": document.Superscript, "subscript": document.Subscript}[property.Attr("val")]
		}
		if s.marks &^= mark; mark != 0 && isOn(property) {
			s.marks |= mark
		}
	}
}

func isOn(property *xmlscan.Node) bool {
	value := property.Attr("val")
	return value != "0" && value != "false" && value != "off"
}
