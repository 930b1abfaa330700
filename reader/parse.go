package reader

import (
	"context"
	"fmt"
	"net/url"
	"sync"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// markup is a parsed HTML page. Its tree lives until release is called.
type markup struct {
	*webpage.Page
	release  func()
	signals  []string
	rendered bool
	notes    []string // on how the page was finished
}

func parseHTML(ctx context.Context, parsers *capacity.Parsers, data []byte, contentType string, address *url.URL, opts Options) (html *markup, err error) {
	defer opts.timed(StageParse)()
	leave, err := parsers.Wait(ctx, len(data))
	if err != nil {
		return nil, err
	}
	defer func() {
		if html == nil { // an error or a panic
			leave()
		}
	}()
	page, err := webpage.Parse(data, contentType, address)
	if err != nil {
		return nil, err
	}
	return &markup{Page: page, release: sync.OnceFunc(func() {
		page.Release()
		leave()
	})}, nil
}

// readFile reads any type but HTML.
func (v *visit) readFile(ctx context.Context, resp *response) (*Page, error) {
	resp.turn.served()
	signals, err := v.signals(resp.permission, resp.Header, nil)
	if err != nil {
		return nil, err
	}
	// A small spreadsheet can take far more memory than its bytes.
	reserved := format.Memory(resp.Type, resp.data)
	if err := v.hold.Grow(ctx, reserved); err != nil {
		return nil, err
	}
	page, err := parseFile(ctx, resp.payload, resp.target, v.opts)
	if err != nil {
		return nil, err
	}
	// From here on it is the blocks that take memory. What they need is never
	// given back first, or another read could take it while they wait.
	held, needed := len(resp.data)+reserved, page.MemoryBytes()
	v.hold.Shrink(max(0, held-needed))
	if err := v.hold.Grow(ctx, max(0, needed-held)); err != nil {
		return nil, err
	}
	return resp.describe(page, signals), nil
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
