// Package document is the model that every format is read into: metadata and
// a flat list of blocks. Writers, passages and budgets work on it alone.
package document

import "errors"

// Errors that a parser wraps to say why there is no Document. The wrapping
// text is shown to the caller, so it names the cause and quotes no content.
var (
	ErrUnsupported = errors.New("unsupported type")
	ErrTooLarge    = errors.New("too large")
	ErrNoContent   = errors.New("no content")
)

// A Document is the readable content of one page or file.
type Document struct {
	Metadata
	Blocks []Block
	// Notes say in plain sentences what could not be carried over.
	Notes []string
	// LeftOut is the visible text that was not taken for the main content, in
	// page order. Menus, footers and consent notices are not in it.
	LeftOut []Omission
}

// An Omission is one part of a page that is not in its Blocks.
type Omission struct {
	// Label is its heading or its first words, as the page has them.
	Label  string
	Blocks []Block
}

// Metadata describes a Document. Any field may be empty. URLs are absolute.
type Metadata struct {
	Title        string
	Author       string
	Published    string // ISO 8601: a date, or a year and month
	Description  string
	Language     string // BCP 47
	CanonicalURL string
	Image        string
	PDFURL       string // the paper that a landing page describes
	DOI          string
}
