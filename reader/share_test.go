package reader_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

// A gate is a page that answers when it is opened.
type gate struct {
	*testsite.Site
	open chan struct{}
}

func newGate(t *testing.T, body string) gate {
	g := gate{open: make(chan struct{})}
	g.Site = testsite.New(t, testsite.Pages{"/": {Handler: func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-g.open:
			_, _ = io.WriteString(w, body)
		case <-r.Context().Done():
		}
	}}})
	return g
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

// withJoinCount returns a Reader, and a wait until n reads have got as far as
// their fetch, where each asks for the site's rule.
func withJoinCount(t *testing.T, config reader.Config) (*reader.Reader, func(n int)) {
	var asked atomic.Int32
	config.SiteRule = func(string) reader.SiteRule {
		asked.Add(1)
		return reader.SiteRule{}
	}
	return newReader(t, config), func(n int) {
		await(t, "the reads have begun", func() bool { return int(asked.Load()) >= n })
		time.Sleep(200 * time.Millisecond)
	}
}

func TestPromise6OneCallersReadsShareAFetchAndTwoCallersNever(t *testing.T) {
	site := newGate(t, `<!doctype html><title>Tea</title><main><p>`+sentence+`</p><p class="tip">Use soft water.</p></main>`)
	r, begun := withJoinCount(t, reader.Config{})
	tip, _ := reader.ParseSelector(".tip")
	var reads sync.WaitGroup
	for i := range 50 {
		reads.Go(func() {
			opts, fragment := reader.Options{Caller: "a"}, strconv.Itoa(i)
			if i == 0 {
				opts.Caller = "b"
			} else if i%2 == 0 {
				opts.Selector = tip
			}
			page, err := r.Read(t.Context(), site.URL+"/#"+fragment, opts)
			if err != nil || page.URL.Fragment != fragment || strings.Contains(textOf(page), sentence) != (opts.Selector == nil) {
				t.Errorf("read %d = %+v, %v", i, page, err)
			}
		})
	}
	begun(50)
	close(site.open)
	reads.Wait()
	if used, _ := r.BytesInFlight(); site.Hits("/") != 2 || used != 0 {
		t.Errorf("the site saw %d requests from two callers, and %d bytes are kept", site.Hits("/"), used)
	}
	if mustRead(t, r, site.URL, reader.Options{Caller: "a"}); site.Hits("/") != 3 {
		t.Error("a later read got a page that was kept")
	}
}

func TestASharedFetchOutlivesTheReadThatBeganItButNotTheLast(t *testing.T) {
	for _, secondStays := range []bool{true, false} {
		site := newGate(t, story)
		r, begun := withJoinCount(t, reader.Config{})
		results := make(chan error)
		var hangUps []context.CancelFunc
		for i := range 2 {
			ctx, hangUp := context.WithCancel(t.Context())
			hangUps = append(hangUps, hangUp)
			go func() {
				_, err := r.Read(ctx, site.URL, reader.Options{})
				results <- err
			}()
			await(t, "the site is asked", func() bool { return site.Hits("/") == 1 })
			begun(i)
		}
		if hangUps[0](); !errors.Is(<-results, context.Canceled) {
			t.Error("the first read did not end with its context")
		}
		if secondStays {
			close(site.open)
		} else {
			hangUps[1]()
		}
		if err := <-results; (err == nil) != secondStays || site.Hits("/") != 1 {
			t.Errorf("the second read gave %v after %d requests", err, site.Hits("/"))
		}
		if used, _ := r.BytesInFlight(); used != 0 {
			t.Errorf("%d bytes outlive the reads", used)
		}
		hangUps[1]()
	}
}

func TestEachReadOfASharedRefusalHearsItWhole(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Status: 429, Header: header{"Retry-After": "3600"}, Delay: 300 * time.Millisecond}})
	r := newReader(t, reader.Config{})
	var reads sync.WaitGroup
	for range 10 {
		reads.Go(func() {
			if _, err := r.Read(t.Context(), site.URL, reader.Options{}); err == nil || reader.RefusalOf(err).RetryAfter < 59*time.Minute {
				t.Errorf("error = %#v", err)
			}
		})
	}
	if reads.Wait(); site.Hits("/") != 1 {
		t.Errorf("the site saw %d requests", site.Hits("/"))
	}
}

// A countingBrowser draws the same page, once it may.
type countingBrowser struct {
	renders *atomic.Int32
	may     chan struct{}
}

func (b countingBrowser) Render(context.Context, *url.URL, []byte, string, http.RoundTripper) ([]byte, *url.URL, []string, error) {
	b.renders.Add(1)
	<-b.may
	return []byte(story), nil, nil, nil
}

func TestReadsThatComeDuringARenderShareItUnlessTheirRouteDiffers(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: appShell}})
	browser := countingBrowser{new(atomic.Int32), make(chan struct{})}
	r := newReader(t, reader.Config{Renderer: browser})
	var reads sync.WaitGroup
	var parsed atomic.Int32
	read := func(route string) {
		reads.Go(func() {
			page, err := r.Read(t.Context(), site.URL+route, reader.Options{OnStage: func(stage reader.Stage, _ time.Duration) {
				if stage == reader.StageParse {
					parsed.Add(1)
				}
			}})
			if err != nil || !page.Rendered {
				t.Errorf("%s = %+v, %v", route, page, err)
			}
		})
	}
	read("/#/tea")
	await(t, "the first render runs", func() bool { return browser.renders.Load() == 1 })
	for range 9 {
		read("/#/tea")
	}
	await(t, "all have found a shell", func() bool { return parsed.Load() == 10 })
	read("/#/coffee")
	await(t, "the other route is rendered", func() bool { return browser.renders.Load() >= 2 })
	close(browser.may)
	if reads.Wait(); browser.renders.Load() != 2 || site.Hits("/") != 1 {
		t.Errorf("%d renders after %d requests", browser.renders.Load(), site.Hits("/"))
	}
}
