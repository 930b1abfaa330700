package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
)

// longPage has numbered steps, with a heading for each hundred.
func longPage(steps int) string {
	var page strings.Builder
	page.WriteString("<!doctype html><title>Steps</title><main>")
	for i := range steps {
		if i%100 == 0 {
			fmt.Fprintf(&page, "<h2>Round %d</h2>", i/100+1)
		}
		fmt.Fprintf(&page, "<p>Step %d is to warm the pot, measure the leaves and wait for the water to cool.</p>", i)
	}
	return page.String()
}

// startTeaSite serves pages for mcp.ts, and a search that lists one of them.
func startTeaSite(t *testing.T) *testsite.Site {
	t.Helper()
	return testsite.New(t, testsite.Pages{
		"/robots.txt": {Body: "User-agent: *\nDisallow: /private"},
		"/tea":        {Body: story},
		"/long":       {Body: longPage(1000)},
		"/search": {Handler: func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"results": [{"url": "http://%s/tea", "title": "Tea"}]}`, r.Host)
		}},
	})
}

// An mcpServer is an entry in an MCP client's settings.
type mcpServer struct {
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitempty"`
	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
}

func (s mcpServer) String() string {
	encoded, _ := json.Marshal(s)
	return string(encoded)
}

// serverAddedBy returns the entry that a client makes of a set-up line.
func serverAddedBy(t *testing.T, line string) mcpServer {
	t.Helper()
	words := strings.Split(strings.TrimSpace(runIn(t, t.TempDir(), testenv.Program(t, "sh"), "-c", `printf '%s\n' `+line)), "\n")
	switch {
	case words[1] == "--add-mcp":
		return parseJSON[mcpServer](t, words[2])
	case slices.Equal(words[1:6], []string{"mcp", "add", "--transport", "http", "okur"}):
		name, value, _ := strings.Cut(words[slices.Index(words, "--header")+1], ": ")
		return mcpServer{URL: words[6], Headers: map[string]string{name: value}}
	}
	command := slices.DeleteFunc(words[4:], func(word string) bool { return word == "--" })
	return mcpServer{Command: command[0], Args: command[1:]}
}

func TestTheOfficialMCPClientWorksOverStdio(t *testing.T) {
	testenv.NodeProject(t, clientsProject)
	entry := parseJSON[map[string]map[string]mcpServer](t, snippets(t, integrations, "MCP", "json", "")[0])["mcpServers"]["okur"]
	for line := range strings.Lines(snippets(t, integrations, "MCP", "sh", "")[0]) {
		if added := serverAddedBy(t, line); added.String() != entry.String() {
			t.Errorf("%s adds %s, want %s", line, added, entry)
		}
	}
	site, bin := startTeaSite(t), t.TempDir()
	if err := os.Symlink(okurCommand(t).Path, filepath.Join(bin, "okur")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv(asOkur, "1")
	t.Setenv("OKUR_ALLOW_NETWORK", "127.0.0.0/8")
	t.Setenv("OKUR_SEARXNG_URL", site.URL)
	runScript(t, "mcp.ts", entry.String(), site.URL)
}

func TestTheOfficialMCPClientWorksOverHTTP(t *testing.T) {
	site := startTeaSite(t)
	t.Run("without a key", func(t *testing.T) {
		runScript(t, "mcp.ts", mcpServer{URL: startServer(t, "--searxng-url", site.URL).url + "/mcp"}.String(), site.URL)
	})
	t.Run("with a key", func(t *testing.T) {
		okur := startServer(t, "--searxng-url", site.URL, "--api-keys=KEY")
		runScript(t, "mcp.ts", serverAddedBy(t, snippets(t, integrations, "MCP", "sh", okur.url)[1]).String(), site.URL)
		okur.stderr.await(t, `msg=read .* key=\w`) // the key reaches the tool
	})
}

func readCall(fields map[string]any) map[string]any {
	return map[string]any{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": map[string]any{"name": "read", "arguments": fields}}
}

// silentPage returns a call for a page that never answers, and what the site sees of it.
func silentPage(t *testing.T) (call string, seen *output) {
	t.Helper()
	seen = &output{}
	site := testsite.New(t, testsite.Pages{"/": {Handler: func(_ http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(seen, "asked")
		<-r.Context().Done()
		fmt.Fprintln(seen, "left")
	}}})
	// The call's own timeout is twice as long as await waits.
	encoded, _ := json.Marshal(readCall(map[string]any{"urls": site.URL, "timeout": 60}))
	return string(encoded), seen
}

func TestAnMCPCallerWhoHangsUpCancelsItsReads(t *testing.T) {
	okur := startServer(t)
	call, seen := silentPage(t)
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, okur.url+"/mcp", strings.NewReader(call))
	req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	go func() {
		if resp, err := http.DefaultClient.Do(req); err == nil {
			resp.Body.Close()
		}
	}()
	seen.await(t, "asked")
	hangUp()
	seen.await(t, "left")
}

func TestAReadOverStdioEndsWithItsCaller(t *testing.T) {
	const opening = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`
	for name, end := range map[string]func(stdin io.WriteCloser, okur *os.Process) error{
		"cancelled": func(stdin io.WriteCloser, _ *os.Process) error {
			_, err := fmt.Fprintln(stdin, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`)
			return err
		},
		"closed":     func(stdin io.WriteCloser, _ *os.Process) error { return stdin.Close() },
		"terminated": func(_ io.WriteCloser, okur *os.Process) error { return okur.Signal(syscall.SIGTERM) },
	} {
		t.Run(name, func(t *testing.T) {
			call, seen := silentPage(t)
			var stderr output
			okur := okurCommand(t, "mcp", loopback)
			okur.Stderr = &stderr
			stdin, _ := okur.StdinPipe()
			if err := okur.Start(); err != nil {
				t.Fatal(err)
			}
			defer func() {
				stdin.Close()
				if err := okur.Wait(); err != nil {
					t.Errorf("okur ended with %v:\n%s", err, &stderr)
				}
			}()
			fmt.Fprintln(stdin, opening+call)
			seen.await(t, "asked")
			if err := end(stdin, okur.Process); err != nil {
				t.Fatal(err)
			}
			seen.await(t, "left")
		})
	}
}
