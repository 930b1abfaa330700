// Package bundle is the model of a file that holds web pages: a saved page, an
// e-mail or a book. The reader takes each page through the HTML path.
package bundle

import (
	"net/url"

	"github.com/okur-reader/okur/reader/document"
)

// A Bundle is parts in the order they are read, and what the file says of itself.
type Bundle struct {
	document.Metadata
	Parts []Part
	Notes []string
	// AllContent says that the pages have no menus or the like to leave out.
	AllContent bool
}

// A Part is a web page or, if it has no Page, Blocks.
type Part struct {
	Page        []byte
	ContentType string
	URL         *url.URL // where the page was saved from; may be nil
	Blocks      []document.Block
}
