package pace

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

// queues orders the requests that wait for each host. Callers take turns: a
// caller's nth waiting page goes in the nth round from now, so a newcomer waits
// for one page of each other caller, however many those have queued.
type queues struct {
	mu      sync.Mutex
	byHost  map[string]*queue
	waiting int
}

type queue struct {
	waiters  []*waiter     // by round, then by arrival
	round    int           // of the last page that went
	pageTime time.Duration // a running mean of how long its pages take
}

type waiter struct {
	host, caller string
	round        int
	wake         chan struct{}
}

// join adds a waiter. One that is no page goes first, since it waits for no
// gap and pages wait for it.
func (qs *queues) join(host, caller string, page bool) *waiter {
	w := &waiter{host: host, caller: caller, wake: make(chan struct{}, 1)}
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.byHost[host]
	if q == nil {
		q = &queue{}
		qs.byHost[host] = q
	}
	if page {
		w.round = q.nextRound(caller)
	}
	at, _ := slices.BinarySearchFunc(q.waiters, w.round+1, func(other *waiter, round int) int { return other.round - round })
	q.waiters = slices.Insert(q.waiters, at, w)
	qs.waiting++
	return w
}

func (q *queue) nextRound(caller string) int {
	for _, w := range slices.Backward(q.waiters) {
		if w.caller == caller {
			return max(w.round, q.round) + 1
		}
	}
	return q.round + 1
}

// position returns how many waiters go before w, and how long a page has taken
// while they waited.
func (qs *queues) position(w *waiter) (ahead int, pageTime time.Duration) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.byHost[w.host]
	return slices.Index(q.waiters, w), q.pageTime
}

// leave removes w, and wakes the next waiter if w was first.
func (qs *queues) leave(w *waiter, granted bool) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q := qs.byHost[w.host]
	at := slices.Index(q.waiters, w)
	q.waiters = slices.Delete(q.waiters, at, at+1)
	qs.waiting--
	if granted {
		q.round = max(q.round, w.round)
	}
	if len(q.waiters) == 0 {
		delete(qs.byHost, w.host)
	} else if at == 0 {
		q.wakeFirst()
	}
}

// timePage notes how long a page of host held its turn.
func (qs *queues) timePage(host string, took time.Duration) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if q := qs.byHost[host]; q != nil {
		q.pageTime = (cmp.Or(q.pageTime, took) + took) / 2
	}
}

// wake has the first waiter for host look again.
func (qs *queues) wake(host string) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if q := qs.byHost[host]; q != nil {
		q.wakeFirst()
	}
}

func (q *queue) wakeFirst() {
	select {
	case q.waiters[0].wake <- struct{}{}:
	default:
	}
}

func (qs *queues) size() int {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	return qs.waiting
}
