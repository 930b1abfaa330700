package pacetest

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/reader/turn"
)

const (
	day = 24 * time.Hour
	// remembered is how long a page's refusal is repeated at the default pace.
	remembered = 30 * time.Minute
)

var pauseCases = map[string]func(*service){
	"a pause stops every kind of request to its host alone": func(s *service) {
		s.visit(page("secret-path"), throttled, time.Minute)
		time.Sleep(time.Minute - time.Second)
		for _, req := range []turn.Request{page(""), robots, resource} {
			if denied := s.deny(req, 0, time.Second); denied.Cause != "the site answered 429" || denied.Remembered != nil {
				s.Errorf("denial = %+v", denied)
			}
		}
		s.visit(elsewhere, served, 0)
		time.Sleep(time.Second)
		s.visit(page(""), served, 0)
		if log := s.log.String(); strings.Count(log, "\n") != 1 || strings.Contains(log, "secret-path") ||
			!strings.Contains(log, `host=example.org cause="the site answered 429" seconds=60`) {
			s.Errorf("log = %s", log)
		}
	},
	"429 doubles from a minute to a day": func(s *service) {
		s.climb(throttled, time.Minute, day)
	},
	"failures double from the third, to 6 h": func(s *service) {
		s.visit(page(""), failed, 0)
		s.visit(page(""), abandoned, 0)
		s.visit(robots, turn.Result{Kind: turn.Failed}, 0)
		s.climb(failed, time.Minute, 6*time.Hour)
	},
	"a URL counts once": func(s *service) {
		for range 5 {
			s.visit(page("bug"), failed, 0)
		}
		s.visit(page("b"), failed, 0)
		s.visit(page("c"), failed, time.Minute)
	},
	"a failure counts for its own origin": func(s *service) {
		for i := range 3 {
			s.visit(turn.Request{Host: site, URL: "https://" + site + ":" + strconv.Itoa(i) + "/"}, failed, 0)
		}
		for i, wait := range []time.Duration{0, 0, time.Minute} {
			s.visit(turn.Request{Host: site, URL: "http://" + site + "/" + strconv.Itoa(i)}, failed, wait)
		}
		s.visit(page(""), served, 0)
	},
	"while a host serves others, one caller's failures pause that caller": func(s *service) {
		s.visit(by("b", page("")), served, 0)
		s.visit(by("a", page("")), served, 0)
		s.failThrice("a", time.Minute)
		if denied := s.deny(by("a", page("")), 0, time.Minute); !strings.Contains(denied.Cause, "this caller alone") {
			s.Errorf("cause = %q", denied.Cause)
		}
		s.visit(by("b", page("")), served, 0)
		s.visit(by("c", page("")), served, 0)
		s.deny(by("a", page("")), 0, time.Minute)
		s.visit(by("b", page("")), throttled, time.Minute)
		s.deny(by("c", page("")), 0, time.Minute)
	},
	"an origin that serves nobody is paused for all, but only once by one caller": func(s *service) {
		s.visit(by("b", page("")), served, 0)
		time.Sleep(pace.KeepIdle)
		s.failThrice("a", time.Minute)
		s.deny(by("b", page("")), 0, time.Minute)
		time.Sleep(time.Minute)
		s.visit(by("a", page("again")), failed, 2*time.Minute)
		s.visit(by("b", page("")), failed, 2*time.Minute)
		s.deny(by("c", page("")), 0, 2*time.Minute)
	},
	"one caller's challenges pause the host for all": func(s *service) {
		s.visit(by("b", page("")), served, 0)
		for i := range 3 {
			s.visit(by("a", page(strconv.Itoa(i))), turn.Result{Kind: turn.Refused, Status: 403, Challenge: true}, remembered)
		}
		s.deny(by("b", page("")), 0, time.Minute)
	},
	"three refusals in a row pause the host": func(s *service) {
		s.visit(page("a"), forbidden, remembered)
		s.visit(page("b"), forbidden, remembered)
		s.visit(robots, served, 0)
		s.climb(forbidden, time.Minute, day)
	},
	"a served page resets the counts, a 404 too": func(s *service) {
		for i := range 4 {
			s.visit(page("a"+strconv.Itoa(i)), forbidden, remembered)
			s.visit(page(""), failed, 0)
			s.visit(page(""), throttled, time.Minute)
			time.Sleep(time.Minute)
			s.visit(page(""), missing, 0)
		}
	},
	"a redirect on the way to a refusal resets nothing": func(s *service) {
		for i := range 3 {
			s.visit(page("old"), turn.Result{Kind: turn.Served, Status: 301}, 0)
			s.visit(page("new"), throttled, time.Minute<<i)
			time.Sleep(time.Minute << i)
		}
	},
	"counts are forgotten a day after their pause": func(s *service) {
		s.visit(page(""), throttled, time.Minute)
		time.Sleep(day)
		s.visit(page(""), throttled, 2*time.Minute)
		time.Sleep(day + 2*time.Minute)
		s.visit(page(""), throttled, time.Minute)
	},
	"Retry-After holds if it is longer, up to a day": func(s *service) {
		for _, tt := range []struct{ asked, want time.Duration }{
			{time.Second, time.Minute}, {time.Hour, time.Hour}, {time.Minute, 4 * time.Minute}, {math.MaxInt64, day},
		} {
			s.visit(page(""), turn.Result{Kind: turn.Throttled, Status: 503, RetryAfter: tt.asked}, tt.want)
			s.deny(page(""), 0, tt.want)
			time.Sleep(tt.want)
		}
		s.visit(page(""), turn.Result{Kind: turn.Refused, Status: 403, RetryAfter: time.Hour}, time.Hour)
		s.deny(page("other"), 0, time.Hour)
	},
	"requests already on their way neither double nor reset": func(s *service) {
		first, second, third := s.take(page(""), 0), s.take(page(""), 0), s.take(resource, 0)
		first(throttled)
		if a, b := third(throttled), second(served); a != time.Minute || b != time.Minute {
			s.Fatalf("pauses = %v and %v, want a minute", a, b)
		}
		time.Sleep(time.Minute)
		first, second = s.take(page(""), 0), s.take(page(""), 0)
		if a, b := first(throttled), second(turn.Result{Kind: turn.Throttled, RetryAfter: time.Hour}); a != 2*time.Minute || b != time.Hour {
			s.Fatalf("pauses = %v and %v, want 2 minutes and an hour", a, b)
		}
	},
	"waiters do not go into a pause": func(s *service) {
		finish := s.take(spaced(time.Second), 0)
		start := time.Now()
		var waiters sync.WaitGroup
		for range 6 {
			p := s.replica()
			waiters.Go(func() {
				denied, ok := errors.AsType[*turn.Denied](s.read(p, spaced(time.Second), 0))
				if !ok || denied.RetryAfter < 59*time.Second || time.Since(start) > 1200*time.Millisecond {
					s.Errorf("a waiter got %v after %v", denied, time.Since(start))
				}
			})
		}
		time.Sleep(time.Second)
		finish(throttled)
		waiters.Wait()
	},
	"a refusal is repeated for its URL for 30 minutes": func(s *service) {
		challenge := turn.Result{Kind: turn.Refused, Status: 202, Challenge: true, Vendor: "AWS WAF"}
		s.visit(page("a"), challenge, remembered)
		s.visit(page("b"), served, 0)
		time.Sleep(29 * time.Minute)
		for range 3 {
			if got := s.deny(page("a"), 0, time.Minute).Remembered; got == nil || *got != challenge {
				s.Errorf("remembered %+v, want %+v", got, challenge)
			}
		}
		time.Sleep(time.Minute)
		s.visit(page("a"), served, 0)
		s.visit(robots, forbidden, 0)
		s.visit(robots, served, 0)
	},
	"a caller who waits as long as it was told gets a turn": func(s *service) {
		brief := turn.Result{Kind: turn.Throttled, Status: 403, RetryAfter: 5 * time.Second}
		s.visit(page("a"), brief, remembered)
		s.deny(page("b"), 0, time.Minute)
		time.Sleep(remembered)
		s.visit(page("a"), served, 0)
		time.Sleep(time.Hour)
		s.visit(spaced(time.Hour), throttled, time.Hour)
		time.Sleep(time.Hour)
		s.visit(spaced(time.Hour), served, 0)
	},
	"a challenge sent as a 429 is remembered and pauses": func(s *service) {
		for i, kind := range []turn.ResultKind{turn.Refused, turn.Throttled} {
			s.visit(page(strconv.Itoa(i)), turn.Result{Kind: kind, Status: 429, Challenge: true}, remembered)
			s.deny(page("other"), 0, time.Minute<<i)
			s.deny(page(strconv.Itoa(i)), 0, 30*time.Minute)
			time.Sleep(time.Minute << i)
		}
	},
	"of a resource's results only a 429 counts": func(s *service) {
		for range 4 {
			s.visit(resource, forbidden, 0)
			s.visit(resource, failed, 0)
		}
		s.visit(resource, throttled, time.Minute)
		time.Sleep(time.Minute)
		s.visit(resource, served, 0)
		s.visit(resource, throttled, 2*time.Minute)
	},
	"strict treats a 403 as a 429, from 30 minutes": func(s *service) {
		s.start(pace.Config{Strict: true})
		s.visit(page("a"), throttled, 30*time.Minute)
		time.Sleep(30 * time.Minute)
		s.climb(forbidden, time.Hour, day)
	},
	"strict failures double from 30 minutes to 6 h": func(s *service) {
		s.start(pace.Config{Strict: true})
		s.visit(robots, failed, 0)
		s.visit(page("a"), failed, 0)
		time.Sleep(2 * time.Second)
		s.climb(failed, 30*time.Minute, 6*time.Hour)
	},
}

func by(caller string, req turn.Request) turn.Request {
	req.Caller = caller
	return req
}

func (s *service) failThrice(caller string, pause time.Duration) {
	s.Helper()
	for i, wait := range []time.Duration{0, 0, pause} {
		s.visit(by(caller, page(strconv.Itoa(i))), failed, wait)
	}
}

// climb wants result to bring the pause first, doubling to longest and staying
// there long after the doubling would have overflowed.
func (s *service) climb(result turn.Result, first, longest time.Duration) {
	s.Helper()
	for i, want := 0, first; i < 70; i, want = i+1, min(2*want, longest) {
		wait := want
		if result.Kind == turn.Refused {
			wait = max(want, remembered)
		}
		s.visit(page(strconv.Itoa(i)), result, wait)
		s.deny(page("other"), 0, want)
		time.Sleep(want)
	}
}
