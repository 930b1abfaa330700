package pdf

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
)

// idleTime is how long a child waits for the next file.
const idleTime = 30 * time.Second

// mostChildren is how many one caller gets on any machine.
const mostChildren = 3

// One caller gets two children at least, so that a slow file does not hold up its others.
var children = newPool(capacity.SizeFor(min(max(runtime.GOMAXPROCS(0), 2), mostChildren)), idleTime)

// A pool bounds the number of children and keeps them warm between files.
type pool struct {
	// workers shares the children between callers. Other work of a child's
	// weight, such as OCR, takes from it too.
	workers  *capacity.Pool
	idleTime time.Duration

	mu   sync.Mutex
	idle []*child
	// newest is the child started last. The next one waits until it is ready,
	// since it may be filling the cache for all.
	newest *child
}

func newPool(size int, idleTime time.Duration) *pool {
	return &pool{workers: capacity.NewPool("a PDF worker", size), idleTime: idleTime}
}

// take returns a child that is ready for a file. A child that is still
// compiling when ctx ends goes on, and is there for the next caller.
func (p *pool) take(ctx context.Context) (*child, error) {
	release, err := p.workers.Take(ctx, 1)
	if err != nil {
		return nil, err
	}
	c := p.idleOrNew()
	c.release = release
	select {
	case <-c.ready:
	case <-ctx.Done():
		p.giveBack(c, true)
		return nil, ctx.Err()
	}
	if c.startErr != nil {
		p.giveBack(c, false)
		return nil, c.startErr
	}
	return c, nil
}

func (p *pool) idleOrNew() *child {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.idle) > 0 {
		// A ready child is better than one that is still starting.
		at := max(0, slices.IndexFunc(p.idle, func(c *child) bool { return isClosed(c.ready) }))
		c := p.idle[at]
		p.idle = slices.Delete(p.idle, at, at+1)
		c.retirement.Stop()
		if !isClosed(c.exited) {
			return c
		}
	}
	p.newest = startChild(p.newest)
	return p.newest
}

func (p *pool) giveBack(c *child, usable bool) {
	defer c.release()
	if !usable {
		c.kill()
		<-c.exited
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = slices.Insert(p.idle, 0, c) // so that the ones not needed grow old
	c.retirement = time.AfterFunc(p.idleTime, func() { p.retire(c) })
}

func (p *pool) retire(c *child) {
	<-c.ready
	p.mu.Lock()
	defer p.mu.Unlock()
	if at := slices.Index(p.idle, c); at >= 0 {
		p.idle = slices.Delete(p.idle, at, at+1)
		c.kill()
	}
}

func isClosed(signal chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
