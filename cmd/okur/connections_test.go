package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/okur-reader/okur/api/rest"
	"github.com/okur-reader/okur/internal/testsite"
)

func TestWhatASiteSendsBeyondItsLengthIsNotLogged(t *testing.T) {
	hungUp := make(chan struct{})
	site := testsite.New(t, testsite.Pages{"/": {Handler: func(w http.ResponseWriter, _ *http.Request) {
		defer close(hungUp)
		conn, _, _ := w.(http.Hijacker).Hijack()
		defer conn.Close()
		fmt.Fprintf(conn, "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n%s%s", len(story), story, sentence)
		_, _ = io.Copy(io.Discard, conn)
	}}})
	s := startServer(t)
	s.get(t, "/"+site.URL)
	<-hungUp
	s.get(t, "/nowhere")
	if s.stderr.await(t, "call refused"); strings.Contains(s.stderr.String(), sentence) {
		t.Errorf("the log holds the page's text:\n%s", &s.stderr)
	}
}

// A pipeListener hands out connections in memory, whose deadlines follow a test's clock.
type pipeListener chan net.Conn

func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }
func (l pipeListener) Close() error   { close(l); return nil }

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func TestACallerThatDripsItsRequestIsCutOff(t *testing.T) {
	const head = "POST /extract HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000\r\n"
	for start, want := range map[string]string{head + "X-Slow: ": "", head + "\r\n": "did not arrive whole and in time"} {
		synctest.Test(t, func(t *testing.T) {
			logger, listener := slog.New(slog.DiscardHandler), make(pipeListener)
			ctx, stop := context.WithCancel(t.Context())
			drained := make(chan error)
			go func() { drained <- serveUntilDrained(ctx, listener, rest.New(rest.Config{Logger: logger}), logger) }()
			caller, served := net.Pipe()
			listener <- served
			answered := make(chan []byte)
			go func() {
				answer, _ := io.ReadAll(caller)
				answered <- answer
			}()
			dripped := 0
			for _, err := io.WriteString(caller, start); err == nil && dripped < 100; dripped++ {
				time.Sleep(time.Second)
				_, err = io.WriteString(caller, "a")
			}
			if dripped == 100 {
				t.Error("the connection was never closed")
				caller.Close()
			}
			wantIn(t, string(<-answered), want)
			stop()
			if err := <-drained; err != nil {
				t.Error(err)
			}
		})
	}
}
