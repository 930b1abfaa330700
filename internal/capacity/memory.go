// Package capacity says who may use memory and cores, and when.
package capacity

import (
	"context"
	"fmt"
	"sync"

	"github.com/okur-reader/okur/reader/document"
)

// maxCallBytes bounds the pages that one call keeps, unless it has only one.
const maxCallBytes = 192 << 20

// A WaitError says that time ran out during a wait inside Okur.
type WaitError struct {
	For string
	Err error // the context's
}

func (e *WaitError) Error() string { return "time ran out while Okur waited for " + e.For }
func (e *WaitError) Unwrap() error { return e.Err }

// Memory bounds the bytes of pages that all reads hold at once.
type Memory struct {
	mu    sync.Mutex
	limit int
	used  int
	// overLimit is the one Hold that may pass the limit. Without it, reads
	// that each hold a part of their page could wait for one another forever.
	// The reads of one call pass it on among themselves, one at a time.
	overLimit *Hold
	freed     chan struct{} // closed when bytes are returned; nil if nobody waits
}

// A Hold counts pages against the bound until it is released.
type Hold struct {
	memory   *Memory
	call     *Hold // of a single read: the Hold that is to keep its page, if any
	bytes    int
	released bool
}

// NewMemory returns a Memory of limit bytes.
func NewMemory(limit int) *Memory { return &Memory{limit: limit} }

// NewHold returns an empty Hold. Keep hands its bytes to call, which may be nil.
func (m *Memory) NewHold(call *Hold) *Hold { return &Hold{memory: m, call: call} }

// InUse returns the bytes of pages now held, and their bound.
func (m *Memory) InUse() (used, limit int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.used, m.limit
}

// Grow counts n more bytes, waiting for room while ctx allows.
func (h *Hold) Grow(ctx context.Context, n int) error {
	for {
		freed := h.tryGrow(n)
		if freed == nil {
			return nil
		}
		select {
		case <-freed:
		case <-ctx.Done():
			return &WaitError{"memory that other pages hold", ctx.Err()}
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
		if m.overLimit != nil && m.overLimit != h && m.overLimit != h.call {
			if m.freed == nil {
				m.freed = make(chan struct{})
			}
			return m.freed
		}
		m.overLimit = h
	}
	m.used += n
	h.bytes += n
	return nil
}

// Shrink returns n bytes that are no longer needed.
func (h *Hold) Shrink(n int) {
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

// Keep hands the page of a single read over to its call, if that has room.
func (h *Hold) Keep() error {
	h.memory.mu.Lock()
	defer h.memory.mu.Unlock()
	switch call := h.call; {
	case call == nil || call.released:
	case call.bytes > 0 && call.bytes+h.bytes > maxCallBytes:
		return fmt.Errorf("%w: the call's pages together are over the limit of %d MB in memory; ask for this one alone", document.ErrTooLarge, maxCallBytes>>20)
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
		m.overLimit = nil
	}
	for m.overLimit != nil && m.overLimit.bytes == 0 {
		m.overLimit = m.overLimit.call
	}
	if m.freed != nil {
		close(m.freed)
		m.freed = nil
	}
}
