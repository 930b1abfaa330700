package capacity

import (
	"context"
	"runtime"
	"time"
)

// timeSlice is how long the work on the cores may keep a new caller waiting. It
// is several times what a usual page takes.
const timeSlice = 50 * time.Millisecond

// NewCores returns a Pool that keeps waiting work out of Go's run queue, where
// it would delay every other request. A lone caller gets all of the process's
// cores. The reserve comes on top, since Go can share a core between goroutines,
// and so does one more for a new caller when only long work is running.
func NewCores() *Pool {
	p := NewPool("a free core", SizeFor(runtime.GOMAXPROCS(0)))
	p.patience = timeSlice
	p.relieve = func(w *waiter) {
		if p.byCaller[w.name] == 0 && time.Since(p.lastGrant) >= timeSlice {
			p.grant(w)
		}
	}
	return p
}

type coresKey struct{}

// WithCores returns a context under which Run waits for one of cores.
func WithCores(ctx context.Context, cores *Pool) context.Context {
	return context.WithValue(ctx, coresKey{}, cores)
}

// Parsers cannot be interrupted, but their time goes with the memory that they
// fill. So work that would end more than overrun past its deadline is not begun.
const (
	timePerByte = 3 * time.Nanosecond
	overrun     = 300 * time.Millisecond
)

// A Need makes sure that the work's memory is at least so many bytes. It fails
// if the work's context has ended, or would end well before the work.
type Need func(bytes int) error

// Run runs work on a core. Work calls need before it takes memory, and must not
// wait for anything else. The core is given up during a wait for memory,
// because those who hold that may be waiting for a core.
func Run(ctx context.Context, memory *Part, work func(need Need) error) error {
	cores, _ := ctx.Value(coresKey{}).(*Pool)
	if cores == nil {
		return work(func(int) error { return ctx.Err() })
	}
	release, err := cores.Take(ctx, 1)
	defer func() { release() }()
	if err != nil {
		return err
	}
	cores.yieldNowAndThen()
	growStack(-1)
	return work(func(bytes int) error {
		if !memory.tryAtLeast(bytes) {
			release()
			if err := memory.Resize(ctx, bytes); err != nil {
				return err
			}
			if release, err = cores.Take(ctx, 1); err != nil {
				return err
			}
		}
		return InTime(ctx, time.Duration(bytes)*timePerByte)
	})
}

// yieldNowAndThen lets new calls in. Go runs a woken goroutine next, so pages
// would otherwise hand the cores from one to another while those wait. A yield
// each time would cost short work one of long work's time slices for each step.
func (p *Pool) yieldNowAndThen() {
	const every = 8 * time.Millisecond
	if last := p.lastYield.Load(); last == nil || time.Since(*last) > every {
		runtime.Gosched()
		p.lastYield.Store(new(time.Now()))
	}
}

// growStack takes the stack that a page needs, while it is shallow. Go would
// otherwise double it, and copy it, several times in the depths of the tree.
//
//go:noinline
func growStack(index int) byte {
	if index < 0 {
		return 0
	}
	var frame [40 << 10]byte
	return frame[index]
}

// InTime fails if work that takes so long, and cannot be interrupted, would go
// on well after ctx has ended.
func InTime(ctx context.Context, work time.Duration) error {
	if deadline, ok := ctx.Deadline(); ok && work > max(time.Until(deadline), 0)+overrun {
		return context.DeadlineExceeded
	}
	return ctx.Err()
}
