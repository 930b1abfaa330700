package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
)

func TestFirecrawlsSDKAndMCPServerWork(t *testing.T) {
	site := testsite.New(t, testsite.Pages{
		"/robots.txt": {Body: "User-agent: *\nDisallow: /private"},
		"/tea":        {Body: `<nav><a href="/shop">Shop</a></nav>` + story},
		"/notes.txt":  {Header: map[string]string{"Content-Type": "text/plain"}, Body: "Warm the pot."},
		"/search": {Handler: func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("q") == "outage" {
				w.WriteHeader(http.StatusBadGateway)
			}
			fmt.Fprintf(w, `{"results": [{"url": "http://%s/tea", "title": "Tea"}]}`, r.Host)
		}},
	})
	arguments := []string{"firecrawl.ts", startServer(t, "--chrome=off", "--api-keys=KEY", "--searxng-url="+site.URL).url, site.URL}
	// A refusal pauses its host, so each of three clients gets a site for each status.
	refusing := make([]*testsite.Site, 9)
	for i := range refusing {
		refusing[i] = testsite.New(t, testsite.Pages{"/403": {Status: 403}, "/429": {Status: 429}, "/502": {Status: 502}})
		arguments = append(arguments, refusing[i].URL)
	}
	runScript(t, arguments...)
	for _, site := range refusing {
		if asked := site.Hits("/403") + site.Hits("/429") + site.Hits("/502"); asked != 1 {
			t.Errorf("a site that refused was asked %d times", asked)
		}
	}
}

func TestTheFirecrawlSnippetsRun(t *testing.T) {
	clients, demo := testenv.NodeProject(t, clientsProject), startKeyedDemo(t)
	dir := newProject(t, map[string]string{"firecrawl.ts": snippets(t, integrations, "Firecrawl", "ts", demo.url)[0]})
	if err := os.Symlink(filepath.Join(clients, "node_modules"), filepath.Join(dir, "node_modules")); err != nil {
		t.Fatal(err)
	}
	compileAndRun(t, dir, clients, "--skipLibCheck")
}
