// Package metrics keeps Okur's Prometheus metrics. No label names a host or a URL.
//
// It uses VictoriaMetrics' client because Prometheus's own, with its
// protocol buffers, would add megabytes to an idle server.
package metrics

import (
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/VictoriaMetrics/metrics"
)

const prefix = "okur_"

// Metrics holds the metrics of one server.
type Metrics struct {
	set          *metrics.Set
	stageBuckets []float64
}

// New returns Metrics that already report on the process.
func New() *Metrics {
	metrics.ExposeMetadata(true)
	return &Metrics{metrics.NewSet(), []float64{0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 60}}
}

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func labelled(name, label, value string) string {
	return prefix + name + "{" + label + `="` + labelEscapes.Replace(value) + `"}`
}

func (m *Metrics) counter(name, label, value string) *metrics.Counter {
	return m.set.GetOrCreateCounter(labelled(name, label, value))
}

// Answer counts an HTTP answer.
func (m *Metrics) Answer(status int) {
	m.counter("http_answers_total", "status", strconv.Itoa(status)).Inc()
}

// Read counts a page.
func (m *Metrics) Read(key, outcome string) {
	m.counter("reads_total", "outcome", outcome).Inc()
	m.counter("key_pages_total", "key", key).Inc()
}

// Search counts a search.
func (m *Metrics) Search(key, provider string, failed bool) {
	m.counter("key_searches_total", "key", key).Inc()
	// Asking for the counter makes it show as 0 before the first failure.
	if errors := m.counter("provider_errors_total", "provider", provider); failed {
		errors.Inc()
	}
}

// Stage records how long a stage took.
func (m *Metrics) Stage(stage string, took time.Duration) {
	m.set.GetOrCreatePrometheusHistogramExt(labelled("stage_seconds", "stage", stage), m.stageBuckets).Update(took.Seconds())
}

type integer interface{ ~int | ~int64 | ~uint64 }

// Gauge reports a level that another part keeps.
func Gauge[N integer](m *Metrics, name string, read func() N) {
	m.set.NewGauge(prefix+name, func() float64 { return float64(read()) })
}

// Counter reports a count that another part keeps.
func Counter[N integer](m *Metrics, name string, read func() N) {
	m.set.RegisterMetricsWriter(func(w io.Writer) { metrics.WriteCounterUint64(w, prefix+name, uint64(read())) })
}

// ServeHTTP writes the metrics in Prometheus's text format.
func (m *Metrics) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	m.set.WritePrometheus(w)
	metrics.WriteProcessMetrics(w)
	metrics.WriteFDMetrics(w)
}
