package main

import (
	"time"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/internal/metrics"
	"github.com/okur-reader/okur/reader"
)

// measure connects the engine's parts to Prometheus metrics.
func measure(e *engine) *metrics.Metrics {
	m := metrics.New()
	e.service.Hooks = service.Hooks{
		Read:   func(key string, outcome reader.Outcome) { m.Read(key, string(outcome)) },
		Stage:  func(stage reader.Stage, took time.Duration) { m.Stage(string(stage), took) },
		Search: m.Search,
	}
	metrics.Gauge(m, "pages_in_flight", e.service.PagesAdmitted)
	metrics.Gauge(m, "bytes_in_flight", func() int {
		used, _ := e.service.Reader.BytesInFlight()
		return used
	})

	robots := e.service.Reader.Robots().Stats
	metrics.Gauge(m, "robots_cache_entries", func() int { return robots().Entries })
	metrics.Gauge(m, "robots_cache_bytes", func() int { return robots().Bytes })
	metrics.Counter(m, "robots_cache_hits_total", func() uint64 { return robots().Hits })
	metrics.Counter(m, "robots_cache_misses_total", func() uint64 { return robots().Misses })
	metrics.Counter(m, "robots_fetch_failures_total", func() uint64 { return robots().Failures })

	pace := e.pacer.Stats
	metrics.Gauge(m, "pace_waiting", func() int { return pace().Waiting })
	metrics.Counter(m, "pace_denied_total", func() uint64 { return pace().Denied })
	metrics.Counter(m, "pace_pauses_total", func() uint64 { return pace().Pauses })
	metrics.Gauge(m, "store_down", func() int {
		if pace().StoreDown {
			return 1
		}
		return 0
	})

	if e.browser != nil {
		browser := e.browser.Stats
		metrics.Gauge(m, "browser_tabs_busy", func() int { return browser().Busy })
		metrics.Gauge(m, "browser_waiting", func() int { return browser().Waiting })
		metrics.Counter(m, "browser_launches_total", func() int64 { return browser().Launches })
		metrics.Counter(m, "browser_renders_total", func() int64 { return browser().Renders })
		metrics.Counter(m, "browser_failures_total", func() int64 { return browser().Failures })
	}
	return m
}
