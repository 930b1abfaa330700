// Package format tells a body's type, and hands each kind of file to the
// package that reads it. Web pages are read under internal/html.
package format

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/okur-reader/okur/internal/format/feed"
	"github.com/okur-reader/okur/internal/format/notebook"
	"github.com/okur-reader/okur/internal/format/office"
	"github.com/okur-reader/okur/internal/format/openapi"
	"github.com/okur-reader/okur/internal/format/pdf"
	"github.com/okur-reader/okur/internal/format/picture"
	"github.com/okur-reader/okur/internal/format/subtitles"
	"github.com/okur-reader/okur/internal/format/tabular"
	"github.com/okur-reader/okur/internal/format/text"
	"github.com/okur-reader/okur/reader/document"
)

const (
	// SniffBytes is how much of a body Detect needs.
	SniffBytes = 4 << 10
	// ImageBytes is how much of an image Parse needs.
	ImageBytes = 64 << 10
)

// Kind names the parser that a body needs.
type Kind uint8

// The kinds of body.
const (
	Unsupported Kind = iota
	HTML
	Markdown
	Text
	Code // source code, JSON and XML
	CSV  // with any separator
	Feed
	Sitemap
	PDF
	Office // DOCX, PPTX, XLSX and OpenDocument
	Image
	Notebook
	Subtitles
	// These hold web pages.
	Mail       // EML and MHTML
	Book       // EPUB
	PackedHTML // gzipped
)

// A Type is what Detect found.
type Type struct {
	Kind      Kind
	MediaType string // without parameters
}

// A Source says where a body came from and what the caller wants of it.
type Source struct {
	ContentType string // the header as sent, for its charset
	// URL may be nil. A file: URL lends its extension but is no base for links.
	URL   *url.URL
	Query string // picks the items of a feed
	OCR   pdf.OCR
}

// Parse reads a body of any kind but HTML and bundles. Its errors wrap those of package
// document, or the context's.
func Parse(ctx context.Context, t Type, body []byte, src Source) (*document.Document, error) {
	if len(body) == 0 {
		return nil, fmt.Errorf("%w: the file is empty", document.ErrNoContent)
	}
	doc, err := parse(ctx, t, body, src)
	if err != nil {
		return nil, err
	}
	if len(doc.Blocks) == 0 {
		return nil, fmt.Errorf("%w: the file holds no text", document.ErrNoContent)
	}
	if err := clean(doc); err != nil {
		return nil, err
	}
	return doc, nil
}

func parse(ctx context.Context, t Type, body []byte, src Source) (*document.Document, error) {
	switch t.Kind {
	case Office:
		return office.Parse(ctx, body)
	case PDF:
		return pdf.Parse(ctx, body, src.OCR)
	case Image:
		return picture.Parse(body[:min(len(body), ImageBytes)], t.MediaType, src.base()), nil
	case Unsupported, HTML, Mail, Book, PackedHTML:
		return nil, unsupported(t, src)
	default:
	}
	if isPacked(body) { // the header speaks of the archive
		src.ContentType = ""
	}
	body, notes, err := unpack(body)
	if err != nil {
		return nil, err
	}
	decoded := src.decode(body)
	if t.mayDescribeAPI(body) {
		if doc, err := openapi.Parse(ctx, decoded); doc != nil || err != nil {
			return doc, err
		}
	}
	garbled := strings.Contains(decoded, "\uFFFD") && !utf8.Valid(body)
	doc, err := parseText(ctx, t, decoded, src)
	if err != nil {
		return nil, err
	}
	if doc.Notes = append(doc.Notes, notes...); garbled {
		doc.Notes = append(doc.Notes, "Some characters could not be decoded: the file's encoding is not stated, or wrongly.")
	}
	return doc, nil
}

func (t Type) mayDescribeAPI(body []byte) bool {
	return (t.Kind == Code || t.Kind == Text) && openapi.Is(body)
}

func parseText(ctx context.Context, t Type, decoded string, src Source) (*document.Document, error) {
	switch t.Kind {
	case Markdown:
		return text.Markdown(decoded), nil
	case Code:
		return text.Code(decoded, language(t.MediaType, src.URL)), nil
	case CSV:
		return tabular.CSV(decoded)
	case Notebook:
		return notebook.Parse(ctx, decoded)
	case Subtitles:
		return subtitles.Parse(ctx, decoded)
	case Feed:
		return feed.Parse(ctx, decoded, src.base(), src.Query)
	case Sitemap:
		return feed.Sitemap(decoded, src.base())
	default:
		return text.Plain(decoded), nil
	}
}

// base returns the address that links resolve against, or nil.
func (s Source) base() *url.URL {
	if s.URL == nil || s.URL.Scheme != "http" && s.URL.Scheme != "https" {
		return nil
	}
	return s.URL
}
