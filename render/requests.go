package render

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// maxPaused is how many of a page's requests get any answer, refusals included.
// It bounds the work that a flood can cause; the network sets the real budget.
const maxPaused = 5000

// requests answers everything that one page asks for.
type requests struct {
	source    source
	mainFrame cdp.FrameID
	navigate  func(to *url.URL)

	ctx     context.Context // of answers to the browser
	cancel  context.CancelFunc
	sending context.Context // of exchanges with the network
	abort   context.CancelFunc
	work    sync.WaitGroup
	repeats repeats
	meter   meter

	mu     sync.Mutex
	paused int
	loaded bool // the page's own document has been served
}

func newRequests(ctx context.Context, source source, mainFrame cdp.FrameID, navigate func(*url.URL)) *requests {
	r := &requests{source: source, mainFrame: mainFrame, navigate: navigate}
	r.ctx, r.cancel = context.WithCancel(ctx)
	r.sending, r.abort = context.WithCancel(r.ctx)
	return r
}

// handle answers a paused request in the background.
func (r *requests) handle(session cdp.Session, paused *fetch.EventRequestPaused) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.paused++; r.paused > maxPaused || r.ctx.Err() != nil {
		return
	}
	switch isPage := paused.ResourceType == network.ResourceTypeDocument && paused.FrameID == r.mainFrame; {
	case isPage && !r.loaded:
		r.loaded = true
		r.work.Go(func() { r.answer(session, paused, documentResponse(r.source)) })
	case isPage:
		r.work.Go(func() { r.leave(session, paused) })
	default:
		r.work.Go(func() { r.forward(session, paused) })
	}
}

// leave deals with a navigation, which is never served. A bot challenge
// reloads the page once it is solved, so a reload is dropped and the page stays as it is.
func (r *requests) leave(session cdp.Session, paused *fetch.EventRequestPaused) {
	to, err := url.Parse(paused.Request.URL + paused.Request.URLFragment)
	if err == nil && !samePage(to, r.source.address) {
		r.navigate(to)
		return
	}
	// Any other reason would replace the page with an error page.
	_ = do(r.ctx, session, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonAborted})
}

// samePage reports whether two addresses differ only in fragment or in spelling.
func samePage(a, b *url.URL) bool {
	spell := func(u *url.URL) string {
		port := cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
		query, err := url.PathUnescape(u.RawQuery)
		if err != nil {
			query = u.RawQuery
		}
		return u.Scheme + "://" + strings.ToLower(u.Hostname()) + ":" + port + cmp.Or(u.Path, "/") + "?" + query
	}
	return spell(a) == spell(b)
}

func (r *requests) forward(session cdp.Session, paused *fetch.EventRequestPaused) {
	request, body, ok := outgoing(r.sending, paused)
	if !ok {
		r.answer(session, paused, nil)
		return
	}
	series, nth := r.repeats.add(request, body)
	switch {
	case nth <= maxRepeatsSent:
		path := request.URL.Host + request.URL.Path
		r.meter.count(step{path, +1})
		defer r.meter.count(step{path, -1})
		response := exchange(r.source.network, request)
		series.record(response)
		r.answer(session, paused, response)
	case nth <= maxRepeatsAnswered:
		r.answer(session, paused, series.replay())
	}
}

// answer fails the request if response is nil.
func (r *requests) answer(session cdp.Session, paused *fetch.EventRequestPaused, response *response) {
	if response != nil {
		err := do(r.ctx, session, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID:       paused.RequestID,
			ResponseCode:    int64(response.status),
			ResponsePhrase:  http.StatusText(response.status) + " ", // Chrome wants one for codes that it does not know
			ResponseHeaders: response.header,
			Body:            response.body,
		})
		if err == nil {
			return
		}
	}
	// This fails only if the page has withdrawn the request, or is gone.
	_ = do(r.ctx, session, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonBlockedByClient})
}

// stop ends the requests under way and waits for them.
func (r *requests) stop() {
	r.mu.Lock()
	r.cancel()
	r.mu.Unlock()
	r.work.Wait()
}
