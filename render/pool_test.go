package render_test

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/render"
)

func TestPagesPastThePoolWaitTheirTurn(t *testing.T) {
	t.Parallel()
	browser := newBrowser(t, render.Config{Tabs: 2})
	gate := make(chan struct{})
	site := testsite.New(t, testsite.Pages{"/gate": {Handler: func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-gate:
			_, _ = w.Write([]byte(ample))
		case <-r.Context().Done():
		}
	}}})
	const html = `<body><script>fetch("/gate").then(r => r.text()).then(html => document.body.innerHTML = html)</script>`

	var pages sync.WaitGroup
	for range 3 {
		pages.Go(func() { wantText(t, renderAt(t.Context(), browser, site.URL, html).text, "The ferry runs") })
	}
	eventually(t, "two pages run and one waits", func() bool {
		stats := browser.Stats()
		return site.Hits("/gate") == 2 && stats.Busy == 2 && stats.Waiting == 1
	})
	impatient, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if r := renderAt(impatient, browser, site.URL, html); !errors.Is(r.err, context.DeadlineExceeded) {
		t.Errorf("a page that got no tab in time: error = %v", r.err)
	}
	close(gate)
	pages.Wait()
	if got, want := browser.Stats(), (render.Stats{Launches: 1, Renders: 3}); got != want || site.Peak() != 2 {
		t.Errorf("Stats = %+v, want %+v; %d pages ran at once, want 2", got, want, site.Peak())
	}
}

func TestCancellingEndsThePageAndItsRequests(t *testing.T) {
	t.Parallel()
	browser := sharedBrowser(t)
	ctx, cancel := context.WithCancel(t.Context())
	withdrawn := make(chan struct{})
	site := testsite.New(t, testsite.Pages{"/data": {Handler: func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
		close(withdrawn)
	}}})
	if r := renderAt(ctx, browser, site.URL, `<script>fetch("/data")</script>`); !errors.Is(r.err, context.Canceled) || r.html != "" {
		t.Fatalf("error %v, snapshot %q", r.err, r.html)
	}
	<-withdrawn
}

func TestAFloodOfMessagesCostsOnlyItsPage(t *testing.T) {
	t.Parallel()
	browser := newBrowser(t, render.Config{})
	site := testsite.New(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan rendering)
	go func() {
		done <- renderAt(ctx, browser, site.URL, `<body><script>let n = 0; setInterval(() => {
			for (let i = 0; i < 20; i++) document.body.appendChild(document.createElement("iframe")).remove();
			fetch("/beat?" + n++) })</script>`)
	}()
	eventually(t, "the flood runs", func() bool { return site.Hits("/beat") >= 5 })
	cancel()
	<-done
	wantText(t, renderAt(t.Context(), browser, site.URL, draw(ample)).text, "The ferry runs")
	if launches := browser.Stats().Launches; launches != 1 {
		t.Errorf("%d launches, want 1", launches)
	}
}
