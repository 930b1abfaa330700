package capacity

import (
	"context"
	"slices"
	"sync/atomic"
)

// A Hold is an amount of a Pool that grows and shrinks with a piece of work.
// A nil Hold has no limit.
type Hold struct {
	pool *Pool
	caller
	evict context.CancelCauseFunc // nil if the work cannot be stopped

	// NeverWaits makes Grow fail where it would wait. Set it before the Hold is used.
	NeverWaits bool

	// The pool's lock guards the rest.
	amount            int
	pins              []*Hold
	uses              []*Hold // those of pins that the same work needs
	released, evicted bool
}

type holdKey struct{}

// NewHold returns an empty Hold for ctx's caller, and a context that carries
// it. That context ends at Release, or with a *Shortage as its cause if the
// Hold is taken back for another caller. It pins the Hold that ctx carries.
func (p *Pool) NewHold(ctx context.Context) (context.Context, *Hold) {
	h := &Hold{pool: p, caller: callerOf(ctx)}
	if outer := HoldOf(ctx); outer != nil && outer.pool == p {
		p.mu.Lock()
		h.pins = append([]*Hold{outer}, outer.pins...)
		p.mu.Unlock()
	}
	ctx, h.evict = context.WithCancelCause(ctx)
	return context.WithValue(ctx, holdKey{}, h), h
}

// HoldOf returns the Hold that ctx carries, or nil.
func HoldOf(ctx context.Context) *Hold {
	h, _ := ctx.Value(holdKey{}).(*Hold)
	return h
}

// Pin says that other is not released while h waits, so that h does not wait for it.
func (h *Hold) Pin(other *Hold) {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	if !slices.Contains(h.pins, other) {
		h.pins = append(h.pins, other)
	}
}

// Use pins other, which holds a part of h's own work, such as a body that several reads share.
func (h *Hold) Use(other *Hold) {
	h.Pin(other)
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	h.uses = append(h.uses, other)
}

// couldGrow reports whether h's work could have n more units, were it alone.
func (h *Hold) couldGrow(n int) bool {
	own := h.amount
	for _, other := range h.uses {
		own += other.amount
	}
	return fits(n, own, h.pool.size-own)
}

// Grow waits for n more units. It fails with a *WaitError when ctx ends, and
// with a *Shortage as soon as it is clear that they will never be free.
func (h *Hold) Grow(ctx context.Context, n int) error {
	if h.TryGrow(n) {
		return nil
	}
	p, w := h.pool, &waiter{h, n, make(chan error, 1)}
	p.mu.Lock()
	if !h.couldGrow(n) {
		p.mu.Unlock()
		return p.overLimit()
	}
	if h.NeverWaits {
		p.mu.Unlock()
		return p.shortage()
	}
	p.enqueue(w)
	p.serve()
	p.mu.Unlock()
	return p.await(ctx, w)
}

// Cover grows h to n units that its work already uses. It fails where Grow would
// wait, since any number of waiters could then hold memory that nothing counts.
func (h *Hold) Cover(n int) error {
	if h == nil {
		return nil
	}
	p := h.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	switch more := n - h.amount; {
	case more <= 0 || h.released:
	case p.hasRoom(h.name, more):
		p.add(h, more)
	case h.couldGrow(more):
		return p.shortage()
	default:
		return p.overLimit()
	}
	return nil
}

// TryGrow takes n more units if the caller may have them now.
func (h *Hold) TryGrow(n int) bool {
	if h == nil || n <= 0 {
		return true
	}
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	if h.released { // its work is ending, and has nobody left to give anything back
		return true
	}
	ok := h.pool.hasRoom(h.name, n)
	if ok {
		h.pool.add(h, n)
	}
	return ok
}

// Shrink gives back up to n units.
func (h *Hold) Shrink(n int) {
	if h == nil || n <= 0 {
		return
	}
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	h.pool.add(h, -min(n, h.amount))
	h.pool.serve()
}

// Resize grows or shrinks h to n units.
func (h *Hold) Resize(ctx context.Context, n int) error {
	h.pool.mu.Lock()
	more := n - h.amount
	h.pool.mu.Unlock()
	h.Shrink(-more)
	return h.Grow(ctx, more)
}

// MoveTo hands all that h holds to other, unless that is released.
func (h *Hold) MoveTo(other *Hold) {
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	if n := h.amount; !other.released && other.pool == h.pool {
		h.pool.add(h, -n)
		h.pool.add(other, n)
	}
}

// Release gives back all that h holds. It may be called more than once.
func (h *Hold) Release() {
	if h.evict != nil {
		h.evict(nil)
	}
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	h.released = true
	h.pool.add(h, -h.amount)
	h.pool.serve()
}

// A Part is what one buffer or tree takes of a Hold.
type Part struct {
	hold   *Hold
	amount atomic.Int64
}

// PartOf returns an empty Part of the Hold that ctx carries.
func PartOf(ctx context.Context) *Part { return &Part{hold: HoldOf(ctx)} }

// Resize grows or shrinks p to n units. It fails as Hold.Grow does.
func (p *Part) Resize(ctx context.Context, n int) error {
	more := n - int(p.amount.Load())
	if err := p.hold.Grow(ctx, more); err != nil {
		return err
	}
	p.hold.Shrink(-more)
	p.amount.Add(int64(more))
	return nil
}

// tryAtLeast grows p to n units if it has less and need not wait.
func (p *Part) tryAtLeast(n int) bool {
	more := max(n-int(p.amount.Load()), 0)
	ok := p.hold.TryGrow(more)
	if ok {
		p.amount.Add(int64(more))
	}
	return ok
}

// Release gives back all that p holds.
func (p *Part) Release() { p.hold.Shrink(int(p.amount.Swap(0))) }
