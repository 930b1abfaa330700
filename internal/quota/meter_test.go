package quota_test

import (
	"testing"

	"github.com/okur-reader/okur/internal/quota/quotatest"
)

func TestMemory(t *testing.T) {
	quotatest.Run(t, nil)
}
