package capacity

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// evictAfter is how long a caller waits for its equal share of memory before
// that is taken from a caller who has more.
const evictAfter = time.Second

// NewMemory returns a Pool of bytes. Unlike a core or a tab, memory can be held
// by work that waits for more of it, or that a slow site or client keeps from
// ending. So its Pool refuses a waiter to end a deadlock, and evicts.
func NewMemory(bytes int) *Pool {
	p := NewPool("memory", bytes)
	p.evicts = true
	return p
}

// A Shortage says that memory was refused, or taken back.
type Shortage struct {
	// Passing is set if the work would fit, were the caller's other work done.
	Passing bool
	limit   int
}

func (s *Shortage) Error() string {
	if s.Passing {
		return fmt.Sprintf("this caller's pages together need more than its share of Okur's memory (at most %d MB); ask again, for fewer at once", s.limit>>20)
	}
	return fmt.Sprintf("reading it would take more than the limit of %d MB of memory", s.limit>>20)
}

func (p *Pool) overLimit() *Shortage {
	return &Shortage{false, p.size / (heldPerFree + 1) * heldPerFree}
}
func (p *Pool) shortage() *Shortage { return &Shortage{true, p.overLimit().limit} }

// deadlocked returns the waiter to refuse: one that its own call leaves no room
// for, or else the last in line if none could go on even when all the work that
// is not waiting had ended.
func (p *Pool) deadlocked() *waiter {
	if !p.evicts {
		return nil
	}
	waiters := slices.Concat(slices.Collect(maps.Values(p.queues))...)
	blocked, byCaller, free := map[*Hold]bool{}, map[string]int{}, p.size
	for _, w := range waiters {
		own := 0
		for _, h := range append([]*Hold{w.Hold}, w.pins...) {
			if own += h.amount; h.amount > 0 && !blocked[h] {
				blocked[h] = true
				byCaller[h.name] += h.amount
				free -= h.amount
			}
		}
		if !fits(w.wants, own, p.size-own) {
			return w
		}
	}
	var last *waiter
	for _, w := range waiters {
		if fits(w.wants, byCaller[w.name], free) {
			return nil
		}
		if last == nil || !p.goesBefore(w.Hold, last.Hold) {
			last = w
		}
	}
	return last
}

// evictFor makes room for a waiter who wants no more than an equal share, by
// ending the largest work of the callers who have more than theirs.
func (p *Pool) evictFor(w *waiter) {
	share, held := p.size/(len(p.byCaller)+1), p.byCaller[w.name]
	if held > 0 {
		share = p.size / len(p.byCaller)
	}
	if held+w.wants > share {
		return
	}
	free, kept := p.size-p.used, map[string]int{}
	var candidates []*Hold
	for h := range p.holds {
		if h.evicted {
			free += h.amount
		} else if kept[h.name] += h.amount; h.evict != nil {
			candidates = append(candidates, h)
		}
	}
	slices.SortFunc(candidates, func(a, b *Hold) int { return b.amount - a.amount })
	for _, h := range candidates {
		if kept[h.name] > share && !fits(w.wants, held, free) {
			h.evicted = true
			h.evict(p.shortage())
			kept[h.name] -= h.amount
			free += h.amount
		}
	}
}
