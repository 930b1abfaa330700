package reader

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/reader/turn"
	"github.com/okur-reader/okur/robotscache"
)

const maxRobotsRedirects = 5

// RobotsRetry is how long a site is left alone after its robots.txt failed.
func RobotsRetry(strict bool) time.Duration {
	if strict {
		return time.Hour
	}
	return time.Minute
}

// A robotsFailure tells the cache how long to remember a Refusal.
type robotsFailure struct {
	*Refusal
	strict     bool
	redirected bool // the site was asked, and named another address
}

func (f robotsFailure) Unwrap() error { return f.Refusal }

// Backoff does not hold a wait for a turn against the site.
func (f robotsFailure) Backoff() time.Duration {
	return max(f.RetryAfter, RobotsRetry(f.strict && f.Outcome != BackingOff))
}

// Transient marks the failures that are Okur's own, or in which the site was not asked.
func (f robotsFailure) Transient() bool {
	return f.Outcome == InternalError || is[*capacity.Shortage](f.Refusal) || is[*capacity.WaitError](f.Refusal) ||
		!f.redirected && (f.Outcome == BackingOff || f.Outcome == AddressBlocked || f.Outcome == OperatorBlocked)
}

// decide returns what robots.txt says of target. If the file's fetch found no
// memory, the read waits until its own caller has some, and tries once more.
func (r *Reader) decide(ctx context.Context, target *url.URL) (robotscache.Decision, error) {
	decision, err := r.robots.Decide(ctx, target)
	if !is[*capacity.Shortage](err) {
		return decision, err
	}
	const ample = 8 * robotscache.MaxBytes
	memory := capacity.PartOf(ctx)
	if err := memory.Resize(ctx, ample); err != nil {
		return decision, err
	}
	memory.Release()
	return r.robots.Decide(ctx, target)
}

// fetchRobots gets a robots.txt for the cache, following its redirects.
func (r *Reader) fetchRobots(ctx context.Context, target *url.URL) (*robotscache.Response, error) {
	// Other callers may be waiting for this file, so it does not wait for the
	// memory of the one who asked first.
	ctx, hold := r.memory.NewHold(ctx)
	hold.NeverWaits = true
	defer hold.Release()
	for hop := range maxRobotsRedirects + 1 {
		file, next, err := r.requestRobots(ctx, target)
		if err != nil {
			return nil, robotsFailure{asRobotsRefusal(RefusalOf(evictionOr(ctx, err)), hop > 0), r.Strict(), hop > 0}
		}
		if file != nil {
			return file, nil
		}
		target = next
	}
	return nil, robotsFailure{refuse(RobotsUnavailable, "robots.txt redirects more than %d times, so the site's rules are unknown", maxRobotsRedirects), r.Strict(), true}
}

func (r *Reader) requestRobots(ctx context.Context, target *url.URL) (file *robotscache.Response, next *url.URL, err error) {
	a, err := r.ask(get(ctx, target, http.Header{"Accept": {"text/plain, */*;q=0.5"}}), turn.Robots, target, Options{})
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = a.turn.end(err) }()
	defer a.Body.Close()
	switch {
	case a.next != nil || a.badLocation != nil:
		return nil, a.next, a.badLocation
	case a.StatusCode/100 == 2, a.StatusCode/100 == 4 && a.StatusCode != http.StatusTooManyRequests:
		data, err := io.ReadAll(a.Body)
		return &robotscache.Response{Status: a.StatusCode, Header: a.Header, Body: data}, nil, err
	}
	return nil, nil, statusRefusal(a.StatusCode)
}

// asRobotsRefusal restates a failure of robots.txt as one of the page that waited for it.
func asRobotsRefusal(failure *Refusal, redirected bool) *Refusal {
	refusal := *failure
	switch failure.Outcome {
	case SiteRefused, SiteError, Challenge, InvalidURL:
		refusal.Outcome = RobotsUnavailable
		refusal.Reason = "robots.txt could not be read, so the site's rules are unknown: " + failure.Reason
	case AddressBlocked, OperatorBlocked:
		if redirected {
			refusal.Reason = "robots.txt redirects to a host that is not read, so the site's rules are unknown: " + failure.Reason
		}
	case Timeout:
		refusal.Reason = "the site did not send its robots.txt in time"
	}
	return &refusal
}
