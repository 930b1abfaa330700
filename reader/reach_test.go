package reader_test

import (
	"bufio"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"math/big"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

// issue returns a certificate for loopback with its intermediate, and their root.
func issue(t *testing.T) (tls.Certificate, *x509.CertPool) {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	var chain []*x509.Certificate
	for i, name := range []string{"root", "intermediate", "site"} {
		template := &x509.Certificate{
			SerialNumber: big.NewInt(int64(i + 1)), Subject: pkix.Name{CommonName: name}, NotAfter: time.Now().Add(time.Hour),
			IsCA: name != "site", BasicConstraintsValid: true, IPAddresses: []net.IP{{127, 0, 0, 1}},
		}
		raw, err := x509.CreateCertificate(rand.Reader, template, append(chain, template)[max(i-1, 0)], key.Public(), key)
		if err != nil {
			t.Fatal(err)
		}
		certificate, _ := x509.ParseCertificate(raw)
		chain = append(chain, certificate)
	}
	roots := x509.NewCertPool()
	roots.AddCert(chain[0])
	return tls.Certificate{Certificate: [][]byte{chain[2].Raw, chain[1].Raw}, PrivateKey: key}, roots
}

func TestOlderTLSServers(t *testing.T) {
	t.Parallel()
	certificate, roots := issue(t)
	serve := func(certificate tls.Certificate) string {
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, story) }))
		server.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}, MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_RSA_WITH_AES_256_GCM_SHA384}}
		server.Config.ErrorLog = log.New(io.Discard, "", 0)
		server.StartTLS()
		t.Cleanup(server.Close)
		return server.URL
	}
	mustRead(t, newReader(t, reader.Config{RootCAs: roots}), serve(certificate), reader.Options{})

	untrusted := mustRefuse(t, newReader(t, reader.Config{RootCAs: x509.NewCertPool()}), serve(certificate), reader.Options{}, reader.Unreachable)
	alone := tls.Certificate{Certificate: certificate.Certificate[:1], PrivateKey: certificate.PrivateKey}
	incomplete := mustRefuse(t, newReader(t, reader.Config{RootCAs: roots}), serve(alone), reader.Options{}, reader.Unreachable)
	if strings.Contains(untrusted.Reason, "intermediate") || !strings.Contains(incomplete.Reason, "intermediate") {
		t.Errorf("an untrusted root: %s; a missing intermediate: %s", untrusted.Reason, incomplete.Reason)
	}
}

// Go's server cannot renegotiate, so this one is OpenSSL's, typed at as a person would.
func TestAServerThatRenegotiates(t *testing.T) {
	t.Parallel()
	certificate, roots := issue(t)
	key, _ := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	var bundle []byte
	for _, block := range []pem.Block{{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}, {Type: "CERTIFICATE", Bytes: certificate.Certificate[1]}, {Type: "PRIVATE KEY", Bytes: key}} {
		bundle = append(bundle, pem.EncodeToMemory(&block)...)
	}
	file := filepath.Join(t.TempDir(), "site.pem")
	if err := os.WriteFile(file, bundle, 0o600); err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), testenv.Program(t, "openssl"), "s_server", "-tls1_2", "-state", "-accept", "127.0.0.1:0", "-cert", file, "-cert_chain", file)
	typed, _ := server.StdinPipe()
	printed, _ := server.StdoutPipe()
	server.Stderr = server.Stdout
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	address := make(chan string, 1)
	go func() {
		defer close(address)
		asked := false
		for lines := bufio.NewScanner(printed); lines.Scan(); {
			switch line := lines.Text(); {
			case strings.HasPrefix(line, "ACCEPT "):
				address <- strings.TrimPrefix(line, "ACCEPT ")
			case strings.HasPrefix(line, "GET "):
				asked = true
				fmt.Fprint(typed, "r\n")
			case asked && strings.HasSuffix(line, "write finished"):
				asked = false
				fmt.Fprintf(typed, "HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s", len(story), story)
			}
		}
	}()
	wantText(t, mustRead(t, newReader(t, reader.Config{RootCAs: roots}), "https://"+<-address, reader.Options{}), sentence)
}

func TestCheckAndReadAgreeOnAFileOfACodeHost(t *testing.T) {
	for robots, want := range map[string]reader.Outcome{
		"Disallow: /*/raw":                        reader.OK,
		"Disallow: /*/blob":                       reader.RobotsDisallowed,
		"Content-Signal: /o/r/-/raw/ ai-input=no": reader.AIInputRefused,
	} {
		site := testsite.New(t, testsite.Pages{"/robots.txt": {Body: "User-agent: *\n" + robots}, "/o/r/-/blob/main/tea.md": {Body: story}})
		r, address := newReader(t, reader.Config{}), site.URL+"/o/r/-/blob/main/tea.md"
		if _, err := r.Check(t.Context(), address); (err == nil) != (want == reader.OK) || err != nil && reader.RefusalOf(err).Outcome != want {
			t.Errorf("%s: Check = %v", robots, err)
		}
		if want == reader.OK {
			wantText(t, mustRead(t, r, address, reader.Options{}), sentence)
		} else {
			mustRefuse(t, r, address, reader.Options{}, want)
		}
		if site.Hits("/o/r/-/raw/main/tea.md") > 0 {
			t.Errorf("%s: the raw file was asked for", robots)
		}
	}
}

func TestARefusalForTheQueryStringSaysSo(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/robots.txt": {Body: "User-agent: *\nDisallow: /*?utm_\nDisallow: /private"}})
	r := newReader(t, reader.Config{})
	for path, want := range map[string]bool{"/tea?utm_source=a": true, "/private?utm_source=a": false, "/private": false} {
		if reason := mustRefuse(t, r, site.URL+path, reader.Options{}, reader.RobotsDisallowed).Reason; strings.Contains(reason, "without its query string") != want {
			t.Errorf("%s: %s", path, reason)
		}
	}
	wantRequests(t, site, "/robots.txt")
}

func TestWikimediasRefusalNamesTheContactSetting(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/wiki/Tea": {Status: http.StatusForbidden}})
	local := netip.MustParseAddrPort(strings.TrimPrefix(site.URL, "http://"))
	for _, tt := range []struct {
		host, contact string
		want          bool
	}{{"en.wikipedia.org", "", true}, {"en.wikipedia.org", "ops@example.org", false}, {"example.org", "", false}} {
		r := newReader(t, reader.Config{Identity: reader.Identity{Contact: tt.contact}, LocalSites: map[string]netip.AddrPort{tt.host: local}})
		if reason := mustRefuse(t, r, "http://"+tt.host+"/wiki/Tea", reader.Options{}, reader.SiteRefused).Reason; strings.Contains(reason, "Config.Contact") != tt.want {
			t.Errorf("%+v: %s", tt, reason)
		}
	}
}
