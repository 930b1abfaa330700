// Package fetch makes one HTTP exchange with a site: under one name, without
// cookies, to public addresses only. It follows no redirect.
package fetch

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"time"
)

const (
	connectTimeout = 10 * time.Second
	maxHeaderBytes = 256 << 10
)

// ErrProxyRefused means that the proxy would not connect to the host.
var ErrProxyRefused = errors.New("the proxy refused the request")

// ErrExchange is wrapped by every failure to send a request or receive its
// answer, since net/http gives many of them no type.
var ErrExchange = errors.New("the exchange failed")

// Config says who the client is and where it may go.
type Config struct {
	UserAgent     string
	AllowNetworks []netip.Prefix
	LocalSites    map[string]netip.AddrPort // host names that lead to a fixed address, unguarded
	Sign          func(*http.Request)       // may be nil
	Proxy         *url.URL                  // may be nil; proxy variables are never read
	RootCAs       *x509.CertPool            // nil means the system's
	// TakeCore, if set, waits for a core to unpack a large body on. Release is called even after an error.
	TakeCore func(context.Context) (release func(), err error)
}

// A Client is an http.RoundTripper whose response bodies are decompressed.
type Client struct {
	config    Config
	guard     Guard
	transport *http.Transport
}

// New returns a Client that reuses its connections.
func New(config Config) *Client {
	c := &Client{config: config, guard: NewGuard(config.AllowNetworks)}
	c.transport = &http.Transport{
		Proxy:                  c.proxy,
		OnProxyConnectResponse: checkTunnel,
		DialContext:            c.dial,
		TLSClientConfig:        tlsConfig(config.RootCAs),
		TLSHandshakeTimeout:    connectTimeout,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true,
		MaxIdleConns:           512,
		MaxIdleConnsPerHost:    6,
		IdleConnTimeout:        30 * time.Second,
		MaxResponseHeaderBytes: maxHeaderBytes,
		// Without pings, a silently dropped connection would swallow every later request.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 10 * time.Second, PingTimeout: 5 * time.Second, MaxReceiveBufferPerStream: streamWindow},
	}
	return c
}

func (c *Client) dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: connectTimeout}
	host, _, _ := net.SplitHostPort(address)
	if local, ok := c.config.LocalSites[host]; ok {
		address = local.String()
	} else if c.config.Proxy == nil {
		dialer.Control = c.guard.control
	}
	conn, err := dialer.DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return &meteredConn{Conn: conn}, nil
}

// proxy returns the proxy for req, if there is one. The proxy does the
// dialling, so the guard has to judge the host's addresses here instead.
func (c *Client) proxy(req *http.Request) (*url.URL, error) {
	host := req.URL.Hostname()
	if _, local := c.config.LocalSites[host]; local || c.config.Proxy == nil {
		return nil, nil
	}
	addrs, err := net.DefaultResolver.LookupNetIP(req.Context(), "ip", host)
	if err != nil {
		return nil, err
	}
	for _, addr := range addrs {
		if !c.guard.Permits(addr) {
			return nil, ErrAddressBlocked
		}
	}
	return c.config.Proxy, nil
}

func checkTunnel(_ context.Context, _ *url.URL, _ *http.Request, resp *http.Response) error {
	if resp.StatusCode != http.StatusOK {
		return ErrProxyRefused
	}
	return nil
}

// RoundTrip sends req under the client's identity and no other.
func (c *Client) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Del("Cookie")
	req.Header.Del("Authorization")
	req.Header.Set("User-Agent", c.config.UserAgent)
	req.Header.Set("Accept-Encoding", acceptEncoding)
	if c.config.Sign != nil {
		c.config.Sign(req)
	}
	resp, meter, err := c.meteredRoundTrip(req)
	if err != nil {
		return nil, err
	}
	// A plain http request has no tunnel, so the proxy's refusal arrives as an answer.
	if c.config.Proxy != nil && req.URL.Scheme == "http" && resp.StatusCode == http.StatusProxyAuthRequired {
		resp.Body.Close()
		return nil, exchangeError(ErrProxyRefused)
	}
	c.decompress(req.Context(), resp, meter)
	return resp, nil
}

func exchangeError(err error) error { return fmt.Errorf("%w: %w", ErrExchange, err) }

// AfterClose returns a body that calls after whenever it has been closed.
func AfterClose(body io.ReadCloser, after func()) io.ReadCloser { return closingBody{body, after} }

type closingBody struct {
	io.ReadCloser
	after func()
}

func (b closingBody) Close() error {
	defer b.after()
	return b.ReadCloser.Close()
}

// Close drops the idle connections.
func (c *Client) Close() { c.transport.CloseIdleConnections() }
