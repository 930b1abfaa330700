package markdown

import (
	"slices"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/reader/document"
)

func (in *inline) appendPlain(out []byte) []byte {
	for i := range in.pieces {
		p := &in.pieces[i]
		if p.gap == breakGap && in.where == inParagraph {
			out = append(out, '\n')
		} else if p.gap != noGap {
			out = append(out, ' ')
		}
		text := withoutLineEnds(p.Text)
		if in.where == inCell {
			text = strings.ReplaceAll(text, "\t", " ")
		}
		switch {
		case p.Kind == document.InlineMath:
			text = "$" + text + "$"
		case p.Kind == document.FootnoteRef:
			text = footnoteMark(text, true)
		case p.Marks&document.Superscript != 0:
			text = script(text, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", "^")
		case p.Marks&document.Subscript != 0:
			text = script(text, "₀₁₂₃₄₅₆₇₈₉₊₋₋", "_")
		}
		// Unmarked, an old price would read as a second one that holds.
		if in.isStruck(i) && !in.isStruck(i-1) {
			out = append(out, "~~"...)
		}
		out = append(out, text...)
		if in.isStruck(i) && !in.isStruck(i+1) {
			out = append(out, "~~"...)
		}
	}
	return out
}

func (in *inline) isStruck(i int) bool {
	return i >= 0 && i < len(in.pieces) && in.pieces[i].Marks&document.Strike != 0
}

// script sets raised or lowered text apart, so that ten to the sixth is not
// 106. Forms are the raised or lowered digits and signs.
func script(text, forms, sign string) string {
	ordinary := []rune("0123456789+-−")
	if strings.Trim(text, string(ordinary)) == "" {
		shifted := []rune(forms)
		return strings.Map(func(r rune) rune { return shifted[slices.Index(ordinary, r)] }, text)
	}
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	switch {
	case text == "st" || text == "nd" || text == "rd" || text == "th", text[0] == '[', !strings.ContainsFunc(text, isWord):
		return text
	case len(text) == 1:
		return sign + text
	}
	return sign + "(" + text + ")"
}
