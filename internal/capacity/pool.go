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
	// evicts is set for memory, which work can hold while it waits; see NewMemory.
	evicts    bool
	lastYield atomic.Pointer[time.Time]

	mu       sync.Mutex
	used     int
	byCaller map[string]int
	holds    map[*Hold]struct{}   // that are not empty
	queues   map[string][]*waiter // by caller, the oldest call first
	long     []*Hold              // that count only against their own callers; see TakeCore
}

// NewPool returns a Pool of size units. Messages call the resource by name.
func NewPool(name string, size int) *Pool {
	return &Pool{name: name, size: size, byCaller: map[string]int{}, holds: map[*Hold]struct{}{}, queues: map[string][]*waiter{}}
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
	usage := Usage{Used: p.used, Size: p.size}
	for _, queue := range p.queues {
		usage.Waiting += len(queue)
	}
	return usage
}

// fits is the rule. A caller that holds nothing may also have the last few
// units, or nobody could use the reserve of a small pool.
func fits(wants, held, free int) bool {
	return wants <= free && (held == 0 && wants <= fewUnits || held+wants <= heldPerFree*(free-wants))
}

func (p *Pool) hasRoom(caller string, n int) bool {
	free := p.size - p.used
	for _, h := range p.long {
		if h.name != caller {
			free += h.amount
		}
	}
	if caller == "" && n <= fewUnits { // a program that names no callers has nobody to keep a tab for
		return n <= free
	}
	return fits(n, p.byCaller[caller], free)
}

// add changes what h holds by n, which may be negative.
func (p *Pool) add(h *Hold, n int) {
	p.used += n
	if p.byCaller[h.name] += n; p.byCaller[h.name] == 0 {
		delete(p.byCaller, h.name)
	}
	if h.amount += n; h.amount == 0 {
		delete(p.holds, h)
		p.long = slices.DeleteFunc(p.long, func(other *Hold) bool { return other == h })
	} else {
		p.holds[h] = struct{}{}
	}
}
