package rest

import (
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"strings"
	"testing"
)

func TestAnErrorsStatusLineSaysWhy(t *testing.T) {
	o := start(t)
	server := httptest.NewUnstartedServer(New(Config{Service: o.service, Logger: slog.New(slog.DiscardHandler)}))
	server.Listener = Watch(server.Config, server.Listener)
	server.Start()
	defer server.Close()
	connections := 0
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{ConnectDone: func(string, string, error) { connections++ }})
	long := strings.Repeat("tea ", 5000)
	for _, step := range []struct {
		failure      error
		status, body string
	}{
		{errors.New("the key was rejected"), "502 Bad Gateway: the key was rejected", `{"detail":{"error":"the key was rejected"}}`},
		{nil, "200 OK", `"results":[]`},
		{errors.New("çay\r\nSet-Cookie: a=b"), "502 Bad Gateway: ?ay??Set-Cookie: a=b", `"çay\r\nSet-Cookie: a=b"`},
		{errors.New(long), "502 Bad Gateway: " + long[:maxReasonBytes] + "...", long},
		{nil, "200 OK", `"results":[]`},
	} {
		o.provider.err = step.failure
		req, _ := http.NewRequestWithContext(ctx, http.MethodPost, server.URL+"/search", strings.NewReader(`{"query": "tea"}`))
		req.Header.Set("Expect", "100-continue")
		resp, err := server.Client().Do(req)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(resp.Body)
		resp.Body.Close()
		if err != nil || resp.Status != step.status || !strings.Contains(string(body), step.body) {
			t.Errorf("got %q, %.100s, %v; want %q", resp.Status, body, err, step.status)
		}
	}
	if connections != 1 {
		t.Errorf("the calls took %d connections", connections)
	}
}
