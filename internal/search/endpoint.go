package search

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

const (
	maxReplyBytes = 4 << 20 // after decompression
	maxReplyTime  = 20 * time.Second
)

// An endpoint is a provider's HTTP API. The operator chose its address, so it
// may be private and the page reader's address guard does not apply.
type endpoint struct {
	name   string      // as it stands in a sentence
	remedy string      // what to do if it cannot be reached or understood
	header http.Header // sent with every request
	// A bare transport follows no redirect, which could take the query and the key elsewhere.
	transport *http.Transport
}

func newEndpoint(name string, config Config) *endpoint {
	return &endpoint{
		name:   name,
		remedy: "check this machine's connection, or try again later",
		header: http.Header{"User-Agent": {config.UserAgent}, "Accept": {"application/json"}},
		transport: &http.Transport{
			Proxy: func(req *http.Request) (*url.URL, error) {
				if isLocal(req.URL.Hostname()) {
					return nil, nil
				}
				return config.Proxy, nil
			},
			DialContext:            (&net.Dialer{Timeout: maxReplyTime}).DialContext,
			TLSHandshakeTimeout:    maxReplyTime,
			ForceAttemptHTTP2:      true,
			MaxIdleConnsPerHost:    16,
			IdleConnTimeout:        90 * time.Second,
			MaxResponseHeaderBytes: 64 << 10,
		},
	}
}

// isLocal reports whether host plainly lies in the operator's own network.
func isLocal(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsPrivate()
	}
	dot := strings.LastIndexByte(host, '.')
	return dot < 0 || listed("localhost local internal svc lan", host[dot+1:])
}

func (e *endpoint) get(ctx context.Context, address string, query url.Values) (*reply, error) {
	return e.send(ctx, http.MethodGet, address+"?"+query.Encode(), nil)
}

func (e *endpoint) send(ctx context.Context, method, address string, jsonBody []byte) (*reply, error) {
	ctx, cancel := context.WithTimeout(ctx, maxReplyTime)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(jsonBody))
	if err != nil {
		return nil, fmt.Errorf("the address set for %s is not a URL", e.name)
	}
	maps.Copy(req.Header, e.header)
	if jsonBody != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if user := req.URL.User; user != nil {
		password, _ := user.Password()
		req.SetBasicAuth(user.Username(), password)
	}
	resp, err := e.transport.RoundTrip(req)
	if err != nil {
		return nil, e.unreachable(ctx, err)
	}
	defer func() { _ = resp.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxReplyBytes+1))
	if err != nil {
		return nil, e.unreachable(ctx, err)
	}
	if len(body) > maxReplyBytes {
		return nil, fmt.Errorf("%s sent more than the limit of %d MB; %s", e.name, maxReplyBytes>>20, e.remedy)
	}
	return &reply{resp.StatusCode, resp.Header, body}, nil
}

// unreachable quotes only the kinds of error that cannot hold the request.
func (e *endpoint) unreachable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return &timeoutError{e.name, ctx.Err()}
	}
	cause := "the connection broke, or it did not speak the URL's protocol"
	if network, ok := errors.AsType[*net.OpError](err); ok {
		cause = network.Error()
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		cause = certificate.Error()
	}
	return fmt.Errorf("%s could not be reached (%s); %s", e.name, cause, e.remedy)
}

// A timeoutError unwraps to the context's error.
type timeoutError struct {
	name  string
	cause error
}

func (e *timeoutError) Error() string {
	return e.name + " did not answer in time; try again, or with a longer timeout"
}

func (e *timeoutError) Unwrap() error { return e.cause }
