package render

import (
	"bytes"
	"context"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// maxResponseBytes keeps one answer well within what the browser's pipe carries.
const maxResponseBytes = 32 << 20

// A response is an answer as the browser gets it.
type response struct {
	status int
	header []*fetch.HeaderEntry
	body   []byte
}

func documentResponse(source source) *response {
	// The caller has found it to be HTML, whatever the site called it.
	_, params, _ := mime.ParseMediaType(source.contentType)
	// As on static pages, the bytes outrank the label. Scripts inherit this encoding.
	if utf8.Valid(source.html) && !bytes.ContainsAny(source.html, "\x00\x1b") { // not UTF-16 or ISO-2022-JP
		params = map[string]string{"charset": "utf-8"}
	}
	header := []*fetch.HeaderEntry{{Name: "Content-Type", Value: mime.FormatMediaType("text/html", params)}}
	return &response{http.StatusOK, header, source.html}
}

// destination returns the Sec-Fetch-Dest of a request that may bring text, and ""
// for every other kind.
func destination(kind network.ResourceType, header http.Header) string {
	accept := header.Get("Accept")
	isPrefetch := header.Get("Sec-Purpose") != "" || header.Get("Purpose") == "prefetch" || header.Get("Next-Router-Prefetch") != ""
	if isPrefetch || strings.HasPrefix(accept, "text/event-stream") || strings.HasPrefix(accept, "image/") {
		return ""
	}
	switch kind {
	case network.ResourceTypeDocument:
		return "iframe"
	case network.ResourceTypeScript:
		return "script"
	case network.ResourceTypeStylesheet:
		return "style"
	case network.ResourceTypeXHR, network.ResourceTypeFetch, network.ResourceTypePreflight, network.ResourceTypeOther:
		return "empty"
	default:
		return ""
	}
}

// outgoing returns the request to send for a paused one, if it is to be sent.
func outgoing(ctx context.Context, paused *fetch.EventRequestPaused) (request *http.Request, body []byte, ok bool) {
	for _, entry := range paused.Request.PostDataEntries {
		body = append(body, entry.Bytes...)
	}
	request, err := http.NewRequestWithContext(ctx, paused.Request.Method, escapeStrayPercents(paused.Request.URL), bytes.NewReader(body))
	if err != nil || request.URL.User != nil || (request.URL.Scheme != "http" && request.URL.Scheme != "https") {
		return nil, nil, false
	}
	for name, value := range paused.Request.Headers {
		if text, ok := value.(string); ok {
			request.Header.Set(name, text)
		}
	}
	kind := destination(paused.ResourceType, request.Header)
	for name := range request.Header {
		if strings.HasPrefix(name, "Sec-") || slices.Contains(unsentHeaders, name) {
			delete(request.Header, name)
		}
	}
	request.Header.Set("Sec-Fetch-Dest", kind)
	return request, body, kind != ""
}

// escapeStrayPercents mends a path such as /100%.json, which Chrome sends and Go rejects.
func escapeStrayPercents(address string) string {
	path, query, hasQuery := strings.Cut(address, "?")
	if _, err := url.PathUnescape(path); err == nil {
		return address
	}
	path = strings.ReplaceAll(path, "%", "%25")
	if hasQuery {
		return path + "?" + query
	}
	return path
}

// unsentHeaders are credentials, client hints, and what belongs to the connection.
var unsentHeaders = []string{
	"Cookie", "Authorization", "Proxy-Authorization",
	"Device-Memory", "Downlink", "Dpr", "Ect", "Rtt", "Viewport-Width", //nolint:misspell // the header is ECT
	"Accept-Encoding", "Connection", "Content-Length", "Host", "Upgrade-Insecure-Requests",
}

// withheldHeaders would set state in the browser, or describe the body as it was on the wire.
var withheldHeaders = []string{
	"Set-Cookie", "Accept-Ch", "Critical-Ch", "Alt-Svc", "Nel", "Report-To", "Reporting-Endpoints",
	"Content-Encoding", "Content-Length", "Transfer-Encoding",
}

// exchange sends the request. It returns nil if there is no answer for the browser.
func exchange(network http.RoundTripper, request *http.Request) *response {
	answer, err := network.RoundTrip(request)
	if err != nil {
		return nil
	}
	defer answer.Body.Close()
	switch kind, _, _ := strings.Cut(answer.Header.Get("Content-Type"), "/"); kind {
	case "image", "audio", "video", "font":
		return nil // media that a script fetches holds no text either
	}
	body, err := io.ReadAll(io.LimitReader(answer.Body, maxResponseBytes+1))
	if err != nil || len(body) > maxResponseBytes {
		return nil
	}
	response := &response{status: answer.StatusCode, body: body}
	for name, values := range answer.Header {
		if slices.Contains(withheldHeaders, name) {
			continue
		}
		for _, value := range values {
			response.header = append(response.header, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	return response
}
