package reader

import (
	"context"
	"fmt"
	"net/url"
	"strconv"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/format/pdf"
	"github.com/okur-reader/okur/internal/html/content"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
)

// markup is a parsed HTML page.
type markup struct {
	*webpage.Page
	memory      *capacity.Part
	sourceBytes int
	signals     []string
	rendered    bool
	notes       []string // on how the page was finished
	// partial says that the page has text which is not in this markup.
	partial bool
	// frames hold more of the page's text.
	frames []frame
	// noImages is the operator's rule for a frame's site.
	noImages bool
	// instead is what the site offers in the page's place, if that was read.
	instead *Page
}

// parseHTML returns the page's tree, which lives until release is called.
func parseHTML(ctx context.Context, data []byte, contentType string, address *url.URL, opts Options) (*markup, error) {
	defer opts.timed(StageParse)()
	html := &markup{memory: capacity.PartOf(ctx), sourceBytes: cap(data)}
	err := capacity.Run(ctx, html.memory, func(need capacity.Need) (err error) {
		html.Page, err = webpage.ParseWithin(data, contentType, address, need)
		return err
	})
	if err != nil {
		html.memory.Release()
		return nil, err
	}
	return html, nil
}

// extract returns the part of the page that opts asks for, with its frames and its way on.
func (m *markup) extract(ctx context.Context, mediaType string, opts Options) (*Page, error) {
	next := m.NextPage() // before any part is left out
	page, err := m.withFrames(ctx, mediaType, opts)
	if err != nil || next == nil {
		return page, err
	}
	if page.NextPage = next.String(); opts.Scope != ScopeHead && opts.Scope != ScopeLinks && opts.Selector == nil {
		page.Blocks = append(page.Blocks, document.Block{Spans: []document.Span{{Text: "Next page: "}, {Text: page.NextPage, Link: page.NextPage}}})
	}
	return page, nil
}

func (m *markup) release() {
	m.Release()
	m.memory.Release()
}

// convert turns the markup into blocks on a core, once it has the memory for that.
func (m *markup) convert(ctx context.Context, mediaType string, opts Options) (page *Page, err error) {
	err = capacity.Run(ctx, m.memory, func(need capacity.Need) error {
		bytes := m.Memory()
		if opts.Scope == ScopeArticle && opts.Selector == nil {
			if err := content.CheckReadable(ctx, m.Page); err != nil {
				return err
			}
			bytes *= 3 // go-readability works on copies of the tree
		}
		if err := need(bytes); err != nil {
			return err
		}
		page, err = extract(ctx, m.Page, mediaType, opts)
		return err
	})
	return page, err
}

// readFile reads any type but HTML.
func (v *visit) readFile(ctx context.Context, resp *response) (page *Page, err error) {
	resp.turn.served()
	signals, err := v.signals(resp.permission, resp.Header, nil)
	if err != nil {
		return nil, err
	}
	switch {
	case resp.Kind.IsBundle() && resp.complete:
		page, err = readBundle(ctx, resp.payload, resp.target, v.opts, func(html *markup) (err error) {
			signals, err = v.signals(resp.permission, resp.Header, html.MetaContents)
			return err
		})
	case resp.Kind == format.PDF: // it takes a core once it has a worker
		page, err = parseFile(ctx, resp.payload, resp.target, v.opts, ocrOf(v.config.Tesseract, v.asked.Fragment))
	default:
		err = capacity.Run(ctx, capacity.PartOf(ctx), func(need capacity.Need) error {
			// A small spreadsheet can take far more memory than its bytes.
			if err := need(format.Memory(resp.Type, resp.data)); err != nil {
				return err
			}
			page, err = parseFile(ctx, resp.payload, resp.target, v.opts, pdf.OCR{})
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	// The blocks of a text file are its bytes, and count them already.
	if v.sourceBytes = cap(resp.data); resp.Kind == format.Text || resp.Kind == format.Markdown || resp.Kind == format.Code {
		v.sourceBytes -= len(resp.data)
	}
	return resp.describe(page, signals), nil
}

// ocrOf starts OCR at the page that a fragment names, as in "page=7&zoom=50".
func ocrOf(tesseract, fragment string) pdf.OCR {
	parameters, _ := url.ParseQuery(fragment) // it returns those that it can read
	page, _ := strconv.Atoi(parameters.Get("page"))
	return pdf.OCR{Program: tesseract, FirstPage: max(page, 1)}
}

// parseFile turns any type but HTML into a page.
func parseFile(ctx context.Context, c *payload, address *url.URL, opts Options, scans pdf.OCR) (*Page, error) {
	defer opts.timed(StageParse)()
	page := &Page{MediaType: c.MediaType}
	if opts.Scope == ScopeHead && !c.complete && c.Kind != format.Image && c.Kind != format.Unsupported {
		page.Notes = []string{fmt.Sprintf("Scope head stops at %d KB, so only this file's type is known.", MaxHeadBytes>>10)}
		return page, nil
	}
	doc, err := format.Parse(ctx, c.Type, c.data, format.Source{ContentType: c.contentType, URL: address, Query: opts.Query, OCR: scans})
	if err != nil {
		return nil, err
	}
	page.Document, page.Picked = *doc, c.Kind == format.Feed && opts.Query != ""
	switch {
	case opts.Scope == ScopeHead:
		page.Blocks = nil
	case opts.Selector != nil || opts.Exclude != nil:
		page.Notes = append(page.Notes, "The selector applies to HTML only, so the whole file was read.")
	case opts.Scope == ScopeLinks:
		page.Notes = append(page.Notes, "Scope links applies to HTML only, so the whole file was read.")
	}
	return page, nil
}
