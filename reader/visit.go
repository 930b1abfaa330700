package reader

import (
	"cmp"
	"context"
	"log/slog"
	"net/url"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/calllog"
	"github.com/okur-reader/okur/internal/capacity"
)

// A visit is one read, across its redirects.
type visit struct {
	*Reader
	opts  Options
	asked *url.URL
	hold  *capacity.Hold
	trees []*markup // parsed at the present address

	seen          map[string]bool
	offeredCookie bool
}

// visit runs a read's steps, and counts its memory until the page is handed over.
func (r *Reader) visit(ctx context.Context, rawURL string, opts Options, read steps) (page *Page, err error) {
	v := &visit{Reader: r, opts: opts, seen: map[string]bool{}}
	if v.asked, err = ParseURL(rawURL); err != nil {
		return nil, err
	}
	v.hold = r.memory.NewHold(cmp.Or(opts.Hold, &Hold{}).held)
	defer v.hold.Release()
	defer containPanic(calllog.From(ctx, r.config.Logger), &err)
	if page, err = v.follow(ctx, read); err != nil {
		return nil, err
	}
	if err := v.hold.Keep(); err != nil {
		return nil, RefusalOf(err)
	}
	return page, nil
}

func (v *visit) releaseTrees() {
	for _, tree := range v.trees {
		tree.release()
	}
	v.trees = nil
}

// refusalAt returns the Refusal of a read that ended at target.
func (v *visit) refusalAt(target *url.URL, err error) *Refusal {
	refusal := *RefusalOf(err) // a copy, since a cached failure is shared
	if refusal.Outcome == Unreachable && v.config.Proxy == nil && proxyVariableSet() {
		refusal.Reason += "; Okur ignores proxy variables, so if this network needs a proxy, name it with Config.Proxy"
	}
	if target != v.asked {
		refusal.FinalURL = target.String()
	}
	return &refusal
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
