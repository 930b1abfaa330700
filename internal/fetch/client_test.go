package fetch

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/okur-reader/okur/internal/testsite"
)

var text = strings.Repeat("Steep the leaves for two minutes. ", 500)

func pack(coding, plain string) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch coding {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "deflate":
		w = zlib.NewWriter(&packed)
	case "bare deflate":
		w, _ = flate.NewWriter(&packed, flate.DefaultCompression)
	case "br":
		w = brotli.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed)
	}
	_, _ = io.WriteString(w, plain)
	_ = w.Close()
	return packed.String()
}

func get(t *testing.T, config Config, address string) (string, error) {
	t.Helper()
	client := New(config)
	defer client.Close()
	return getWith(t, client, address)
}

func getWith(t *testing.T, client *Client, address string) (string, error) {
	t.Helper()
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	resp, err := client.RoundTrip(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return string(body), err
}

func getEncoded(t *testing.T, header, body string) (string, error) {
	t.Helper()
	site := testsite.New(t, testsite.Pages{"/": {Header: map[string]string{"Content-Encoding": header}, Body: body}})
	return get(t, Config{AllowNetworks: testsite.Loopback}, site.URL)
}

func TestBodiesAreDecompressed(t *testing.T) {
	for name, tt := range map[string]struct{ header, body string }{
		"gzip":                {"gzip", pack("gzip", text)},
		"gzip, other name":    {"X-GZIP", pack("gzip", text)},
		"gzip with a trailer": {"gzip", pack("gzip", text) + "<!-- cached -->"},
		"deflate":             {"deflate", pack("deflate", text)},
		"bare deflate":        {"deflate", pack("bare deflate", text)},
		"brotli":              {"br", pack("br", text)},
		"zstd":                {"zstd", pack("zstd", text)},
		"twice":               {"gzip, br", pack("br", pack("gzip", text))},
		"no coding at all":    {"UTF-8", text},
	} {
		if got, err := getEncoded(t, tt.header, tt.body); err != nil || got != text {
			t.Errorf("%s: got %d bytes and error %v, want the %d bytes of the text", name, len(got), err, len(text))
		}
	}
}

func TestALargeBodyHoldsACoreButNotWhileItWaitsForTheSite(t *testing.T) {
	plain := strings.Repeat("One leaf of the tea\n", 400_000)
	packed := pack("gzip", plain)
	held, taken, errBusy := 0, 0, errors.New("busy")
	unpack := func(packed string, refusal error) (string, error) {
		site := strings.NewReader(packed)
		resp := &http.Response{Header: http.Header{"Content-Encoding": {"gzip"}}, Body: io.NopCloser(readerFunc(func(p []byte) (int, error) {
			if held > 0 {
				t.Error("a core is held during a read from the site")
			}
			return site.Read(p)
		}))}
		New(Config{TakeCore: func(context.Context) (func(), error) {
			held, taken = held+1, taken+1
			return func() { held-- }, refusal
		}}).decompress(t.Context(), resp, func(int) error { return nil })
		body, err := io.ReadAll(resp.Body)
		return string(body), err
	}
	if _, err := unpack(pack("gzip", plain[:largeBody/2]), nil); err != nil || taken > 0 {
		t.Errorf("a usual page: %v, after %d cores", err, taken)
	}
	if body, err := unpack(packed, nil); body != plain || err != nil || taken == 0 || held > 0 {
		t.Errorf("a large page: %d bytes and %v, with %d cores taken and %d kept", len(body), err, taken, held)
	}
	if _, err := unpack(packed, errBusy); !errors.Is(err, errBusy) || errors.Is(err, ErrEncoding) {
		t.Errorf("with no core to be had: %v", err)
	}
}

func TestABodyThatUnpacksToNothingEndsWithItsContext(t *testing.T) {
	const emptyBlock = "\x00\x00\x00\xff\xff"
	packed := pack("zstd", strings.Repeat(emptyBlock, 4_000_000))
	resp := &http.Response{Header: http.Header{"Content-Encoding": {"deflate, zstd"}}, Body: io.NopCloser(strings.NewReader(packed))}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	New(Config{}).decompress(ctx, resp, func(int) error { return nil })
	if _, err := io.ReadAll(resp.Body); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v, want the context's", err)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestACompressedBodyCutShortIsAnError(t *testing.T) {
	for _, coding := range []string{"gzip", "deflate", "br", "zstd"} {
		packed := pack(coding, text)
		for cut := 1; cut < len(packed); cut += 7 {
			if got, err := getEncoded(t, coding, packed[:cut]); !errors.Is(err, ErrEncoding) {
				t.Errorf("%s cut at %d of %d: got %d bytes and error %v, want ErrEncoding", coding, cut, len(packed), len(got), err)
			}
		}
		if got, err := getEncoded(t, coding, ""); got != "" || err != nil {
			t.Errorf("empty %s body = %q, %v; want no text and no error", coding, got, err)
		}
	}
}

func TestConnectionsAreReusedInBothProtocols(t *testing.T) {
	for proto, http2 := range map[string]bool{"HTTP/1.1": false, "HTTP/2.0": true} {
		var connections atomic.Int32
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = io.WriteString(w, pack("gzip", r.Proto))
			w.(http.Flusher).Flush()
		}))
		server.EnableHTTP2 = http2
		server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
			if state == http.StateNew {
				connections.Add(1)
			}
		}
		server.StartTLS()
		roots := x509.NewCertPool()
		roots.AddCert(server.Certificate())
		client := New(Config{AllowNetworks: testsite.Loopback, RootCAs: roots})
		for range 5 {
			if got, err := getWith(t, client, server.URL); got != proto {
				t.Errorf("the site saw %q (error %v), want %s", got, err, proto)
			}
		}
		if got := connections.Load(); got != 1 {
			t.Errorf("%s: %d connections, want 1", proto, got)
		}
		server.Close()
	}
}

func TestTheGuardJudgesTheResolvedAddress(t *testing.T) {
	var hits atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { hits.Add(1) }))
	defer server.Close()
	for _, address := range []string{server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)} {
		if _, err := get(t, Config{}, address); !errors.Is(err, ErrAddressBlocked) {
			t.Errorf("%s: error %v, want ErrAddressBlocked", address, err)
		}
	}
	if hits.Load() != 0 {
		t.Error("a blocked site was reached")
	}
}

func TestALocalSiteOpensOnlyItsOwnPort(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: "tea"}})
	config := Config{LocalSites: map[string]netip.AddrPort{"tea.test": netip.MustParseAddrPort(strings.TrimPrefix(site.URL, "http://"))}}
	if got, err := get(t, config, "http://tea.test:9/"); got != "tea" {
		t.Errorf("by name: %q, %v", got, err)
	}
	if _, err := get(t, config, site.URL); !errors.Is(err, ErrAddressBlocked) {
		t.Errorf("by address: error %v, want ErrAddressBlocked", err)
	}
}

func TestAProxyGetsOnlyTargetsThatPassTheGuard(t *testing.T) {
	proxy := testsite.New(t, testsite.Pages{"/page": {Body: "from the proxy"}})
	allowed, blocked := testsite.New(t, nil), testsite.New(t, nil)
	proxyURL, _ := url.Parse(proxy.URL)
	host := netip.MustParseAddrPort(strings.TrimPrefix(allowed.URL, "http://")).Addr()
	config := Config{Proxy: proxyURL, AllowNetworks: []netip.Prefix{netip.PrefixFrom(host, 32)}}

	if got, err := get(t, config, allowed.URL+"/page"); got != "from the proxy" {
		t.Errorf("allowed target: %q, %v", got, err)
	}
	if _, err := get(t, config, blocked.URL+"/page"); !errors.Is(err, ErrAddressBlocked) {
		t.Errorf("blocked target: error %v, want ErrAddressBlocked", err)
	}
	if visits := proxy.Visits(); len(visits) != 1 || visits[0].URI != allowed.URL+"/page" || len(allowed.Visits()) != 0 {
		t.Errorf("the proxy saw %v, want the allowed target alone", visits)
	}
}

func TestAProxysCallForCredentialsIsNotTheSitesRefusal(t *testing.T) {
	proxyURL, _ := url.Parse(testsite.New(t, testsite.Pages{"/": {Status: http.StatusProxyAuthRequired}}).URL)
	if _, err := get(t, Config{Proxy: proxyURL, AllowNetworks: testsite.Loopback}, testsite.New(t, nil).URL+"/"); !errors.Is(err, ErrProxyRefused) {
		t.Errorf("error %v, want ErrProxyRefused", err)
	}
}

func TestProxyVariablesAreIgnored(t *testing.T) {
	proxy := testsite.New(t, nil)
	t.Setenv("HTTP_PROXY", proxy.URL)
	req := httptest.NewRequest(http.MethodGet, "http://tea.example/", nil)
	if got, err := New(Config{}).transport.Proxy(req); got != nil || err != nil {
		t.Errorf("the proxy for a public host is %v (error %v), want none", got, err)
	}
}
