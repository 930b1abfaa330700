package reader

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// finish returns the page with the text that is not in its own markup. The
// sources are tried from the cheapest: frames, the site's Markdown, then the browser.
func (v *visit) finish(ctx context.Context, resp *response, html *markup) (*markup, error) {
	if v.opts.Scope == ScopeHead {
		return html, nil
	}
	if err := v.readFrames(ctx, resp, html); err != nil {
		return nil, err
	}
	evidence := html.unfinished()
	if evidence == webpage.Finished {
		return html, nil
	}
	if html.isBare() {
		return v.complete(ctx, resp, html, evidence)
	}
	early, cancel := withTimeToSpare(ctx)
	defer cancel()
	whole, err := v.complete(early, resp, html, evidence)
	if err == nil || ctx.Err() != nil || isFinal(err) || evidence == webpage.Route && RefusalOf(err).Outcome != NeedsBrowser {
		return whole, err
	}
	html.partial, html.notes = true, append(html.notes, v.unfinishedNote(resp, evidence, err))
	return html, nil
}

// unfinished returns the evidence that scripts bring text to the page or to its frames.
func (m *markup) unfinished() webpage.Evidence {
	evidence := m.Unfinished(challenge.IsVendorScript)
	if evidence == webpage.Shell && len(m.frames) > 0 {
		evidence = webpage.Finished // its text is in them
	}
	for _, f := range m.frames {
		evidence = cmp.Or(evidence, f.html.unfinished())
	}
	return evidence
}

// isBare reports whether neither the page nor its frames have anything to give.
func (m *markup) isBare() bool {
	return m.IsBare() && !slices.ContainsFunc(m.frames, func(f frame) bool { return !f.html.isBare() })
}

// complete returns the whole of an unfinished page.
func (v *visit) complete(ctx context.Context, resp *response, html *markup, evidence webpage.Evidence) (_ *markup, err error) {
	// The Markdown is that of the address without its fragment.
	if evidence != webpage.Route {
		if html.instead, err = v.readMarkdown(ctx, resp, html); html.instead != nil || err != nil {
			return html, err
		}
	}
	if obstacle := v.browserObstacle(resp.answer); obstacle != "" {
		return nil, refuse(NeedsBrowser, "the page's text is drawn by JavaScript, and %s", obstacle)
	}
	if html.isBare() {
		html.release() // the browser may take seconds, and needs only the bytes
		return v.render(ctx, resp)
	}
	drawn, err := v.render(ctx, resp)
	if err == nil && drawn.instead == nil && !drawn.ShowsContent(1) {
		return nil, refuse(NoContent, "the page's scripts left it empty")
	}
	return drawn, err
}

// withTimeToSpare keeps back enough of the call's time to return what is already at hand.
func withTimeToSpare(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, bounded := ctx.Deadline()
	if !bounded {
		return ctx, func() {}
	}
	return context.WithDeadline(ctx, deadline.Add(-min(time.Until(deadline)/5, time.Second)))
}

// isFinal reports whether err is the site's word on the page, which nothing may work around.
func isFinal(err error) bool {
	switch RefusalOf(err).Outcome {
	case Challenge, SiteRefused, LoginRequired, AIInputRefused:
		return true
	default:
		return is[*redirect](err)
	}
}

// unfinishedNote says what is missing from a page whose scripts did not run to their end.
func (v *visit) unfinishedNote(resp *response, evidence webpage.Evidence, err error) string {
	missing := "scripts bring some of this page's text"
	if evidence == webpage.Route {
		missing = `scripts draw what the address names after its "#", and this is only the page without it`
	}
	// What follows the colon is advice for the operator.
	cause, _, _ := strings.Cut(v.browserObstacle(resp.answer), ":")
	if cause == "" {
		cause = fmt.Sprintf("running them ended in %s", RefusalOf(err).Outcome)
	}
	return fmt.Sprintf("A browser would show more: %s, but %s.", missing, cause)
}

// dropValidators is for a page whose text can change while its markup does not.
func (p *Page) dropValidators() { p.ETag, p.LastModified = "", time.Time{} }
