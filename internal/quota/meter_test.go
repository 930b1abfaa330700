package quota_test

import (
	"testing"

	"github.com/okur-reader/okur/internal/quota"
	"github.com/okur-reader/okur/internal/quota/quotatest"
)

func TestMemory(t *testing.T) {
	quotatest.Run(t, nil)
}

func TestARefusalThatWaitingCannotEndSaysWhatCan(t *testing.T) {
	for want, key := range map[string]quota.Key{
		"this key has a limit of 0 calls a minute; use another key, or have the operator raise the limit": {RatePerMinute: new(0)},
		"this key has a daily limit of 0 pages; use another key, or have the operator raise the limit":    {DailyPages: new(0)},
	} {
		if _, err := quota.NewMeter(nil).Spend(key, quota.Cost{Calls: 1, Pages: 3}); err == nil || err.Error() != want {
			t.Errorf("Spend = %v, want %q", err, want)
		}
	}
}
