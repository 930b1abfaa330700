package search

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/okur-reader/okur/internal/fetch"
)

// A reply is a provider's whole answer.
type reply struct {
	status int
	header http.Header
	body   []byte
}

// decode reads a 200 reply into value, and explains any other. It never quotes
// the body, which may repeat the query or the key.
func (e *endpoint) decode(r *reply, value any) error {
	switch {
	case r.status == http.StatusTooManyRequests:
		return fmt.Errorf("%s answered 429, too many searches; %s", e.name, tryAgain(r.retryAfter()))
	case r.status >= http.StatusInternalServerError:
		return fmt.Errorf("%s failed with status %d; %s", e.name, r.status, tryAgain(r.retryAfter()))
	case r.status/100 == 3:
		return fmt.Errorf("%s answered with a redirect (%d), which Okur does not follow; %s", e.name, r.status, e.remedy)
	case r.status != http.StatusOK:
		return fmt.Errorf("%s answered %d; %s", e.name, r.status, e.remedy)
	case json.Unmarshal(bytes.TrimPrefix(r.body, []byte("\ufeff")), value) != nil:
		return e.unexpected()
	}
	return nil
}

func (e *endpoint) unexpected() error {
	return fmt.Errorf("%s answered 200, but not with the JSON of a search; %s", e.name, e.remedy)
}

// mentions reports whether the body holds a lower-case phrase in any case.
func (r *reply) mentions(phrase string) bool {
	return bytes.Contains(bytes.ToLower(r.body), []byte(phrase))
}

func (r *reply) retryAfter() time.Duration { return fetch.RetryAfter(r.header) }

func tryAgain(wait time.Duration) string {
	if wait <= 0 {
		return "try again later"
	}
	return "try again in " + (wait + time.Second - 1).Truncate(time.Second).String()
}
