package format

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/okur-reader/okur/internal/format/tabular"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// clean removes the characters that hide a message from people or steer a terminal,
// and checks the size of the document's text.
func clean(doc *document.Document) (err error) {
	var budget tabular.Budget
	cleanTexts := func(texts ...*string) {
		for _, text := range texts {
			err = budget.TakeText(1 + len(*text)) // an empty one counts too
			*text = document.StripInvisible(*text)
		}
	}
	cleanSpans := func(spans []document.Span) {
		for i := 0; i < len(spans) && err == nil; i++ {
			span := &spans[i]
			if span.Link != span.Text { // a bare address is written once
				err = budget.TakeText(len(span.Link))
			}
			span.Text = stripControls(span.Text)
			cleanTexts(&span.Text)
		}
	}
	cleanMetadata(&doc.Metadata)
	for i := range doc.Blocks {
		block := &doc.Blocks[i]
		cleanTexts(&block.Text, &block.Language)
		cleanSpans(block.Spans)
		for _, row := range block.Rows {
			for _, cell := range row {
				cleanSpans(cell)
			}
		}
	}
	return err
}

// cleanMetadata also cuts it as a page's is cut, since it is sent whatever the budget of tokens.
func cleanMetadata(meta *document.Metadata) {
	for text, limit := range map[*string]int{
		&meta.Title: metadata.MaxTitle, &meta.Author: metadata.MaxAuthor, &meta.Description: metadata.MaxDescription, &meta.Language: metadata.MaxLanguage,
	} {
		*text = document.StripInvisible(stripControls(words.Cut(*text, limit)))
	}
}

var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// stripControls keeps tabs and line ends, and a space for each character that separates words.
func stripControls(text string) string {
	const startsC1 = 0xC2
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == 0x7F || c == startsC1 {
			return strings.Map(withoutControl, colourCode.ReplaceAllString(text, ""))
		}
	}
	return text
}

func withoutControl(r rune) rune {
	switch {
	case r == '\n' || r == '\t' || !unicode.IsControl(r):
		return r
	case unicode.IsSpace(r) || 0x1C <= r && r <= 0x1F:
		return ' '
	}
	return -1
}
