package reader

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/fetch"
	"github.com/okur-reader/okur/reader/turn"
)

// siteTimeout is how long a site must have kept Okur waiting before a timeout
// counts as its failure rather than the caller's haste.
const siteTimeout = 15 * time.Second

// An activeTurn is a turn at a host that is in progress. The reads that share
// a fetch share its turn.
type activeTurn struct {
	start      time.Time
	status     int
	retryAfter time.Duration
	onEnd      func()      // may be nil
	redirected atomic.Bool // by whatever means

	mu        sync.Mutex
	done      func(turn.Result) time.Duration // nil once it has ended
	rendering bool                            // a render has begun within it
	wait      time.Duration                   // until the site may be asked again
}

// takeTurn waits until the pace lets Okur ask for target.
func (r *Reader) takeTurn(ctx context.Context, target *url.URL, kind turn.Kind, permission Permission, opts Options) (*activeTurn, error) {
	defer opts.timed(StageWait)()
	done, err := r.config.Pacer.Take(ctx, turn.Request{
		Host:        target.Hostname(),
		URL:         withoutFragment(target),
		Kind:        kind,
		CrawlDelay:  max(permission.Robots.CrawlDelay, permission.Rule.Delay),
		Concurrency: permission.Rule.Concurrency,
		Caller:      opts.Caller,
		Call:        opts.Call,
	})
	if denied, ok := errors.AsType[*turn.Denied](err); ok {
		return nil, deniedRefusal(denied)
	}
	if err != nil {
		return nil, err
	}
	return &activeTurn{done: done, start: time.Now()}, nil
}

// notPaused fails if target's host is paused. It asks the site nothing.
func (r *Reader) notPaused(ctx context.Context, target *url.URL) error {
	t, err := r.takeTurn(ctx, target, turn.Resource, Permission{}, Options{})
	if err == nil {
		t.done(turn.Result{Kind: turn.Abandoned})
	}
	return err
}

func deniedRefusal(denied *turn.Denied) *Refusal {
	refusal := refuse(BackingOff, "Okur is leaving the site alone for now (%s)", denied.Cause)
	if earlier := denied.Remembered; earlier != nil {
		refusal = statusRefusal(earlier.Status)
		if earlier.Challenge {
			refusal = challengeRefusal(earlier.Vendor)
		}
		refusal.SiteStatus = earlier.Status
		refusal.Reason += " a short while ago"
	}
	refusal.RetryAfter = denied.RetryAfter
	return refusal
}

// answered notes the site's status for the end of the turn.
func (t *activeTurn) answered(resp *http.Response) {
	t.status, t.retryAfter = resp.StatusCode, fetch.RetryAfter(resp.Header)
}

// served ends the turn once the site's part is over, so that the next page
// need not wait while this one is converted.
func (t *activeTurn) served() { _ = t.end(nil) }

// end tells the pacer how the turn went, the first time that it is called. It
// returns err as a Refusal with the site's status and the time to come back.
func (t *activeTurn) end(err error) error {
	var refusal *Refusal
	if err != nil {
		refusal = new(*RefusalOf(err))
		refusal.SiteStatus = cmp.Or(refusal.SiteStatus, t.status)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.done != nil {
		if t.onEnd != nil {
			t.onEnd()
		}
		result := t.result(refusal)
		if t.redirected.Load() && result.Kind == turn.Served {
			result.Status = http.StatusFound // a refresh is no more a served page than a Location is
		}
		if pause := t.done(result); result.Kind != turn.Served && result.Kind != turn.Abandoned {
			t.wait = max(result.RetryAfter, pause)
		}
		t.done = nil
	}
	if refusal == nil {
		return nil
	}
	refusal.RetryAfter = max(refusal.RetryAfter, t.wait)
	return refusal
}

// claimRender reports whether a render may run within the turn, as one may.
func (t *activeTurn) claimRender() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	free := t.done != nil && !t.rendering
	t.rendering = true
	return free
}

func (t *activeTurn) result(refusal *Refusal) turn.Result {
	if refusal == nil {
		return turn.Result{Kind: turn.Served, Status: t.status}
	}
	result := turn.Result{Kind: turn.Served, Status: refusal.SiteStatus, Challenge: refusal.Outcome == Challenge, Vendor: refusal.vendor}
	if refusal.Outcome == SiteRefused || result.Challenge || result.Status >= http.StatusBadRequest {
		result.RetryAfter = t.retryAfter
	}
	switch status := result.Status; {
	case status == http.StatusTooManyRequests, status == http.StatusServiceUnavailable, result.RetryAfter > 0:
		result.Kind = turn.Throttled
	case status == http.StatusForbidden, status == 999, result.Challenge:
		result.Kind = turn.Refused
	case status/100 == 5, refusal.Outcome == Unreachable, refusal.Outcome == Timeout && !is[*capacity.WaitError](refusal) && time.Since(t.start) >= siteTimeout:
		result.Kind = turn.Failed
	case refusal.Outcome == Timeout, refusal.Outcome == AddressBlocked, refusal.Outcome == InternalError, is[*capacity.Shortage](refusal):
		result.Kind = turn.Abandoned
	}
	return result
}
