package capacity

import (
	"context"
	"slices"
	"time"
)

// A waiter wants its hold to grow.
type waiter struct {
	*Hold
	wants  int
	answer chan error
}

// enqueue puts w behind those of its caller's waiters whose calls are no younger.
func (p *Pool) enqueue(w *waiter) {
	queue := p.queues[w.name]
	at := len(queue)
	for at > 0 && w.since.Before(queue[at-1].since) {
		at--
	}
	p.queues[w.name] = slices.Insert(queue, at, w)
}

// serve gives what is free to the waiters, and refuses those who would wait for ever.
func (p *Pool) serve() {
	for len(p.queues) > 0 {
		if next := p.nextInLine(); next != nil {
			if !next.released {
				p.add(next.Hold, next.wants)
			}
			p.answer(next, nil)
		} else if stuck := p.deadlocked(); stuck != nil {
			p.answer(stuck, p.shortage())
		} else {
			return
		}
	}
}

// nextInLine returns the waiter to go first of those that there is room for, or nil.
func (p *Pool) nextInLine() (next *waiter) {
	for caller, queue := range p.queues {
		if !p.hasRoom(caller, 1) {
			continue
		}
		at := slices.IndexFunc(queue, func(w *waiter) bool { return p.hasRoom(caller, w.wants) })
		if at >= 0 && (next == nil || p.goesBefore(queue[at].Hold, next.Hold)) {
			next = queue[at]
		}
	}
	return next
}

// goesBefore puts the caller that holds least first, and then the oldest call,
// which is nearest to giving back all that it has.
func (p *Pool) goesBefore(a, b *Hold) bool {
	if heldA, heldB := p.byCaller[a.name], p.byCaller[b.name]; heldA != heldB {
		return heldA < heldB
	}
	return a.since.Before(b.since)
}

func (p *Pool) answer(w *waiter, err error) {
	if queue := p.queues[w.name]; len(queue) == 1 {
		delete(p.queues, w.name)
	} else {
		at := slices.Index(queue, w)
		p.queues[w.name] = slices.Delete(queue, at, at+1)
	}
	w.answer <- err
}

// await returns w's answer, which is an error if ctx ends first.
func (p *Pool) await(ctx context.Context, w *waiter) error {
	var impatient <-chan time.Time
	if p.evicts {
		impatient = time.Tick(evictAfter)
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
			p.evictFor(w)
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
