package reader

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"net/url"

	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/reader/turn"
)

// MaxRedirects is how many redirects a read follows, of whatever kind.
const MaxRedirects = 20

// A redirect ends the steps at one address, and starts them again at another.
type redirect struct{ to *url.URL }

func (*redirect) Error() string { return "the page is at another address" }

// steps read the page at one address. Their error may be a *redirect.
type steps func(ctx context.Context, v *visit, target *url.URL) (*Page, error)

// follow runs the steps at the address that was asked for, and at each that it leads to.
func (v *visit) follow(ctx context.Context, read steps) (*Page, error) {
	for target := v.asked; ; {
		v.seen[withoutFragment(target)] = true
		page, err := v.readAt(ctx, target, read)
		if err == nil {
			return page, nil
		}
		moved, ok := errors.AsType[*redirect](err)
		if !ok {
			return nil, v.refusalAt(target, evictionOr(ctx, err))
		}
		v.hold.Shrink(math.MaxInt) // a page that only redirects is not kept
		v.sourceBytes = 0
		if moved.to.Fragment == "" {
			moved.to.Fragment, moved.to.RawFragment = target.Fragment, target.RawFragment
		}
		target = moved.to
	}
}

// readAt reads target, or its raw file if it is a code host's view of one.
func (v *visit) readAt(ctx context.Context, target *url.URL, read steps) (*Page, error) {
	defer v.releaseTrees()
	raw, err := v.rawFile(ctx, target, v.opts)
	if err != nil {
		return nil, err
	}
	if raw == nil {
		return read(ctx, v, target)
	}
	page, err := read(ctx, v, raw)
	if page != nil {
		page.URL = target // citations of lines open there
		page.Notes = append(page.Notes, "Read from the raw file at "+withoutFragment(raw)+".")
	}
	return page, err
}

// rawFile returns the address of the file that target is a code host's view of.
// It returns nil if target is no such view, or is all that robots.txt allows.
func (r *Reader) rawFile(ctx context.Context, target *url.URL, opts Options) (*url.URL, error) {
	raw, isView := format.RawFileURL(target)
	if !isView {
		return nil, nil
	}
	// The raw file is no way around a refusal of the address that was asked for.
	if _, err := r.mayAsk(ctx, target, opts); err != nil {
		return nil, err
	}
	if _, err := r.consent(ctx, raw, turn.Page, opts); err != nil && RefusalOf(err).Outcome == RobotsDisallowed {
		return nil, nil //nolint:nilerr // the view is allowed
	}
	return raw, nil
}

// endTurn leaves a response and ends its turn, given how its steps ended.
func (v *visit) endTurn(resp *response, err error) error {
	last := resp.leave()
	if moved, ok := errors.AsType[*redirect](err); ok {
		resp.turn.redirected.Store(true)
		return cmp.Or(resp.turn.end(v.loopRefusal(moved.to)), err)
	}
	if !last && err != nil && RefusalOf(err).Outcome == Timeout {
		return err // the turn goes on for the reads that have more time
	}
	return resp.turn.end(err)
}

// loopRefusal returns why a redirect to next is not followed, or nil.
func (v *visit) loopRefusal(next *url.URL) error {
	switch {
	case !v.seen[withoutFragment(next)] && len(v.seen) <= MaxRedirects:
		return nil
	case v.offeredCookie:
		return refuse(Challenge, "the site redirects until a cookie is sent back, and Okur keeps none")
	}
	return refuse(SiteError, "the site redirects in a loop, or more than %d times", MaxRedirects)
}

// redirectTo treats a refresh or a script's navigation like a Location header.
func (v *visit) redirectTo(from, to *url.URL) error {
	next, err := resolveRedirect(from, to.String())
	if err != nil {
		return err
	}
	return cmp.Or[error](wallRefusal(challenge.InHeaders(v.asked, nil, next)), &redirect{next})
}

// redirectTarget returns where resp redirects to, or nil if it does not.
func redirectTarget(from *url.URL, resp *http.Response) (*url.URL, error) {
	switch resp.StatusCode {
	case 301, 302, 303, 307, 308:
		if location := resp.Header.Get("Location"); location != "" {
			return resolveRedirect(from, location)
		}
	}
	return nil, nil
}

func resolveRedirect(from *url.URL, location string) (*url.URL, error) {
	next, err := parseReference(from, location)
	if err != nil {
		return nil, refuse(InvalidURL, "the site redirects to an address that cannot be read: %v", err)
	}
	return next, nil
}
