// Package browsernet is the browser's only way out while it renders a page. It
// drops the requests that bring no text, keeps the rest within the page's
// limits, and hands them on to be sent as any other request of Okur's.
package browsernet

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/fetch"
	"github.com/okur-reader/okur/internal/html/challenge"
)

var errNotForBrowser = errors.New("the browser does not make this kind of request")

// A Network is the http.RoundTripper of one page.
type Network struct {
	Page  *url.URL
	Hosts *Hosts
	Hold  *capacity.Hold
	// Normalize returns the one form in which an address is checked and requested.
	Normalize func(*url.URL) (*url.URL, error)
	// Send makes a request. It passes the answer's body through meter before it reads any.
	Send func(req *http.Request, meter func(io.ReadCloser) io.ReadCloser) (*http.Response, error)
	// Failed is told of each request that the page needed and did not get.
	Failed func(target *url.URL, err error)

	budget pageBudget
}

// RoundTrip makes one of the page's requests.
func (n *Network) RoundTrip(req *http.Request) (*http.Response, error) {
	target, err := n.Normalize(req.URL)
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
		n.Failed(target, err)
	}
	return resp, err
}

// onlyReads counts POST in, since GraphQL and search forms read with it.
func onlyReads(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodPost || method == http.MethodOptions
}

// send counts the request as open at its host until the answer's body is closed.
func (n *Network) send(req *http.Request) (*http.Response, error) {
	if err := n.budget.takeRequest(req); err != nil {
		return nil, err
	}
	leave, err := n.Hosts.enter(req.Context(), req.URL.Hostname())
	if err != nil {
		return nil, err
	}
	resp, err := n.Send(req, func(body io.ReadCloser) io.ReadCloser {
		return &meteredBody{ReadCloser: body, ctx: req.Context(), network: n}
	})
	if err != nil {
		leave()
		return nil, err
	}
	resp.Header.Del("Set-Cookie")
	resp.Body = fetch.AfterClose(resp.Body, leave)
	return resp, nil
}

// IsFrame reports whether req asks for the document of a frame.
func IsFrame(req *http.Request) bool { return req.Header.Get("Sec-Fetch-Dest") == "iframe" }

// IsData reports whether resp is text that a script has fetched.
func IsData(req *http.Request, resp *http.Response) bool {
	kind, _, _ := strings.Cut(resp.Header.Get("Content-Type"), "/")
	return req.Header.Get("Sec-Fetch-Dest") == "empty" && (kind == "" || kind == "text" || kind == "application")
}
