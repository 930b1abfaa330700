package pace

import (
	"slices"
	"time"
)

// A host is what memory knows of one host name. The Valkey store keeps the
// same record, and changes it by the same steps.
type host struct {
	turns       []lease
	gap         time.Duration // that the last page asked for
	ended       time.Time     // of the last page
	pausedUntil time.Time
	cause       string
	streaks     [Failures + 1]int
	used        time.Time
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

func (h *host) release(report Report, now time.Time) Pause {
	h.turns = slices.DeleteFunc(h.turns, func(l lease) bool { return l.ticket == report.Ticket })
	if report.Page {
		h.ended = now
	}
	left, pause := max(h.pausedUntil.Sub(now), 0), report.AtLeast
	if left == 0 && report.Reset {
		clear(h.streaks[:])
	}
	if left == 0 && report.Streak != NoStreak {
		h.streaks[report.Streak]++
		pause = max(pause, report.Backoff.pause(h.streaks[report.Streak]))
	}
	if pause <= left {
		return Pause{Left: left, Cause: h.cause}
	}
	h.pausedUntil, h.cause = now.Add(pause), report.Cause
	return Pause{Left: pause, Added: pause - left, Cause: h.cause}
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
