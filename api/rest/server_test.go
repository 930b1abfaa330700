package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/search"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

const (
	sentence = "Green tea turns bitter in boiling water."
	story    = `<!doctype html><title>Tea</title><main><h1>Tea</h1><p>` + sentence +
		` Let the <a href="/kettle">kettle</a> cool first.</p><p><img src="/cup.png" alt="A cup"></p></main>`
)

type header = map[string]string

// A provider is a search engine that lists the same hits for any query.
type provider struct {
	search.Results
	err   error
	asked search.Query
}

func (*provider) Name() string { return "fixture" }

func (p *provider) Search(_ context.Context, query search.Query) (search.Results, error) {
	p.asked = query
	return p.Results, p.err
}

func (p *provider) list(urls ...string) {
	for _, address := range urls {
		p.Hits = append(p.Hits, search.Hit{URL: address, Title: "Listed", Snippet: "About green tea."})
	}
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

// An okur is a server on loopback whose every answer is held to openapi.yaml.
type okur struct {
	t        testing.TB
	url      string
	provider *provider
	service  *service.Service
	log      *lockedBuffer
}

func start(t testing.TB, changes ...func(*reader.Config, *Config)) *okur {
	t.Helper()
	o := &okur{t: t, provider: &provider{}, log: &lockedBuffer{}}
	logger := slog.New(slog.NewTextHandler(o.log, nil))
	o.service = service.New(service.Config{Searcher: o.provider, Logger: logger})
	reading, serving := reader.Config{AllowNetworks: testsite.Loopback, Logger: logger}, Config{Service: o.service, Logger: logger}
	for _, change := range changes {
		change(&reading, &serving)
	}
	var err error
	if o.service.Reader, err = reader.New(reading); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(o.service.Reader.Close)
	server := httptest.NewServer(New(serving))
	t.Cleanup(server.Close)
	o.url = server.URL
	return o
}

type reply struct {
	status int
	header http.Header
	body   string
}

// call sends target byte for byte, as curl does.
func (o *okur) call(method, target, body string, headers header) reply {
	o.t.Helper()
	req, _ := http.NewRequestWithContext(o.t.Context(), method, o.url, strings.NewReader(body))
	req.URL.Opaque = target
	if strings.HasPrefix(target, "//") {
		req.URL.Opaque, req.URL.Path = "", target
	}
	for name, value := range headers {
		req.Header.Set(name, value)
	}
	if host := headers["Host"]; host != "" {
		req.Host = host
	}
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		o.t.Fatal(err)
	}
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	answer := reply{resp.StatusCode, resp.Header, string(text)}
	checkAgainstSpec(o.t, method, target, answer)
	return answer
}

type fields = map[string]any

func post[T any](o *okur, path string, request fields) T {
	o.t.Helper()
	body, _ := json.Marshal(request)
	return decode[T](o.t, o.call(http.MethodPost, path, string(body), nil), http.StatusOK)
}

func decode[T any](t testing.TB, r reply, status int) (answer T) {
	t.Helper()
	if err := json.Unmarshal([]byte(r.body), &answer); err != nil || r.status != status {
		t.Fatalf("answer = %d %.300s (%v), want %d", r.status, r.body, err, status)
	}
	return answer
}

func (o *okur) extract(request fields) wire.ExtractResponse {
	o.t.Helper()
	return post[wire.ExtractResponse](o, "/extract", request)
}

func (o *okur) search(request fields) wire.SearchResponse {
	o.t.Helper()
	return post[wire.SearchResponse](o, "/search", request)
}

func (o *okur) page(request fields) wire.Page {
	o.t.Helper()
	answer := o.extract(request)
	if len(answer.Results) != 1 {
		o.t.Fatalf("answer = %+v, want one page", answer)
	}
	return answer.Results[0]
}

func wantProblem(t *testing.T, r reply, status int, cause string) {
	t.Helper()
	if got := decode[wire.Problem](t, r, status).Detail.Error; !strings.Contains(got, cause) {
		t.Errorf("error = %q, want %q in it", got, cause)
	}
}

// sites starts n sites that serve page at "/", and returns them with their URLs.
func sites(t testing.TB, n int, page testsite.Page) (all []*testsite.Site, urls []string) {
	for range n {
		site := testsite.New(t, testsite.Pages{"/": page})
		all, urls = append(all, site), append(urls, site.URL+"/")
	}
	return all, urls
}
