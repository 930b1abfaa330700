package search_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/search"
	"github.com/okur-reader/okur/internal/testenv"
)

// These settings replace all of searx's own, so its engines read a loopback
// fixture and it connects to nothing else.
const searxSettings = `
general: {debug: false, instance_name: peer}
search: {safe_search: 0, autocomplete: "", default_lang: en, ban_time_on_fail: 0, max_ban_time_on_fail: 0}
server: {bind_address: 127.0.0.1, port: %d, secret_key: test-only, base_url: false}
ui: {static_path: %[2]s/static, templates_path: %[2]s/templates, default_theme: oscar, default_locale: en}
outgoing: {request_timeout: 10.0}
enabled_plugins: []
locales: {en: English}
doi_resolvers: {none: "http://127.0.0.1/"}
default_doi_resolver: none
engines:
  - {name: fixture, engine: json_engine, enable_http: true, search_url: "%s/?q={query}", shortcut: fx, categories: "general, news",
     results_query: hits, url_query: url, title_query: title, content_query: text}
  - {name: finds nothing, engine: json_engine, enable_http: true, search_url: "%s/?q={query}", shortcut: fn, categories: news,
     results_query: hits, url_query: url, title_query: title, content_query: text}
`

// debianFiles is where Debian's package keeps searx's templates.
const debianFiles = "/usr/share/python3-searx"

func startSearx(t *testing.T, fixtureURL, emptyURL string) (base string) {
	t.Helper()
	program := testenv.Program(t, "searx-run")
	if _, err := os.Stat(debianFiles); err != nil {
		testenv.Missing(t, "searx is not Debian's")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().(*net.TCPAddr)
	_ = listener.Close()

	dir := t.TempDir()
	settings := filepath.Join(dir, "settings.yml")
	if err := os.WriteFile(settings, fmt.Appendf(nil, searxSettings, address.Port, debianFiles, fixtureURL, emptyURL), 0o600); err != nil {
		t.Fatal(err)
	}
	searx := exec.CommandContext(t.Context(), program)
	searx.Dir, searx.Stderr = dir, t.Output()
	searx.Env = []string{"SEARX_SETTINGS_PATH=" + settings, "PATH=" + os.Getenv("PATH"), "TMPDIR=" + dir}
	if err := searx.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = searx.Wait() })

	for range 600 {
		if conn, err := net.Dial("tcp", address.String()); err == nil {
			_ = conn.Close()
			return "http://" + address.String()
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatal("searx did not start")
	return ""
}

func TestRealSearx(t *testing.T) {
	fixture := newMock(t, http.StatusOK, `{"hits":[{"url":"https://a.test/çay","title":"Çay","text":"Steep <b>tea</b> & wait"}]}`)
	config := allAt("searxng", startSearx(t, fixture.URL, newMock(t, http.StatusOK, `{"hits":[]}`).URL))

	for _, tt := range []struct {
		query    search.Query
		commands bool
	}{
		{search.Query{Text: "yeşil çay & c++"}, false},
		{search.Query{Text: "c++ <=> operator"}, false},
		{search.Query{Text: "?? operator := != <dialog> <3px !important ?page :hover ::after"}, false},
		{search.Query{Text: "tea", Language: "english", Country: "united kingdom"}, false},
		{search.Query{Text: "tea", Language: "zh-Hant"}, false},
		{search.Query{Text: "!!g !! !fixture ?fx !finds_nothing !news <3 <850"}, true},
		{search.Query{Text: ":en :has :pt_BR :German :deutsch :türkçe :united_kingdom :brasil :日本語"}, true},
	} {
		query, want := tt.query, tt.query.Text
		if tt.commands {
			want = "(" + strings.ReplaceAll(want, " ", ") (") + ")"
		}
		results := find(t, config, query)
		if len(results.Hits) != 1 || results.Hits[0].Title != "Çay" || results.Hits[0].Snippet != "Steep tea & wait" {
			t.Errorf("%+v: %+v, want the fixture's hit", query, results)
		}
		if got := fixture.last().url.Query().Get("q"); got != want {
			t.Errorf("the engine was asked for %q, want %q", got, want)
		}
	}
	checkNote(t, find(t, config, search.Query{Text: "tea", TimeRange: "day"}), "leaves out engines")

	fixture.Close()
	checkNote(t, find(t, config, search.Query{Text: "tea", News: true}), "may be missing: fixture (")
	checkFailure(t, config, "its engines failed: fixture (")
}
