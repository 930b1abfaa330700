package render

import (
	"context"
	"errors"
	"time"
)

const (
	probeEvery = 15 * time.Millisecond
	// busyProbeEvery holds while a request is open, when the page is not about to finish.
	busyProbeEvery = 100 * time.Millisecond
	// stuckAfter is how long one script may hold the page's thread.
	stuckAfter = 10 * time.Second
	// someText and ampleText are counts of characters outside menus and footers.
	someText  = 200
	ampleText = 1500
	// repeatingWait is the wait for work that may never end: intervals,
	// animations and workers. It is what a wait for an idle network would allow them.
	repeatingWait = 500 * time.Millisecond
	// minStillProbes keeps a starved machine from passing for a still page.
	minStillProbes = 4
)

// A reading is one look at the page. See scripts/probe.js.
type reading struct {
	Length      int     `json:"length"`
	Parsed      bool    `json:"parsed"`
	SaysLoading bool    `json:"saysLoading"`
	Spinner     bool    `json:"spinner"`
	NextTimeout float64 `json:"nextTimeout"` // milliseconds from now, or -1
	NextRepeat  float64 `json:"nextRepeat"`
	HasFrames   bool    `json:"hasFrames"`
}

// patience says how long to wait for more. The less a page shows, the longer that is.
type patience struct {
	still   time.Duration // with no new text and no request, always
	timeout time.Duration // since then, for a timeout that is due
	repeat  time.Duration // since then, for repeating work
	total   time.Duration // since the last new text or new file, whatever else goes on
}

func patienceFor(r reading) patience {
	switch {
	case r.Length < someText, r.Length < ampleText && r.SaysLoading:
		return patience{2 * time.Second, 6 * time.Second, 4 * time.Second, runLimit}
	case r.Length < ampleText, r.SaysLoading, r.Spinner:
		return patience{100 * time.Millisecond, 2500 * time.Millisecond, repeatingWait, 5 * time.Second}
	default:
		return patience{100 * time.Millisecond, 600 * time.Millisecond, repeatingWait, 3 * time.Second}
	}
}

// A settler decides from a series of readings when a page has shown its text.
type settler struct {
	seen        map[int]bool // a clock or a carousel comes back to lengths it has had
	lastText    time.Time
	lastChange  time.Time
	stillProbes int
}

func (s *settler) settled(now time.Time, r reading, requests traffic) bool {
	if !s.seen[r.Length] {
		s.seen[r.Length] = true
		s.lastText, s.lastChange, s.stillProbes = now, now, 0
	}
	if requests.lastSeen.After(s.lastChange) {
		s.lastChange, s.stillProbes = requests.lastSeen, 0
	}
	s.stillProbes++

	wait := patienceFor(r)
	if min(now.Sub(s.lastText), now.Sub(requests.lastNew)) >= wait.total {
		return true
	}
	still := now.Sub(s.lastChange)
	due := func(inMillis float64, limit time.Duration) bool {
		return inMillis >= 0 && float64(still.Milliseconds())+inMillis <= float64(limit.Milliseconds())
	}
	if !r.Parsed || requests.open > 0 || due(r.NextTimeout, wait.timeout) || due(r.NextRepeat, wait.repeat) {
		s.stillProbes = 0
		return false
	}
	return still >= wait.still && s.stillProbes >= minStillProbes
}

// settle returns when the page has shown its text. Its error is
// context.DeadlineExceeded if time ran out or a script is stuck.
func (t *tab) settle(ctx context.Context, requests *requests) error {
	settler := settler{seen: map[int]bool{}}
	for {
		began := time.Now()
		probing, cancel := context.WithTimeout(ctx, stuckAfter)
		reading, err := t.probe(probing)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		// Any other error is a document that is being replaced, and reads as empty.
		if t.hasWorker.Load() {
			reading.NextRepeat = 0
		}
		if settler.settled(time.Now(), reading, requests.activity()) {
			return nil
		}
		// A large page takes long to probe, and needs its thread for its own work.
		if err := rest(ctx, max(probeEvery, min(time.Since(began), 2*probeEvery)), requests); err != nil {
			return err
		}
	}
}

// rest waits between two probes: for pause, and longer while a request is open.
func rest(ctx context.Context, pause time.Duration, requests *requests) error {
	for began := time.Now(); ; pause = probeEvery {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
		if requests.activity().open == 0 || time.Since(began) >= busyProbeEvery {
			return nil
		}
	}
}

// probe reads the page, together with the frames that count as its content.
func (t *tab) probe(ctx context.Context) (reading, error) {
	total, err := call[reading](ctx, t.top, probeScript)
	if err != nil {
		return reading{}, err
	}
	if t.last = total; !total.HasFrames {
		return total, nil
	}
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	for _, frame := range t.contentFrames(ctx, total.Length) {
		r, err := call[reading](ctx, frame, probeScript)
		if err != nil {
			total.Parsed = false // busy, or between documents
			continue
		}
		total.Length += r.Length
		total.Parsed = total.Parsed && r.Parsed
		total.SaysLoading = total.SaysLoading || r.SaysLoading
		total.Spinner = total.Spinner || r.Spinner
		total.NextTimeout = sooner(total.NextTimeout, r.NextTimeout)
		total.NextRepeat = sooner(total.NextRepeat, r.NextRepeat)
	}
	return total, nil
}

func sooner(a, b float64) float64 {
	if a < 0 || b < 0 {
		return max(a, b)
	}
	return min(a, b)
}
