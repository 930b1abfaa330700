package reader_test

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

func liveHeap() int {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

// The bound is only as good as its estimates. Tests that are not parallel run
// alone, so the heap's growth here is the read's.
func TestTheMemoryThatIsCountedCoversWhatAPageReallyTakes(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector changes what memory costs")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(25))
	fill := func(start, unit string) string { return start + strings.Repeat(unit, 200_000/len(unit)) }
	for name, page := range map[string]struct{ contentType, body string }{
		"paragraphs": {"text/html", fill("<!doctype html>", "<p>a")},
		"list items": {"text/html", fill("<!doctype html><ul>", "<li>a")},
		"cells":      {"text/html", fill("<!doctype html><table>", "<tr><td>a<td>b")},
		"spans":      {"text/html", fill("<!doctype html>", "<b>a</b>b<br>")},
		"links":      {"text/html", fill(`<!doctype html><base href="/`+strings.Repeat("x", 500)+`/">`, "<a href=a>a</a> ")},
		"attributes": {"text/html", fill("<!doctype html>", "<i a b c d e f g h>a</i>")},
		"text":       {"text/plain", fill("", "a\n\n")},
		"headings":   {"text/markdown", fill("", "# a\n")},
		"CSV":        {"text/csv", fill("", "a,b,c,d\n")},
	} {
		site := testsite.New(t, testsite.Pages{"/": {Header: header{"Content-Type": page.contentType}, Body: page.body}})
		r := newReader(t, reader.Config{})
		runtime.GC()
		runtime.GC() // the second empties the pools
		before, taken, counted := liveHeap(), 0, 0
		done := make(chan error)
		go func() {
			_, err := r.Read(t.Context(), site.URL, reader.Options{OnStage: func(reader.Stage, time.Duration) {
				used, _ := r.BytesInFlight()
				counted = max(counted, used)
			}})
			done <- err
		}()
		for running := true; running; taken = max(taken, liveHeap()-before) {
			select {
			case err := <-done:
				if running = false; err != nil {
					t.Fatalf("%s: %v", name, err)
				}
			case <-time.After(time.Millisecond):
			}
		}
		// What is allocated while the collector runs passes for live.
		if t.Logf("%s: %d MB counted, %d MB real", name, counted>>20, taken>>20); counted < taken*2/3 {
			t.Errorf("%s: too little is counted", name)
		}
	}
}
