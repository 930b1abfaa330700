package capacity

import (
	"context"
	"runtime"
	"time"
)

// timeSlice is how long work runs before it counts as long. It is several times
// what a usual page takes.
const timeSlice = 50 * time.Millisecond

// NewCores returns a Pool that keeps waiting work out of Go's run queue, where
// it would delay every other request. A lone caller gets all of the process's
// cores. The reserve comes on top, since Go can share a core between goroutines.
func NewCores() *Pool {
	return NewPool("a free core", SizeFor(runtime.GOMAXPROCS(0)))
}

// NewUnpackers returns the cores that large bodies are decompressed on. They are
// not those of NewCores, where a body would wait behind long work for each packet.
func NewUnpackers() *Pool {
	return NewPool("a core to decompress the body on", SizeFor(max(runtime.GOMAXPROCS(0)/2, 1)))
}

type coresKey struct{}

// WithCores returns a context under which Run waits for one of cores.
func WithCores(ctx context.Context, cores *Pool) context.Context {
	return context.WithValue(ctx, coresKey{}, cores)
}

// TakeCore waits for a core, if ctx has a Pool of them. Work cannot be asked to
// give one back, so once it is long it counts only against its own caller, and
// others run beside it. Release may be called more than once.
func TakeCore(ctx context.Context) (release func(), err error) {
	p, _ := ctx.Value(coresKey{}).(*Pool)
	if p == nil {
		return func() {}, nil
	}
	h := &Hold{pool: p, caller: callerOf(ctx)}
	if err := h.Grow(ctx, 1); err != nil {
		return h.Release, err
	}
	p.yieldNowAndThen()
	timer := time.AfterFunc(timeSlice, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if !h.released {
			p.long = append(p.long, h)
			p.serve()
		}
	})
	return func() {
		timer.Stop()
		h.Release()
	}, nil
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
	if ctx.Value(coresKey{}) == nil {
		return work(func(int) error { return ctx.Err() })
	}
	release, err := TakeCore(ctx)
	defer func() { release() }()
	if err != nil {
		return err
	}
	growStack(-1)
	return work(func(bytes int) error {
		if !memory.tryAtLeast(bytes) {
			release()
			if err := memory.Resize(ctx, bytes); err != nil {
				return err
			}
			if release, err = TakeCore(ctx); err != nil {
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
