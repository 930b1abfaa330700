package reader

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/okur-reader/okur/reader/turn"
)

const acceptPages = "text/html, application/xhtml+xml, */*;q=0.8"

// A response is an answer that is worth reading as a page, with its body.
type response struct {
	*answer
	*payload
	stages map[Stage]time.Duration
	// leave says that a read is done with the response, and whether it was the last.
	leave func() bool
}

// A fetchKey holds all that must be equal for two reads to share a fetch.
type fetchKey struct {
	caller, asked, target, etag string
	modifiedSince               int64
	headOnly                    bool
}

// fetch gets target, or joins the same caller's fetch of it that is under way.
// Unless it fails, the caller ends the response's turn.
func (v *visit) fetch(ctx context.Context, target *url.URL) (*response, error) {
	if refusal := v.SiteRule(target).Refusal(); refusal != nil {
		return nil, refusal // it may be newer than the fetch
	}
	key := fetchKey{v.opts.Caller, withoutFragment(v.asked), withoutFragment(target), v.opts.ETag, v.opts.IfModifiedSince.Unix(), v.opts.Scope == ScopeHead}
	start := time.Now()
	common, leave, err := v.fetches.share(ctx, v, key, shared[*response]{
		run: func(ctx context.Context, shut func()) (*response, error) { return v.exchange(ctx, target, shut) },
		hurried: func(_ *response, err error) bool {
			return err != nil && (RefusalOf(err).Outcome == Timeout || RefusalOf(err).Outcome == BackingOff)
		},
	})
	if err != nil {
		v.opts.timedSince(StageFetch, start)
		return nil, err
	}
	for _, stage := range []Stage{StageRobots, StageWait, StageFetch} {
		v.opts.took(stage, min(common.stages[stage], time.Since(start)))
	}
	own := *common.answer
	own.target = target // with this read's fragment
	resp := &response{answer: &own, payload: common.payload, leave: leave}
	v.offeredCookie = v.offeredCookie || resp.Header.Get("Set-Cookie") != ""
	if resp.next != nil {
		return nil, v.endTurn(resp, &redirect{new(*resp.next)})
	}
	return resp, nil
}

// exchange asks for target, and downloads the body unless the status or the
// headers refuse or redirect. Reads may join it until its turn ends.
func (v *visit) exchange(ctx context.Context, target *url.URL, turnEnded func()) (*response, error) {
	resp, opts := &response{stages: map[Stage]time.Duration{}}, v.opts
	opts.OnStage = func(stage Stage, took time.Duration) { resp.stages[stage] = took }
	a, err := v.ask(get(ctx, target, opts.requestHeader()), turn.Page, v.asked, opts)
	if err != nil {
		return nil, err
	}
	resp.answer, a.turn.onEnd = a, turnEnded
	defer opts.timedSince(StageFetch, a.turn.start)
	defer a.Body.Close() // a read that stops early must not keep the site sending
	if err = v.screenHeaders(a); err == nil && a.next == nil {
		resp.payload, err = download(newBody(ctx, a.Body, a.ContentLength), a.Header.Get("Content-Type"), target, opts.Scope)
	}
	if err != nil {
		return nil, a.turn.end(err)
	}
	return resp, nil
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

// screenHeaders returns the refusal in an answer's status and headers, or nil.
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
