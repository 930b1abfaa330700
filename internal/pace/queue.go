package pace

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// queues orders the requests that wait for each host. Callers take turns: a
// caller's nth waiting page goes in the nth round from now, so a newcomer waits
// for one page of each other caller, however many those have queued.
type queues struct {
	mu      sync.Mutex
	byHost  map[string]*queue
	waiting int
	timings *simplelru.LRU[string, timing]
}

// A timing is how long the last pages of a host held their turns.
type timing struct {
	last []time.Duration
	at   time.Time
}

const (
	timedHosts, timedPages = 4096, 4
	timingLasts            = time.Minute
)

func newQueues() *queues {
	timings, _ := simplelru.NewLRU[string, timing](timedHosts, nil) // fails only for a size below 1
	return &queues{byHost: map[string]*queue{}, timings: timings}
}

// quickest returns the least time that host's last pages took, or 0. Going by
// the least, one slow page gets no request refused that would have had its turn.
func (qs *queues) quickest(host string) time.Duration {
	if t, ok := qs.timings.Peek(host); ok && time.Since(t.at) < timingLasts {
		return slices.Min(t.last)
	}
	return 0
}

type queue struct {
	waiters  []*waiter     // by round, then by arrival
	round    int           // of the last page that went
	pageTime time.Duration // a running mean of how long its pages take
}

type waiter struct {
	host, caller string
	round        int
	start        time.Time
	allowed      time.Duration // from start to its deadline
	wake         chan struct{}
}

// join adds a waiter. One that is no page goes first, since it waits for no
// gap and pages wait for it.
func (qs *queues) join(host, caller string, page bool, allowed time.Duration) *waiter {
	w := &waiter{host: host, caller: caller, start: time.Now(), allowed: allowed, wake: make(chan struct{}, 1)}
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

// A position is a waiter's outlook.
type position struct {
	first    bool
	giveUp   time.Time
	ahead    time.Duration // the least that the waiters before it will take
	quickest time.Duration // of the host's pages; 0 if unknown
}

// position returns w's outlook. Waiters that will give up before their turn do not count.
func (qs *queues) position(w *waiter, claim Claim) position {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	q, now, atOnce := qs.byHost[w.host], time.Now(), max(claim.Concurrency, 1)
	if claim.Gap > 0 {
		atOnce = 1
	}
	p := position{first: q.waiters[0] == w, giveUp: w.giveUp(q.pageTime), quickest: qs.quickest(w.host)}
	before := 0
	for _, other := range q.waiters[:slices.Index(q.waiters, w)] {
		if now.Add(p.ahead).Before(other.giveUp(q.pageTime)) {
			before++
			p.ahead = time.Duration(before/atOnce) * (claim.Gap + p.quickest)
		}
	}
	return p
}

func (w *waiter) giveUp(pageTime time.Duration) time.Time {
	return w.start.Add(patience(w.allowed, pageTime))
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
		q.waiters[0].nudge()
	}
}

// timePage notes how long a page of host held its turn.
func (qs *queues) timePage(host string, took time.Duration) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	before := qs.quickest(host)
	t, _ := qs.timings.Peek(host)
	if before == 0 {
		t.last = nil
	}
	t.last = append(t.last[max(0, len(t.last)-timedPages+1):], took)
	qs.timings.Add(strings.Clone(host), timing{t.last, time.Now()})
	q := qs.byHost[host]
	if q == nil {
		return
	}
	q.pageTime = (cmp.Or(q.pageTime, took) + took) / 2
	if qs.quickest(host) > before+before/4 { // some may now see that their turn comes too late
		for _, w := range q.waiters {
			w.nudge()
		}
	}
}

// wake has the first waiter for host look again.
func (qs *queues) wake(host string) {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	if q := qs.byHost[host]; q != nil {
		q.waiters[0].nudge()
	}
}

func (w *waiter) nudge() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (qs *queues) size() int {
	qs.mu.Lock()
	defer qs.mu.Unlock()
	return qs.waiting
}
