package format

import (
	"fmt"

	"github.com/okur-reader/okur/reader/document"
)

// A file can name one long text many times over, in shared strings or merged
// cells, so a small one could otherwise make an enormous answer.
const (
	maxTextBytes = 128 << 20
	// spanBytes is charged for each span, so that empty ones count too.
	spanBytes = 8
)

// clean removes the characters that hide a message from people, and checks the document's size.
func clean(doc *document.Document) error {
	left := maxTextBytes
	cleanTexts := func(texts ...*string) {
		for _, text := range texts {
			left -= len(*text)
			*text = document.StripInvisible(*text)
		}
	}
	cleanSpans := func(spans []document.Span) {
		for i := 0; i < len(spans) && left >= 0; i++ {
			left -= spanBytes + len(spans[i].Link)
			cleanTexts(&spans[i].Text)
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
	if left < 0 {
		return fmt.Errorf("%w: the file's text is over the limit of %d MB", document.ErrTooLarge, maxTextBytes>>20)
	}
	return nil
}
