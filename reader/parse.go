package reader

import (
	"context"
	"net/url"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/okur-reader/okur/internal/html/webpage"
)

const (
	// largePage is the size from which a page's tree counts against largeTrees.
	largePage = 1 << 20
	// longestTurn is how long one page may keep the others waiting for a core.
	// It is several times what a usual page takes.
	longestTurn = 50 * time.Millisecond
)

var (
	// largeTrees bounds the large pages that are parsed at once, by their bytes,
	// since a tree takes many times the memory of its source.
	largeTrees = semaphore.NewWeighted(MaxHTMLBytes)
	// cores makes pages wait their turn here rather than in Go's scheduler,
	// where a thousand of them would also stand before every new call's 503.
	cores = semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))
)

// parseHTML returns the page's tree, which lives until release is called.
func parseHTML(ctx context.Context, data []byte, contentType string, address *url.URL, opts Options) (page *webpage.Page, release func(), err error) {
	defer opts.timed(StageParse)()
	leave, err := waitToParse(ctx, len(data))
	if err != nil {
		return nil, nil, ownTimeout("a turn at its parser")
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

// waitToParse waits for the memory and the core that a page of size bytes needs.
func waitToParse(ctx context.Context, size int) (leave func(), err error) {
	freeMemory := func() {}
	if size >= largePage {
		if freeMemory, err = acquire(ctx, largeTrees, min(size, MaxHTMLBytes)); err != nil {
			return nil, err
		}
	}
	freeCore, err := acquire(ctx, cores, 1)
	if err != nil {
		freeMemory()
		return nil, err
	}
	// The scheduler runs a woken goroutine next, so pages would hand the cores
	// from one to another while new calls wait.
	runtime.Gosched()
	turn := time.AfterFunc(longestTurn, freeCore)
	return func() {
		turn.Stop()
		freeCore()
		freeMemory()
	}, nil
}

// acquire returns a release that may be called more than once.
func acquire(ctx context.Context, from *semaphore.Weighted, n int) (release func(), err error) {
	if err := from.Acquire(ctx, int64(n)); err != nil {
		return nil, err
	}
	return sync.OnceFunc(func() { from.Release(int64(n)) }), nil
}
