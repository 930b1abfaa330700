package capacity

import (
	"context"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// largePage is the size from which a page's tree counts against largeTrees.
	largePage      = 1 << 20
	largeTreeBytes = 16 << 20
	// timeSlice is how long one page may keep the others waiting for a core.
	// It is several times what a usual page takes.
	timeSlice = 50 * time.Millisecond
)

// Parsers bounds the HTML pages that are parsed at once.
type Parsers struct {
	// largeTrees counts the bytes of large pages, since a tree takes many times
	// the memory of its source.
	largeTrees *semaphore.Weighted
	// cores keeps waiting pages out of Go's run queue, where they would delay
	// the handling of every new request.
	cores *semaphore.Weighted
}

// NewParsers returns Parsers for all of the process's cores.
func NewParsers() *Parsers {
	return &Parsers{semaphore.NewWeighted(largeTreeBytes), semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))}
}

// Wait waits for the memory and the core that a page of size bytes needs.
func (p *Parsers) Wait(ctx context.Context, size int) (leave func(), err error) {
	freeMemory := func() {}
	if size >= largePage {
		if freeMemory, err = acquire(ctx, p.largeTrees, min(size, largeTreeBytes)); err != nil {
			return nil, err
		}
	}
	freeCore, err := acquire(ctx, p.cores, 1)
	if err != nil {
		freeMemory()
		return nil, err
	}
	// Go runs a woken goroutine next. Without a yield, pages would hand the cores
	// from one to another while new calls wait.
	runtime.Gosched()
	timer := time.AfterFunc(timeSlice, freeCore)
	return func() {
		timer.Stop()
		freeCore()
		freeMemory()
	}, nil
}

// acquire returns a release that may be called more than once.
func acquire(ctx context.Context, from *semaphore.Weighted, n int) (release func(), err error) {
	if err := from.Acquire(ctx, int64(n)); err != nil {
		return nil, &WaitError{"a free parser", err}
	}
	return sync.OnceFunc(func() { from.Release(int64(n)) }), nil
}
