package reader

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/calllog"
	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/reader/document"
)

// A visit is one read, across its redirects.
type visit struct {
	*Reader
	opts  Options
	asked *url.URL
	hold  *capacity.Hold
	trees []*markup // parsed at the present address
	// sourceBytes is the size of the markup that the page's blocks point into.
	sourceBytes int

	seen          map[string]bool
	offeredCookie bool
}

// visit runs a read's steps, and counts its memory until the page is handed over.
func (r *Reader) visit(ctx context.Context, rawURL string, opts Options, read steps) (page *Page, err error) {
	v := &visit{Reader: r, opts: opts, seen: map[string]bool{}}
	if v.asked, err = ParseURL(rawURL); err != nil {
		return nil, err
	}
	ctx, hold := r.BeginCall(ctx, cmp.Or(opts.Caller, opts.Call))
	defer hold.Release()
	if v.hold = hold.held; opts.Hold != nil {
		v.hold.Pin(opts.Hold.held)
	}
	defer containPanic(calllog.From(ctx, r.config.Logger), &err)
	if page, err = v.follow(ctx, read); err != nil {
		return nil, err
	}
	if err := v.keep(ctx, page); err != nil {
		return nil, RefusalOf(evictionOr(ctx, err))
	}
	return page, nil
}

// keep hands the page's memory to the caller's Hold. What the read took is not
// given back first, or another read could take it while the page waits.
func (v *visit) keep(ctx context.Context, page *Page) error {
	if v.opts.Hold == nil {
		return nil
	}
	const unforeseen = 1 << 20 // what a page may take beyond its estimate, and still wait
	bytes := page.MemoryBytes() + (&document.Document{Blocks: page.Links}).MemoryBytes()
	if err := v.hold.Cover(bytes - unforeseen); err != nil {
		return err
	}
	bytes += v.sourceBytes
	if v.opts.Reserve != nil {
		bytes += v.opts.Reserve(page)
	}
	if err := v.hold.Resize(ctx, bytes); err != nil {
		return err
	}
	v.hold.MoveTo(v.opts.Hold.held)
	return nil
}

// releaseTrees frees the nodes of the trees. Their memory stays counted until
// the page is kept, or the read moves on.
func (v *visit) releaseTrees() {
	for _, tree := range v.trees {
		tree.Release()
	}
	v.trees = nil
}

// refusalAt returns the Refusal of a read that ended at target.
func (v *visit) refusalAt(target *url.URL, err error) *Refusal {
	refusal := *RefusalOf(err) // a copy, since a cached failure is shared
	if refusal.Outcome == Unreachable && v.config.Proxy == nil && proxyVariableSet() {
		refusal.Reason += "; Okur ignores proxy variables, so if this network needs a proxy, name it with Config.Proxy"
	}
	if v.config.Contact == "" && v.config.PublicURL == "" && isWikimedia(target) && (refusal.SiteStatus == http.StatusForbidden || refusal.SiteStatus == http.StatusTooManyRequests) {
		refusal.Reason += "; Wikimedia's policy asks for a way to reach the operator in the User-Agent, which Config.Contact sets"
	}
	if target != v.asked {
		refusal.FinalURL = target.String()
	}
	return &refusal
}

func isWikimedia(address *url.URL) bool {
	name, isOrg := strings.CutSuffix(siteOf(address), ".org")
	return isOrg && slices.Contains([]string{"wikipedia", "wikimedia", "wiktionary", "wikidata", "wikibooks", "wikinews", "wikiquote",
		"wikisource", "wikiversity", "wikivoyage", "wikifunctions", "mediawiki"}, name)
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
