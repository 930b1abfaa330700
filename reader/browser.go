package reader

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/reader/turn"
)

// errNotForBrowser fails a request that no page needs for its text.
var errNotForBrowser = errors.New("the browser does not make this kind of request")

// browserNetwork is the browser's only way out while it renders one page.
type browserNetwork struct {
	visit *visit
	page  *url.URL
	// stop ends the render with a refusal.
	stop     context.CancelCauseFunc
	budget   pageBudget
	withheld withheld
}

// RoundTrip puts a request of the page's through the checks that the page passed.
func (n *browserNetwork) RoundTrip(req *http.Request) (*http.Response, error) {
	target, err := resolve(nil, req.URL.String())
	if err != nil {
		return nil, err
	}
	if challenge.IsVendorScript(target) || !onlyReads(req.Method) {
		return nil, errNotForBrowser
	}
	req = req.Clone(req.Context())
	req.URL, req.Host = target, target.Host
	// A script must not speak for Okur.
	for _, name := range []string{"From", "Signature", "Signature-Input", "Signature-Agent"} {
		req.Header.Del(name)
	}
	resp, err := n.send(req)
	if err != nil && req.Context().Err() == nil {
		n.refused(target, RefusalOf(err))
	}
	return resp, err
}

// onlyReads counts POST in, since GraphQL and search forms read with it.
func onlyReads(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodPost || method == http.MethodOptions
}

// send holds one of the host's places until the answer's body is closed.
func (n *browserNetwork) send(req *http.Request) (*http.Response, error) {
	if err := n.budget.takeRequest(req); err != nil {
		return nil, err
	}
	leave, err := browserHosts.enter(req.Context(), req.URL.Hostname())
	if err != nil {
		return nil, err
	}
	resp, err := n.exchange(req)
	if err != nil {
		leave()
		return nil, err
	}
	resp.Body = bodyWithClose{resp.Body, resp.Body, leave}
	return resp, nil
}

func (n *browserNetwork) exchange(req *http.Request) (*http.Response, error) {
	ctx := req.Context()
	permission, err := n.visit.consent(ctx, req.URL, Options{})
	if err != nil {
		return nil, err
	}
	if permission.Rule.NoRender && isFrame(req) {
		return nil, refuse(OperatorBlocked, "the operator's site rule for %s says no_render", permission.Rule.Domain)
	}
	slot, err := n.visit.takeTurn(ctx, req.URL, turn.Request{Kind: turn.Resource})
	if err != nil {
		return nil, err
	}
	resp, err := n.visit.client.RoundTrip(req)
	if err != nil {
		return nil, slot.end(err)
	}
	slot.answered(resp)
	resp.Header.Del("Set-Cookie")
	resp.Body = &meteredBody{ReadCloser: resp.Body, ctx: ctx, network: n}

	err = slot.end(n.screen(req, resp, permission))
	if err == nil {
		return resp, nil
	}
	resp.Body.Close()
	// Apps ask who the visitor is, and go on when the status says "nobody".
	if refusal := RefusalOf(err); refusal.Outcome == SiteRefused && !isFrame(req) {
		n.refused(req.URL, refusal)
		return statusOnly(resp), nil
	}
	return nil, err
}

// screen runs a page's tests on an answer, and leaves its body unspent.
func (n *browserNetwork) screen(req *http.Request, resp *http.Response, permission Permission) error {
	next, _ := redirectTarget(req.URL, resp) // the browser asks for the next hop, which is checked in its turn
	if err := wallRefusal(challenge.InHeaders(req.URL, resp.Header, next)); err != nil {
		return err
	}
	if resp.StatusCode/100 != 2 {
		start := errorBody(resp)
		resp.Body = replayed(start, resp.Body)
		if err := wallRefusal(bodyVerdict(req.URL, resp, start)); err != nil {
			return err
		}
		// An error page in a frame would pass for the page's text.
		if refusal := statusRefusal(resp.StatusCode); refusal.Outcome == SiteRefused || isFrame(req) && next == nil {
			return refusal
		}
	}
	if _, err := n.visit.signals(permission, resp.Header, nil); err != nil {
		return err
	}
	contentType := strings.ToLower(resp.Header.Get("Content-Type"))
	if resp.StatusCode/100 == 2 && (contentType == "" || strings.Contains(contentType, "html")) {
		return n.screenMarkup(req, resp, permission)
	}
	return nil
}

// screenMarkup reads what a frame, or HTML that a script fetches, says of itself.
func (n *browserNetwork) screenMarkup(req *http.Request, resp *http.Response, permission Permission) error {
	data, err := io.ReadAll(io.LimitReader(resp.Body, MaxHTMLBytes+1))
	if err != nil {
		return err
	}
	if len(data) > MaxHTMLBytes {
		return refuse(TooLarge, "the limit for an HTML page is %d MB", MaxHTMLBytes>>20)
	}
	resp.Body = replayed(data, resp.Body)
	// Sites also call their scripts and their JSON text/html.
	if len(data) == 0 || !isFrame(req) && !bytes.HasPrefix(bytes.TrimLeft(data, "\uFEFF \t\r\n"), []byte("<")) {
		return nil
	}
	page, release, err := parseHTML(req.Context(), n.visit.parsers, data, resp.Header.Get("Content-Type"), req.URL, Options{})
	if err != nil {
		return err
	}
	defer release()
	// A login form that a script fetches is one of the app's templates, not a wall.
	if err := pageRefusal(page, resp.Header); err != nil && (isFrame(req) || RefusalOf(err).Outcome == Challenge || page.Paywalled()) {
		return err
	}
	_, err = n.visit.signals(permission, resp.Header, page.MetaContents)
	return err
}

func isFrame(req *http.Request) bool { return req.Header.Get("Sec-Fetch-Dest") == "iframe" }

// statusOnly is a refusal without its words, which must not reach the caller.
func statusOnly(resp *http.Response) *http.Response {
	body := ""
	if strings.Contains(resp.Header.Get("Content-Type"), "json") {
		body = "{}"
	}
	resp.Body, resp.ContentLength = io.NopCloser(strings.NewReader(body)), int64(len(body))
	return resp
}

// replayed is a body of which data is all that will be passed on.
func replayed(data []byte, body io.Closer) io.ReadCloser {
	return bodyWithClose{bytes.NewReader(data), body, func() {}}
}

type bodyWithClose struct {
	io.Reader
	body  io.Closer
	after func()
}

func (b bodyWithClose) Close() error {
	defer b.after()
	return b.body.Close()
}
