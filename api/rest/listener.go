package rest

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"sync"
	"time"
)

// strangersMemory bounds the connections that belong to no caller: those that
// are idle, that are sending a request, or that showed no valid key.
const strangersMemory = 32 << 20

// What such a connection takes: its buffers and goroutine, what it has sent,
// and an entry in a map for each line of its headers.
const (
	memoryPerConn = 16 << 10
	memoryPerByte = 3
	memoryPerLine = 128
)

// A listener keeps strangers' connections within strangersMemory. Past that it
// closes one, going by its size and then by its age. So a request that is sent
// at once gets through, however many others are left unfinished.
type listener struct {
	net.Listener

	mu        sync.Mutex
	strangers map[*conn]struct{}
	used      int
}

// Watch returns the listener that server is to serve in place of inner, so that
// connections that belong to no caller have a bound.
func Watch(server *http.Server, inner net.Listener) net.Listener {
	server.ConnContext = func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) }
	server.ConnState = func(c net.Conn, state http.ConnState) {
		if state == http.StateNew || state == http.StateIdle {
			c.(*conn).awaitRequest()
		}
	}
	return &listener{Listener: inner, strangers: map[*conn]struct{}{}}
}

// Accept returns the next connection.
func (l *listener) Accept() (net.Conn, error) {
	c, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &conn{Conn: c, listener: l}, nil
}

// add counts more bytes for a stranger, and closes others to make room.
func (l *listener) add(c *conn, bytes int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, stranger := l.strangers[c]; !stranger {
		return
	}
	if c.bytes <= memoryPerConn { // it is new, or its request begins
		c.since = time.Now()
	}
	c.bytes += bytes
	for l.used += bytes; l.used > strangersMemory; {
		now, worst := time.Now(), c
		weight := func(c *conn) float64 { return float64(c.bytes) * float64(c.bytes) * now.Sub(c.since).Seconds() }
		for other := range l.strangers {
			if _, left := l.strangers[worst]; !left || weight(other) > weight(worst) {
				worst = other
			}
		}
		l.forget(worst)
		worst.Conn.Close()
	}
}

func (l *listener) forget(c *conn) {
	delete(l.strangers, c)
	l.used -= c.bytes
	c.bytes = 0
}

type conn struct {
	net.Conn
	listener *listener
	reason   string // for the next status line; only the goroutine that answers uses it

	// The listener's lock guards these.
	bytes int
	since time.Time
}

type connKey struct{}

// connOf returns a request's connection, or nil if no listener watches it.
func connOf(ctx context.Context) *conn {
	c, _ := ctx.Value(connKey{}).(*conn)
	return c
}

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if n > 0 {
		c.listener.add(c, memoryPerByte*n+memoryPerLine*bytes.Count(p[:n], []byte("\n")))
	}
	return n, err
}

func (c *conn) Close() error {
	c.identify()
	return c.Conn.Close()
}

// CloseWrite lets the server end a connection without cutting its last answer short.
func (c *conn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

// awaitRequest makes c a stranger's, until its next request shows whose it is.
func (c *conn) awaitRequest() {
	l := c.listener
	l.mu.Lock()
	l.forget(c)
	l.strangers[c] = struct{}{}
	l.mu.Unlock()
	l.add(c, memoryPerConn)
}

// memory returns what c and its request take.
func (c *conn) memory() int {
	if c == nil {
		return 0
	}
	c.listener.mu.Lock()
	defer c.listener.mu.Unlock()
	return c.bytes
}

// identify takes c off the strangers, now that its caller's share counts it.
func (c *conn) identify() {
	if c == nil {
		return
	}
	c.listener.mu.Lock()
	defer c.listener.mu.Unlock()
	c.listener.forget(c)
}
