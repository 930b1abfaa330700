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

// timeToAnswer is the least time that a request needs after waiting for the rate limit.
const timeToAnswer = 500 * time.Millisecond

// A freeEndpoint is a free public API. Okur keeps to its rate limit, and backs
// off after a 429 or 503.
type freeEndpoint struct {
	*endpoint
	rateLimiter
	open chan struct{} // holds a token per request in flight
}

func newFreeEndpoint(e *endpoint, requests int, per time.Duration) *freeEndpoint {
	return &freeEndpoint{e, rateLimiter{requests: requests, per: per}, make(chan struct{}, 3)}
}

func (f *freeEndpoint) get(ctx context.Context, address string, query url.Values) (*reply, error) {
	select {
	case f.open <- struct{}{}:
		defer func() { <-f.open }()
	case <-ctx.Done():
		return nil, &timeoutError{f.name, ctx.Err()}
	}
	for wait := f.take(); wait > 0; wait = f.take() {
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < wait+timeToAnswer {
			return nil, fmt.Errorf("%s was not asked, to stay within its rate limit; %s", f.name, tryAgain(wait))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, &timeoutError{f.name, ctx.Err()}
		}
	}
	r, err := f.endpoint.get(ctx, address, query)
	if err == nil && (r.status == http.StatusTooManyRequests || r.status == http.StatusServiceUnavailable) {
		f.pause(min(cmp.Or(r.retryAfter(), time.Minute), 24*time.Hour))
	}
	return r, err
}

// A rateLimiter allows a number of requests in a sliding window. A token bucket
// would let twice as many through after an idle period.
type rateLimiter struct {
	requests int
	per      time.Duration

	mu          sync.Mutex
	recent      []time.Time // oldest first
	pausedUntil time.Time
}

// take counts a request that may be sent now, or returns how long to wait.
func (l *rateLimiter) take() time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	wait := time.Until(l.pausedUntil)
	if len(l.recent) == l.requests {
		wait = max(wait, time.Until(l.recent[0].Add(l.per)))
	}
	if wait > 0 {
		return wait
	}
	l.recent = append(l.recent, time.Now())
	l.recent = l.recent[max(0, len(l.recent)-l.requests):]
	return 0
}

func (l *rateLimiter) pause(length time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if until := time.Now().Add(length); until.After(l.pausedUntil) {
		l.pausedUntil = until
	}
}
