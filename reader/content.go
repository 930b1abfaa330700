package reader

import (
	"context"
	"fmt"
	"net/url"

	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// payload is as much of a body as its type and the scope call for.
type payload struct {
	format.Type
	contentType string // as the site declared it
	data        []byte
	complete    bool
}

// download learns a body's type from its first bytes before it reads the rest.
func download(b *body, contentType string, address *url.URL, scope Scope) (*payload, error) {
	var err error
	if scope == ScopeHead {
		err = b.fillHead()
	} else {
		err = b.fill(format.SniffBytes)
	}
	if err != nil {
		return nil, err
	}
	if len(b.data) == 0 {
		// An empty page can still redirect, by its Refresh header.
		return &payload{Type: format.Type{Kind: format.HTML, MediaType: "text/html"}, data: []byte("<html>"), complete: true}, nil
	}
	t := format.Detect(b.data[:min(len(b.data), format.SniffBytes)], contentType, address)
	if scope != ScopeHead {
		if err := b.fillFor(t); err != nil {
			return nil, err
		}
	}
	return &payload{t, contentType, b.data, b.complete}, nil
}

// readFile reads any type but HTML.
func (v *visit) readFile(ctx context.Context, a *answer, c *payload) (step, error) {
	// The site's part is over, and a long PDF should not keep its slot.
	if err := a.slot.end(nil); err != nil {
		return step{}, err
	}
	signals, err := v.signals(a.permission, a.Header, nil)
	if err != nil {
		return step{}, err
	}
	// A small spreadsheet can take far more memory than its bytes.
	reserved := format.Memory(c.Type, c.data)
	if err := v.hold.Grow(ctx, reserved); err != nil {
		return step{}, err
	}
	page, err := parseFile(ctx, c, a.target, v.opts)
	if err != nil {
		return step{}, err
	}
	// From here on it is the blocks that take memory. What they need is never
	// given back first, or another read could take it while they wait.
	held, needed := len(c.data)+reserved, page.MemoryBytes()
	v.hold.Shrink(max(0, held-needed))
	if err := v.hold.Grow(ctx, max(0, needed-held)); err != nil {
		return step{}, err
	}
	return a.finish(page, signals), nil
}

// readHTML reads a page, unless its markup refuses or redirects.
func (v *visit) readHTML(ctx context.Context, a *answer, c *payload) (step, error) {
	parsed, release, err := parseHTML(ctx, v.parsers, c.data, c.contentType, a.target, v.opts)
	if err != nil {
		return step{}, err
	}
	defer release()
	// A head without its body looks thin and empty whatever the page is.
	whole := c.complete || v.opts.Scope != ScopeHead
	signals, err := v.screenHTML(a, parsed, whole)
	if err != nil {
		return step{}, err
	}
	if refresh, ok := parsed.Refresh(a.Header.Get("Refresh")); ok {
		return v.redirect(a, refresh)
	}
	if v.opts.Scope != ScopeHead && parsed.IsShell(challenge.IsVendorScript) {
		release() // the browser may take seconds, and needs only the bytes
		return v.readShell(ctx, a, c)
	}
	if err := a.slot.end(nil); err != nil {
		return step{}, err
	}
	page, err := extract(parsed, c.MediaType, v.opts)
	if err != nil {
		return step{}, err
	}
	return a.finish(page, signals), nil
}

// screenHTML returns a page's signals, or the refusal in its markup. A
// challenge looks like a JS-only page, so ruling it out first keeps the browser
// from ever solving one.
func (v *visit) screenHTML(a *answer, page *webpage.Page, whole bool) ([]string, error) {
	var err error
	if whole {
		err = pageRefusal(page, a.Header)
	} else {
		err = headRefusal(page)
	}
	if err != nil {
		return nil, err
	}
	return v.signals(a.permission, a.Header, page.MetaContents)
}

// redirect treats a refresh or a script's navigation like a Location header.
func (v *visit) redirect(a *answer, to *url.URL) (step, error) {
	next, err := resolveRedirect(a.target, to.String())
	if err != nil {
		return step{}, err
	}
	if err := wallRefusal(challenge.InHeaders(v.asked, nil, next)); err != nil {
		return step{}, err
	}
	return step{next: next}, nil
}

// parseFile turns any type but HTML into a page.
func parseFile(ctx context.Context, c *payload, address *url.URL, opts Options) (*Page, error) {
	defer opts.timed(StageParse)()
	page := &Page{MediaType: c.MediaType}
	if opts.Scope == ScopeHead && !c.complete && c.Kind != format.Image && c.Kind != format.Unsupported {
		page.Notes = []string{fmt.Sprintf("Scope head stops at %d KB, so only this file's type is known.", MaxHeadBytes>>10)}
		return page, nil
	}
	doc, err := format.Parse(ctx, c.Type, c.data, format.Source{ContentType: c.contentType, URL: address, Query: opts.Query})
	if err != nil {
		return nil, err
	}
	page.Document, page.Picked = *doc, c.Kind == format.Feed && opts.Query != ""
	if opts.Scope == ScopeHead {
		page.Blocks = nil
	} else if opts.Selector != nil {
		page.Notes = append(page.Notes, "The selector applies to HTML only, so the whole file was read.")
	}
	return page, nil
}
