// Package pacetest is the one suite that pacing must pass, whether its state
// is in memory or in a shared store. It runs on testing/synctest's clock.
package pacetest

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/reader/turn"
)

// Run runs the suite. Within one test, each call of newStore must give another
// replica's view of the same store, empty at first. Nil tests memory alone.
func Run(t *testing.T, newStore func(*testing.T) pace.Store) {
	cases := maps.Clone(turnCases)
	maps.Copy(cases, pauseCases)
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &service{T: t, newStore: newStore}
				s.start(pace.Config{})
				cases[name](s)
			})
		})
	}
}

// A service is three replicas behind a load balancer, or one Pacer in memory.
type service struct {
	*testing.T
	newStore func(*testing.T) pace.Store
	replicas []*pace.Pacer
	next     int
	log      strings.Builder
}

func (s *service) start(config pace.Config) {
	config.Logger = slog.New(slog.NewTextHandler(&s.log, nil))
	if s.newStore == nil {
		s.replicas = []*pace.Pacer{pace.New(config)}
		return
	}
	s.replicas = nil
	for range 3 {
		config.Store = s.newStore(s.T)
		s.replicas = append(s.replicas, pace.New(config))
	}
}

func (s *service) replica() *pace.Pacer {
	s.next++
	return s.replicas[s.next%len(s.replicas)]
}

type done = func(turn.Result) time.Duration

const timeout = 25 * time.Second

func (s *service) ask(p *pace.Pacer, req turn.Request) (done, error) {
	ctx, cancel := context.WithTimeout(s.Context(), timeout)
	defer cancel()
	return p.Take(ctx, req)
}

// take wants a turn after the given wait, to the millisecond.
func (s *service) take(req turn.Request, wait time.Duration) done {
	s.Helper()
	start := time.Now()
	finish, err := s.ask(s.replica(), req)
	if err != nil || time.Since(start).Truncate(time.Millisecond) != wait {
		s.Fatalf("Take(%s) = %v after %v, want a turn after %v", req.URL, err, time.Since(start), wait)
	}
	return finish
}

// visit wants a turn at once, and that its result brings the given wait.
func (s *service) visit(req turn.Request, result turn.Result, wait time.Duration) {
	s.Helper()
	if got := s.take(req, 0)(result); got != wait {
		s.Fatalf("%+v brought a wait of %v, want %v", result, got, wait)
	}
}

// deny wants a denial after exactly the given wait.
func (s *service) deny(req turn.Request, wait, retryAfter time.Duration) turn.Denied {
	s.Helper()
	start := time.Now()
	_, err := s.ask(s.replica(), req)
	denied, ok := errors.AsType[*turn.Denied](err)
	if !ok || time.Since(start) != wait || denied.RetryAfter != retryAfter {
		s.Fatalf("Take(%s) = %v after %v, want a denial for %v after %v", req.URL, err, time.Since(start), retryAfter, wait)
	}
	return *denied
}

const site = "example.org"

func page(path string) turn.Request {
	return turn.Request{Host: site, URL: "https://" + site + "/" + path}
}

func spaced(delay time.Duration) turn.Request {
	return turn.Request{Host: site, URL: "https://" + site + "/", CrawlDelay: delay}
}

var (
	elsewhere = turn.Request{Host: "example.net", URL: "https://example.net/"}
	robots    = turn.Request{Host: site, URL: "https://" + site + "/robots.txt", Kind: turn.Robots}
	resource  = turn.Request{Host: site, URL: "https://" + site + "/app.js", Kind: turn.Resource}

	served    = turn.Result{Kind: turn.Served, Status: 200}
	missing   = turn.Result{Kind: turn.Served, Status: 404}
	throttled = turn.Result{Kind: turn.Throttled, Status: 429}
	forbidden = turn.Result{Kind: turn.Refused, Status: 403}
	failed    = turn.Result{Kind: turn.Failed, Status: 500}
	abandoned = turn.Result{Kind: turn.Abandoned}
)
