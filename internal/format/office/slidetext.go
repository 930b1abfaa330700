package office

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/html/omml"
	"github.com/okur-reader/okur/reader/document"
)

// paragraphs reads a box's text. Its bullets come from styles, the nearest first.
func (s *slide) paragraphs(body *xmlscan.Node, styles []*xmlscan.Node) []document.Block {
	var blocks []document.Block
	var open list
	var counts [listLevels]int
	for p := range body.All("p") {
		if !s.canContinue(len(blocks)) {
			return nil
		}
		text := spanWriter{file: s.archive}
		s.runs(&text, p)
		spans := text.finish()
		if spans == nil {
			continue
		}
		level := listLevel(p.Child("pPr").Attr("lvl"))
		bullet := bulletOf(p.Child("pPr"), styles, level)
		clear(counts[level+1:])
		block := paragraphOf(spans)
		switch {
		case bullet.Name() == "buAutoNum":
			value := cmp.Or(number(bullet.Attr("startAt")), 1) + counts[level]
			counts[level]++
			if label := autoLabel(bullet.Attr("type"), value); label != "" {
				block, value = document.Block{Spans: labelled(label, spans)}, -1
			}
			block.In = open.item(level, value)
		case bullet.Name() == "buNone", bullet == nil && level == 0:
			counts[level] = 0
			open.end()
		default:
			counts[level], block.In = 0, open.item(level, -1)
		}
		blocks = append(blocks, block)
	}
	return blocks
}

func bulletOf(properties *xmlscan.Node, styles []*xmlscan.Node, level int) *xmlscan.Node {
	for i := 0; ; i++ {
		for property := range properties.Children() {
			switch property.Name() {
			case "buNone", "buChar", "buBlip", "buAutoNum":
				return property
			}
		}
		if i == len(styles) {
			return nil
		}
		properties = styles[i].Child("lvl" + strconv.Itoa(level+1) + "pPr")
	}
}

// autoLabel returns "" for a scheme that counts in digits.
func autoLabel(scheme string, value int) string {
	for prefix, format := range map[string]string{
		"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman", "romanUc": "upperRoman",
	} {
		if strings.HasPrefix(scheme, prefix) {
			return formatCount(value, format) + "."
		}
	}
	return ""
}

func (s *slide) runs(text *spanWriter, parent *xmlscan.Node) {
	for n := range parent.Children() {
		switch n.Name() {
		case "r", "fld":
			properties := n.Child("rPr")
			link := s.link(s.related, properties.Child("hlinkClick").Attr("id"), "")
			text.add(document.Span{Text: n.Child("t").Text(), Marks: slideMarks(properties), Link: link})
		case "br":
			text.add(document.Span{Kind: document.LineBreak})
		case "m":
			for equation := range n.All("oMath") {
				text.add(omml.Formula(equation))
			}
		case "AlternateContent":
			s.runs(text, chosen(n))
		}
	}
}

func slideMarks(properties *xmlscan.Node) document.Marks {
	var marks document.Marks
	if isTrue(properties.Attr("b")) {
		marks |= document.Strong
	}
	if isTrue(properties.Attr("i")) {
		marks |= document.Emphasis
	}
	if strike := properties.Attr("strike"); strike != "" && strike != "noStrike" {
		marks |= document.Strike
	}
	if raised := number(properties.Attr("baseline")); raised > 0 {
		marks |= document.Superscript
	} else if raised < 0 {
		marks |= document.Subscript
	}
	return marks
}
