package pacetest

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/reader/turn"
)

// patience is how much of the timeout a request spends waiting.
const patience = timeout - time.Second

var turnCases = map[string]func(*service){
	"two pages of a host at once": func(s *service) {
		first, second := s.take(page("a"), 0), s.take(page("b"), 0)
		s.take(elsewhere, 0)
		s.take(robots, 0)
		s.take(resource, 0)
		s.deny(turn.Request{Host: site + "."}, patience, patience)
		first(served)
		second(served)
		s.take(page("c"), 0)
		s.take(page("d"), 0)
		first(throttled) // a second call changes nothing
		s.deny(page("e"), patience, patience)
	},
	"a site rule only tightens": func(s *service) {
		s.take(turn.Request{Host: site, Concurrency: 1}, 0)
		s.deny(turn.Request{Host: site, Concurrency: 1}, patience, patience)
		loose := turn.Request{Host: "example.net", Concurrency: 9}
		s.take(loose, 0)
		s.take(loose, 0)
		s.deny(loose, patience, patience)
	},
	"ten pages go two at a time without delay": func(s *service) {
		start, p := time.Now(), s.replica()
		var pages sync.WaitGroup
		for range 10 {
			pages.Go(func() {
				if err := s.read(p, page(""), time.Second); err != nil {
					s.Error(err)
				}
			})
		}
		pages.Wait()
		if took := time.Since(start); took != 5*time.Second {
			s.Errorf("ten pages of a second each took %v", took)
		}
	},
	"the gap runs from the end of a page": func(s *service) {
		s.visit(robots, served, 0)
		finish := s.take(spaced(3*time.Second), 0)
		time.Sleep(5 * time.Second) // a slow dial: it may only just have arrived
		finish(served)
		s.visit(robots, served, 0)
		s.take(spaced(3*time.Second), 3*time.Second)(served)
		// Another port of the host has no Crawl-delay, but the last page's holds.
		s.take(page(""), 3*time.Second)(served)
		s.take(page(""), 0)(served)
		s.take(spaced(time.Second), time.Second)
	},
	"an abandoned page keeps its turn while the site finds out": func(s *service) {
		s.take(spaced(time.Second), 0)(abandoned)
		s.take(spaced(time.Second), 1250*time.Millisecond)
	},
	"no turn goes to a page that cannot finish in time": func(s *service) {
		const pageTime = 4 * time.Second
		start := time.Now()
		var pages sync.WaitGroup
		var read atomic.Int32
		for range 60 {
			p := s.replica()
			pages.Go(func() {
				if s.read(p, page(""), pageTime) == nil {
					read.Add(1)
				}
			})
		}
		pages.Wait()
		if read.Load() < 10 || time.Since(start) > timeout {
			s.Errorf("%d pages were begun, and the last ended after %v", read.Load(), time.Since(start))
		}
	},
	"a page that cannot get a turn hears so at once, with a true wait": func(s *service) {
		p, start := s.replica(), time.Now()
		var pages sync.WaitGroup
		var read, early atomic.Int32
		for range 100 {
			pages.Go(func() {
				denied, ok := errors.AsType[*turn.Denied](s.read(p, page(""), time.Second))
				if !ok {
					read.Add(1)
					return
				}
				// Nothing is known of the host until its first page ends. The last
				// in line can only be judged near their turn.
				if waited := time.Since(start); waited <= time.Second && denied.RetryAfter >= 20*time.Second {
					early.Add(1)
				}
			})
		}
		pages.Wait()
		if read.Load() < 44 || read.Load()+early.Load() < 94 {
			s.Errorf("%d were read and %d denied at once", read.Load(), early.Load())
		}
	},
	"a gap past the deadline is denied at once": func(s *service) {
		s.visit(spaced(48*time.Hour), served, 0)
		time.Sleep(30 * time.Hour)
		s.deny(spaced(48*time.Hour), 0, 18*time.Hour)
		time.Sleep(pace.LongestGap)
		s.visit(spaced(math.MaxInt64), served, 0)
		s.deny(page(""), 0, pace.LongestGap)
	},
	"pages too far back in the queue are denied at once": func(s *service) {
		s.visit(spaced(10*time.Second), served, 0)
		start, p := time.Now(), s.replicas[s.next%len(s.replicas)]
		var pages sync.WaitGroup
		var read atomic.Int32
		for range 9 {
			pages.Go(func() {
				if s.read(p, spaced(10*time.Second), 0) == nil {
					read.Add(1)
				} else if time.Since(start) > 0 {
					s.Errorf("denied only after %v", time.Since(start))
				}
			})
		}
		pages.Wait()
		if read.Load() != 2 {
			s.Errorf("%d more pages were read in %v, want 2", read.Load(), timeout)
		}
	},
	"strict is one request at once and pages 2 s apart": func(s *service) {
		s.start(pace.Config{Strict: true})
		finish := s.take(robots, 0)
		s.deny(page(""), patience, patience)
		finish(served)
		finish = s.take(page(""), 0)
		s.deny(robots, patience, patience)
		finish(served)
		s.visit(robots, served, 0)
		s.take(spaced(time.Second), 2*time.Second)(served)
		s.take(spaced(7*time.Second), 7*time.Second)
	},
	"a lease frees a turn that is never handed back": func(s *service) {
		s.take(spaced(2*time.Second), 0)
		time.Sleep(timeout + 5*time.Second)
		s.take(spaced(2*time.Second), 2*time.Second)
	},
	"a waiter who hangs up leaves nothing behind": func(s *service) {
		first, second := s.take(page(""), 0), s.take(page(""), 0)
		ctx, cancel := context.WithCancel(s.Context())
		time.AfterFunc(time.Second, cancel)
		p := s.replica()
		if _, err := p.Take(ctx, page("")); !errors.Is(err, context.Canceled) || p.Stats().Waiting != 0 {
			s.Fatalf("Take = %v, leaving %+v", err, p.Stats())
		}
		first(served)
		second(served)
		time.Sleep(time.Second)
		s.take(page(""), 0)
		s.take(page(""), 0)
	},
	"the cap holds for all hosts in any minute": func(s *service) {
		s.start(pace.Config{MaxPagesPerMinute: 3})
		s.visit(page(""), served, 0)
		time.Sleep(10 * time.Second)
		s.visit(elsewhere, served, 0)
		s.visit(elsewhere, served, 0)
		s.visit(robots, served, 0)
		if denied := s.deny(page(""), 0, 50*time.Second); !strings.Contains(denied.Cause, "3 pages a minute") {
			s.Errorf("cause %q does not name the limit", denied.Cause)
		}
		time.Sleep(40 * time.Second)
		s.take(page(""), 10*time.Second)(served)
		s.take(page(""), 10*time.Second)
	},
	"a long queue does not starve a caller of the same replica": func(s *service) {
		p := s.replica()
		s.wantFair(p, p)
	},
	"a long queue does not starve a caller of another replica": func(s *service) {
		s.wantFair(s.replica(), s.replica())
	},
	"a crowd never passes the limit": func(s *service) { s.crowd(0, 100) },
	"a crowd never shortens the gap": func(s *service) { s.crowd(300*time.Millisecond, 30) },
}

// read takes a turn and holds it for the given time.
func (s *service) read(p *pace.Pacer, req turn.Request, took time.Duration) error {
	finish, err := s.ask(p, req)
	if err == nil {
		time.Sleep(took)
		finish(served)
	}
	return err
}

func (s *service) wantFair(greedy, modest *pace.Pacer) {
	var pages sync.WaitGroup
	defer pages.Wait()
	for range 40 {
		pages.Go(func() { _ = s.read(greedy, turn.Request{Host: site, Caller: "greedy"}, time.Second) })
	}
	time.Sleep(2500 * time.Millisecond)
	start := time.Now()
	if err := s.read(modest, turn.Request{Host: site, Caller: "modest"}, 0); err != nil || time.Since(start) > 2*time.Second {
		s.Errorf("Take = %v after %v behind 20 s of another caller's pages", err, time.Since(start))
	}
}

// crowd sends 100 callers to a site whose requests take random times to arrive
// and to be answered, and checks what the site sees.
func (s *service) crowd(gap time.Duration, wantRead int) {
	random := rand.New(rand.NewPCG(1, 2))
	jitter := func(ms int) time.Duration { return time.Duration(random.IntN(ms)) * time.Millisecond }
	var mu sync.Mutex
	var open, read int
	var last time.Time
	var callers sync.WaitGroup
	for i := range 100 {
		p, delay, dial, answer := s.replica(), jitter(5000), jitter(400), jitter(400)
		callers.Go(func() {
			time.Sleep(delay)
			finish, err := s.ask(p, turn.Request{Host: site, CrawlDelay: gap, Caller: strconv.Itoa(i % 7)})
			if err != nil {
				return
			}
			time.Sleep(dial)
			mu.Lock()
			if open++; open > 2 || time.Since(last) < gap {
				s.Errorf("the site saw %d pages at once, %v after the last", open, time.Since(last))
			}
			last = time.Now()
			mu.Unlock()
			time.Sleep(answer)
			mu.Lock()
			open--
			read++
			mu.Unlock()
			finish(served)
		})
	}
	callers.Wait()
	if read < wantRead {
		s.Errorf("%d pages were read, want at least %d", read, wantRead)
	}
}
