package reader

import (
	"context"
	"errors"
	"net/http"
)

// snapshotType is the content type of what the browser returns.
const snapshotType = "text/html; charset=utf-8"

const installBrowser = `install one with "apt-get install chromium-headless-shell", or name one with --chrome`

// readShell reads a JS-only page through the browser, within the page's turn.
func (v *visit) readShell(ctx context.Context, a *answer, c *payload) (step, error) {
	if obstacle := v.browserObstacle(a); obstacle != "" {
		return step{}, refuse(NeedsBrowser, "the page's text is drawn by JavaScript, and %s", obstacle)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	network := &browserNetwork{visit: v, page: a.target, stop: stop}

	rendered := v.opts.timed(StageRender)
	snapshot, navigatedTo, notes, err := v.config.Renderer.Render(ctx, a.target, c.data, c.contentType, network)
	rendered()
	if refusal, ok := errors.AsType[*Refusal](context.Cause(ctx)); ok {
		return step{}, refusal
	}
	if err != nil {
		return step{}, renderRefusal(ctx, err)
	}
	if navigatedTo != nil {
		return v.redirect(a, navigatedTo)
	}

	parsed, release, err := parseHTML(ctx, v.parsers, snapshot, snapshotType, a.target, v.opts)
	if err != nil {
		return step{}, err
	}
	defer release()
	signals, err := v.screenHTML(a, parsed, true)
	if err != nil {
		return step{}, err
	}
	page, err := extract(parsed, c.MediaType, v.opts)
	if err != nil {
		return step{}, err
	}
	page.Rendered = true
	page.Notes = append(page.Notes, notes...)
	return a.finish(page, signals), nil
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
		return refuse(NeedsBrowser, "the page's text is drawn by JavaScript, and %v", err)
	}
	return refuse(NoContent, "%v", err)
}
