package reader

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/okur-reader/okur/internal/browsernet"
	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/reader/turn"
)

// snapshotType is the content type of what the browser returns.
const snapshotType = "text/html; charset=utf-8"

const installBrowser = `install one with "apt-get install chromium-headless-shell", or name one with Config.Renderer`

// A rendering is what the browser made of a page.
type rendering struct {
	*browsing
	snapshot    []byte
	navigatedTo *url.URL
	notes       []string
	hurried     bool // the deadline stopped its scripts
}

// Reads that share a fetch share its render too, unless their fragments differ.
type renderKey struct {
	turn    *activeTurn
	address string
}

// render returns a JS-only page as the browser draws it. No browserObstacle may stand in the way.
func (v *visit) render(ctx context.Context, resp *response) (*markup, error) {
	rendered := v.opts.timed(StageRender)
	drawn, leave, err := v.renders.share(ctx, v, renderKey{resp.turn, resp.target.String()}, shared[*rendering]{
		run: func(ctx context.Context, _ func()) (*rendering, error) { return v.runBrowser(ctx, resp) },
		hurried: func(drawn *rendering, err error) bool {
			return err == nil && drawn.hurried || err != nil && RefusalOf(err).Outcome == Timeout
		},
	})
	if rendered(); err != nil {
		return nil, err
	}
	defer leave()
	if drawn.navigatedTo != nil {
		return nil, v.redirectTo(resp.target, drawn.navigatedTo)
	}
	html, err := parseHTML(ctx, drawn.snapshot, snapshotType, resp.target, v.opts)
	if err != nil {
		return nil, err
	}
	v.trees = append(v.trees, html)
	withheld, err := drawn.review(html)
	if err != nil {
		return nil, err
	}
	html.rendered, html.notes = true, slices.Concat(drawn.notes, withheld)
	if len(html.notes) == 0 && html.SaysLoading() {
		html.notes = []string{"Part of the page still said that it was loading when its scripts had finished."}
	}
	if err := v.screenMarkup(resp, html); err != nil {
		return nil, err
	}
	html.instead, err = v.readDescription(ctx, resp, html, drawn.browsing)
	return html, err
}

// runBrowser renders a page within its turn, or within another if that is spent.
func (v *visit) runBrowser(ctx context.Context, resp *response) (*rendering, error) {
	if !resp.turn.claimRender() {
		resp.turn.served()
		own, err := v.takeTurn(ctx, resp.target, turn.Page, resp.permission, Options{Caller: v.opts.Caller, Call: v.opts.Call})
		if err != nil {
			return nil, err
		}
		defer own.served()
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	drawn := &rendering{browsing: &browsing{visit: v, page: resp.target, stop: stop}}
	network := &browsernet.Network{
		Page: resp.target, Hosts: &v.browserHosts, Hold: capacity.HoldOf(ctx), Send: drawn.send, Failed: drawn.failed,
		Normalize: func(u *url.URL) (*url.URL, error) { return resolve(nil, u.String()) },
	}
	var err error
	drawn.snapshot, drawn.navigatedTo, drawn.notes, err = v.config.Renderer.Render(ctx, resp.target, resp.data, resp.contentType, network)
	if refusal, ok := errors.AsType[*Refusal](context.Cause(ctx)); ok {
		return nil, refusal
	}
	if err != nil {
		return nil, renderRefusal(ctx, err)
	}
	deadline, bounded := ctx.Deadline()
	drawn.hurried = bounded && len(drawn.notes) > 0 && time.Until(deadline) < 2*time.Second
	return drawn, nil
}

// browserObstacle says why the browser cannot be used, or returns "".
func (v *visit) browserObstacle(a *answer) string {
	switch {
	case a.StatusCode != http.StatusOK:
		return "the browser is used only for a status of 200"
	case v.opts.NeverRender:
		return `this call set render to "never"`
	case a.permission.Rule.NoRender:
		return "the operator's site rule for " + a.permission.Rule.Domain + " says no_render"
	case v.Strict():
		return "the strict pace uses no browser"
	case v.config.Renderer == nil:
		return "Okur has no browser: " + installBrowser
	}
	return ""
}

func renderRefusal(ctx context.Context, err error) error {
	if ctx.Err() != nil && !errors.Is(err, ctx.Err()) {
		return ctx.Err()
	}
	if errors.Is(err, errors.ErrUnsupported) {
		return &Refusal{Outcome: NeedsBrowser, Reason: "the page's text is drawn by JavaScript, and " + err.Error(), cause: err}
	}
	return err
}
