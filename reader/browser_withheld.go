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
)

// withheld lists what a page asked for and did not get, one for each host and outcome.
type withheld struct {
	mu   sync.Mutex
	list []withholding
}

type withholding struct {
	host    string
	ownSite bool
	*Refusal
}

// refused takes note of a request that failed. A challenge or a 429 from the
// page's own site ends the read; a third party's costs only that request.
func (n *browserNetwork) refused(target *url.URL, refusal *Refusal) {
	w := withholding{target.Hostname(), siteOf(target) == siteOf(n.page), refusal}
	if w.ownSite && (refusal.Outcome == Challenge || refusal.Outcome == SiteRefused && refusal.SiteStatus == http.StatusTooManyRequests) {
		n.stop(w.asOutcome())
	}
	n.withheld.mu.Lock()
	defer n.withheld.mu.Unlock()
	isKnown := func(other withholding) bool {
		return other.Outcome == w.Outcome && (other.host == w.host || w.Outcome == TooLarge)
	}
	if !slices.ContainsFunc(n.withheld.list, isKnown) {
		n.withheld.list = append(n.withheld.list, w)
	}
}

// Review is called by the browser with the finished page, and returns notes on what
// was withheld from it. If the page then shows nothing, that is the read's outcome.
func (n *browserNetwork) Review(ctx context.Context, snapshot []byte) (notes []string) {
	n.withheld.mu.Lock()
	list := slices.Clone(n.withheld.list)
	n.withheld.mu.Unlock()
	if len(list) == 0 {
		return nil
	}
	slices.SortStableFunc(list, func(a, b withholding) int { return b.weight() - a.weight() })

	least := 1
	if list[0].Outcome == SiteRefused {
		least = strayCharacters
	}
	if page, release, err := parseHTML(ctx, n.visit.parsers, snapshot, snapshotType, n.page, Options{}); err == nil {
		defer release()
		if !page.ShowsContent(least) {
			n.stop(list[0].asOutcome())
		}
	}
	for _, w := range list[:min(len(list), maxWithheldNotes)] {
		notes = append(notes, fmt.Sprintf("Something that the page asks of %s was not loaded: %s.", w.host, w.Reason))
	}
	return notes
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
func (w withholding) asOutcome() *Refusal {
	reason := fmt.Sprintf("the page's scripts need something from %s that was not loaded: %s", w.host, w.Reason)
	switch w.Outcome {
	case SiteRefused, Challenge, LoginRequired:
		if w.ownSite {
			refusal := *w.Refusal
			refusal.Reason = reason
			return &refusal
		}
	case RobotsDisallowed, RobotsUnavailable, AIInputRefused, OperatorBlocked, AddressBlocked, BackingOff, TooLarge:
		return &Refusal{Outcome: w.Outcome, Reason: reason, RetryAfter: w.RetryAfter}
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
