// Package pdf reads PDF files. The work is done in a child process of the
// running program, so that a hostile file can be stopped at a deadline and
// cannot use up the program's memory. Importing the package is all the set-up
// that takes: its init function becomes the child when it is asked to.
package pdf

import (
	"context"
	"fmt"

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

// A reply is a child's answer for one file.
type reply struct {
	Metadata document.Metadata
	Parts    []layout.Part
	Notes    []string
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
	noContent
)

func (r reply) err() error {
	if r.Failure == none {
		return nil
	}
	kinds := map[failure]error{unsupported: document.ErrUnsupported, tooLarge: document.ErrTooLarge, noContent: document.ErrNoContent}
	return fmt.Errorf("%w: %s", kinds[r.Failure], r.Reason)
}

// Parse reads a PDF, and gives up when ctx ends. It is safe for concurrent use.
func Parse(ctx context.Context, body []byte) (*document.Document, error) {
	if len(body) > maxFileBytes {
		return nil, fmt.Errorf("%w: the PDF is over the limit of %d MB", document.ErrTooLarge, maxFileBytes>>20)
	}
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
	return &document.Document{Metadata: answer.Metadata, Blocks: layout.Blocks(answer.Parts), Notes: answer.Notes}, nil
}
