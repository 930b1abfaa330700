package fetch

import (
	"bufio"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
)

// What an exchange takes of memory, beside the body that its caller keeps.
const (
	// connectionBytes covers goroutines, buffers, TLS, gzip and usual headers.
	connectionBytes = 48 << 10
	// streamWindow is how much an HTTP/2 site may send before any is read.
	streamWindow = 512 << 10
	// usualHeaderBytes is where headers start to count, each byte as many as it
	// takes in a map of very short ones.
	usualHeaderBytes, memoryPerHeaderByte = 8 << 10, 20
)

// A Meter is told how many bytes an exchange takes now, before it takes more.
// It may wait for them. Its error ends the exchange.
type Meter func(bytes int) error

type meterKey struct{}

// WithMeter has the exchanges under the returned context report to meter.
func WithMeter(ctx context.Context, meter Meter) context.Context {
	return context.WithValue(ctx, meterKey{}, meter)
}

// meteredRoundTrip sends req, and returns a Meter for what its body's decoders take.
func (c *Client) meteredRoundTrip(req *http.Request) (*http.Response, Meter, error) {
	meter, _ := req.Context().Value(meterKey{}).(Meter)
	if meter == nil {
		meter = func(int) error { return nil }
	}
	taken := connectionBytes
	if req.URL.Scheme == "https" {
		taken += streamWindow
	}
	if err := meter(taken); err != nil {
		return nil, nil, err
	}
	headers := &headerMeter{meter: meter}
	resp, err := c.transport.RoundTrip(req.WithContext(httptrace.WithClientTrace(req.Context(), &httptrace.ClientTrace{GotConn: headers.watch})))
	if conn := headers.conn.Load(); conn != nil {
		conn.headers.CompareAndSwap(headers, nil)
	}
	if err != nil {
		if refused := headers.err.Load(); refused != nil {
			return nil, nil, *refused // net/http may take the line that was cut for a malformed one
		}
		return nil, nil, exchangeError(err)
	}
	if resp.ProtoMajor < 2 {
		taken = connectionBytes
	}
	for name, values := range resp.Header {
		for _, value := range values {
			taken += 100 + len(name) + len(value)
		}
	}
	if err := meter(taken); err != nil {
		resp.Body.Close()
		return nil, nil, err
	}
	return resp, func(bytes int) error { return meter(taken + bytes) }, nil
}

// A headerMeter counts an HTTP/1 answer's headers as they arrive, since a site
// can send most of them and then stall. HTTP/2 bounds their memory by itself.
type headerMeter struct {
	meter Meter
	read  atomic.Int64
	conn  atomic.Pointer[meteredConn]
	err   atomic.Pointer[error]
}

func (h *headerMeter) watch(info httptrace.GotConnInfo) {
	conn := info.Conn
	for secure, ok := conn.(*tls.Conn); ok; secure, ok = conn.(*tls.Conn) {
		if secure.ConnectionState().NegotiatedProtocol == "h2" {
			return
		}
		conn = secure.NetConn()
	}
	if metered, ok := conn.(*meteredConn); ok {
		h.conn.Store(metered)
		metered.headers.Store(h)
	}
}

type meteredConn struct {
	net.Conn
	headers atomic.Pointer[headerMeter]
}

func (c *meteredConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if h := c.headers.Load(); h != nil {
		if read := int(h.read.Add(int64(n))); read > usualHeaderBytes {
			if err := h.meter(connectionBytes + read*memoryPerHeaderByte); err != nil {
				h.err.Store(&err)
				return 0, err
			}
		}
	}
	return n, err
}

// windowBytes returns the memory that a decoder needs for the stream in r.
func windowBytes(coding string, r *bufio.Reader) int {
	switch coding {
	case "zstd":
		return maxZstdWindow + 1<<20
	case "br": // RFC 7932, 9.1
		if first, _ := r.Peek(1); len(first) == 1 && first[0]&1 == 1 {
			return 1 << (17 + first[0]>>1&7)
		}
		return 1 << 16
	}
	return 0
}
