// Package words tidies text of any length.
package words

import "strings"

// OneLine returns the words of text with single spaces between them. A list of
// them, as strings.Fields gives, can take eight times the memory of the text.
func OneLine(text string) string {
	var line strings.Builder
	line.Grow(len(text))
	for word := range strings.FieldsSeq(text) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}

// Cut returns the whole characters in the first limit bytes of text. A part is
// a copy, so that it does not keep the rest in memory.
func Cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.Clone(strings.ToValidUTF8(text[:limit], ""))
}
