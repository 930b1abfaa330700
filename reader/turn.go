package reader

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/okur-reader/okur/internal/fetch"
	"github.com/okur-reader/okur/reader/turn"
)

// fairWait is how long a site must have kept Okur waiting before a timeout
// counts as its failure rather than the caller's haste.
const fairWait = 15 * time.Second

// A slot is a turn at a host that is in progress.
type slot struct {
	done       func(turn.Result) time.Duration
	start      time.Time
	status     int
	retryAfter time.Duration
	redirected bool // by whatever means
}

// takeTurn waits until the pace lets Okur ask for target.
func (r *Reader) takeTurn(ctx context.Context, target *url.URL, request turn.Request) (*slot, error) {
	request.Host, request.URL = target.Hostname(), withoutFragment(target)
	done, err := r.config.Pacer.Take(ctx, request)
	if denied, ok := errors.AsType[*turn.Denied](err); ok {
		return nil, deniedRefusal(denied)
	}
	if err != nil {
		return nil, err
	}
	return &slot{done: done, start: time.Now()}, nil
}

// notPaused fails if target's host is paused. It asks the site nothing.
func (r *Reader) notPaused(ctx context.Context, target *url.URL) error {
	slot, err := r.takeTurn(ctx, target, turn.Request{Kind: turn.Resource})
	if err == nil {
		slot.done(turn.Result{Kind: turn.Abandoned})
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
func (s *slot) answered(resp *http.Response) {
	s.status, s.retryAfter = resp.StatusCode, fetch.RetryAfter(resp.Header)
}

// end tells the pacer how the turn went, the first time that it is called. It
// returns err as a Refusal with the site's status and the time to come back.
func (s *slot) end(err error) error {
	var refusal *Refusal
	if err != nil {
		refusal = RefusalOf(err)
		if refusal.SiteStatus == 0 {
			refusal.SiteStatus = s.status
		}
	}
	if s.done != nil {
		result := s.result(refusal)
		if s.redirected && result.Kind == turn.Served {
			result.Status = http.StatusFound // a refresh is no more a served page than a Location is
		}
		pause := s.done(result)
		s.done = nil
		if refusal != nil && result.Kind != turn.Served && result.Kind != turn.Abandoned {
			refusal.RetryAfter = max(refusal.RetryAfter, result.RetryAfter, pause)
		}
	}
	if refusal == nil {
		return nil
	}
	return refusal
}

func (s *slot) result(refusal *Refusal) turn.Result {
	if refusal == nil {
		return turn.Result{Kind: turn.Served, Status: s.status}
	}
	result := turn.Result{Kind: turn.Served, Status: refusal.SiteStatus, Challenge: refusal.Outcome == Challenge, Vendor: refusal.vendor}
	if refusal.Outcome == SiteRefused || result.Challenge {
		result.RetryAfter = s.retryAfter
	}
	switch status := result.Status; {
	case status == http.StatusTooManyRequests, status == http.StatusServiceUnavailable, result.RetryAfter > 0:
		result.Kind = turn.Throttled
	case status == http.StatusForbidden, status == 999, result.Challenge:
		result.Kind = turn.Refused
	case status/100 == 5, refusal.Outcome == Unreachable, refusal.Outcome == Timeout && !refusal.ours && time.Since(s.start) >= fairWait:
		result.Kind = turn.Failed
	case refusal.Outcome == Timeout, refusal.Outcome == AddressBlocked:
		result.Kind = turn.Abandoned
	}
	return result
}
