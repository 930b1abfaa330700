package render

import (
	"context"
	"errors"
	"time"
)

const (
	probeEvery = 12 * time.Millisecond
	// shortestWait covers the work that no probe can see coming, such as a message or a read of storage.
	shortestWait = 45 * time.Millisecond
	// idleProbeEvery holds during a longer wait, when more probes would only cost CPU time.
	idleProbeEvery = 33 * time.Millisecond
	// busyProbeEvery holds while a request is open, when the page is not about to finish.
	busyProbeEvery = 100 * time.Millisecond
	// stuckAfter is how long one script may hold the page's thread.
	stuckAfter = 10 * time.Second
	// someText and ampleText are counts of characters outside menus and footers.
	someText  = 200
	ampleText = 1500
	// repeatingWait is the wait for work that may never end: setInterval, requestAnimationFrame,
	// requestIdleCallback and workers. It matches the usual "networkidle" wait.
	repeatingWait = 500 * time.Millisecond
	// maxEndings is how often animations are ended. One end may start another, for ever.
	maxEndings = 6
	// maxSkipped is how much waiting for timeouts a page is spared in all. More would bring
	// on its polling, and the timeouts by which it gives up.
	maxSkipped = 500 * time.Millisecond

	// On an overloaded machine, or during a long script, a loading page can look idle.
	// So it takes several idle probes, and the time between two counts only up to a step.
	minIdleProbes = 4
	maxStillStep  = 50 * time.Millisecond
	maxStaleStep  = time.Second
)

// waits say how long to wait for more text. The less a page shows, the longer they
// are.
type waits struct {
	still   time.Duration // with no new text and no request, always
	timeout time.Duration // since then, for a timeout that is due
	repeat  time.Duration // since then, for repeating work
	total   time.Duration // since the last new text or new file, whatever else goes on
}

func waitsFor(r reading) waits {
	switch {
	case r.Length < someText, r.Length < ampleText && r.SaysLoading:
		return waits{2 * time.Second, 6 * time.Second, 4 * time.Second, runLimit}
	case r.Length < ampleText, r.SaysLoading, r.Spinner:
		return waits{shortestWait, 2500 * time.Millisecond, repeatingWait, 5 * time.Second}
	default:
		return waits{shortestWait, 600 * time.Millisecond, repeatingWait, 3 * time.Second}
	}
}

// A settler decides from a series of readings when a page has shown its text.
type settler struct {
	seen      map[int]bool // a clock or a carousel comes back to lengths it has had
	wait      waits
	lastProbe time.Time
	// still is the time since the last new text or request.
	still time.Duration
	// stale is the time since the last new text or new file.
	stale time.Duration
	// idleProbes counts the readings in a row that found nothing under way.
	idleProbes int
	endings    int
	// skips says that the page waits for nothing but a short timeout.
	skips   bool
	skipped time.Duration
}

func (s *settler) settled(now time.Time, r reading, requests traffic) bool {
	s.advance(now, r, requests)
	s.wait = waitsFor(r)
	if s.stale >= s.wait.total {
		return true
	}
	s.planSkip(r, requests)
	switch {
	case !r.Parsed, requests.open > 0, s.due(r.NextTimeout, s.wait.timeout), s.due(r.NextRepeat, s.wait.repeat):
		s.idleProbes = 0
	case r.EndedAnimation && s.endings < maxEndings:
		s.endings++
		s.idleProbes = 1
	case r.AwaitsDrawing:
		// The next rendered frame may add text.
	default:
		s.idleProbes++
	}
	return s.still >= s.wait.still && s.idleProbes >= minIdleProbes
}

// advance moves the settler's clocks on to a new reading.
func (s *settler) advance(now time.Time, r reading, requests traffic) {
	if requests.lastSeen.After(s.lastProbe) {
		s.still, s.idleProbes = 0, 0
	}
	if requests.lastNew.After(s.lastProbe) {
		s.stale = 0
	}
	s.still += min(now.Sub(s.lastProbe), now.Sub(requests.lastSeen), maxStillStep)
	s.stale += min(now.Sub(s.lastProbe), now.Sub(requests.lastNew), maxStaleStep)
	if !s.seen[r.Length] {
		s.seen[r.Length] = true
		s.still, s.stale, s.idleProbes = 0, 0, 0
	}
	s.lastProbe = now
}

// planSkip decides whether the next probe skips to the next timeout. A page that
// has yet to show its text may be racing that timeout against work that no probe sees.
func (s *settler) planSkip(r reading, requests traffic) {
	wait := time.Duration(r.NextTimeout * float64(time.Millisecond))
	s.skips = r.Parsed && requests.open == 0 && r.NextRepeat < 0 && !r.HasFrames && s.wait.still == shortestWait && !r.SaysLoading &&
		wait > 2*probeEvery && s.skipped+wait <= maxSkipped
	if s.skips {
		s.skipped += wait
	}
}

// due reports whether work that is so far off, if there is any, falls within a wait.
func (s *settler) due(inMillis float64, wait time.Duration) bool {
	return inMillis >= 0 && float64(s.still.Milliseconds())+inMillis <= float64(wait.Milliseconds())
}

// nudge is what the next probe does to the page.
func (s *settler) nudge() nudge {
	next := nudge{draw: s.idleProbes == 1, skipToTimeout: s.skips}
	if s.idleProbes > 0 && s.still+maxStillStep >= s.wait.still {
		next.endAnimationsWithin = s.wait.timeout
	}
	return next
}

// pause is the least time to the next probe.
func (s *settler) pause() time.Duration {
	if s.idleProbes > 0 && s.still+shortestWait < s.wait.still {
		return idleProbeEvery
	}
	return probeEvery
}

// settle returns when the page has shown its text. Its error is
// context.DeadlineExceeded if time ran out or a script is stuck.
func (t *tab) settle(ctx context.Context, requests *meter) error {
	settler := settler{seen: map[int]bool{}}
	for {
		began := time.Now()
		probing, cancel := context.WithTimeout(ctx, stuckAfter)
		nudge := settler.nudge()
		// A request that has begun since the last reading may have that timeout as its limit.
		nudge.skipToTimeout = nudge.skipToTimeout && !requests.read().lastSeen.After(settler.lastProbe)
		reading, err := t.probe(probing, nudge)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		// Any other error is a document that is being replaced, and reads as empty.
		if settler.settled(time.Now(), reading, requests.read()) {
			return nil
		}
		// A large page takes long to probe, and needs its thread for its own work.
		if err := sleep(ctx, max(settler.pause(), min(time.Since(began), 2*probeEvery)), requests); err != nil {
			return err
		}
	}
}

// sleep waits between two probes: for pause, and longer while a request is open.
func sleep(ctx context.Context, pause time.Duration, requests *meter) error {
	for began := time.Now(); ; pause = probeEvery {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		if requests.read().open == 0 || time.Since(began) >= busyProbeEvery {
			return nil
		}
	}
}
