package quota

import (
	"fmt"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// An Account is what one key has used.
type Account struct {
	Day             int64 // UTC days since 1970
	Searches, Pages int   // on that day

	// PaidUntil keeps the rate. Each call moves it on by its share of a minute,
	// and it may run at most a minute ahead of the clock.
	PaidUntil time.Time
}

// A Statement is an account just after a charge was made or refused.
type Statement struct {
	Account
	Charged bool
	At      time.Time // by the clock of whoever keeps the account
}

// RateShare returns how far the calls of cost move an account's PaidUntil.
func (k Key) RateShare(cost Cost) time.Duration {
	if k.RatePerMinute == nil || cost.Calls == 0 {
		return 0
	}
	return (time.Duration(cost.Calls) * time.Minute / time.Duration(*k.RatePerMinute)).Truncate(time.Microsecond)
}

// How the limits are named to a caller.
const (
	rateLimit     = "limit of %d calls a minute"
	searchesLimit = "daily limit of %d searches"
	pagesLimit    = "daily limit of %d pages"
)

// forbids names a limit of 0 that stands against cost, which no wait would lift.
func (k Key) forbids(cost Cost) error {
	isZero := func(limit *int) bool { return limit != nil && *limit == 0 }
	switch {
	case cost.Calls > 0 && isZero(k.RatePerMinute):
		return &Exceeded{Limit: fmt.Sprintf(rateLimit, 0)}
	case cost.Searches > 0 && isZero(k.DailySearches):
		return &Exceeded{Limit: fmt.Sprintf(searchesLimit, 0)}
	case cost.Pages > 0 && isZero(k.DailyPages):
		return &Exceeded{Limit: fmt.Sprintf(pagesLimit, 0)}
	}
	return nil
}

func (a Account) charge(key Key, cost Cost, now time.Time) Statement {
	if today := now.Unix() / secondsPerDay; today > a.Day {
		a.Day, a.Searches, a.Pages = today, 0, 0
	}
	if a.PaidUntil.Before(now) {
		a.PaidUntil = now
	}
	if a.exceeded(key, cost, now) != nil {
		return Statement{Account: a, At: now}
	}
	a.Searches += cost.Searches
	a.Pages += cost.Pages
	a.PaidUntil = a.PaidUntil.Add(key.RateShare(cost))
	return Statement{Account: a, Charged: true, At: now}
}

// exceeded names the limit that cost would pass, the longest wait first.
func (a Account) exceeded(key Key, cost Cost, now time.Time) error {
	untilMidnight := time.Unix((a.Day+1)*secondsPerDay, 0).Sub(now)
	if limit := key.DailySearches; passes(limit, a.Searches, cost.Searches) {
		return &Exceeded{untilMidnight, fmt.Sprintf(searchesLimit, *limit), max(*limit-a.Searches, 0)}
	}
	if limit := key.DailyPages; passes(limit, a.Pages, cost.Pages) {
		return &Exceeded{untilMidnight, fmt.Sprintf(pagesLimit, *limit), max(*limit-a.Pages, 0)}
	}
	share := key.RateShare(cost)
	if wait := a.PaidUntil.Add(share).Sub(now) - time.Minute; share > 0 && wait > 0 {
		return &Exceeded{RetryAfter: wait, Limit: fmt.Sprintf(rateLimit, *key.RatePerMinute)}
	}
	return nil
}

func passes(limit *int, used, more int) bool {
	return limit != nil && more > 0 && used+more > *limit
}
