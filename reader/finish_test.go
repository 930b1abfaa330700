package reader_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

const (
	opening    = "These are the teas that we have in stock this week, with their prices."
	unfinished = `<title>Tea</title><main><h1>Tea</h1><p>` + opening + `</p><div id="results">Loading…</div></main><script src="/app.js"></script>`
)

// browserFunc stands in for the browser, and returns the page as drawn.
type browserFunc func(context.Context) (string, error)

func (draw browserFunc) Render(ctx context.Context, _ *url.URL, _ []byte, _ string, _ http.RoundTripper) ([]byte, *url.URL, []string, error) {
	html, err := draw(ctx)
	return []byte(html), nil, nil, err
}

func draws(html string) browserFunc {
	return func(context.Context) (string, error) { return html, nil }
}

func wantText(t *testing.T, page *reader.Page, parts ...string) {
	t.Helper()
	rest := textOf(page)
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, textOf(page))
		}
	}
}

func TestAnUnfinishedPageIsReturnedWithANoteIfItCannotBeFinished(t *testing.T) {
	t.Parallel()
	for name, browser := range map[string]reader.Renderer{
		"no browser":         nil,
		"a crash":            browserFunc(func(context.Context) (string, error) { return "", errors.New("crashed") }),
		"a page left blank":  draws(`<div id="root"></div>`),
		"no end to the wait": browserFunc(func(ctx context.Context) (string, error) { <-ctx.Done(); return "", ctx.Err() }),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := testsite.New(t, testsite.Pages{"/": {Body: unfinished, Header: header{"ETag": `"1"`}}})
			ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
			defer cancel()
			page, err := newReader(t, reader.Config{Renderer: browser}).Read(ctx, site.URL, reader.Options{})
			if err != nil || page.Rendered || page.ETag != "" {
				t.Fatalf("Read = %+v, %v", page, err)
			}
			wantText(t, page, opening)
			wantNote(t, page, "A browser would show more")
		})
	}
}

func TestTheBrowserDecidesWhatAnUnfinishedPageShows(t *testing.T) {
	state := `<script type="application/json">{"body":"` + strings.Repeat(secretWords+" ", 20) + `"}</script>`
	site := testsite.New(t, testsite.Pages{"/": {Body: unfinished + state}})
	read := func(browser reader.Renderer, opts reader.Options) *reader.Page {
		page := mustRead(t, newReader(t, reader.Config{Renderer: browser}), site.URL, opts)
		if strings.Contains(textOf(page), secretWords) {
			t.Errorf("script data was passed on: %s", textOf(page))
		}
		return page
	}
	wantText(t, read(draws(story+state), reader.Options{}), sentence)
	wantNote(t, read(draws(unfinished), reader.Options{}), "still said that it was loading")
	wantNote(t, read(forbiddenBrowser{t}, reader.Options{NeverRender: true}), `render to "never"`)

	paywall := draws(story + `<script type="application/ld+json">{"@type":"Article","isAccessibleForFree":false}</script>`)
	mustRefuse(t, newReader(t, reader.Config{Renderer: paywall}), site.URL, reader.Options{}, reader.LoginRequired)
}

func TestTheSitesMarkdownComesBeforeTheBrowser(t *testing.T) {
	const markdown = "# Tea\n\n" + sentence
	linked := func(href string) testsite.Page {
		return testsite.Page{Body: `<link rel="alternate" type="text/markdown" href="` + href + `">` + appShell}
	}
	other := testsite.New(t, testsite.Pages{"/tea.md": data(200, markdown)})
	pages := testsite.Pages{
		"/robots.txt": {Body: "User-agent: *\nDisallow: /private"},
		"/tea.md":     data(200, markdown), "/private.md": data(200, markdown),
		"/no-ai.md": data(200, markdown, "Content-Signal", "ai-input=no"), "/paid.md": data(402, ""),
		"/linked": linked("/tea.md"), "/gone": linked("/gone.md"), "/disallowed": linked("/private.md"),
		"/elsewhere": linked(other.URL + "/tea.md"), "/no-ai": linked("/no-ai.md"), "/paid": linked("/paid.md"),
		"/encoded": {Body: appShell, Header: header{"Vary": "Accept-Encoding"}},
		"/same":    {Body: appShell, Header: header{"Vary": "Accept"}},
		"/varies": {Handler: func(w http.ResponseWriter, r *http.Request) {
			kind, body := "text/html", appShell
			if r.Header.Get("Accept") == "text/markdown" {
				kind, body = "text/markdown", markdown
			}
			w.Header().Set("Vary", "Accept-Encoding, accept")
			w.Header().Set("Content-Type", kind)
			_, _ = io.WriteString(w, body)
		}},
	}
	site := testsite.New(t, pages)
	for path, rendered := range map[string]bool{"/linked": false, "/varies": false, "/linked#/tea": true, "/gone": true, "/disallowed": true, "/elsewhere": true, "/encoded": true, "/same": true} {
		page := mustRead(t, newReader(t, reader.Config{Renderer: draws(story)}), site.URL+path, reader.Options{})
		if wantText(t, page, sentence); page.Rendered != rendered || page.URL.String() != site.URL+path {
			t.Errorf("%s: rendered = %v, at %s", path, page.Rendered, page.URL)
		}
	}
	if site.Hits("/private.md") > 0 || len(other.Visits()) > 0 || site.Hits("/encoded") != 1 {
		t.Error("Markdown was asked for where it was not on offer")
	}
	for path, want := range map[string]reader.Outcome{"/no-ai": reader.AIInputRefused, "/paid": reader.SiteRefused} {
		mustRefuse(t, newReader(t, reader.Config{Renderer: forbiddenBrowser{t}}), site.URL+path, reader.Options{}, want)
	}
}

func TestAVideosDeclaredDescriptionIsGivenOnce(t *testing.T) {
	video := `<title>Tea</title><script type="application/ld+json">{"@type":"VideoObject","name":"Tea","description":"` + sentence + `"}</script>`
	site := testsite.New(t, testsite.Pages{"/shell": {Body: video + appShell}, "/shown": {Body: video + story}})
	for _, path := range []string{"/shell", "/shown"} {
		if text := textOf(mustRead(t, newReader(t, reader.Config{}), site.URL+path, reader.Options{})); strings.Count(text, sentence) != 1 {
			t.Errorf("%s: %q", path, text)
		}
	}
}
