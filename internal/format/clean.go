package format

import (
	"github.com/okur-reader/okur/internal/format/tabular"
	"github.com/okur-reader/okur/reader/document"
)

// clean removes the characters that hide a message from people, and checks the
// size of the document's text.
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
			cleanTexts(&span.Text)
		}
	}
	cleanTexts(&doc.Title, &doc.Author, &doc.Description, &doc.Language)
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
