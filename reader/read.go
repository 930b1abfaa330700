package reader

import (
	"cmp"
	"context"
	"log/slog"
	"math"
	"net/url"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/calllog"
	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/format"
)

// MaxRedirects is how many redirects a read follows, of whatever kind.
const MaxRedirects = 20

// Read returns the page at rawURL, which may be written as people paste it.
// Every error is a *Refusal.
func (r *Reader) Read(ctx context.Context, rawURL string, opts Options) (page *Page, err error) {
	target, err := ParseURL(rawURL)
	if err != nil {
		return nil, err
	}
	hold := r.memory.NewHold(cmp.Or(opts.Hold, &Hold{}).held)
	defer hold.Release()
	defer containPanic(calllog.From(ctx, r.config.Logger), &err)
	if page, err = (&visit{Reader: r, opts: opts, hold: hold, asked: target, seen: map[string]bool{}}).follow(ctx); err != nil {
		return nil, err
	}
	if err := hold.Keep(); err != nil {
		return nil, RefusalOf(err)
	}
	return page, nil
}

// A visit is one read, across its redirects.
type visit struct {
	*Reader
	opts  Options
	hold  *capacity.Hold
	asked *url.URL

	seen          map[string]bool
	offeredCookie bool
}

// A step is where one request led: to a page, or to another URL.
type step struct {
	page *Page
	next *url.URL
}

func (v *visit) follow(ctx context.Context) (*Page, error) {
	for target := v.asked; ; {
		v.seen[withoutFragment(target)] = true
		result, err := v.request(ctx, target)
		if err != nil {
			refusal := *RefusalOf(err) // a copy, since a cached failure is shared
			if refusal.Outcome == Unreachable && v.config.Proxy == nil && proxyVariableSet() {
				refusal.Reason += "; Okur ignores proxy variables, so if this network needs a proxy, name it with --proxy"
			}
			if target != v.asked {
				refusal.FinalURL = target.String()
			}
			return nil, &refusal
		}
		if result.page != nil {
			return result.page, nil
		}
		v.hold.Shrink(math.MaxInt) // a page that only redirects is not kept
		if result.next.Fragment == "" {
			result.next.Fragment, result.next.RawFragment = target.Fragment, target.RawFragment
		}
		target = result.next
	}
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

// request asks for target, or for its raw file if it is a code host's view of one.
func (v *visit) request(ctx context.Context, target *url.URL) (step, error) {
	raw, isView := format.RawFileURL(target)
	if !isView {
		return v.exchange(ctx, target)
	}
	// The raw file is no way around a refusal of the address that was asked for.
	if _, err := v.consent(ctx, target, v.opts); err != nil {
		return step{}, err
	}
	if err := v.notPaused(ctx, target); err != nil {
		return step{}, err
	}
	result, err := v.exchange(ctx, raw)
	if result.page != nil {
		result.page.URL = target // citations of lines open there
		result.page.Notes = append(result.page.Notes, "Read from the raw file at "+withoutFragment(raw)+".")
	}
	return result, err
}

func proxyVariableSet() bool {
	return slices.ContainsFunc([]string{"http_proxy", "https_proxy", "all_proxy"}, func(name string) bool {
		return os.Getenv(name) != "" || os.Getenv(strings.ToUpper(name)) != ""
	})
}

// containPanic makes a fault in a parser cost one page. The panic's value is
// not logged, since it may hold the page's text.
func containPanic(logger *slog.Logger, err *error) {
	if recover() != nil {
		logger.Error("panic while reading a page", "stack", string(debug.Stack()))
		*err = Fault()
	}
}
