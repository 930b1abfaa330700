package pace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/okur-reader/okur/reader/turn"
)

const (
	// longestRead stands in for the deadline of a context that has none.
	longestRead = time.Minute
	// leaseMargin is the time that a request has to wind up after its deadline.
	leaseMargin = 5 * time.Second
	// A turn that another replica frees wakes nobody here, so the first waiter
	// asks the store again: soon at first, less often as the wait grows.
	fastestPoll, slowestPoll = 2 * time.Millisecond, 100 * time.Millisecond
)

// An attempt is one try for a turn.
type attempt struct {
	Answer
	policy *Policy
	claim  Claim
	remote bool // the answer is the shared store's
}

// await returns a granted attempt. Of the waiters for a host, only the first
// tries for a turn; the others watch whether theirs can still come in time.
func (p *Pacer) await(ctx context.Context, req turn.Request, allowed time.Duration) (last attempt, err error) {
	start := time.Now()
	claim := p.prepare(ctx, req).claim
	if claim.Concurrency == 0 {
		// Only a pause can stop it, unless the store has just gone down.
		if last = p.try(ctx, req, start); last.Obstacle == Granted {
			return last, nil
		}
	}
	w := p.queues.join(req.Host, cmp.Or(req.Caller, req.Call), req.Kind == turn.Page, allowed)
	defer func() { p.queues.leave(w, err == nil) }()
	for {
		at := p.queues.position(w, claim)
		if at.first && ctx.Err() == nil {
			last = p.try(ctx, req, at.giveUp)
		} else {
			last = p.look(ctx, req)
		}
		if last.Obstacle == Granted {
			return last, nil
		}
		claim = last.claim
		wait := last.Wait + at.ahead
		spare := time.Until(at.giveUp) - wait
		if last.final() {
			return last, p.deny(last, last.Wait)
		}
		if spare <= 0 {
			if last.Obstacle == Busy { // the pages that are open must end too
				wait += cmp.Or(at.quickest, time.Since(start))
			}
			return last, p.deny(last, wait)
		}
		if at.first {
			spare = last.nextTry(spare, time.Since(start))
		}
		if err := sleep(ctx, spare, w.wake); errors.Is(err, context.Canceled) {
			return last, err
		}
	}
}

// patience returns how much of its allowed time a request may spend waiting.
// The rest is kept for the request itself. Without that, every turn in a long
// queue would go to a page about to be cut off, and the site would be left
// working on many that nobody reads.
func patience(allowed, pageTime time.Duration) time.Duration {
	return max(allowed-pageTime-min(allowed/10, time.Second), allowed/4)
}

func timeLeft(ctx context.Context) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		return max(time.Until(deadline), 0)
	}
	return longestRead
}

// prepare makes req's claim under the policy that holds now.
func (p *Pacer) prepare(ctx context.Context, req turn.Request) attempt {
	a := attempt{policy: p.policy, remote: p.state.shared != nil}
	if p.state.storeDown() {
		a.policy, a.remote = &strictPolicy, false
	}
	a.claim = a.policy.claim(req)
	a.claim.Lease = timeLeft(ctx) + leaseMargin
	if a.claim.Page {
		a.claim.PerMinute = p.perMinute
	}
	return a
}

// try asks for a turn.
func (p *Pacer) try(ctx context.Context, req turn.Request, giveUp time.Time) attempt {
	for {
		a := p.prepare(ctx, req)
		a.claim.Patience = time.Until(giveUp)
		if a.claim.Concurrency > 0 {
			a.claim.Ticket = p.id + strconv.FormatUint(p.tickets.Add(1), 36)
		}
		if !a.remote {
			a.Answer = p.state.local.acquire(a.claim)
			return a
		}
		var err error
		if a.Answer, a.remote, err = p.state.acquireShared(a.claim); err == nil {
			return a
		}
		// The store is down now, so the next claim is a strict one, for memory.
	}
}

// look says what stands before a request whose turn it is not.
func (p *Pacer) look(ctx context.Context, req turn.Request) attempt {
	a := p.prepare(ctx, req)
	a.Answer, a.remote = p.state.local.peek(a.claim), false
	if a.Obstacle == Granted {
		a.Obstacle = Busy
	}
	return a
}

// final reports whether the obstacle is one that no request waits for.
func (a attempt) final() bool {
	return a.Obstacle == Remembered || a.Obstacle == Paused || a.Obstacle == Full
}

// nextTry returns how long the first waiter sleeps, unless it is woken.
func (a attempt) nextTry(spare, waited time.Duration) time.Duration {
	switch {
	case a.Obstacle != Busy:
		return a.Wait
	case a.remote:
		return min(spare, max(waited/8, fastestPoll), slowestPoll)
	default:
		return spare
	}
}

func (p *Pacer) deny(a attempt, wait time.Duration) error {
	p.denied.Add(1)
	denied := &turn.Denied{RetryAfter: max(wait, time.Second), Cause: a.Cause}
	switch {
	case a.Obstacle == Paused && a.Scope == a.claim.Own:
		denied.Cause += "; this pause is for this caller alone"
	case a.Obstacle == Paused:
	case a.Obstacle == Remembered:
		denied.Remembered = &turn.Result{Kind: turn.Refused, Status: a.Refusal.Status, Challenge: a.Refusal.Challenge, Vendor: a.Refusal.Vendor}
		denied.Cause = causeOf(*denied.Remembered)
	case a.Obstacle == Full:
		denied.Cause = "the limit of " + strconv.Itoa(maxHosts) + " hosts that are paused or being read is reached"
	case a.Obstacle == Capped:
		denied.Cause = "this service's limit of " + strconv.Itoa(p.perMinute) + " pages a minute is reached"
	case a.claim.Gap > 0:
		denied.Cause = fmt.Sprintf("pages of this site are read %g s apart", a.claim.Gap.Seconds())
	default:
		denied.Cause = "other pages of this site are ahead of it"
	}
	return denied
}

func sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) error {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
	case <-wake:
	case <-ctx.Done():
	}
	return ctx.Err()
}
