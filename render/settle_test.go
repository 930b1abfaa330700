package render

import (
	"testing"
	"time"
)

func TestWhenAPageIsFinished(t *testing.T) {
	const ms = time.Millisecond
	idle := reading{Length: ampleText, Parsed: true, NextTimeout: -1, NextRepeat: -1}
	undrawn, animated, ticking := idle, idle, idle
	undrawn.AwaitsDrawing, animated.EndedAnimation, ticking.NextRepeat = true, true, 0
	for _, tt := range []struct {
		name    string
		every   time.Duration
		reading reading // of the first so many probes; the rest are idle
		probes  int
		want    int // the probe that finishes the page
	}{
		{"an idle page", 34 * ms, idle, 0, 4},
		{"quick probes do not shorten the wait", 10 * ms, idle, 0, 6},
		{"slow probes do not cut it short", 900 * ms, idle, 0, 4},
		{"a frame that is slow to be drawn", 100 * ms, undrawn, 20, 24},
		{"a frame that is never drawn", 100 * ms, undrawn, 1000, 31},
		{"animations that have been ended cost no wait", 34 * ms, animated, 2, 5},
		{"animations without end", 50 * ms, animated, 1000, 9},
		{"an interval", 50 * ms, ticking, 1000, 15},
		{"an interval on a starved machine", 150 * ms, ticking, 1000, 15},
		{"one long stall", 5000 * ms, ticking, 1000, 4},
	} {
		s, now := settler{seen: map[int]bool{}}, time.Unix(1_800_000_000, 0)
		got := 1
		for ; got < 100; got++ {
			r := idle
			if got <= tt.probes {
				r = tt.reading
			}
			if now = now.Add(tt.every); s.settled(now, r, traffic{}) {
				break
			}
		}
		if got != tt.want {
			t.Errorf("%s: finished at probe %d, want %d", tt.name, got, tt.want)
		}
	}
}

func TestOnlyAnIdlePageWithTextSkipsToItsTimeout(t *testing.T) {
	waiting := reading{Length: someText, Parsed: true, NextTimeout: 200, NextRepeat: -1}
	skips := func(r reading, requests traffic) (count int) {
		s, now := settler{seen: map[int]bool{}}, time.Unix(1_800_000_000, 0)
		for range 10 {
			now = now.Add(probeEvery)
			if s.settled(now, r, requests); s.nudge().skipToTimeout {
				count++
			}
		}
		return count
	}
	if got := skips(waiting, traffic{}); got != 2 {
		t.Errorf("%d timeouts of 200 ms were skipped to, want 2", got)
	}
	empty, loading, ticking, framed := waiting, waiting, waiting, waiting
	empty.Length, loading.SaysLoading, ticking.NextRepeat, framed.HasFrames = 0, true, 50, true
	for _, r := range []reading{empty, loading, ticking, framed} {
		if skips(r, traffic{}) > 0 {
			t.Errorf("%+v skips", r)
		}
	}
	if skips(waiting, traffic{open: 1}) > 0 {
		t.Error("a timeout overtakes a request")
	}
}
