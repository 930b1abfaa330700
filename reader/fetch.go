package reader

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/okur-reader/okur/reader/turn"
)

const acceptPages = "text/html, application/xhtml+xml, */*;q=0.8"

// A response is an answer that is worth reading as a page, with its body.
type response struct {
	*answer
	*payload
}

// fetch asks for target, and downloads the body unless the status or the
// headers refuse or redirect. The caller ends the response's turn.
func (v *visit) fetch(ctx context.Context, target *url.URL) (*response, error) {
	a, err := v.ask(get(ctx, target, v.opts.requestHeader()), turn.Page, v.asked, v.opts)
	if err != nil {
		return nil, err
	}
	defer v.opts.timedSince(StageFetch, a.turn.start)
	defer a.Body.Close() // a read that stops early must not keep the site sending
	v.offeredCookie = v.offeredCookie || a.Header.Get("Set-Cookie") != ""
	if err := v.screenHeaders(a); err != nil {
		return nil, v.endTurn(a, err)
	}
	content, err := download(heldBody(ctx, a.Response, v.hold), a.Header.Get("Content-Type"), target, v.opts.Scope)
	if err != nil {
		return nil, a.turn.end(err)
	}
	return &response{a, content}, nil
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

// screenHeaders returns a refusal, a redirect, or nil when the body is worth reading.
func (v *visit) screenHeaders(a *answer) error {
	served := a.StatusCode/100 == 2 && a.StatusCode != http.StatusPartialContent
	unchanged := v.opts.stillHolds(a.Response)
	if a.badLocation != nil {
		return a.badLocation
	}
	if !served && !unchanged && a.next == nil {
		return statusRefusal(a.StatusCode)
	}
	if _, err := v.signals(a.permission, a.Header, nil); err != nil {
		return err
	}
	if unchanged {
		return refuse(NotModified, "the page has not changed")
	}
	if a.next != nil {
		return &redirect{a.next}
	}
	return nil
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
