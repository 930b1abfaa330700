package reader

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/html/challenge"
)

// Read returns the page at rawURL, which may be written as people paste it.
// Every error is a *Refusal.
func (r *Reader) Read(ctx context.Context, rawURL string, opts Options) (*Page, error) {
	// A redirect of any kind starts the steps again at its target.
	return r.visit(ctx, rawURL, opts, func(ctx context.Context, v *visit, target *url.URL) (page *Page, err error) {
		// 1. Fetch, with consent: site rules, robots.txt, the pace, one exchange.
		resp, err := v.fetch(ctx, target)
		if err != nil {
			return nil, err
		}
		defer func() { err = v.endTurn(resp, err) }()

		// 2. Screen. A challenge looks like a JS-only page, so ruling it out
		// first keeps the browser from ever solving one.
		html, err := v.screen(ctx, resp)
		if err != nil {
			return nil, err
		}

		// 3. Parse, by type. HTML got its one tree when it was screened.
		if resp.Kind != format.HTML {
			return v.readFile(ctx, resp)
		}

		// 4. Finish, if the page's text is elsewhere.
		if html, err = v.finish(ctx, resp, html); err != nil {
			return nil, err
		}

		// 5. Choose the content and convert it.
		return v.choose(ctx, resp, html)
	})
}

// choose turns the part of the markup that was asked for into the page.
func (v *visit) choose(ctx context.Context, resp *response, html *markup) (*Page, error) {
	resp.turn.served()
	if html.instead != nil {
		return html.instead, nil
	}
	// Only now, as an app's shell may have this title until its script has run.
	if (resp.complete || v.opts.Scope != ScopeHead) && challenge.IsNotFound(html.Page) {
		return nil, refuse(SiteError, "the site answered with a notice that the page does not exist")
	}
	v.sourceBytes += html.sourceBytes
	page, err := html.extract(ctx, resp.MediaType, v.opts)
	if err != nil {
		return nil, err
	}
	page.Rendered, page.Notes = html.rendered, append(page.Notes, html.notes...)
	if page = resp.describe(page, html.signals); html.partial {
		page.dropValidators()
	}
	return page, nil
}

// describe adds what the answer says about a page.
func (a *answer) describe(page *Page, signals []string) *Page {
	page.URL, page.SiteStatus, page.Signals = a.target, a.StatusCode, signals
	// A shell's validators say nothing about the text that its scripts fetch.
	if !page.Rendered {
		page.ETag = a.Header.Get("ETag")
		if modified, err := http.ParseTime(a.Header.Get("Last-Modified")); err == nil {
			page.LastModified = modified.In(time.UTC)
		}
	}
	if language := a.Header.Get("Content-Language"); page.Language == "" && isLanguageTag(language) {
		page.Language = language
	}
	if a.permission.Rule.NoImages {
		page.DropImages()
	}
	return page
}

func isLanguageTag(s string) bool {
	return len(s) <= 16 && strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}
