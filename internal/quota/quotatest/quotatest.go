// Package quotatest is the one suite that metering must pass, whether its
// accounts are in memory or in a shared store. It runs on testing/synctest's
// clock, which starts at midnight UTC.
package quotatest

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/okur-reader/okur/internal/quota"
)

// Run runs the suite. Within one test, each call of newStore must give another
// replica's view of the same store, empty at first. Nil tests memory alone.
func Run(t *testing.T, newStore func(*testing.T) quota.Store) {
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &service{T: t, replicas: []*quota.Meter{quota.NewMeter(nil)}}
				if newStore != nil {
					s.replicas = []*quota.Meter{quota.NewMeter(newStore(t)), quota.NewMeter(newStore(t))}
				}
				cases[name](s)
			})
		})
	}
}

const day = 24 * time.Hour

var cases = map[string]func(*service){
	"the rate allows a minute's calls at once, then one per share": func(s *service) {
		key, call := quota.Key{Name: "a", RatePerMinute: new(6)}, quota.Cost{Calls: 1}
		for range 6 {
			s.spend(key, call)
		}
		s.refuse(key, call, quota.Exceeded{RetryAfter: 10 * time.Second, Limit: "limit of 6 calls a minute"})
		s.spend(quota.Key{Name: "b", RatePerMinute: new(6)}, call)
		time.Sleep(13 * time.Second)
		s.spend(key, call)
		s.refuse(key, call, quota.Exceeded{RetryAfter: 7 * time.Second, Limit: "limit of 6 calls a minute"})
	},
	"a rate that does not divide a minute still allows all its calls": func(s *service) {
		for range 7 {
			s.spend(quota.Key{Name: "a", RatePerMinute: new(7)}, quota.Cost{Calls: 1})
		}
	},
	"daily limits end at midnight UTC": func(s *service) {
		key := quota.Key{Name: "a", DailySearches: new(1), DailyPages: new(12)}
		time.Sleep(20 * time.Hour)
		s.spend(key, quota.Cost{Searches: 1, Pages: 10})
		s.refuse(key, quota.Cost{Searches: 1, Pages: 1}, quota.Exceeded{RetryAfter: 4 * time.Hour, Limit: "daily limit of 1 searches"})
		s.refuse(key, quota.Cost{Pages: 3}, quota.Exceeded{RetryAfter: 4 * time.Hour, Limit: "daily limit of 12 pages", Left: 2})
		s.spend(key, quota.Cost{Pages: 2})
		time.Sleep(4 * time.Hour)
		s.spend(key, quota.Cost{Searches: 1, Pages: 12})
	},
	"a limit of 0 allows nothing of its kind": func(s *service) {
		key := quota.Key{Name: "a", DailySearches: new(0)}
		s.refuse(key, quota.Cost{Searches: 1}, quota.Exceeded{Limit: "daily limit of 0 searches"})
		s.spend(key, quota.Cost{Calls: 1, Pages: 10})
		s.refuse(quota.Key{Name: "b", RatePerMinute: new(0)}, quota.Cost{Calls: 1}, quota.Exceeded{Limit: "limit of 0 calls a minute"})
	},
	"a call that is larger than its quota is told what is left": func(s *service) {
		s.refuse(quota.Key{Name: "a", DailyPages: new(2)}, quota.Cost{Pages: 3}, quota.Exceeded{RetryAfter: day, Limit: "daily limit of 2 pages", Left: 2})
	},
	"a refund gives back no more than was reserved": func(s *service) {
		key := quota.Key{Name: "a", DailyPages: new(10)}
		s.spend(key, quota.Cost{Pages: 8})(quota.Cost{Pages: 5})
		s.spend(key, quota.Cost{Pages: 1})(quota.Cost{Pages: 9})
		s.refuse(key, quota.Cost{Pages: 8}, quota.Exceeded{RetryAfter: day, Limit: "daily limit of 10 pages", Left: 7})
	},
	"yesterday's refund does not add to today": func(s *service) {
		key := quota.Key{Name: "a", DailyPages: new(10)}
		refund := s.spend(key, quota.Cost{Pages: 10})
		time.Sleep(day)
		s.spend(key, quota.Cost{Pages: 10})
		refund(quota.Cost{Pages: 10})
		s.refuse(key, quota.Cost{Pages: 1}, quota.Exceeded{RetryAfter: day, Limit: "daily limit of 10 pages"})
	},
	"calls at once do not pass a limit": func(s *service) {
		var calls sync.WaitGroup
		var admitted atomic.Int32
		for range 100 {
			meter := s.replica()
			calls.Go(func() {
				if _, err := meter.Spend(quota.Key{Name: "a", DailyPages: new(50)}, quota.Cost{Pages: 3}); err == nil {
					admitted.Add(1)
				}
			})
		}
		calls.Wait()
		if admitted.Load() != 16 {
			s.Errorf("%d calls of 3 pages fitted into 50", admitted.Load())
		}
	},
}

type service struct {
	*testing.T
	replicas []*quota.Meter
	next     int
}

func (s *service) replica() *quota.Meter {
	s.next++
	return s.replicas[s.next%len(s.replicas)]
}

func (s *service) spend(key quota.Key, cost quota.Cost) func(quota.Cost) {
	s.Helper()
	refund, err := s.replica().Spend(key, cost)
	if err != nil {
		s.Fatalf("Spend(%+v) = %v", cost, err)
	}
	return refund
}

func (s *service) refuse(key quota.Key, cost quota.Cost, want quota.Exceeded) {
	s.Helper()
	_, err := s.replica().Spend(key, cost)
	if got, ok := errors.AsType[*quota.Exceeded](err); !ok || *got != want {
		s.Fatalf("Spend(%+v) = %v, want %v", cost, err, &want)
	}
}
