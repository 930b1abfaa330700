package reader

import (
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/okur-reader/okur/reader/turn"
)

const maxPartRedirects = 5

// fetchPart gets something that belongs to a page, with the checks that the page
// passed. It asks only for the addresses that allowed accepts, and returns nil at another.
func (v *visit) fetchPart(ctx context.Context, target *url.URL, accept string, allowed func(*url.URL) bool) (*response, error) {
	target, err := resolve(nil, target.String())
	for hop := 0; err == nil && allowed(target); hop++ {
		if hop > maxPartRedirects {
			return nil, refuse(SiteError, "it redirects more than %d times", maxPartRedirects)
		}
		var resp *response
		if resp, err = v.exchangePart(ctx, target, accept); err == nil && resp.next == nil {
			return resp, nil
		} else if err == nil {
			target = resp.next
		}
	}
	return nil, err
}

func (v *visit) exchangePart(ctx context.Context, target *url.URL, accept string) (_ *response, err error) {
	a, err := v.ask(get(ctx, target, http.Header{"Accept": {accept}}), turn.Resource, target, Options{Caller: v.opts.Caller, Call: v.opts.Call})
	if err != nil {
		return nil, err
	}
	defer func() { err = a.turn.end(err) }()
	defer a.Body.Close()
	resp := &response{answer: a}
	if a.badLocation != nil {
		return nil, a.badLocation
	}
	if a.next == nil && a.StatusCode != http.StatusOK {
		return nil, statusRefusal(a.StatusCode)
	}
	if _, err = v.signals(a.permission, a.Header, nil); err == nil && a.next == nil {
		resp.payload, err = download(newBody(ctx, a.Body, a.ContentLength), a.Header.Get("Content-Type"), target, ScopeMain)
	}
	return resp, err
}

// sameSiteAs returns a test of whether an address is on the page's site.
func sameSiteAs(page *url.URL) func(*url.URL) bool {
	site := siteOf(page)
	return func(address *url.URL) bool { return siteOf(address) == site }
}

// withNew returns list with those of more that it lacks.
func withNew(list, more []string) []string {
	for _, entry := range more {
		if !slices.Contains(list, entry) {
			list = append(slices.Clip(list), entry)
		}
	}
	return list
}
