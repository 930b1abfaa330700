package fetch

import (
	"net/http"
	"strconv"
	"strings"
	"time"
)

const maxRetryAfter = 24 * time.Hour

// RetryAfter returns the longest valid wait that the headers ask for, or 0.
func RetryAfter(header http.Header) time.Duration {
	// A date counts from the site's clock, which may differ from ours.
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	var longest time.Duration
	for _, value := range header.Values("Retry-After") {
		if value != "" && strings.Trim(value, "0123456789") == "" {
			seconds, _ := strconv.ParseUint(value, 10, 32) // an overflow gives the largest value
			longest = max(longest, time.Duration(seconds)*time.Second)
		} else if date, err := http.ParseTime(value); err == nil {
			longest = max(longest, date.Sub(now))
		}
	}
	return min(longest, maxRetryAfter)
}
