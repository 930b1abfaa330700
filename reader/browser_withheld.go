package reader

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"

	"golang.org/x/net/publicsuffix"
)

const (
	// maxWithheldNotes keeps a page with many trackers from filling the answer.
	maxWithheldNotes = 3
	// strayCharacters is what an app prints when it is handed nothing: "undefined", "{}".
	strayCharacters = 20

	scriptsNeed = "the page's scripts need something"
)

// A browsing is one page's time in the browser.
type browsing struct {
	*visit
	page *url.URL
	// stop ends the render with a refusal.
	stop context.CancelCauseFunc

	mu sync.Mutex
	// withheld is what the page asked for and did not get, one for each host and outcome.
	withheld []withholding
	// descriptions are the answers that may describe an API.
	descriptions []*response
}

type withholding struct {
	host    string
	ownSite bool
	*Refusal
}

// endsRead is true of a challenge or a 429 from the page's own site. A third
// party's costs only that request.
func (w withholding) endsRead() bool {
	return w.ownSite && (w.Outcome == Challenge || w.Outcome == SiteRefused && w.SiteStatus == http.StatusTooManyRequests)
}

// failed takes note of a request that failed.
func (b *browsing) failed(target *url.URL, err error) {
	refusal := RefusalOf(err)
	w := withholding{target.Hostname(), siteOf(target) == siteOf(b.page), refusal}
	if w.endsRead() {
		b.stop(w.asOutcome(scriptsNeed))
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	isKnown := func(other withholding) bool {
		return other.Outcome == w.Outcome && (other.host == w.host || w.Outcome == TooLarge)
	}
	if !slices.ContainsFunc(b.withheld, isKnown) {
		b.withheld = append(b.withheld, w)
	}
}

// review returns notes on what was withheld from the finished page. If the page
// shows nothing, the likeliest cause is the read's outcome.
func (b *browsing) review(html *markup) (notes []string, err error) {
	b.mu.Lock()
	list := slices.Clone(b.withheld)
	b.mu.Unlock()
	if len(list) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(list, func(x, y withholding) int { return y.weight() - x.weight() })

	least := 1
	if list[0].Outcome == SiteRefused {
		least = strayCharacters
	}
	if !html.ShowsContent(least) {
		return nil, list[0].asOutcome(scriptsNeed)
	}
	for _, w := range list[:min(len(list), maxWithheldNotes)] {
		notes = append(notes, fmt.Sprintf("Something that the page asks of %s was not loaded: %s.", w.host, w.Reason))
	}
	return notes, nil
}

// weight is how likely it is that this is why a page is empty.
func (w withholding) weight() int {
	weight := 0
	if w.ownSite {
		weight += 2
	}
	switch w.Outcome {
	case AIInputRefused:
		weight += 4
	case SiteRefused, LoginRequired, RobotsDisallowed, OperatorBlocked, TooLarge:
		weight++
	}
	return weight
}

// asOutcome restates the refusal of a request as that of its page.
func (w withholding) asOutcome(need string) *Refusal {
	reason := fmt.Sprintf("%s from %s that was not loaded: %s", need, w.host, w.Reason)
	switch w.Outcome {
	case SiteRefused, Challenge, LoginRequired:
		if w.ownSite {
			refusal := *w.Refusal
			refusal.Reason = reason
			return &refusal
		}
	case RobotsDisallowed, RobotsUnavailable, AIInputRefused, OperatorBlocked, AddressBlocked, BackingOff, TooLarge, InternalError:
		return &Refusal{Outcome: w.Outcome, Reason: reason, RetryAfter: w.RetryAfter, cause: w.cause}
	}
	// Another's refusal or failure says nothing about the page's site, and must not pause it.
	return &Refusal{Outcome: NoContent, Reason: reason, RetryAfter: w.RetryAfter}
}

// siteOf returns what www.example.org and api.example.org have in common.
func siteOf(u *url.URL) string {
	if _, err := netip.ParseAddr(u.Hostname()); err != nil {
		if site, err := publicsuffix.EffectiveTLDPlusOne(u.Hostname()); err == nil {
			return site
		}
	}
	return u.Hostname()
}
