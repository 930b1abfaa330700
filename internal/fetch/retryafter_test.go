package fetch

import (
	"net/http"
	"testing"
	"time"
)

func TestRetryAfter(t *testing.T) {
	for _, tt := range []struct {
		values []string
		want   time.Duration
	}{
		{[]string{"120"}, 2 * time.Minute},
		{[]string{"99999999999999999999999"}, 24 * time.Hour},
		{[]string{"90000"}, 24 * time.Hour},
		{[]string{"Sat, 02 Jan 2027 10:05:00 GMT"}, 5 * time.Minute},
		{[]string{"Sat Jan  2 10:05:00 2027"}, 5 * time.Minute},
		{[]string{"Fri, 01 Jan 2027 10:00:00 GMT"}, 0},
		{[]string{"", "0", "-5", "1.5", "soon"}, 0},
		{[]string{"30", "Sat, 02 Jan 2027 10:01:00 GMT", "soon"}, time.Minute},
	} {
		header := http.Header{"Date": {"Sat, 02 Jan 2027 10:00:00 GMT"}, "Retry-After": tt.values}
		if got := RetryAfter(header); got != tt.want {
			t.Errorf("Retry-After %q = %v, want %v", tt.values, got, tt.want)
		}
	}
}
