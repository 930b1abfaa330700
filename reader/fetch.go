package reader

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/reader/turn"
)

const acceptPages = "text/html, application/xhtml+xml, */*;q=0.8"

// An answer is a site's reply to one request, and the turn it came in.
type answer struct {
	*http.Response
	target     *url.URL
	permission Permission
	slot       *slot
}

// exchange makes one request, if it may, and follows nothing.
func (v *visit) exchange(ctx context.Context, target *url.URL) (result step, err error) {
	permission, err := v.consent(ctx, target, v.opts)
	if err != nil {
		return step{}, err
	}
	waited := v.opts.timed(StageWait)
	slot, err := v.takeTurn(ctx, target, turn.Request{
		Kind:        turn.Page,
		CrawlDelay:  max(permission.Robots.CrawlDelay, permission.Rule.Delay),
		Concurrency: permission.Rule.Concurrency,
		Caller:      v.opts.Caller,
	})
	waited()
	if err != nil {
		return step{}, err
	}
	defer func() {
		if slot.redirected = result.next != nil; slot.redirected {
			err = v.loopRefusal(result.next)
		}
		err = slot.end(err)
	}()
	// An opt-out may have been saved during the wait.
	if refusal := v.SiteRule(target).Refusal(); refusal != nil {
		return step{}, refusal
	}

	fetched := v.opts.timed(StageFetch)
	resp, err := v.get(ctx, target, v.opts.requestHeader())
	if err != nil {
		return step{}, err
	}
	defer resp.Body.Close()
	slot.answered(resp)
	v.offeredCookie = v.offeredCookie || resp.Header.Get("Set-Cookie") != ""

	answer := &answer{resp, target, permission, slot}
	if next, err := v.screen(answer); next != nil || err != nil {
		fetched()
		return step{next: next}, err
	}
	content, err := download(heldBody(ctx, resp, v.hold), resp.Header.Get("Content-Type"), target, v.opts.Scope)
	resp.Body.Close() // a read that stops early must not keep the site sending
	fetched()
	if err != nil {
		return step{}, err
	}
	if content.Kind == format.HTML {
		return v.readHTML(ctx, answer, content)
	}
	return v.readFile(ctx, answer, content)
}

func (r *Reader) get(ctx context.Context, target *url.URL, header http.Header) (*http.Response, error) {
	req := &http.Request{Method: http.MethodGet, URL: target, Host: target.Host, Header: header}
	return r.client.RoundTrip(req.WithContext(ctx))
}

func (o Options) requestHeader() http.Header {
	header := http.Header{"Accept": {acceptPages}}
	if o.ETag != "" {
		header.Set("If-None-Match", o.ETag)
	}
	if !o.IfModifiedSince.IsZero() {
		header.Set("If-Modified-Since", o.IfModifiedSince.UTC().Format(http.TimeFormat))
	}
	return header
}

// screen judges an answer by its status and headers. It returns where a
// redirect leads, a refusal, or neither when the body is worth reading.
func (v *visit) screen(a *answer) (*url.URL, error) {
	next, badLocation := redirectTarget(a.target, a.Response)
	if err := wallRefusal(challenge.InHeaders(v.asked, a.Header, next)); err != nil {
		return nil, err
	}
	served := a.StatusCode/100 == 2 && a.StatusCode != http.StatusPartialContent
	unchanged := v.opts.stillHolds(a.Response)
	if !served && !unchanged {
		if err := wallRefusal(bodyVerdict(a.target, a.Response, errorBody(a.Response))); err != nil {
			return nil, err
		}
		if badLocation != nil {
			return nil, badLocation
		}
		if next == nil {
			return nil, statusRefusal(a.StatusCode)
		}
	}
	if _, err := v.signals(a.permission, a.Header, nil); err != nil {
		return nil, err
	}
	if unchanged {
		return nil, refuse(NotModified, "the page has not changed")
	}
	return next, nil
}

// stillHolds reports whether resp confirms the caller's copy. Some sites send
// the whole page again under the same ETag.
func (o Options) stillHolds(resp *http.Response) bool {
	if resp.StatusCode == http.StatusNotModified {
		return o.ETag != "" || !o.IfModifiedSince.IsZero()
	}
	return resp.StatusCode == http.StatusOK && o.ETag != "" &&
		strings.TrimPrefix(o.ETag, "W/") == strings.TrimPrefix(resp.Header.Get("ETag"), "W/")
}

// redirectTarget returns where resp redirects to, or nil if it does not.
func redirectTarget(from *url.URL, resp *http.Response) (*url.URL, error) {
	switch resp.StatusCode {
	case 301, 302, 303, 307, 308:
		if location := resp.Header.Get("Location"); location != "" {
			return resolveRedirect(from, location)
		}
	}
	return nil, nil
}

func resolveRedirect(from *url.URL, location string) (*url.URL, error) {
	next, err := parseReference(from, location)
	if err != nil {
		return nil, refuse(InvalidURL, "the site redirects to an address that cannot be read: %v", err)
	}
	return next, nil
}

// finish adds what the answer says about a page.
func (a *answer) finish(page *Page, signals []string) step {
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
	return step{page: page}
}

func isLanguageTag(s string) bool {
	return len(s) <= 16 && strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}
