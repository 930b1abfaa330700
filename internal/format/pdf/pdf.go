// Package pdf reads PDF files. The work is done in a child process of the
// running program, so that a hostile file can be stopped at a deadline and
// cannot use up the program's memory. Importing the package is all the set-up
// that takes: its init function becomes the child when it is asked to.
package pdf

import (
	"context"
	"fmt"
	"image"

	"github.com/okur-reader/okur/internal/format/ocr"
	"github.com/okur-reader/okur/internal/format/pdf/layout"
	"github.com/okur-reader/okur/reader/document"
)

const (
	maxFileBytes = 64 << 20
	maxPages     = 10_000
	maxGlyphs    = 20_000_000
	// maxFragments bounds the memory of a file that scatters single glyphs.
	maxFragments = 1_000_000
)

// A request comes before each file that a child is sent.
type request struct {
	Length uint32
	Draw   uint32 // the page to send a picture of, from 1; 0 asks for the text
}

// A reply is a child's answer for one file.
type reply struct {
	Metadata document.Metadata
	Parts    []layout.Part
	States   []pageState
	Scans    []int       // the pages that OCR may find text on, from 0
	Notes    []string    // on the file as a whole
	Picture  *image.Gray // of one page, if that was asked for
	DPI      int
	Failure  failure
	Reason   string
	Spent    bool // the child should not be used again
}

// A failure is an error of package document, in a form that can be sent.
type failure uint8

const (
	none failure = iota
	unsupported
	tooLarge
)

func (r reply) err() error {
	if r.Failure == none {
		return nil
	}
	kinds := map[failure]error{unsupported: document.ErrUnsupported, tooLarge: document.ErrTooLarge}
	return fmt.Errorf("%w: %s", kinds[r.Failure], r.Reason)
}

// Parse reads a PDF, and gives up when ctx ends. It is safe for concurrent use.
func Parse(ctx context.Context, body []byte, scans OCR) (*document.Document, error) {
	if len(body) > maxFileBytes {
		return nil, fmt.Errorf("%w: the PDF is over the limit of %d MB", document.ErrTooLarge, maxFileBytes>>20)
	}
	tellIfCompiling()
	c, err := children.take(ctx)
	if err != nil {
		return nil, err
	}
	answer, err := c.ask(ctx, body)
	children.giveBack(c, err == nil && !answer.Spent)
	if err != nil {
		return nil, err
	}
	if err := answer.err(); err != nil {
		return nil, err
	}
	if scans.Program != "" && len(answer.Scans) > 0 {
		if err := scans.readScans(ctx, body, &answer); err != nil {
			return nil, err
		}
	}
	switch {
	case len(answer.Parts) > 0:
	case scans.Program == "" && len(answer.Scans) > 0:
		return nil, fmt.Errorf("%w: the PDF has no text layer, as with a scan; to read it, %s, or name it with Config.Tesseract", document.ErrNoContent, ocr.HowToInstall)
	default:
		return nil, fmt.Errorf("%w: the PDF has no text layer, and nothing in it can be read as print", document.ErrNoContent)
	}
	answer.Metadata.Title = titleOf(answer.Metadata.Title, answer.Parts)
	notes := append(notesOn(answer.States, scans.FirstPage), answer.Notes...)
	return &document.Document{Metadata: answer.Metadata, Blocks: layout.Blocks(answer.Parts), Notes: notes}, nil
}
