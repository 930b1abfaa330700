package service

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/okur-reader/okur/internal/calllog"
	"github.com/okur-reader/okur/internal/quota"
	"github.com/okur-reader/okur/reader"
)

// PagesAdmitted returns the pages of the calls now in progress.
func (s *Service) PagesAdmitted() int { return s.pages().Usage().Used }

// A job is an admitted call, with what it has taken.
type job struct {
	*Service
	call   *Call
	logger *slog.Logger
	// pages are reserved; tried have been asked for.
	pages int
	tried atomic.Int64
}

// admit refuses at once what would slow the calls in progress, and what the
// caller's quota does not cover. Call end when the answer is ready.
func (s *Service) admit(ctx context.Context, searches, pages int) (_ context.Context, j *job, end func(), err error) {
	endCall := func() {}
	if call, ok := ctx.Value(callKey{}).(*Call); !ok || call.hold == nil {
		if ctx, endCall, err = s.Begin(ctx, 0); err != nil {
			return nil, nil, nil, err
		}
	}
	call := CallOf(ctx)
	releasePages, ok := s.pages().TryTake(ctx, min(max(pages, 1), s.PagesInFlight))
	if !ok {
		endCall()
		return nil, nil, nil, &Error{Overloaded, "Okur has as many pages in flight as it allows this caller; try again shortly", time.Second}
	}
	j = &job{Service: s, call: call, logger: call.Logger(s.Logger), pages: pages}
	refund, err := s.Meter.Spend(j.call.Key, quota.Cost{Calls: 1, Searches: searches, Pages: pages})
	if exceeded, ok := errors.AsType[*quota.Exceeded](err); ok {
		releasePages()
		endCall()
		cause := OverQuota
		if exceeded.RetryAfter == 0 {
			cause = Forbidden // clients retry a 429
		}
		return nil, nil, nil, &Error{cause, exceeded.Error(), exceeded.RetryAfter}
	}
	return ctx, j, func() {
		releasePages()
		endCall()
		if unused := pages - int(j.tried.Load()); unused > 0 {
			refund(quota.Cost{Pages: unused})
		}
	}, nil
}

// tryPage counts a page as tried. One that takes the place of a failed one was
// not reserved, and is tried only if the caller's quota covers it.
func (j *job) tryPage() bool {
	if j.tried.Add(1) > int64(j.pages) {
		if _, err := j.Meter.Spend(j.call.Key, quota.Cost{Pages: 1}); err != nil {
			j.tried.Add(-1)
			return false
		}
	}
	return true
}

// context ends a little before the caller's timeout, because clients use the
// same figure as their own deadline and the answer has yet to be written.
func (j *job) context(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(calllog.With(ctx, j.logger), timeout-min(timeout/20, 400*time.Millisecond))
}

// readOptions adds to opts what ties a read to its call.
func (j *job) readOptions(opts reader.Options) reader.Options {
	opts.Caller, opts.Call = j.call.Key.Name, j.call.ID
	opts.Hold = j.call.hold
	opts.OnStage = j.stage
	return opts
}

func (j *job) stage(stage reader.Stage, took time.Duration) {
	j.call.record(stage, took)
	if j.Hooks.Stage != nil {
		j.Hooks.Stage(stage, took)
	}
}

// timed starts timing a stage; call the result when it ends.
func (j *job) timed(stage reader.Stage) func() {
	start := time.Now()
	return func() { j.stage(stage, time.Since(start)) }
}
