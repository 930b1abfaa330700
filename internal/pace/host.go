package pace

import (
	"slices"
	"time"
)

// A host is what memory knows of one host name. The Valkey store keeps the
// same record, and changes it by the same steps.
type host struct {
	slots       []slot
	gap         time.Duration // that the last page asked for
	ended       time.Time     // of the last page
	pausedUntil time.Time
	cause       string
	streaks     [Failures + 1]int
	used        time.Time
}

type slot struct {
	ticket string
	until  time.Time
}

// obstacle says what keeps claim from a slot.
func (h *host) obstacle(claim Claim, now time.Time) Answer {
	h.endLeases(now)
	slots, gap := claim.Slots, time.Duration(0)
	if claim.Page {
		gap = max(h.gap, claim.Gap)
	}
	if gap > 0 {
		slots = 1
	}
	if len(h.slots) >= slots {
		if h.gap == 0 {
			gap = 0 // the slot may be robots.txt's, which starts no gap
		}
		return Answer{Obstacle: Busy, Wait: gap}
	}
	if wait := h.ended.Add(gap).Sub(now); wait > 0 {
		return Answer{Obstacle: Spacing, Wait: wait}
	}
	return Answer{}
}

func (h *host) endLeases(now time.Time) {
	h.slots = slices.DeleteFunc(h.slots, func(s slot) bool {
		if s.until.After(now) {
			return false
		}
		h.ended = latest(h.ended, s.until)
		return true
	})
}

func (h *host) hold(claim Claim, now time.Time) {
	h.slots = append(h.slots, slot{claim.Ticket, now.Add(claim.Lease)})
	if claim.Page {
		h.gap = claim.Gap
	}
}

func (h *host) release(report Report, now time.Time) Pause {
	h.slots = slices.DeleteFunc(h.slots, func(s slot) bool { return s.ticket == report.Ticket })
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

// owedUntil returns when the host's slots, gap and pause will all have ended.
func (h *host) owedUntil() time.Time {
	until := latest(h.pausedUntil, h.ended.Add(h.gap))
	for _, s := range h.slots {
		until = latest(until, s.until.Add(h.gap))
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
