package render_test

import (
	"encoding/json"
	"maps"
	"mime"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
)

const (
	appsFolder = "render/testdata/apps"
	storyTitle = "Tide tables for small boats"
)

var story = []string{
	"The bar at the river mouth dries at low water, so plan to cross within two hours either side of high tide.",
	"Spring tides run at four knots past the beacon, and a boat under sail alone will not make way against them.",
	"Visitors may lie alongside the east quay for one night, provided that they leave room for the lifeboat.",
}

// An app is a JS-only page that shows the story.
type app struct{ name, fragment, html string }

func module(name string) string { return `<script type="module" src="/` + name + `.js"></script>` }

var apps = []app{
	{"react", "", `<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>` + module("react")},
	{"vue", "", module("vue") + `<div id="app"></div>`},
	{"react-suspense", "", `<div id="root"></div>` + module("react-suspense")},
	{"vue-router", "#/tides", `<div id="app"></div>` + module("vue-router")},
	{"svelte", "", `<nav><a href="/">Home</a></nav><div id="app"></div><footer>Not for navigation</footer>` + module("svelte")},
	{"lit", "", `<tide-story></tide-story>` + module("lit")},
	{"angular", "", `<app-root>Loading…</app-root>` + module("angular")},
	{"docsify", "#/tides", `<link rel="stylesheet" href="/core.min.css"><div id="app"></div>
		<script>window.$docsify = {name: "Harbour", basePath: "/"}</script><script src="/docsify.min.js"></script>`},
	{"swagger-ui", "", `<link rel="stylesheet" href="/swagger-ui.css"><div id="swagger-ui"></div><script src="/swagger-ui-bundle.js"></script>
		<script>onload = () => SwaggerUIBundle({url: "/openapi.json", dom_id: "#swagger-ui", validatorUrl: null})</script>`},
	{"react-styled", "", `<style>body { background: linear-gradient(#fff, #def); min-height: 100vh } p { padding: 2em; border-radius: 9px; box-shadow: 0 4px 20px #0004 }
		header { position: sticky; top: 0; height: 5em; backdrop-filter: blur(9px) } @keyframes turn { to { rotate: 1turn } }</style>
		<header><svg width=64 height=64 style="animation: turn 2s infinite"><rect width=48 height=48 /></svg></header><div id="root"></div>` + module("react")},
	{"document-write", "", `<script src="/write.js"></script>`},
}

func (a app) page() string {
	return `<!DOCTYPE html><meta charset="utf-8"><title>Harbour Guide</title>` + a.html
}

func (a app) address(site *testsite.Site) string { return site.URL + "/" + a.name + a.fragment }

// buildApps builds the apps with their real frameworks, and returns the files.
func buildApps(t testing.TB) testsite.Pages {
	t.Helper()
	built := t.TempDir()
	build := exec.CommandContext(t.Context(), "npm", "run", "--silent", "build", "--", built)
	build.Dir = testenv.NodeProject(t, appsFolder)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	pages := testsite.Pages{}
	files, _ := filepath.Glob(filepath.Join(built, "*"))
	for _, file := range files {
		body, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		pages["/"+filepath.Base(file)] = testsite.Page{Body: string(body), Header: map[string]string{"Content-Type": mime.TypeByExtension(filepath.Ext(file))}}
	}
	return pages
}

// serveApps serves the built files, the apps' pages, and the story after a delay.
func serveApps(t testing.TB, built testsite.Pages, delay time.Duration) *testsite.Site {
	t.Helper()
	asJSON := func(value any) string {
		encoded, _ := json.Marshal(value)
		return string(encoded)
	}
	type object = map[string]any
	pages := testsite.Pages{
		"/story.json": {Delay: delay, Body: asJSON(object{"title": storyTitle, "paragraphs": story})},
		"/tides.md":   {Delay: delay, Body: "# " + storyTitle + "\n\n" + strings.Join(story, "\n\n")},
		"/openapi.json": {Delay: delay, Body: asJSON(object{
			"openapi": "3.0.3",
			"info":    object{"title": storyTitle, "version": "1", "description": story[0] + "\n\n" + story[1]},
			"paths":   object{"/berths": object{"get": object{"summary": story[2], "responses": object{}}}},
		})},
		"/write.js": script("document.write(" + asJSON("<h1>"+storyTitle+"</h1><p>"+strings.Join(story, "<p>")) + ")"),
	}
	for _, app := range apps {
		pages["/"+app.name] = testsite.Page{Body: app.page()}
	}
	maps.Copy(pages, built)
	return testsite.New(t, pages)
}

func TestRealFrameworksAreCaughtAndRead(t *testing.T) {
	t.Parallel()
	browser := sharedBrowser(t)
	site := serveApps(t, buildApps(t), 150*time.Millisecond)
	for _, app := range apps {
		t.Run(app.name, func(t *testing.T) {
			page, err := webpage.Parse([]byte(app.page()), htmlType, nil)
			if err != nil || page.Unfinished(challenge.IsVendorScript) != webpage.Shell {
				t.Errorf("not taken for a shell (error %v)", err)
			}
			r := renderAt(t.Context(), browser, app.address(site), app.page())
			if r.err != nil || len(r.notes) > 0 {
				t.Errorf("error %v, notes %q", r.err, r.notes)
			}
			wantText(t, r.text, storyTitle)
			wantText(t, r.text, story...)
		})
	}
}
