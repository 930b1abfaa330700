package reader

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/okur-reader/okur/internal/browsernet"
	"github.com/okur-reader/okur/internal/html/challenge"
)

// snapshotType is the content type of what the browser returns.
const snapshotType = "text/html; charset=utf-8"

const installBrowser = `install one with "apt-get install chromium-headless-shell", or name one with Config.Renderer`

// finish returns the page with the text that is not in its own markup. Each
// other source of a page's text is one more case here.
func (v *visit) finish(ctx context.Context, resp *response, html *markup) (*markup, error) {
	if v.opts.Scope != ScopeHead && html.IsShell(challenge.IsVendorScript) {
		html.release() // the browser may take seconds, and needs only the bytes
		return v.render(ctx, resp)
	}
	return html, nil
}

// render runs a JS-only page in the browser, within the page's turn.
func (v *visit) render(ctx context.Context, resp *response) (*markup, error) {
	if obstacle := v.browserObstacle(resp.answer); obstacle != "" {
		return nil, refuse(NeedsBrowser, "the page's text is drawn by JavaScript, and %s", obstacle)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	b := &browsing{visit: v, page: resp.target, stop: stop}
	network := &browsernet.Network{
		Page: resp.target, Hosts: &v.browserHosts, Hold: v.hold, Send: b.send, Failed: b.failed,
		Normalize: func(u *url.URL) (*url.URL, error) { return resolve(nil, u.String()) },
	}

	rendered := v.opts.timed(StageRender)
	snapshot, navigatedTo, notes, err := v.config.Renderer.Render(ctx, resp.target, resp.data, resp.contentType, network)
	rendered()
	if refusal, ok := errors.AsType[*Refusal](context.Cause(ctx)); ok {
		return nil, refusal
	}
	if err != nil {
		return nil, renderRefusal(ctx, err)
	}
	if navigatedTo != nil {
		return nil, v.redirectTo(resp.target, navigatedTo)
	}

	html, err := parseHTML(ctx, v.parsers, snapshot, snapshotType, resp.target, v.opts)
	if err != nil {
		return nil, err
	}
	v.trees = append(v.trees, html)
	withheld, err := b.review(html)
	if err != nil {
		return nil, err
	}
	html.rendered, html.notes = true, slices.Concat(notes, withheld)
	return html, v.screenMarkup(resp, html)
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
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, errors.ErrUnsupported) {
		return &Refusal{Outcome: NeedsBrowser, Reason: "the page's text is drawn by JavaScript, and " + err.Error(), cause: err}
	}
	return err
}
