package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
	websearch "github.com/okur-reader/okur/internal/search"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/passage"
)

const story = `<!doctype html><title>Tea</title><main><p>Green tea turns bitter in boiling water.</p></main>`

type panickingSearcher struct{}

func (panickingSearcher) Name() string { return "panicking" }

func (panickingSearcher) Search(context.Context, websearch.Query) (websearch.Results, error) {
	panic("a page's words")
}

// connect returns a function that calls a tool over HTTP, and the server's log.
func connect(t *testing.T) (callTool func(name, arguments string) (text string, failed bool), log *bytes.Buffer) {
	t.Helper()
	log = &bytes.Buffer{}
	logger := slog.New(slog.NewTextHandler(log, nil))
	pages, err := reader.New(reader.Config{AllowNetworks: testsite.Loopback, Logger: logger})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(Handler(service.New(service.Config{Reader: pages, Searcher: panickingSearcher{}, Logger: logger}), "1"))
	t.Cleanup(server.Close)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.StreamableClientTransport{Endpoint: server.URL}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return func(name, arguments string) (string, bool) {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
		if err != nil {
			t.Fatalf("%s %s: %v", name, arguments, err)
		}
		return result.Content[0].(*sdk.TextContent).Text, result.IsError
	}, log
}

func TestReadTakesArgumentsAsModelsWriteThem(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: story}, "/same": {Status: 304}})
	callTool, _ := connect(t)
	for _, tt := range []struct {
		arguments, want string
		failed          bool
	}{
		{`{"urls": ["SITE"], "cursor": "", "query": null}`, "turns bitter", false},
		{`{"urls": "SITE"}`, "turns bitter", false},
		{`{"urls": "[\"SITE\"]"}`, "turns bitter", false},
		{`{"url": "SITE"}`, "turns bitter", false},
		{`{"urls": "SITE/same", "if_modified_since": "2026-05-01"}`, "changed", false},
		{`{"urls": "SITE/gone"}`, "404", true},
		{`{"urls": "SITE", "max_tokens": "many"}`, "max_tokens must be a whole number", true},
		{`{"urls": "SITE", "cursor": "next"}`, "cursor", true},
		{`null`, "urls is missing", true},
		{`[]`, "must be a JSON object", true},
	} {
		if text, failed := callTool("read", strings.ReplaceAll(tt.arguments, "SITE", site.URL)); failed != tt.failed || !strings.Contains(text, tt.want) {
			t.Errorf("%s gives %q, failed %v; want %q, failed %v", tt.arguments, text, failed, tt.want, tt.failed)
		}
	}
}

func TestAPanicCostsOnlyItsCall(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: story}})
	callTool, log := connect(t)
	text, failed := callTool("search", `{"query": "tea"}`)
	_, id, _ := strings.Cut(strings.TrimSuffix(text, "]"), "under request ")
	if !failed || id == "" || !strings.Contains(log.String(), id) || strings.Contains(text+log.String(), "page's words") {
		t.Errorf("the result is %q, failed %v, and the log:\n%s", text, failed, log)
	}
	if text, failed := callTool("read", `{"urls": "`+site.URL+`"}`); failed {
		t.Errorf("the next call gives %q", text)
	}
}

func TestEveryArgumentOfAToolIsAFieldOfTheAPI(t *testing.T) {
	for tool, requests := range map[*sdk.Tool][]any{
		readTool():   {&wire.ExtractRequest{}, &wire.ReadOptions{}},
		searchTool(): {&wire.SearchRequest{}, &wire.ReadOptions{}},
	} {
		for name := range tool.InputSchema.(schema)["properties"].(schema) {
			// An unknown field is ignored, and no known one takes an object.
			if (wire.Fields{name: schema{}}).Decode(requests...) == nil {
				t.Errorf("%s offers %s, which the API ignores", tool.Name, name)
			}
		}
	}
}

// longPage has sections of the same text, each with a word of its own.
func longPage(sections int, text string) string {
	var page strings.Builder
	page.WriteString(`<!doctype html><meta charset="utf-8"><title>Tea</title><main>`)
	for i := range sections {
		fmt.Fprintf(&page, `<h2 id="s%d">Part %d</h2><p>Batch crop%dx: %s</p>`, i, i, i, strings.ReplaceAll(text, "N", fmt.Sprint(i)))
	}
	return page.String()
}

func TestReadTellsTheModelAllAndStaysWithinItsSize(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/":      {Body: longPage(300, "The leaves of field N are steamed and rolled. Those of hill N are dried in the shade for a week.")},
		"/hindi": {Body: longPage(100, strings.Repeat("विश्वविद्यालय प्रशासन महत्वपूर्ण जानकारी उपलब्ध करवाएगा। ", 10))},
	})
	callTool, _ := connect(t)
	for _, tt := range []struct {
		arguments, want, unwant string
		least, most             int // tokens
	}{
		{`"urls": "SITE/#gone", "max_tokens": "500"`, "fragment names no place", "crop99x", 400, 560},
		{`"urls": "SITE/", "max_tokens": 1000`, "each with its cursor; skips ", "crop99x", 850, 1030},
		{`"urls": "SITE/", "query": "steamed leaves"`, "Cite: ", "max_tokens", 1600, DefaultPassageTokens},
		{`"urls": "SITE/", "query": "steamed leaves", "chunks_per_source": " 2"`, "Cite: ", "max_tokens", 50, 300},
		{`"urls": "SITE/", "query": "zzyzx", "include_links": "false"`, "Nothing on the page matches", "Cite: ", 50, 300},
		{`"urls": "SITE/hindi"`, "next cursor", "crop99x", 2000, DefaultMaxTokens},
	} {
		text, failed := callTool("read", `{"scope": "page", `+strings.ReplaceAll(tt.arguments, "SITE", site.URL)+"}")
		if tokens := passage.Tokens(text); failed || !strings.Contains(text, tt.want) || strings.Contains(text, tt.unwant) || tokens < tt.least || tokens > tt.most || len(text) >= 38_000 {
			t.Errorf("%s gives %d tokens in %d bytes: %.2000s", tt.arguments, tokens, len(text), text)
		}
	}
}

func TestTwoPagesGiveAnAddressOnce(t *testing.T) {
	page := testsite.Page{Body: `<main><p>Green tea turns bitter in a boiling <a href="/kettle">kettle</a>.</p></main>`}
	site := testsite.New(t, testsite.Pages{"/a": page, "/b": page})
	callTool, _ := connect(t)
	text, _ := callTool("read", fmt.Sprintf(`{"urls": ["%s/a", "%[1]s/b"]}`, site.URL))
	if strings.Count(text, "/kettle") != 1 || !strings.Contains(text, "boiling kettle.") {
		t.Errorf("the text is %q", text)
	}
}
