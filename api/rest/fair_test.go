package rest

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

const twoKeys = "keys: [{name: a, key: a}, {name: b, key: b}]"

func as(key string) header {
	return header{"Authorization": "Bearer " + key, "X-Forwarded-For": "192.0.2.7"}
}

// hangAs makes a call that ends with the test.
func (o *okur) hangAs(key string, urls []string) {
	body, _ := json.Marshal(fields{"urls": urls, "api_key": key})
	req, _ := http.NewRequestWithContext(o.t.Context(), http.MethodPost, o.url+"/extract", bytes.NewReader(body))
	go func() {
		if resp, err := http.DefaultTransport.RoundTrip(req); err == nil {
			resp.Body.Close()
		}
	}()
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

func TestOneKeyCannotTakeAllThePagesInFlight(t *testing.T) {
	_, silent := sites(t, 7, testsite.Page{Delay: time.Hour})
	_, good := sites(t, 1, testsite.Page{Body: story})
	o := start(t, withKeys(t, twoKeys), func(_ *reader.Config, c *Config) { c.Service.PagesInFlight = 8 })
	o.hangAs("a", silent)
	await(t, "the call is admitted", func() bool { return o.service.PagesAdmitted() == 7 })
	wantProblem(t, o.call(http.MethodGet, "/"+good[0], "", as("a")), http.StatusServiceUnavailable, "pages in flight")
	if got := o.call(http.MethodGet, "/"+good[0], "", as("b")); got.status != http.StatusOK {
		t.Errorf("the other key got %d %s", got.status, got.body)
	}
}

func TestSitesThatStallForOneKeyLeaveAnotherItsShareOfMemory(t *testing.T) {
	const bound = 32 << 20
	_, stalling := sites(t, 10, testsite.Page{Handler: func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		_, _ = io.WriteString(w, strings.Repeat("tea ", 400_000))
		<-r.Context().Done()
	}})
	_, small := sites(t, 1, testsite.Page{Body: story})
	_, dense := sites(t, 1, testsite.Page{Body: story + strings.Repeat("<p>"+sentence, 7000)})
	o := start(t, withKeys(t, twoKeys), func(c *reader.Config, _ *Config) { c.BytesInFlight = bound })
	o.hangAs("a", stalling)
	o.hangAs("a", []string{stalling[0] + "?2", stalling[1] + "?2", stalling[2] + "?2"})
	await(t, "memory is nearly full", func() bool {
		used, _ := o.service.Reader.BytesInFlight()
		return used > bound*3/4
	})
	// The first fits the reserve. For the second, memory is taken back.
	for _, address := range []string{small[0], dense[0]} {
		if got := o.call(http.MethodGet, "/"+address, "", as("b")); got.status != http.StatusOK {
			t.Errorf("the other key got %d %.200s", got.status, got.body)
		}
	}
}

func TestUnfinishedRequestsAreBoundedAndStopNoOther(t *testing.T) {
	_, good := sites(t, 1, testsite.Page{Body: story})
	o := start(t)
	server := httptest.NewUnstartedServer(New(Config{Service: o.service, Logger: o.service.Logger}))
	server.Listener = Watch(server.Config, server.Listener)
	server.Start()
	defer server.Close()
	o.url = server.URL

	const head = "POST /extract HTTP/1.1\r\nHost: localhost\r\n"
	for name, tt := range map[string]struct {
		request string
		count   int32
	}{
		// Larger bodies would be refused for want of a place, whatever the listener did.
		"bodies":  {head + "Content-Length: 96000\r\n\r\n" + strings.Repeat(" ", 95_000), 300},
		"headers": {head + strings.Repeat("a:\r\n", 20_000), 40},
	} {
		var open atomic.Int32
		for range tt.count {
			conn, err := net.Dial("tcp", server.Listener.Addr().String())
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close()
			open.Add(1)
			go func() {
				_, _ = io.WriteString(conn, tt.request)
				_, _ = io.Copy(io.Discard, conn)
				open.Add(-1)
			}()
		}
		await(t, "most unfinished "+name+" are cut off", func() bool { return open.Load() < tt.count/2 })
		o.page(fields{"urls": good})
	}
}

func TestOneKeyCannotTakeAllThePlacesForLargeBodies(t *testing.T) {
	_, good := sites(t, 1, testsite.Page{Body: story})
	o := start(t, withKeys(t, twoKeys))
	large := `{"urls": "` + good[0] + `"}` + strings.Repeat(" ", 2*largeBodyBytes)
	var refused atomic.Int32
	for range largeBodies {
		conn, err := net.Dial("tcp", strings.TrimPrefix(o.url, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_, _ = io.WriteString(conn, "POST /extract HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer a\r\nContent-Length: 1000000\r\n\r\n{")
		go func() {
			if n, _ := conn.Read(make([]byte, 1)); n > 0 {
				refused.Add(1)
			}
		}()
	}
	// A call made to find out could take a place from one of these, and leave it free for good.
	await(t, "those past the key's share are refused", func() bool { return refused.Load() == largeBodies/8 })
	wantProblem(t, o.call(http.MethodPost, "/extract", large, as("a")), http.StatusServiceUnavailable, "bodies of over 96 KB")
	for key, body := range map[string]string{"a": strings.TrimSpace(large), "b": large} {
		if got := o.call(http.MethodPost, "/extract", body, as(key)); got.status != http.StatusOK {
			t.Errorf("key %s got %d %.200s", key, got.status, got.body)
		}
	}
}
