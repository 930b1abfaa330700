package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
)

func TestPythonsSchemathesisFindsNoBreachOfTheSpecification(t *testing.T) {
	python, site, signingKey := usePython(t), startTeaSite(t), filepath.Join(t.TempDir(), "okur.pem")
	runOkur(t, "", "keygen", signingKey)
	// hooks.py replaces the addresses that Schemathesis makes up. Should it miss
	// one, this Okur has no DNS, and sends every request to the site as its proxy.
	t.Setenv(withoutDNS, "1")
	okur := startServer(t, "--proxy", site.URL, "--searxng-url", site.URL, "--chrome=off", "--api-keys=KEY",
		"--signing-key", signingKey, "--public-url=https://okur.test")
	defer func() {
		if strings.Contains(okur.stderr.String(), errNoDNS.Error()) {
			t.Error("a made-up host name reached Okur")
		}
		for _, visit := range site.Visits() {
			if !strings.HasPrefix(visit.URI, "/") && !strings.HasPrefix(visit.URI, site.URL+"/") {
				t.Errorf("a made-up address reached Okur: %s", visit.URI)
			}
		}
	}()

	folder := filepath.Join(testenv.Root(), "cmd/okur/testdata/schemathesis")
	t.Setenv("SITE_URL", site.URL)
	t.Setenv("SCHEMATHESIS_HOOKS", filepath.Join(folder, "hooks.py"))
	t.Log(runIn(t, t.TempDir(), filepath.Join(filepath.Dir(python), "schemathesis"), "--config-file", filepath.Join(folder, "schemathesis.toml"),
		"run", okur.url+"/openapi.yaml", "--url", okur.url, "--header", "Authorization: Bearer KEY"))
	if site.Hits("/tea") < 100 || site.Hits("/search") < 100 {
		t.Errorf("only %d reads and %d searches came of it", site.Hits("/tea"), site.Hits("/search"))
	}
}
