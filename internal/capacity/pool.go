// Package capacity shares what Okur has little of between its callers: memory,
// cores, PDF workers, browser tabs and pages in flight. Each is a Pool, and all
// follow one rule: a caller may hold at most seven times what it leaves free.
// So a lone caller gets seven eighths, the next finds room at once, and callers
// that all want more end up with equal shares.
package capacity

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// heldPerFree is how much a caller may hold for each unit that it leaves free.
	heldPerFree = 7
	// fewUnits is a tab, or the pages of one call.
	fewUnits = 10
)

// A Pool is an amount of one resource. It is safe for concurrent use.
type Pool struct {
	name string
	size int
	// relieve, if set, is called for a waiter each time it has waited for patience.
	relieve   func(*waiter)
	patience  time.Duration
	lastYield atomic.Pointer[time.Time]

	mu        sync.Mutex
	used      int
	byCaller  map[string]int
	holds     map[*Hold]struct{} // that are not empty
	waiters   []*waiter          // in order of arrival
	lastGrant time.Time
}

// A waiter wants its hold to grow.
type waiter struct {
	*Hold
	wants  int
	answer chan error
}

// NewPool returns a Pool of size units. Messages call the resource by name.
func NewPool(name string, size int) *Pool {
	return &Pool{name: name, size: size, byCaller: map[string]int{}, holds: map[*Hold]struct{}{}}
}

// SizeFor returns the size of the Pool in which a lone caller gets n units.
func SizeFor(n int) int { return n + (n+heldPerFree-1)/heldPerFree }

// Take waits for n units on behalf of ctx's caller. The error is a *WaitError.
// Release may be called more than once.
func (p *Pool) Take(ctx context.Context, n int) (release func(), err error) {
	h := &Hold{pool: p, caller: callerOf(ctx)}
	return h.Release, h.Grow(ctx, n)
}

// TryTake is Take for one who would rather be refused than wait.
func (p *Pool) TryTake(ctx context.Context, n int) (release func(), ok bool) {
	h := &Hold{pool: p, caller: callerOf(ctx)}
	return h.Release, h.TryGrow(n)
}

// Usage is the state of a Pool.
type Usage struct{ Used, Size, Waiting int }

// Usage returns the present state.
func (p *Pool) Usage() Usage {
	p.mu.Lock()
	defer p.mu.Unlock()
	return Usage{p.used, p.size, len(p.waiters)}
}

// fits is the rule. A caller that holds nothing may also have the last few
// units, or nobody could use the reserve of a small pool.
func fits(wants, held, free int) bool {
	return wants <= free && (held == 0 && wants <= fewUnits || held+wants <= heldPerFree*(free-wants))
}

func (p *Pool) hasRoom(h *Hold, n int) bool {
	if h.name == "" && n <= fewUnits { // a program that names no callers has nobody to keep a tab for
		return n <= p.size-p.used
	}
	return fits(n, p.byCaller[h.name], p.size-p.used)
}

// add changes what h holds by n, which may be negative.
func (p *Pool) add(h *Hold, n int) {
	p.used += n
	if p.byCaller[h.name] += n; p.byCaller[h.name] == 0 {
		delete(p.byCaller, h.name)
	}
	if h.amount += n; h.amount == 0 {
		delete(p.holds, h)
	} else {
		p.holds[h] = struct{}{}
	}
}

// serve gives what is free to the waiters, and refuses those who would wait for ever.
func (p *Pool) serve() {
	for len(p.waiters) > 0 {
		var next *waiter
		for _, w := range p.waiters {
			if p.hasRoom(w.Hold, w.wants) && (next == nil || p.goesBefore(w.Hold, next.Hold)) {
				next = w
			}
		}
		if next != nil {
			p.grant(next)
		} else if stuck := p.deadlocked(); stuck != nil {
			p.answer(stuck, p.shortage())
		} else {
			return
		}
	}
}

// goesBefore puts the caller that holds least first, and then the oldest call,
// which is nearest to giving back all that it has.
func (p *Pool) goesBefore(a, b *Hold) bool {
	if heldA, heldB := p.byCaller[a.name], p.byCaller[b.name]; heldA != heldB {
		return heldA < heldB
	}
	return a.since.Before(b.since)
}

func (p *Pool) grant(w *waiter) {
	if !w.released {
		p.add(w.Hold, w.wants)
	}
	p.lastGrant = time.Now()
	p.answer(w, nil)
}

func (p *Pool) answer(w *waiter, err error) {
	p.waiters = slices.DeleteFunc(p.waiters, func(other *waiter) bool { return other == w })
	w.answer <- err
}

// await returns w's answer, which is an error if ctx ends first.
func (p *Pool) await(ctx context.Context, w *waiter) error {
	var impatient <-chan time.Time
	if p.relieve != nil {
		impatient = time.Tick(p.patience)
	}
	for {
		select {
		case err := <-w.answer:
			return err
		case <-ctx.Done():
		case <-impatient:
		}
		p.mu.Lock()
		switch {
		case len(w.answer) > 0:
		case ctx.Err() != nil:
			p.answer(w, &WaitError{p.name, ctx.Err()})
			p.serve()
		default:
			p.relieve(w)
		}
		p.mu.Unlock()
	}
}

// A WaitError says that time ran out during a wait inside Okur.
type WaitError struct {
	For string
	Err error // the context's
}

func (e *WaitError) Error() string { return "time ran out while Okur waited for " + e.For }
func (e *WaitError) Unwrap() error { return e.Err }
