// Package pace decides when a host may be asked: how many pages at once, how
// far apart, and how long it is left alone after it says no.
//
// The figures and their meaning are in policy.go. The state that they act on
// is kept in memory, and in a Store as well when replicas share it.
package pace

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/okur-reader/okur/internal/calllog"
	"github.com/okur-reader/okur/reader/turn"
)

// Config sets up a Pacer. The zero value is the default pace, in memory.
type Config struct {
	Strict            bool
	MaxPagesPerMinute int          // of all hosts together; 0 is no limit
	Store             Store        // shared by replicas; nil is memory alone
	Logger            *slog.Logger // nil logs nothing
}

// A Pacer gives out turns at hosts. It is safe for concurrent use.
type Pacer struct {
	policy    *Policy
	perMinute int
	logger    *slog.Logger
	state     *state
	queues    *queues

	id                    string // sets this process's tickets apart from other replicas'
	tickets               atomic.Uint64
	turns, denied, pauses atomic.Uint64
}

// New returns a Pacer. It starts no goroutine.
func New(config Config) *Pacer {
	p := &Pacer{
		policy:    &defaultPolicy,
		perMinute: config.MaxPagesPerMinute,
		logger:    cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		state:     newState(config.Store),
		queues:    newQueues(),
		id:        rand.Text()[:12],
	}
	if config.Strict {
		p.policy = &strictPolicy
	}
	return p
}

// Take waits for a turn at req's host, for as long as ctx's deadline allows.
// It fails with a *turn.Denied as soon as it is clear that no turn will come in
// time, and at once during a pause. Its only other error is ctx's.
//
// Call done when the request has ended. If the host is now paused or the URL's
// refusal remembered, it returns how long it will be until the same request can
// have a turn. Later calls of done change nothing. The request must run under
// ctx, because a turn's lease ends shortly after ctx's deadline.
func (p *Pacer) Take(ctx context.Context, req turn.Request) (done func(turn.Result) (wait time.Duration), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	req.Host = strings.TrimSuffix(req.Host, ".") // the same host to DNS
	allowed := timeLeft(ctx)
	granted, err := p.await(ctx, req, allowed)
	if err != nil {
		return nil, err
	}
	p.turns.Add(1)
	start := time.Now()
	var once sync.Once
	var wait time.Duration
	return func(result turn.Result) time.Duration {
		once.Do(func() {
			if req.Kind == turn.Page {
				p.queues.timePage(req.Host, time.Since(start))
			}
			if result.Kind == turn.Abandoned && granted.claim.Concurrency > 0 {
				time.AfterFunc(hangUpTime(allowed), func() { p.finish(ctx, req.Kind, granted, result) })
				return
			}
			wait = p.finish(ctx, req.Kind, granted, result)
		})
		return wait
	}, nil
}

// hangUpTime is how long an abandoned request keeps its turn. It may still be
// on its way, and the site has yet to learn that it was cut off. A very short
// timeout gets less, so that it does not use up the same caller's next one.
func hangUpTime(allowed time.Duration) time.Duration {
	return min(allowed/10, 250*time.Millisecond)
}

func (p *Pacer) finish(ctx context.Context, kind turn.Kind, granted attempt, result turn.Result) time.Duration {
	host := granted.claim.Host
	report := granted.policy.report(kind, granted.claim, result)
	pause := p.state.release(report, granted.remote)
	if granted.claim.Concurrency > 0 || pause.Left > 0 {
		p.queues.wake(host)
	}
	// Requests that are refused together each push the pause on by a moment.
	if pause.Added >= time.Second {
		p.pauses.Add(1)
		calllog.From(ctx, p.logger).Warn("host paused", "host", host, "cause", pause.Cause, "seconds", int(pause.Left.Round(time.Second).Seconds()),
			"for", granted.claim.whom(pause.Scope))
	}
	if pause.Left == 0 && report.Remember == 0 {
		return 0
	}
	return max(pause.Left, report.Remember, granted.claim.Gap)
}

// Strict reports whether the strict pace holds now: because it was configured,
// or because the shared store is down.
func (p *Pacer) Strict() bool {
	return p.policy == &strictPolicy || p.state.storeDown()
}

// Policy returns the figures of the configured pace.
func (p *Pacer) Policy() Policy {
	return *p.policy
}

// Stats are a Pacer's figures for metrics. They speak of this process alone.
type Stats struct {
	Turns     uint64 // given since the start
	Denied    uint64 // turns denied since the start
	Pauses    uint64 // begun or lengthened since the start
	Waiting   int    // requests that wait for a turn now
	Hosts     int    // kept in memory now
	StoreDown bool   // there is a shared store, and it does not answer
}

// Stats returns the current figures.
func (p *Pacer) Stats() Stats {
	return Stats{
		Turns:     p.turns.Load(),
		Denied:    p.denied.Load(),
		Pauses:    p.pauses.Load(),
		Waiting:   p.queues.size(),
		Hosts:     p.state.local.size(),
		StoreDown: p.state.storeDown(),
	}
}
