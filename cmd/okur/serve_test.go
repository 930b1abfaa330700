package main

import (
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/botauth"
	"github.com/okur-reader/okur/internal/testsite"
)

func TestAServerThatOthersCanReachGetsAKey(t *testing.T) {
	for address, want := range map[string]bool{"127.0.0.1": false, "::1": false, "0.0.0.0": true, "::": true, "192.0.2.8": true} {
		if key := (&serverFlags{}).ensureKey(&net.TCPAddr{IP: net.ParseIP(address)}); (key != "") != want {
			t.Errorf("listening on %s made the key %q", address, key)
		}
	}
	s := startServer(t, "--public-url", "https://okur.example")
	key := s.stdout.await(t, `Bearer (\S+)\n`)
	if status, _ := s.get(t, "/metrics"); status != http.StatusUnauthorized {
		t.Errorf("without the key: %d", status)
	}
	if status, _ := s.get(t, "/metrics", "Authorization", "Bearer "+key); status != http.StatusOK || strings.Contains(s.stderr.String(), key) {
		t.Errorf("with the key: %d, and the log:\n%s", status, &s.stderr)
	}
}

func TestMetricsCountOutcomesAndKeysButNameNoSite(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: story}, "/search": {Status: 500}})
	s := startServer(t, "--api-keys", "sesame", "--searxng-url", site.URL)
	for _, target := range []string{"/" + site.URL, "/" + site.URL + "/missing", "/search?query=tea"} {
		s.get(t, target, "Authorization", "Bearer sesame")
	}
	_, figures := s.get(t, "/metrics", "Authorization", "Bearer sesame")
	wantIn(t, figures, `okur_reads_total{outcome="ok"} 1`, `okur_reads_total{outcome="site_error"} 1`, `okur_key_pages_total{key="key-1"} 2`,
		`okur_provider_errors_total{provider="searxng"} 1`, `okur_stage_seconds_count{stage="fetch"} 2`, `okur_http_answers_total{status="502"} 1`,
		"okur_robots_cache_entries 1", "okur_pages_in_flight 0", "okur_bytes_in_flight 0")
	if strings.Contains(figures, "127.2.") || strings.Contains(figures, "sesame") {
		t.Error("the metrics name a site or a key's secret")
	}
}

func TestSIGTERMLetsCallsFinish(t *testing.T) {
	s := startServer(t)
	site := testsite.New(t, testsite.Pages{"/": {Handler: func(w http.ResponseWriter, _ *http.Request) {
		_ = s.Process.Signal(syscall.SIGTERM)
		s.stderr.await(t, "draining")
		_, _ = io.WriteString(w, story)
	}}})
	_, body := s.get(t, "/"+site.URL)
	if wantIn(t, body, sentence); s.Wait() != nil {
		t.Errorf("the server ended with %v", s.ProcessState)
	}
}

func TestAnOptOutAppliesWithoutARestartAndSurvivesABrokenEdit(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: story}})
	host, _, _ := net.SplitHostPort(strings.TrimPrefix(site.URL, "http://"))
	rules := writeFile(t, "rules.yaml", "sites: {}")
	s := startServer(t, "--site-rules", rules)
	_, body := s.get(t, "/"+site.URL)
	wantIn(t, body, sentence)

	save := func(text string) {
		if err := os.WriteFile(rules, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("sites:\n  " + host + ": {block: true}")
	for deadline := time.Now().Add(20 * time.Second); strings.Contains(body, sentence) && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		_, body = s.get(t, "/"+site.URL)
	}
	save("sites:\n  " + host + ": {blokc: true}")
	s.stderr.await(t, "line 2")
	_, body = s.get(t, "/"+site.URL)
	wantIn(t, body, "says block")
}

func TestEveryRequestIsSignedByAPublishedKey(t *testing.T) {
	keyFile := filepath.Join(t.TempDir(), "key.pem")
	keyID := strings.Fields(runOkur(t, "", "keygen", keyFile).stdout)[3]
	if again := runOkur(t, "", "keygen", keyFile); again.status == 0 {
		t.Error("keygen overwrote a key")
	}
	site := testsite.New(t, testsite.Pages{"/old": {Status: 301, Header: map[string]string{"Location": "/"}}, "/": {Body: story}})
	s := startServer(t, "--signing-key", keyFile, "--public-url", "okur.example/", "--api-keys", "sesame", "--egress-ranges", "192.0.2.8")
	s.get(t, "/"+site.URL+"/old", "Authorization", "Bearer sesame")

	signatures := map[string]bool{}
	for _, visit := range site.Visits() {
		wantIn(t, visit.Header.Get("Signature-Input")+visit.Header.Get("Signature-Agent")+visit.Header.Get("User-Agent"),
			keyID, `"https://okur.example"`, "Okur/1.0 (+https://okur.example/bot/)")
		signatures[visit.Header.Get("Signature")] = true
	}
	if len(signatures) != 3 {
		t.Errorf("%d signatures for robots.txt, a redirect and a page", len(signatures))
	}
	for route, want := range map[string]string{botauth.DirectoryPath: keyID, botauth.RangesPath: "192.0.2.8/32", "/bot/": "https://okur.example/bot/)"} {
		_, body := s.get(t, route)
		wantIn(t, body, want)
	}
}
