// Package testsite is a loopback site that records what it is asked.
package testsite

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Loopback is the range that a reader must be allowed in order to reach a Site.
var Loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}

// A Page is the answer at one path. The zero value is an empty HTML page.
type Page struct {
	Status  int
	Header  map[string]string
	Body    string
	Delay   time.Duration
	Handler http.HandlerFunc // answers instead of Status, Header and Body
}

// Pages maps paths to answers. Any other path answers 404.
type Pages map[string]Page

// A Visit is one request as the site saw it.
type Visit struct {
	Method string
	URI    string
	Path   string
	Header http.Header
	At     time.Time
}

// A Site serves Pages until its test ends.
type Site struct {
	URL string

	pages  Pages
	mu     sync.Mutex
	visits []Visit
	open   int
	peak   int
}

var lastHost atomic.Uint32

// New starts a site on a loopback address of its own, so that no two share a pace.
func New(t testing.TB, pages Pages) *Site {
	t.Helper()
	n := lastHost.Add(1)
	listener, err := net.Listen("tcp", fmt.Sprintf("127.2.%d.%d:0", n/250%250, n%250+1))
	if err != nil && runtime.GOOS != "linux" {
		t.Skipf("this system has one loopback address: %v", err)
	}
	if err != nil {
		t.Fatal(err)
	}
	site := &Site{pages: pages}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(site.serve)}}
	server.Start()
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	site.URL = server.URL
	return site
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	defer s.enter(r)()
	page, ok := s.pages[r.URL.Path]
	if !ok {
		http.NotFound(w, r)
		return
	}
	select {
	case <-time.After(page.Delay):
	case <-r.Context().Done():
		return
	}
	if page.Handler != nil {
		page.Handler(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	for name, value := range page.Header {
		w.Header().Set(name, value)
	}
	w.WriteHeader(cmp.Or(page.Status, http.StatusOK))
	_, _ = io.WriteString(w, page.Body)
}

func (s *Site) enter(r *http.Request) (leave func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.visits = append(s.visits, Visit{r.Method, r.RequestURI, r.URL.Path, r.Header.Clone(), time.Now()})
	s.open++
	s.peak = max(s.peak, s.open)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.open--
	}
}

// Visits returns every request so far, in order of arrival.
func (s *Site) Visits() []Visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.visits)
}

// Hits returns how often path was asked for.
func (s *Site) Hits(path string) int {
	return len(slices.DeleteFunc(s.Visits(), func(v Visit) bool { return v.Path != path }))
}

// Peak returns the most requests that were open at once.
func (s *Site) Peak() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.peak
}
