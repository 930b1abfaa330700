package reader

import (
	"bytes"
	"io"
	"net/http"
	"strings"

	"github.com/okur-reader/okur/internal/browsernet"
	"github.com/okur-reader/okur/reader/turn"
)

// What one rendered page may load, so that nobody can use Okur to hammer a site.
const (
	MaxBrowserRequests        = browsernet.MaxRequests
	MaxBrowserOrigins         = browsernet.MaxOrigins
	MaxBrowserBytes           = browsernet.MaxBytes
	MaxBrowserRequestsPerHost = browsernet.MaxRequestsPerHost
)

// send puts a request of the page's through the checks that the page passed.
func (b *browsing) send(req *http.Request, meter func(io.ReadCloser) io.ReadCloser) (*http.Response, error) {
	if rule := b.SiteRule(req.URL); rule.NoRender && browsernet.IsFrame(req) {
		return nil, refuse(OperatorBlocked, "the operator's site rule for %s says no_render", rule.Domain)
	}
	a, err := b.ask(req, turn.Resource, req.URL, Options{Caller: b.opts.Caller, Call: b.opts.Call})
	if err != nil {
		return nil, err
	}
	a.Body = meter(a.Body)
	if err = b.screenResource(req, a); err == nil {
		err = b.keepDescription(req, a)
	}
	if err = a.turn.end(err); err == nil {
		return a.Response, nil
	}
	a.Body.Close()
	// Apps ask who the visitor is, and go on when the status says "nobody".
	if RefusalOf(err).Outcome == SiteRefused && !browsernet.IsFrame(req) {
		b.failed(req.URL, err)
		return statusOnly(a.Response), nil
	}
	return nil, err
}

// screenResource runs a page's tests on an answer, and leaves its body unread.
// The browser asks for a redirect's target itself, which is then checked too.
func (b *browsing) screenResource(req *http.Request, a *answer) error {
	served := a.StatusCode/100 == 2
	// An error page in a frame would pass for the page's text.
	if refusal := statusRefusal(a.StatusCode); !served && (refusal.Outcome == SiteRefused || browsernet.IsFrame(req) && a.next == nil) {
		return refusal
	}
	if _, err := b.signals(a.permission, a.Header, nil); err != nil {
		return err
	}
	if contentType := strings.ToLower(a.Header.Get("Content-Type")); served && (contentType == "" || strings.Contains(contentType, "html")) {
		return b.screenResourceMarkup(req, a)
	}
	return nil
}

// screenResourceMarkup reads what a frame, or HTML that a script fetches, says of itself.
func (b *browsing) screenResourceMarkup(req *http.Request, a *answer) error {
	data, err := io.ReadAll(io.LimitReader(a.Body, MaxHTMLBytes+1))
	if err != nil {
		return err
	}
	if len(data) > MaxHTMLBytes {
		return refuse(TooLarge, "the limit for an HTML page is %d MB", MaxHTMLBytes>>20)
	}
	a.replay(data)
	// Sites also call their scripts and their JSON text/html.
	isFrame := browsernet.IsFrame(req)
	if len(data) == 0 || !isFrame && !bytes.HasPrefix(bytes.TrimLeft(data, "\uFEFF \t\r\n"), []byte("<")) {
		return nil
	}
	html, err := parseHTML(req.Context(), data, a.Header.Get("Content-Type"), req.URL, Options{})
	if err != nil {
		return err
	}
	defer html.release()
	// A login form that a script fetches is one of the app's templates, not a wall.
	if err := pageRefusal(html.Page, a.Header); err != nil && (isFrame || RefusalOf(err).Outcome == Challenge || html.Paywalled()) {
		return err
	}
	_, err = b.signals(a.permission, a.Header, html.MetaContents)
	return err
}

// statusOnly is a refusal without its words, which must not reach the caller.
func statusOnly(resp *http.Response) *http.Response {
	body := ""
	if strings.Contains(resp.Header.Get("Content-Type"), "json") {
		body = "{}"
	}
	resp.Body, resp.ContentLength = io.NopCloser(strings.NewReader(body)), int64(len(body))
	return resp
}
