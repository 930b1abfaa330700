package reader

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
)

// screen parses an HTML page and tests its markup for a refusal or a redirect.
// A file of another type has no markup, and screen returns nil for it.
func (v *visit) screen(ctx context.Context, resp *response) (*markup, error) {
	if resp.Kind != format.HTML {
		return nil, nil
	}
	html, err := parseHTML(ctx, resp.data, resp.contentType, resp.target, v.opts)
	if err != nil {
		return nil, err
	}
	v.trees = append(v.trees, html)
	if err := v.screenMarkup(resp, html); err != nil {
		return nil, err
	}
	if refresh, ok := html.Refresh(resp.Header.Get("Refresh")); ok {
		return nil, v.redirectTo(resp.target, refresh)
	}
	return html, nil
}

// screenMarkup returns the refusal in a page's markup, or notes its signals.
func (v *visit) screenMarkup(resp *response, html *markup) (err error) {
	// A head without its body looks thin and empty whatever the page is.
	if v.opts.Scope == ScopeHead && !resp.complete {
		err = headRefusal(html.Page)
	} else {
		err = pageRefusal(html.Page, resp.Header)
	}
	if err == nil {
		html.signals, err = v.signals(resp.permission, resp.Header, html.MetaContents)
	}
	return err
}

// wallRefusal returns the refusal that a verdict amounts to, or nil.
func wallRefusal(verdict challenge.Verdict) error {
	switch verdict.Kind {
	case challenge.Challenge:
		return challengeRefusal(verdict.Vendor)
	case challenge.Login:
		return refuse(LoginRequired, "the page is behind a login")
	case challenge.Consent:
		return refuse(LoginRequired, "the page is behind a consent wall")
	}
	return nil
}

func challengeRefusal(vendor string) *Refusal {
	refusal := refuse(Challenge, "the site answered with a bot check")
	if refusal.vendor = vendor; vendor != "" {
		refusal.Reason += " (" + vendor + ")"
	}
	return refusal
}

// bodyVerdict looks for a challenge in the start of an answer.
func bodyVerdict(ctx context.Context, target *url.URL, resp *http.Response, data []byte) (challenge.Verdict, error) {
	contentType := resp.Header.Get("Content-Type")
	if len(data) == 0 || format.Detect(data[:min(len(data), format.SniffBytes)], contentType, nil).Kind != format.HTML {
		return challenge.Verdict{}, nil
	}
	html, err := parseHTML(ctx, data, contentType, target, Options{})
	if errors.Is(err, document.ErrTooLarge) { // no challenge is that large
		return challenge.Verdict{}, nil
	} else if err != nil {
		return challenge.Verdict{}, err
	}
	defer html.release()
	verdict := challenge.ByMarker(html.Page)
	if verdict.Kind == challenge.None && resp.StatusCode/100 == 2 {
		return challenge.InPage(html.Page, resp.Header), nil
	}
	return verdict, nil
}

// pageRefusal returns the challenge, wall or paywall that a page is, or nil.
func pageRefusal(page *webpage.Page, header http.Header) error {
	if err := wallRefusal(challenge.ByMarker(page)); err != nil {
		return err
	}
	if err := wallRefusal(challenge.InPage(page, header)); err != nil {
		return err
	}
	return paywallRefusal(page)
}

func paywallRefusal(page *webpage.Page) error {
	if page.Paywalled() {
		return refuse(LoginRequired, "the page declares a paywall")
	}
	return nil
}

// headRefusal is pageRefusal for a page of which only the head was read.
func headRefusal(page *webpage.Page) error {
	if err := wallRefusal(challenge.InHead(page)); err != nil {
		return err
	}
	return paywallRefusal(page)
}
