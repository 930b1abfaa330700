package valkey

import (
	"time"

	"github.com/okur-reader/okur/internal/quota"
)

// Charge adds cost to key's account, unless that would pass a limit.
func (c *Client) Charge(key quota.Key, cost quota.Cost) (quota.Statement, error) {
	keysAndArgs := []any{
		keyOf("quota", key.Name),
		cost.Searches, limitArgument(key.DailySearches),
		cost.Pages, limitArgument(key.DailyPages),
		key.RateShare(cost).Microseconds(),
	}
	var s quota.Statement
	var now, paidUntil int64
	err := c.run(c.scripts.charge, keysAndArgs, &s.Charged, &now, &s.Day, &s.Searches, &s.Pages, &paidUntil)
	s.At, s.PaidUntil = time.UnixMicro(now), time.UnixMicro(paidUntil)
	return s, err
}

// Refund takes searches and pages off an account, if its day is still day.
func (c *Client) Refund(name string, day int64, unused quota.Cost) error {
	return c.run(c.scripts.refund, []any{keyOf("quota", name), day, unused.Searches, unused.Pages})
}

func limitArgument(limit *int) int {
	if limit == nil {
		return -1
	}
	return *limit
}
