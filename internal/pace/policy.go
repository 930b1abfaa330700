package pace

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/okur-reader/okur/reader/turn"
)

const (
	day = 24 * time.Hour

	// LongestRetryAfter is the longest pause that a Retry-After header brings.
	LongestRetryAfter = day
	// LongestGap is the longest gap that a Crawl-delay brings.
	LongestGap = 30 * day
)

// A Policy holds the figures of one pace.
type Policy struct {
	Name        string        // "default" or "strict"
	Concurrency int           // pages of one host at once
	Gap         time.Duration // between pages, unless the site asks for more

	Throttled Backoff // after a 429 or 503
	Refused   Backoff // after a 403 or a challenge
	Failed    Backoff // after another 5xx or a network failure

	// RememberRefusal is how long a URL's refusal is repeated from memory.
	RememberRefusal time.Duration

	RobotsTakesTurn bool
}

// A Backoff pauses a host at the After-th bad result in a row, for First. Each
// further one doubles the pause, up to Longest.
type Backoff struct {
	After          int
	First, Longest time.Duration
}

var (
	defaultPolicy = Policy{
		Name:            "default",
		Concurrency:     2,
		Throttled:       Backoff{After: 1, First: time.Minute, Longest: day},
		Refused:         Backoff{After: 3, First: time.Minute, Longest: day},
		Failed:          Backoff{After: 3, First: time.Minute, Longest: 6 * time.Hour},
		RememberRefusal: 30 * time.Minute,
	}
	strictPolicy = Policy{
		Name:            "strict",
		Concurrency:     1,
		Gap:             2 * time.Second,
		Throttled:       Backoff{After: 1, First: 30 * time.Minute, Longest: day},
		Refused:         Backoff{After: 1, First: 30 * time.Minute, Longest: day},
		Failed:          Backoff{After: 3, First: 30 * time.Minute, Longest: 6 * time.Hour},
		RobotsTakesTurn: true,
	}
)

// pause returns the pause that count bad results in a row bring.
func (b Backoff) pause(count int) time.Duration {
	if count < b.After {
		return 0
	}
	pause := b.First
	for n := b.After; n < count && pause < b.Longest; n++ {
		pause *= 2
	}
	return min(pause, b.Longest)
}

// claim says what req needs of its host.
func (p *Policy) claim(req turn.Request) Claim {
	origin := req.Host + " " + originOf(req.URL)
	claim := Claim{Scopes: Scopes{req.Host, origin, origin + " " + req.Caller}, Caller: req.Caller, URL: req.URL}
	switch {
	case req.Kind == turn.Page:
		claim.Page = true
		claim.Gap = min(max(p.Gap, req.CrawlDelay), LongestGap)
		claim.Concurrency = p.Concurrency
		if req.Concurrency > 0 {
			claim.Concurrency = min(p.Concurrency, req.Concurrency)
		}
	case req.Kind == turn.Robots && p.RobotsTakesTurn:
		claim.Concurrency = p.Concurrency
	}
	return claim
}

// originOf returns the scheme, host and port of an address.
func originOf(address string) string {
	scheme, rest, _ := strings.Cut(address, "://")
	host, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + host
}

// report says what result means for the host of claim.
func (p *Policy) report(kind turn.Kind, claim Claim, result turn.Result) Report {
	report := claim.handBack()
	// A challenge that comes as a 429 or 503 still asks for a pause.
	throttled := result.Kind == turn.Throttled ||
		result.Status == http.StatusTooManyRequests || result.Status == http.StatusServiceUnavailable
	switch {
	case result.Kind == turn.Abandoned, kind == turn.Resource && !throttled:
		return report
	case throttled:
		report.count(Throttles, p.Throttled)
	case result.Kind == turn.Refused && p.Refused == p.Throttled:
		report.count(Throttles, p.Throttled) // treated alike, so they double together
	case result.Kind == turn.Refused:
		report.count(Refusals, p.Refused)
		report.Narrow = !result.Challenge // a 403 may speak of one URL, and a bot check speaks of Okur
	case result.Kind == turn.Failed:
		report.count(Failures, p.Failed)
		report.Narrow = true
	default:
		// A site that refuses every page often still serves its robots.txt, and
		// the redirects that lead to the refusals.
		redirect := result.Status/100 == 3 && result.Status != http.StatusNotModified
		report.Reset = kind == turn.Page && !redirect
	}
	report.AtLeast = max(report.AtLeast, min(result.RetryAfter, LongestRetryAfter))
	if report.Reset || report.Narrow {
		report.Caller, report.URL = claim.Caller, claim.URL
	}
	if report.Streak != NoStreak || report.AtLeast > 0 {
		report.Cause = causeOf(result)
	}
	if kind == turn.Page && (result.Kind == turn.Refused || result.Challenge || result.Status == http.StatusForbidden) {
		report.URL, report.Remember = claim.URL, p.RememberRefusal
		report.Refusal = Refusal{Status: result.Status, Challenge: result.Challenge, Vendor: result.Vendor}
	}
	return report
}

func (r *Report) count(streak Streak, backoff Backoff) {
	r.Streak, r.Backoff = streak, backoff
	r.AtLeast = backoff.pause(1)
}

func causeOf(result turn.Result) string {
	switch {
	case result.Challenge:
		return "the site showed a bot check"
	case result.Status >= http.StatusBadRequest:
		return fmt.Sprintf("the site answered %d", result.Status)
	case result.Kind == turn.Failed:
		return "requests to the site kept failing"
	default:
		return "the site refused a request"
	}
}
