package service

import (
	"fmt"
	"strconv"
	"strings"
)

// LeftOutLine says what LeftOut does, for a caller who gets only text. It is
// empty if nothing was left out.
func (r *Result) LeftOutLine(plain bool) string { return r.leftOutLine(plain, "scope: page") }

// ClosingLines are a page's notes and what was left out of it, for a caller
// whose way to ask for the whole page is wholePage.
func (r *Result) ClosingLines(plain bool, wholePage string) string {
	return strings.TrimSpace(paragraphs(noteLines(r.Notes(), plain), r.leftOutLine(plain, wholePage)))
}

func (r *Result) leftOutLine(plain bool, wholePage string) string {
	if len(r.LeftOut) == 0 {
		return ""
	}
	parts := make([]string, len(r.LeftOut))
	for i, part := range r.LeftOut {
		label := part.Label
		if part.Parts == 1 {
			label = asText(strconv.Quote(label), plain)
		}
		if parts[i] = fmt.Sprintf("%s (%d tokens)", label, part.Tokens); part.Tokens == 1 {
			parts[i] = label + " (1 token)"
		}
	}
	return "[Okur: left out of the main content: " + strings.Join(parts, ", ") + ". Read with " + wholePage + " to get it.]"
}

// TextWithNotes is Text, closed by the page's notes and LeftOutLine if there are any.
func (r *Result) TextWithNotes(plain bool) string {
	if closing := r.closingLines(plain); closing != "" {
		return paragraphs(r.Text, closing)
	}
	return r.Text
}
