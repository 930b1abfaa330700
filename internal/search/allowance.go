package search

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"
)

// timeToAnswer is what a request needs of its deadline once it has waited its turn.
const timeToAnswer = 500 * time.Millisecond

// A freeEndpoint is a public service that Okur uses as a guest: within its
// limits, and not at all while it has asked for a pause.
type freeEndpoint struct {
	*endpoint
	allowance
	open chan struct{} // holds a token per request in flight
}

func newFreeEndpoint(e *endpoint, requests int, per time.Duration) *freeEndpoint {
	return &freeEndpoint{e, allowance{requests: requests, per: per}, make(chan struct{}, 3)}
}

func (f *freeEndpoint) get(ctx context.Context, address string, query url.Values) (*reply, error) {
	select {
	case f.open <- struct{}{}:
		defer func() { <-f.open }()
	case <-ctx.Done():
		return nil, &lateError{f.name, ctx.Err()}
	}
	for wait := f.take(); wait > 0; wait = f.take() {
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < wait+timeToAnswer {
			return nil, fmt.Errorf("%s was not asked, to stay within its rate limit; %s", f.name, tryAgain(wait))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, &lateError{f.name, ctx.Err()}
		}
	}
	r, err := f.endpoint.get(ctx, address, query)
	if err == nil && (r.status == http.StatusTooManyRequests || r.status == http.StatusServiceUnavailable) {
		f.pause(min(cmp.Or(r.retryAfter(), time.Minute), 24*time.Hour))
	}
	return r, err
}

// An allowance admits so many requests in any stretch of time of one length.
// A token bucket would let twice as many through after a quiet spell.
type allowance struct {
	requests int
	per      time.Duration

	mu          sync.Mutex
	recent      []time.Time // oldest first
	pausedUntil time.Time
}

// take counts a request that may be sent now, or returns how long to wait.
func (a *allowance) take() time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	wait := time.Until(a.pausedUntil)
	if len(a.recent) == a.requests {
		wait = max(wait, time.Until(a.recent[0].Add(a.per)))
	}
	if wait > 0 {
		return wait
	}
	a.recent = append(a.recent, time.Now())
	a.recent = a.recent[max(0, len(a.recent)-a.requests):]
	return 0
}

func (a *allowance) pause(length time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if until := time.Now().Add(length); until.After(a.pausedUntil) {
		a.pausedUntil = until
	}
}
