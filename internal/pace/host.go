package pace

import (
	"slices"
	"time"
)

// A host is what memory knows of one host name, or of a narrower scope at it.
// The Valkey store keeps the same record, and changes it by the same steps.
type host struct {
	turns       []lease
	gap         time.Duration // that the last page asked for
	ended       time.Time     // of the last page
	pausedUntil time.Time
	cause       string
	streaks     [Failures + 1]int
	used        time.Time

	served  [2]visitor // of a host: the last two callers that it served, newest first
	counted []uint64   // of a narrower scope: the URLs in its streaks since its last pause
}

type visitor struct {
	caller string
	at     time.Time
}

// A lease is a turn in progress. It ends by itself if no report ends it.
type lease struct {
	ticket string
	until  time.Time
}

// obstacle says what keeps claim from a turn.
func (h *host) obstacle(claim Claim, now time.Time) Answer {
	h.endLeases(now)
	limit, gap := claim.Concurrency, time.Duration(0)
	if claim.Page {
		gap = max(h.gap, claim.Gap)
	}
	if gap > 0 {
		limit = 1
	}
	if len(h.turns) >= limit {
		if h.gap == 0 {
			gap = 0 // the turn may be robots.txt's, which starts no gap
		}
		return Answer{Obstacle: Busy, Wait: gap}
	}
	if wait := h.ended.Add(gap).Sub(now); wait > 0 {
		return Answer{Obstacle: Spacing, Wait: wait}
	}
	return Answer{}
}

func (h *host) endLeases(now time.Time) {
	h.turns = slices.DeleteFunc(h.turns, func(l lease) bool {
		if l.until.After(now) {
			return false
		}
		h.ended = latest(h.ended, l.until)
		return true
	})
}

func (h *host) hold(claim Claim, now time.Time) {
	h.turns = append(h.turns, lease{claim.Ticket, now.Add(claim.Lease)})
	if claim.Page {
		h.gap = claim.Gap
	}
}

func (h *host) release(report Report, now time.Time) {
	h.turns = slices.DeleteFunc(h.turns, func(l lease) bool { return l.ticket == report.Ticket })
	if report.Page {
		h.ended = now
	}
	if report.Reset {
		if h.served[0].caller != report.Caller {
			h.served[1] = h.served[0]
		}
		h.served[0] = visitor{report.Caller, now}
	}
	if !report.Narrow {
		h.count(report, now)
	}
	h.pause(report.AtLeast, report.Cause, now)
}

// servesAnother notes that caller has failed, and reports whether another was
// served a short while ago and has not failed since.
func (h *host) servesAnother(caller string, now time.Time) (serves bool) {
	for i, v := range h.served {
		if v.caller == caller {
			h.served[i].at = time.Time{}
		} else if now.Sub(v.at) < KeepIdle {
			serves = true
		}
	}
	return serves
}

// count moves the streaks on, unless a pause is running.
func (h *host) count(report Report, now time.Time) {
	switch {
	case h.pausedUntil.After(now):
	case report.Reset:
		h.streaks, h.counted = [Failures + 1]int{}, nil
	case report.Streak != NoStreak:
		h.streaks[report.Streak]++
		h.pause(report.Backoff.pause(h.streaks[report.Streak]), report.Cause, now)
	}
}

// countOnce is count for a failure of the URL with the given hash.
func (h *host) countOnce(url uint64, report Report, now time.Time) {
	if !h.pausedUntil.After(now) && !slices.Contains(h.counted, url) {
		h.counted = append(h.counted, url)
		h.count(report, now)
	}
}

func (h *host) pause(d time.Duration, cause string, now time.Time) {
	if until := now.Add(d); d > 0 && until.After(h.pausedUntil) {
		h.pausedUntil, h.cause, h.counted = until, cause, nil
	}
}

// owedUntil returns when the host's turns, gap and pause will all have ended.
func (h *host) owedUntil() time.Time {
	until := latest(h.pausedUntil, h.ended.Add(h.gap))
	for _, l := range h.turns {
		until = latest(until, l.until.Add(h.gap))
	}
	return until
}

func (h *host) forgotten(now time.Time) bool {
	keep := KeepIdle
	if slices.Max(h.streaks[:]) > 0 {
		keep = KeepCounts
	}
	return now.Sub(latest(h.owedUntil(), h.used)) >= keep
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
