package quota

import (
	"fmt"
	"sync"
	"time"
)

// A Cost is what a call uses.
type Cost struct {
	Calls, Searches, Pages int
}

// Exceeded is the error of a call that would pass one of its key's limits.
type Exceeded struct {
	RetryAfter time.Duration // 0 if the limit is 0, so that waiting cannot help
	Limit      string        // such as "daily limit of 5000 pages"
	Left       int           // of a daily limit; fewer than the call asked for
}

func (e *Exceeded) Error() string {
	wait := (e.RetryAfter + time.Second - 1).Truncate(time.Second)
	switch {
	case wait == 0:
		return fmt.Sprintf("this key has a %s; use another key, or have the operator raise the limit", e.Limit)
	case e.Left > 0:
		return fmt.Sprintf("this key has only %d left of its %s, which starts anew in %s; ask for fewer", e.Left, e.Limit, wait)
	}
	return fmt.Sprintf("this key has reached its %s; try again in %s", e.Limit, wait)
}

// A Store keeps the accounts that replicas share. Each call is atomic.
type Store interface {
	// Charge adds cost to key's account, unless that would pass a limit.
	Charge(key Key, cost Cost) (Statement, error)
	// Refund takes searches and pages off an account, if its day is still day.
	Refund(name string, day int64, unused Cost) error
}

// A Meter holds keys to their limits. It is safe for concurrent use.
type Meter struct {
	shared Store

	mu       sync.Mutex
	accounts map[string]Account // by key name; with a store, as last heard from it
}

// NewMeter returns a Meter. With a nil store it counts in memory. So it does
// while the store is down, going on from the last figures that it heard.
func NewMeter(shared Store) *Meter {
	return &Meter{shared: shared, accounts: map[string]Account{}}
}

// Spend charges key with the most that a call may cost. Its only error is an
// *Exceeded, and then nothing is charged. After the call, give refund the
// searches and pages that it did not use.
func (m *Meter) Spend(key Key, cost Cost) (refund func(unused Cost), err error) {
	if key.RatePerMinute == nil && key.DailySearches == nil && key.DailyPages == nil {
		return func(Cost) {}, nil
	}
	if err := key.forbids(cost); err != nil {
		return nil, err
	}
	statement, shared := m.charge(key, cost)
	if !statement.Charged {
		return nil, statement.exceeded(key, cost, statement.At)
	}
	return func(unused Cost) {
		unused = Cost{Searches: min(max(unused.Searches, 0), cost.Searches), Pages: min(max(unused.Pages, 0), cost.Pages)}
		if unused == (Cost{}) {
			return
		}
		m.refundHere(key.Name, statement.Day, unused)
		if shared {
			_ = m.shared.Refund(key.Name, statement.Day, unused) // the store logs its own failure
		}
	}, nil
}

func (m *Meter) charge(key Key, cost Cost) (statement Statement, shared bool) {
	if m.shared != nil {
		var err error
		statement, err = m.shared.Charge(key, cost)
		shared = err == nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !shared {
		statement = m.accounts[key.Name].charge(key, cost, time.Now())
	}
	m.accounts[key.Name] = statement.Account
	return statement, shared
}

func (m *Meter) refundHere(name string, day int64, unused Cost) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if account := m.accounts[name]; account.Day == day {
		account.Searches = max(account.Searches-unused.Searches, 0)
		account.Pages = max(account.Pages-unused.Pages, 0)
		m.accounts[name] = account
	}
}
