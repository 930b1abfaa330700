package search_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/search"
)

const secretKey, secretQuery = "key-0123", "confidential"

// A mock stands in for a provider, and records what it is asked.
type mock struct {
	*httptest.Server
	mu    sync.Mutex
	calls []call
}

type call struct {
	url    *url.URL
	header http.Header
	body   string
}

// newMock answers every request alike. header holds names and values in turn.
func newMock(t *testing.T, status int, body string, header ...string) *mock {
	t.Helper()
	m := &mock{}
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent, _ := io.ReadAll(r.Body)
		m.mu.Lock()
		m.calls = append(m.calls, call{r.URL, r.Header, string(sent)})
		m.mu.Unlock()
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(m.Close)
	return m
}

func (m *mock) count() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.calls)
}

func (m *mock) last() call {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.calls[len(m.calls)-1]
}

// allAt points every provider at base, so that no test can reach a real one.
func allAt(provider, base string) search.Config {
	return search.Config{
		Provider: provider, BraveKey: secretKey, SerperKey: secretKey, UserAgent: "Okur/1.0 (test)",
		SearxngURL: base, BraveURL: base, SerperURL: base, MwmblURL: base, WikipediaURL: base,
	}
}

func newEngine(t *testing.T, config search.Config) *search.Engine {
	t.Helper()
	engine, err := search.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

func find(t *testing.T, config search.Config, query search.Query) search.Results {
	t.Helper()
	results, err := newEngine(t, config).Search(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func checkFailure(t *testing.T, config search.Config, want string) {
	t.Helper()
	_, err := newEngine(t, config).Search(t.Context(), search.Query{Text: secretQuery})
	if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, search.ErrInvalidQuery) {
		t.Errorf("%s: error = %v, want a provider's failure with %q", config.Provider, err, want)
	} else if text := err.Error(); strings.Contains(text, secretKey) || strings.Contains(text, secretQuery) {
		t.Errorf("%s: the error gives away the key or the query: %s", config.Provider, text)
	}
}

func checkNote(t *testing.T, results search.Results, want string) {
	t.Helper()
	if notes := strings.Join(results.Notes, " "); !strings.Contains(notes, want) || want == "" && notes != "" {
		t.Errorf("notes = %q, want %q", notes, want)
	}
}

func urlsOf(results search.Results) string {
	var urls []string
	for _, hit := range results.Hits {
		urls = append(urls, hit.URL)
	}
	return strings.Join(urls, " ")
}

func listing(t *testing.T, urls string) search.Config {
	t.Helper()
	var hits []map[string]string
	for address := range strings.FieldsSeq(urls) {
		hits = append(hits, map[string]string{"url": address, "title": "T"})
	}
	body, _ := json.Marshal(map[string]any{"results": hits})
	return allAt("searxng", newMock(t, 200, string(body)).URL)
}

func date(text string) time.Time {
	parsed, _ := time.Parse(time.DateOnly, text)
	return parsed
}

func TestChoiceOfProvider(t *testing.T) {
	for _, tt := range []struct {
		config search.Config
		want   string
	}{
		{search.Config{}, "starter"},
		{search.Config{MwmblKey: "k", BraveKey: " \n"}, "starter"},
		{search.Config{SearxngURL: "localhost:8888"}, "searxng"},
		{search.Config{BraveKey: "k\r\n"}, "brave"},
		{search.Config{Provider: " Serper", SerperKey: "k", BraveKey: "k"}, "serper"},
		{search.Config{SerperKey: "k", BraveKey: "k"}, "--brave-key and --serper-key each select"},
		{search.Config{Provider: "brave", SerperKey: "k"}, "brave needs --brave-key"},
		{search.Config{Provider: "other"}, "must be starter, searxng, brave or serper"},
		{search.Config{BraveKey: "a\nb"}, "--brave-key holds"},
		{search.Config{SearxngURL: "ftp://localhost"}, "--searxng-url must be"},
	} {
		engine, err := search.New(tt.config)
		isName := !strings.Contains(tt.want, " ")
		if (err == nil) != isName || isName && engine.Name() != tt.want || !isName && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%+v: %+v, %v, want %s", tt.config, engine, err, tt.want)
		}
	}
}

func TestEachPageIsListedOnce(t *testing.T) {
	const distinct = "https://a.test/ş https://a.test/Ş https://a.test:8443/ş https://a.test/ş?a=1&b=2 https://a.test/ş#/route " +
		"https://a.test/100% https://en.wikipedia.org/wiki/Tea_(meal)"
	const repeats = "http://WWW.A.test:80/%C5%9F/ https://a.test/ş#top https://a.test/ş?utm_source=x https://a.test/ş?b=2&a=1&gclid=9 " +
		"https://en.m.wikipedia.org/wiki/Tea_%28meal%29"
	if got := urlsOf(find(t, listing(t, "magnet:?xt=1 javascript://a.test/ /relative https:// "+distinct+" "+repeats), search.Query{Text: "tea"})); got != distinct {
		t.Errorf("got  %s\nwant %s", got, distinct)
	}
}

func TestDomainFilters(t *testing.T) {
	const a, blog, other, idn = "https://a.test/", "https://Blog.a.test./", "https://nota.test/a.test", "https://örnek.test/"
	const disguised = `https://x.test\@a.test/ https://a.test@x.test/1`
	config := listing(t, strings.Join([]string{other, a, idn, blog, disguised}, " "))
	for _, tt := range []struct {
		query search.Query
		want  string
	}{
		{search.Query{IncludeDomains: []string{"https://www.A.test/docs"}}, a + " " + blog},
		{search.Query{IncludeDomains: []string{"*.a.test", ""}, ExcludeDomains: []string{"blog.a.test"}}, a},
		{search.Query{ExcludeDomains: []string{"a.test, xn--rnek-4qa.test", "site:x.test"}}, other},
		{search.Query{IncludeDomains: []string{"a.test"}, PreferDomains: true, Count: 3}, a + " " + blog + " " + other},
	} {
		tt.query.Text = "tea"
		if got := urlsOf(find(t, config, tt.query)); got != tt.want {
			t.Errorf("%+v: %s, want %s", tt.query, got, tt.want)
		}
	}
	checkNote(t, find(t, config, search.Query{Text: "tea", IncludeDomains: []string{"none.test"}}), "removed every result")
}

func TestABadQueryNeverReachesTheProvider(t *testing.T) {
	provider := newMock(t, 200, `{"results":[]}`)
	for want, query := range map[string]search.Query{
		"blank":                      {Text: " \x00\n"},
		"entry 2 of exclude_domains": {Text: "tea", ExcludeDomains: []string{"a.test", "New York Times"}},
		"time_range must":            {Text: "tea", TimeRange: "decade"},
		"before start_date":          {Text: "tea", Start: date("2026-02-01"), End: date("2026-01-01")},
	} {
		_, err := newEngine(t, allAt("searxng", provider.URL)).Search(t.Context(), query)
		if !errors.Is(err, search.ErrInvalidQuery) || !strings.Contains(err.Error(), want) || provider.count() > 0 {
			t.Errorf("error = %v after %d requests, want an invalid query with %q", err, provider.count(), want)
		}
	}
}

func TestEveryProviderExplainsAFailure(t *testing.T) {
	elsewhere := newMock(t, 200, "{}")
	stopped := newMock(t, 200, "")
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	failures := map[string]string{
		"does not follow":    newMock(t, 302, "", "Location", elsewhere.URL).URL,
		"try again in 30s":   newMock(t, 502, secretQuery+secretKey, "Retry-After", "30").URL,
		"answered 404":       newMock(t, 404, "").URL,
		"not with the JSON":  newMock(t, 200, "<html>"+secretQuery).URL,
		"the limit of 4 MB":  newMock(t, 200, strings.Repeat(" ", 4<<20+1)).URL,
		"connection broke":   newMock(t, 200, "{", "Content-Length", "100").URL,
		"verify certificate": untrusted.URL,
		"refused":            stopped.URL,
	}
	stopped.Close()
	for _, provider := range []string{"starter", "searxng", "brave", "serper"} {
		for want, base := range failures {
			checkFailure(t, allAt(provider, base), want)
		}
	}
	// Only Brave leaves out the list when it is empty.
	for _, provider := range []string{"starter", "searxng", "serper"} {
		for _, body := range []string{"null", `{"message":"hello"}`} {
			checkFailure(t, allAt(provider, newMock(t, 200, body).URL), "not with the JSON")
		}
	}
	if elsewhere.count() > 0 {
		t.Error("a redirect was followed")
	}
}

func hanging(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAProviderThatHangsEndsAtTheDeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := newEngine(t, allAt("brave", hanging(t))).Search(ctx, search.Query{Text: "tea"})
	if !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "Brave Search did not answer in time") {
		t.Errorf("error = %v", err)
	}
}

func TestTheProxyCarriesOnlyWhatLeavesTheLocalNetwork(t *testing.T) {
	proxy, local := newMock(t, 200, `{"results":[]}`), newMock(t, 200, `{"results":[]}`)
	for _, base := range []string{"http://provider.invalid", local.URL} {
		config := allAt("searxng", base)
		config.Proxy, _ = url.Parse(proxy.URL)
		find(t, config, search.Query{Text: "tea"})
	}
	if got := fmt.Sprintln(proxy.count(), proxy.last().url.Host, local.count()); got != "1 provider.invalid 1\n" {
		t.Errorf("proxied, its host, direct = %s", got)
	}
}
