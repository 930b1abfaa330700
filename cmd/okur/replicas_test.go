package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/internal/valkey/valkeytest"
)

func TestReplicasAreOneGuestEvenWhenOneIsKilled(t *testing.T) {
	t.Parallel()
	const crawlDelay = 200 * time.Millisecond
	busy := testsite.New(t, testsite.Pages{"/": {Body: story, Delay: 20 * time.Millisecond}})
	spaced := testsite.New(t, testsite.Pages{"/": {Body: story}, "/robots.txt": {Body: "User-agent: *\nCrawl-delay: 0.2\n"}})
	stuck := testsite.New(t, testsite.Pages{"/": {Body: story}, "/slow": {Delay: time.Minute}})
	early, late := newTiringSite(t), newTiringSite(t)
	f := startFleet(t, busy, spaced, stuck, early.Site, late.Site)

	stop := f.crowd(busy, spaced, early.Site, late.Site)
	f.awaitMorePages(10, busy, spaced)
	f.tire(early)

	// The victim dies holding both turns of one site, and whatever the crowd gave it.
	victim := f.replicas[0]
	var held sync.WaitGroup
	for range 2 {
		held.Go(func() { _, _ = outcomeOf(victim, stuck.URL+"/slow") })
	}
	eventually(t, "the victim holds both turns", func() bool { return stuck.Hits("/slow") == 2 })
	f.kill(victim)
	held.Wait()

	eventually(t, "the victim's turns are free", func() bool { return f.read(f.replicas[1], stuck) == "ok" })
	f.awaitMorePages(10, busy, spaced, late.Site)
	f.tire(late)
	f.awaitMorePages(5, busy, spaced)
	stop()

	for _, replica := range f.replicas {
		if strings.Contains(replica.stderr.String(), "the shared store is down") {
			t.Error("a replica lost the store")
		}
	}
	if busy.Peak() != 2 {
		t.Errorf("the site saw %d pages at once, want 2", busy.Peak())
	}
	wantGap(t, pagesOf(spaced, ""), crawlDelay)
	early.wantLeftAlone(t)
	late.wantLeftAlone(t)
	t.Logf("%d calls; %d pages without a Crawl-delay, %d with one", f.calls.Load(), busy.Hits("/"), spaced.Hits("/"))
}

func TestReplicasGoOnStrictlyWhileValkeyIsDead(t *testing.T) {
	t.Parallel()
	busy := testsite.New(t, testsite.Pages{"/": {Body: story, Delay: 20 * time.Millisecond}})
	tired := newTiringSite(t)
	f := startFleet(t, busy, tired.Site)
	stop := f.crowd(busy, tired.Site)
	f.awaitMorePages(10, busy)
	f.tire(tired)

	f.store.Kill()
	f.awaitMetric("okur_store_down 1")
	before := map[*server]int{}
	for _, replica := range f.replicas {
		wantIn(t, replica.stderr.String(), "the shared store is down")
		before[replica] = len(pagesOf(busy, f.names[replica]))
	}
	for _, replica := range f.replicas {
		// Two pages may have been on their way when the store died.
		from := before[replica] + 2
		eventually(t, "the replica goes on reading", func() bool { return len(pagesOf(busy, f.names[replica])) >= from+2 })
		wantGap(t, pagesOf(busy, f.names[replica])[from-1:], 2*time.Second)
	}

	f.store.Start()
	f.awaitMetric("okur_store_down 0")
	f.awaitMorePages(50, busy)
	stop()
	tired.wantLeftAlone(t)
}

// A fleet is three okur processes that share one store.
type fleet struct {
	t        *testing.T
	store    *valkeytest.Server
	replicas []*server
	names    map[*server]string // as found in the User-Agent
	killed   atomic.Pointer[server]
	calls    atomic.Int64
}

// startFleet has each replica read each site once, so that from then on the
// sites see pages alone and no robots.txt.
func startFleet(t *testing.T, sites ...*testsite.Site) *fleet {
	f := &fleet{t: t, store: valkeytest.New(t), names: map[*server]string{}}
	for i := range 3 {
		name := fmt.Sprintf("replica-%d@okur.example", i)
		replica := startServer(t, "--redis-url", f.store.URL, "--chrome", "off", "--contact", name)
		f.replicas, f.names[replica] = append(f.replicas, replica), name
		for _, site := range sites {
			eventually(t, "a first page is read", func() bool { return f.read(replica, site) == "ok" })
		}
	}
	return f
}

// outcomeOf gives each read a query of its own, so that no two share a fetch.
func outcomeOf(replica *server, page string) (string, error) {
	page += "?" + rand.Text()
	resp, err := http.Get(replica.url + "/extract?timeout=3&url=" + url.QueryEscape(page))
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	var answer struct {
		Results []struct{ Outcome string }
		Failed  []struct{ Outcome string } `json:"failed_results"`
	}
	if err := json.NewDecoder(resp.Body).Decode(&answer); err != nil || len(answer.Results)+len(answer.Failed) != 1 {
		return "", errors.Join(fmt.Errorf("status %d with %+v", resp.StatusCode, answer), err)
	}
	return append(answer.Results, answer.Failed...)[0].Outcome, nil
}

// read wants an answer from every replica that is alive.
func (f *fleet) read(replica *server, site *testsite.Site) string {
	f.calls.Add(1)
	outcome, err := outcomeOf(replica, site.URL+"/")
	if err != nil && f.killed.Load() != replica {
		f.t.Errorf("a call was not answered: %v", err)
	}
	return outcome
}

// crowd keeps 200 callers asking for the sites, each going round the replicas.
func (f *fleet) crowd(sites ...*testsite.Site) (stop func()) {
	ctx, cancel := context.WithCancel(f.t.Context())
	var callers sync.WaitGroup
	for caller := range 200 {
		callers.Go(func() {
			for turn := caller; ctx.Err() == nil; turn++ {
				f.read(f.replicas[turn%len(f.replicas)], sites[caller%len(sites)])
				time.Sleep(500 * time.Millisecond)
			}
		})
	}
	stop = func() {
		cancel()
		callers.Wait()
	}
	f.t.Cleanup(stop)
	return stop
}

func (f *fleet) kill(replica *server) {
	f.killed.Store(replica)
	if err := replica.Process.Kill(); err != nil {
		f.t.Fatal(err)
	}
}

func (f *fleet) awaitMorePages(more int, sites ...*testsite.Site) {
	f.t.Helper()
	want := map[*testsite.Site]int{}
	for _, site := range sites {
		want[site] = site.Hits("/") + more
	}
	for _, site := range sites {
		eventually(f.t, "more pages are read", func() bool { return site.Hits("/") >= want[site] })
	}
}

func (f *fleet) awaitMetric(line string) {
	f.t.Helper()
	for _, replica := range f.replicas {
		eventually(f.t, "the metrics say "+line, func() bool {
			_, figures := replica.get(f.t, "/metrics")
			return strings.Contains(figures, line)
		})
	}
}

// tire has site answer 429 from now on, and waits until every replica knows.
func (f *fleet) tire(site *tiringSite) {
	f.t.Helper()
	site.tired.Store(true)
	paused := regexp.MustCompile(`msg="host paused" request_id=\w+ key=\S+ host=` + regexp.QuoteMeta(site.host) + " ")
	eventually(f.t, "the site is paused", func() bool {
		return slices.ContainsFunc(f.replicas, func(replica *server) bool {
			return paused.MatchString(replica.stderr.String())
		})
	})
	for _, replica := range f.replicas {
		if replica == f.killed.Load() {
			continue
		}
		if outcome := f.read(replica, site.Site); outcome != "backing_off" {
			f.t.Errorf("during the pause, the outcome is %q", outcome)
		}
	}
}

// A tiringSite serves its page until it is tired, and then asks for a pause.
type tiringSite struct {
	*testsite.Site
	host     string
	tired    atomic.Bool
	refusals atomic.Int64
}

func newTiringSite(t *testing.T) *tiringSite {
	s := &tiringSite{}
	s.Site = testsite.New(t, testsite.Pages{"/": {Delay: 20 * time.Millisecond, Handler: func(w http.ResponseWriter, _ *http.Request) {
		if s.tired.Load() {
			s.refusals.Add(1)
			w.Header().Set("Retry-After", "600")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		_, _ = io.WriteString(w, story)
	}}})
	s.host, _, _ = strings.Cut(strings.TrimPrefix(s.URL, "http://"), ":")
	return s
}

// wantLeftAlone allows for the page that was in the other turn at the first 429.
func (s *tiringSite) wantLeftAlone(t *testing.T) {
	t.Helper()
	if refusals := s.refusals.Load(); refusals > 2 {
		t.Errorf("the site had to answer 429 %d times", refusals)
	}
}

// pagesOf returns the page requests that site got from User-Agents holding name.
func pagesOf(site *testsite.Site, name string) []testsite.Visit {
	return slices.DeleteFunc(site.Visits(), func(v testsite.Visit) bool {
		return v.Path != "/" || !strings.Contains(v.Header.Get("User-Agent"), name)
	})
}

func wantGap(t *testing.T, visits []testsite.Visit, gap time.Duration) {
	t.Helper()
	for i := 1; i < len(visits); i++ {
		if seen := visits[i].At.Sub(visits[i-1].At); seen < gap {
			t.Errorf("page %d came %v after the last, want at least %v", i, seen, gap)
		}
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > 40*time.Second {
			t.Fatalf("it never came about that %s", what)
		}
	}
}
