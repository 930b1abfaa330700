// Package turn holds what a reader and its pacer say to each other: a request
// for a turn at a host, how that request ended, and why a turn was denied.
package turn

import (
	"fmt"
	"time"
)

// A Kind says what is asked of a host, and so which rules apply. Every kind
// obeys the host's pause.
type Kind int

const (
	// Page takes one of the host's turns and keeps its gap. Each redirect hop
	// is a Page, and a rendered page holds its turn until the render ends.
	Page Kind = iota
	// Robots is a request for robots.txt. It neither keeps nor starts a gap,
	// and takes a turn only at the strict pace.
	Robots
	// Resource is something that the browser loads, on any host. It takes no
	// turn and no gap, and of its results only Throttled counts.
	Resource
)

// A Request asks for a turn at a host.
type Request struct {
	Host        string // lower case, without the port
	URL         string
	Kind        Kind
	CrawlDelay  time.Duration // the larger of robots.txt's and the site rule's
	Concurrency int           // the site rule's; it only tightens, and 0 means none
	Caller      string        // callers that wait for one host take turns
	Call        string        // so do the calls of a request without a Caller
}

// A ResultKind says how a request ended.
type ResultKind int

const (
	// Served is any ordinary answer, a 404 too.
	Served ResultKind = iota
	// Throttled is a 429 or 503.
	Throttled
	// Refused is a 403 or a challenge.
	Refused
	// Failed is another 5xx or a network failure.
	Failed
	// Abandoned is the caller's own timeout or cancellation. It counts for nothing.
	Abandoned
)

// A Result is how the request of a turn ended.
type Result struct {
	Kind       ResultKind
	RetryAfter time.Duration // the Retry-After of a refusal; 0 if it had none
	Status     int           // 0 if the site did not answer
	Challenge  bool
	Vendor     string // of the challenge, if known
}

// Denied is the error of a request that got no turn. The site was not asked.
type Denied struct {
	RetryAfter time.Duration
	Cause      string  // a clause such as "the site answered 429"
	Remembered *Result // set when this URL's refusal is repeated from memory
}

func (d *Denied) Error() string {
	return fmt.Sprintf("not asked, because %s; try again in %s", d.Cause, d.RetryAfter.Round(time.Second))
}
