package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"regexp"
	"sync"
)

var (
	//go:embed playground*.html scripts
	playgroundFiles embed.FS
	//go:embed playground.css
	playgroundStyle string
)

// A Sample is a call that the playground offers on its first screen.
type Sample struct {
	Label string
	// Input is a URL or a search, and Fields the call's other fields as a query string.
	Input, Fields string
}

// A Demo is a sample site that only this server can reach, under .test names.
type Demo struct {
	Tour     []Sample
	Outcomes []Sample
}

// Playground returns the handler for /, where people try calls and look up the
// API that specification describes. The page is made on its first request. It
// needs [Preview] at [PreviewPath]. The demo may be nil.
func Playground(specification []byte, demo *Demo) http.Handler {
	made := sync.OnceValues(func() ([]byte, error) { return makePlayground(specification, demo) })
	policy := sync.OnceValue(playgroundPolicy)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		page, err := made()
		if err != nil {
			http.Error(w, "the page could not be written: "+err.Error(), http.StatusInternalServerError)
			return
		}
		header := w.Header()
		header.Set("Content-Type", "text/html; charset=utf-8")
		header.Set("Content-Security-Policy", policy())
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-DNS-Prefetch-Control", "off") // a page's links are not even looked up
		header.Set("Cache-Control", "no-cache")
		_, _ = w.Write(page)
	})
}

// playgroundPolicy names the script by its hash, because 'self' would include
// the route that serves any page's text.
func playgroundPolicy() string {
	return "default-src 'none'; script-src " + hashSource(playgroundScript()) + "; style-src " + hashSource(botStyle+playgroundStyle) +
		"; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'" +
		"; require-trusted-types-for 'script'; trusted-types preview"
}

func hashSource(text string) string {
	hash := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

// playgroundScript joins the modules into one, each after those that it imports,
// so that one hash covers them. Their top-level names must differ.
func playgroundScript() string {
	var joined []byte
	for _, name := range []string{"dom", "reference", "form", "api", "curl", "samples", "card", "answer", "places", "main"} {
		module, _ := playgroundFiles.ReadFile("scripts/" + name + ".js") // they are compiled in
		joined = append(joined, module...)
	}
	return string(regexp.MustCompile(`(?m)^import [^;]+;\r?\n`).ReplaceAll(joined, nil))
}

func makePlayground(specification []byte, demo *Demo) ([]byte, error) {
	api, err := parseReference(specification)
	if err != nil {
		return nil, err
	}
	layout, err := template.New("playground.html").Funcs(template.FuncMap{"markdown": safeHTML, "phrase": safePhrase}).ParseFS(playgroundFiles, "*.html")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, map[string]any{
		"Style":  template.CSS(botStyle + playgroundStyle),
		"Script": template.JS(playgroundScript()),
		"API":    api,
		"Demo":   demo,
	})
	return page.Bytes(), err
}
