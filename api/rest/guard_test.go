package rest

import (
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/quota"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

func withKeys(t *testing.T, file string) func(*reader.Config, *Config) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "keys.yaml")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	keys, err := quota.NewKeys(t.Context(), nil, path, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return func(_ *reader.Config, c *Config) { c.Authenticate = keys.Find }
}

func withMounts(_ *reader.Config, c *Config) {
	ok := http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})
	c.Open, c.Metrics = map[string]http.Handler{"/": ok, "/bot/": ok}, ok
}

func TestAKeylessServerAnswersOnlyItsOwnMachinesUser(t *testing.T) {
	all, urls := sites(t, 1, testsite.Page{Body: story})
	o := start(t, withMounts)
	targets := []string{"/" + urls[0], "/extract?url=" + urls[0], "/search?query=tea", "/metrics"}
	for _, foreign := range []header{
		{"Host": "rebound.example:8080"},
		{"Host": "localhost.rebound.example"},
		{"Sec-Fetch-Site": "cross-site"},
		{"Sec-Fetch-Site": "same-site"},
		{"Origin": "https://other.example"},
		{"Origin": "null"},
		{"Referer": "https://other.example/page"},
		{"Forwarded": "for=192.0.2.7"},
		{"x-forwarded-proto": "https"},
		{"X-Real-IP": "192.0.2.7"},
		{"Via": "1.1 proxy"},
	} {
		for _, target := range targets {
			wantProblem(t, o.call(http.MethodGet, target, "", foreign), http.StatusForbidden, "--api-keys")
		}
	}
	if len(all[0].Visits()) != 0 {
		t.Errorf("the site saw %v", all[0].Visits())
	}
	for _, local := range []header{{"Host": "LOCALHOST:1"}, {"Host": "[::1]:8080"}, {"Sec-Fetch-Site": "none"}, {"Sec-Fetch-Site": "same-origin"}, {"Origin": o.url}} {
		for _, target := range targets {
			if got := o.call(http.MethodGet, target, "", local); got.status != http.StatusOK {
				t.Errorf("%s with %v = %d %s", target, local, got.status, got.body)
			}
		}
	}
	if got := o.call(http.MethodGet, "/", "", header{"Sec-Fetch-Site": "cross-site"}); got.status != http.StatusOK {
		t.Errorf("a link to the playground = %d", got.status)
	}
}

func TestWithKeysOnlyTheOpenRoutesNeedNone(t *testing.T) {
	all, urls := sites(t, 1, testsite.Page{Body: story})
	o := start(t, withMounts, withKeys(t, "keys: [{name: ada, key: sesame-1234567890123456, metrics: true}]"))
	guarded := []string{"/" + urls[0], "/extract?url=" + urls[0], "/search?query=tea", "/metrics"}
	for _, target := range append(guarded, "/healthz/../metrics", "/bot/%2e%2e/metrics") {
		wantProblem(t, o.call(http.MethodGet, target, "", nil), http.StatusUnauthorized, "Bearer")
		wantProblem(t, o.call(http.MethodGet, target, "", header{"Authorization": "Bearer sesame"}), http.StatusUnauthorized, "not one of")
	}
	if len(all[0].Visits()) != 0 {
		t.Errorf("the site saw %v", all[0].Visits())
	}
	for _, target := range guarded {
		if got := o.call(http.MethodGet, target, "", header{"Authorization": "bearer sesame-1234567890123456", "Host": "okur.example"}); got.status != http.StatusOK {
			t.Errorf("%s with the key = %d %s", target, got.status, got.body)
		}
	}
	for _, target := range []string{"/", "/bot/", "/bot", "/healthz", "/openapi.yaml"} {
		if got := o.call(http.MethodGet, target, "", header{"Host": "okur.example"}); got.status != http.StatusOK {
			t.Errorf("%s without a key = %d", target, got.status)
		}
	}
}

func TestAKeyGetsOnlyWhatItsEntryAllows(t *testing.T) {
	all, urls := sites(t, 1, testsite.Page{Body: story})
	o := start(t, withMounts, withKeys(t, "keys: [{name: ada, key: caller, daily_pages: 1}, {name: prometheus, key: scraper, rate_per_minute: 0, metrics: true}]"))
	caller, scraper := header{"Authorization": "Bearer caller"}, header{"Authorization": "Bearer scraper"}
	wantProblem(t, o.call(http.MethodGet, "/metrics", "", caller), http.StatusForbidden, "metrics: true")
	wantProblem(t, o.call(http.MethodGet, "/"+urls[0], "", scraper), http.StatusForbidden, "limit of 0 calls")
	tooMany := o.call(http.MethodGet, "/extract?url="+urls[0]+"&url="+urls[0], "", caller)
	wantProblem(t, tooMany, http.StatusTooManyRequests, "ask for fewer")
	if tooMany.header.Get("Retry-After") == "" || len(all[0].Visits()) != 0 {
		t.Errorf("Retry-After = %q, and the site saw %v", tooMany.header.Get("Retry-After"), all[0].Visits())
	}
	if got := o.call(http.MethodGet, "/metrics", "", scraper); got.status != http.StatusOK {
		t.Errorf("the scraper got %d", got.status)
	}
}

func TestAKeysQuotaCountsThePagesAskedFor(t *testing.T) {
	_, urls := sites(t, 1, testsite.Page{Body: story})
	o := start(t, withKeys(t, "keys: [{name: ada, key: sesame-1234567890123456, daily_pages: 3, daily_searches: 1}]"))
	o.provider.list(urls...)
	key := header{"Authorization": "Bearer sesame-1234567890123456"}
	// The search reserves three pages, and finds only one to read.
	for i, tt := range []struct {
		target string
		want   int
	}{{"/search?query=tea", 200}, {"/search?query=tea&read_pages=0", 429}, {"/" + urls[0], 200}, {"/" + urls[0], 200}, {"/" + urls[0], 429}} {
		got := o.call(http.MethodGet, tt.target, "", key)
		if got.status != tt.want || (tt.want == 429) != (got.header.Get("Retry-After") != "" && strings.Contains(got.body, "daily")) {
			t.Errorf("call %d = %d %s, want %d", i, got.status, got.body, tt.want)
		}
	}
}

func TestAResultThatReplacesAFailedOneCostsAPage(t *testing.T) {
	_, urls := sites(t, 5, testsite.Page{Status: http.StatusNotFound})
	o := start(t, withKeys(t, "keys: [{name: ada, key: sesame-1234567890123456, daily_pages: 3}]"))
	o.provider.list(urls...)
	key := header{"Authorization": "Bearer sesame-1234567890123456"}
	if got := o.call(http.MethodGet, "/search?query=tea&read_pages=1", "", key).body; strings.Count(got, `"site_error"`) != 3 || strings.Count(got, `"not_read"`) != 2 {
		t.Errorf("answer = %s", got)
	}
	wantProblem(t, o.call(http.MethodGet, "/"+urls[0], "", key), http.StatusTooManyRequests, "daily")
}
