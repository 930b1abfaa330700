// Package render runs a JS-only page in headless Chrome and returns its HTML.
//
// Chrome has no network of its own. The page's document is handed in, and every
// request that the page makes goes through the caller's [http.RoundTripper].
// Each page gets a new browser context, so nothing is kept from one to the next.
//
// Chrome runs in its own sandbox where it can. Elsewhere on Linux, as for root
// and in most containers, it is confined with Landlock and seccomp. For that the
// running program is started again, and becomes the browser before its main
// function runs. The init functions of its other packages may run first.
package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
)

var (
	// ErrCannotStart is wrapped by the error of a Render that found no working
	// browser. The error's text gives the cause and the remedy. It is also
	// errors.ErrUnsupported, for callers that do not import this package.
	ErrCannotStart error = cannotStartError{}
	// ErrPageFailed is wrapped by the error of a Render whose page crashed its
	// tab or could not be read out. Other pages are not affected.
	ErrPageFailed = errors.New("the page was not rendered")
	// ErrClosed is returned by Render after Close.
	ErrClosed = errors.New("the browser is closed")
)

type cannotStartError struct{}

func (cannotStartError) Error() string { return "the browser cannot start" }
func (cannotStartError) Unwrap() error { return errors.ErrUnsupported }

// Config sets up a Browser. Its zero value is usable.
type Config struct {
	// Path is the browser's program. The default is what Find returns.
	Path string
	// UserAgent is what scripts see in navigator.userAgent. It should be the one
	// that the network given to Render sends.
	UserAgent string
	// NoSandbox turns Chrome's sandbox off, and lets the browser run even where
	// Okur cannot confine it. Without it, Render then fails with ErrCannotStart.
	NoSandbox bool
	// Tabs is how many pages run at once; others wait. The default is 8.
	// An eighth of them, rounded up, is kept from any one caller of a Reader.
	Tabs int
	// RecycleAfter is how many pages one browser process serves. The default is 200.
	RecycleAfter int
	// IdleTimeout is how long the browser stays up with no page. The default is 2 minutes.
	IdleTimeout time.Duration
	// Logger hears of starts and stops, never of pages. The default is silent.
	Logger *slog.Logger

	// chromeSandboxFailed is set by New, and spares later starts an attempt that ends in a crash.
	chromeSandboxFailed *atomic.Bool
	// memory is what all of the Browser's processes take.
	memory *atomic.Int64
}

// Stats is a Browser's state, for metrics.
type Stats struct {
	Busy     int   // tabs that are running a page
	Waiting  int   // pages that are waiting for a tab
	Launches int64 // browser processes started so far
	Renders  int64 // pages given a tab so far
	Failures int64 // of those, how many ended in ErrCannotStart or ErrPageFailed
}

// A Reviewer looks at a finished page.
//
// Deprecated: Render does not call it. Look at the snapshot that Render returns.
type Reviewer interface {
	Review(ctx context.Context, snapshot []byte) (notes []string)
}

// A Browser renders pages in a bounded pool of tabs. It is safe for concurrent use.
type Browser struct {
	pool *pool
	tabs *capacity.Pool

	renders, failures atomic.Int64
}

// New returns a Browser. Chrome starts when the first page needs it. Profile
// folders that a killed program left behind are cleared in the background.
func New(config Config) *Browser {
	config.Tabs = cmp.Or(max(config.Tabs, 0), 8)
	config.RecycleAfter = cmp.Or(max(config.RecycleAfter, 0), 200)
	config.IdleTimeout = cmp.Or(max(config.IdleTimeout, 0), 2*time.Minute)
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	config.chromeSandboxFailed, config.memory = new(atomic.Bool), new(atomic.Int64)
	return &Browser{pool: newPool(config), tabs: capacity.NewPool("a browser tab", config.Tabs)}
}

// Render runs html as the page at address, fragment included, and returns the
// page as UTF-8 HTML once its text has settled. Shortly before ctx's deadline it
// returns the text there is, with a note, or context.DeadlineExceeded if there is
// only a placeholder. If the page navigates elsewhere, that
// request is not made: Render returns the target as navigatedTo, and no snapshot.
//
// Every request of the page goes to network, with Sec-Fetch-Dest set to iframe,
// script, style or empty. The network must not follow redirects, and must return
// decoded bodies. Its error fails only that request. No request is still under
// way when Render returns.
func (b *Browser) Render(ctx context.Context, address *url.URL, html []byte, contentType string, network http.RoundTripper) (snapshot []byte, navigatedTo *url.URL, notes []string, err error) {
	if address.Scheme != "http" && address.Scheme != "https" {
		return nil, nil, nil, fmt.Errorf("%w: its address is not http or https", ErrPageFailed)
	}
	release, err := b.tabs.Take(ctx, 1)
	if err != nil {
		return nil, nil, nil, err
	}
	defer release()
	b.renders.Add(1)

	source := source{address, html, contentType, network}
	result, err := b.renderOnce(ctx, source)
	if errors.Is(err, errBrowserDied) {
		// All tabs die with their browser, and at most one page is to blame.
		result, err = b.renderOnce(ctx, source)
	}
	if errors.Is(err, ErrCannotStart) || errors.Is(err, ErrPageFailed) {
		b.failures.Add(1)
	}
	return result.snapshot, result.navigatedTo, result.notes, err
}

func (b *Browser) renderOnce(ctx context.Context, source source) (result, error) {
	tab, err := b.pool.take(ctx)
	if err != nil {
		return result{}, err
	}
	defer b.pool.release(tab)
	return tab.render(ctx, source)
}

// Stats returns the Browser's present state.
func (b *Browser) Stats() Stats {
	tabs := b.tabs.Usage()
	return Stats{
		Busy:     tabs.Used,
		Waiting:  tabs.Waiting,
		Launches: b.pool.launches.Load(),
		Renders:  b.renders.Load(),
		Failures: b.failures.Load(),
	}
}

// Close ends the pages that are running, stops Chrome and removes its profile
// folder. It returns when all of that is done.
func (b *Browser) Close() {
	b.pool.close()
}
