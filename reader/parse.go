package reader

import (
	"context"
	"net/url"
	"sync"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// parseHTML returns the page's tree, which lives until release is called.
func parseHTML(ctx context.Context, parsers *capacity.Parsers, data []byte, contentType string, address *url.URL, opts Options) (page *webpage.Page, release func(), err error) {
	defer opts.timed(StageParse)()
	leave, err := parsers.Wait(ctx, len(data))
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		if page == nil { // an error or a panic
			leave()
		}
	}()
	if page, err = webpage.Parse(data, contentType, address); err != nil {
		return nil, nil, err
	}
	return page, sync.OnceFunc(func() {
		page.Release()
		leave()
	}), nil
}
