package reader

import (
	"context"
	"sync"
)

// maxCallBytes bounds the pages that one call keeps, unless it has only one.
const maxCallBytes = 192 << 20

// memory bounds the bytes of pages that all reads hold at once.
type memory struct {
	mu    sync.Mutex
	limit int
	used  int
	// overdrawn is the one Hold that may pass the limit. Without it, reads
	// that each hold a part of their page could wait for one another forever.
	// The reads of one call pass it on among themselves, one at a time.
	overdrawn *Hold
	freed     chan struct{} // closed when bytes are returned; nil if nobody waits
}

// A Hold counts pages against a Reader's memory bound until it is released.
// Give one to reads whose pages are kept for a while, such as those of one call.
type Hold struct {
	memory   *memory
	call     *Hold // of a single read: the Hold that is to keep its page, if any
	bytes    int
	released bool
}

// NewHold returns an empty Hold.
func (r *Reader) NewHold() *Hold { return &Hold{memory: &r.memory} }

// BytesInFlight returns the bytes of pages now held, and their bound.
func (r *Reader) BytesInFlight() (used, limit int) {
	r.memory.mu.Lock()
	defer r.memory.mu.Unlock()
	return r.memory.used, r.memory.limit
}

// grow counts n more bytes, waiting for room while ctx allows.
func (h *Hold) grow(ctx context.Context, n int) error {
	for {
		freed := h.tryGrow(n)
		if freed == nil {
			return nil
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return ownTimeout("memory that other pages hold")
		}
	}
}

func (h *Hold) tryGrow(n int) (freed <-chan struct{}) {
	m := h.memory
	m.mu.Lock()
	defer m.mu.Unlock()
	if h.released {
		return nil
	}
	if m.used+n > m.limit {
		if m.overdrawn != nil && m.overdrawn != h && m.overdrawn != h.call {
			if m.freed == nil {
				m.freed = make(chan struct{})
			}
			return m.freed
		}
		m.overdrawn = h
	}
	m.used += n
	h.bytes += n
	return nil
}

// shrink returns n bytes that are no longer needed.
func (h *Hold) shrink(n int) {
	h.memory.mu.Lock()
	defer h.memory.mu.Unlock()
	h.giveBack(min(n, h.bytes))
}

// Release returns all that h holds.
func (h *Hold) Release() {
	h.memory.mu.Lock()
	defer h.memory.mu.Unlock()
	h.released = true
	h.giveBack(h.bytes)
}

// keep hands the page of a single read over to its call, if that has room.
func (h *Hold) keep() error {
	h.memory.mu.Lock()
	defer h.memory.mu.Unlock()
	switch call := h.call; {
	case call == nil || call.released:
	case call.bytes > 0 && call.bytes+h.bytes > maxCallBytes:
		return refuse(TooLarge, "the call's pages together are over the limit of %d MB in memory; ask for this one alone", maxCallBytes>>20)
	default:
		call.bytes += h.bytes
		h.bytes = 0
	}
	return nil
}

func (h *Hold) giveBack(n int) {
	m := h.memory
	m.used -= n
	h.bytes -= n
	if m.used <= m.limit {
		m.overdrawn = nil
	}
	for m.overdrawn != nil && m.overdrawn.bytes == 0 {
		m.overdrawn = m.overdrawn.call
	}
	if m.freed != nil {
		close(m.freed)
		m.freed = nil
	}
}
