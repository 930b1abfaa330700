package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"sync"
)

var (
	//go:embed playground.html playground-reference.html
	playgroundFiles embed.FS
	//go:embed playground.css
	playgroundStyle string
	//go:embed playground.js
	playgroundScript string
)

// Playground returns the handler for /, where people try calls and look up the
// API that specification describes. The page is made on its first request. It
// needs [Preview] at [PreviewPath].
func Playground(specification []byte) http.Handler {
	made := sync.OnceValues(func() ([]byte, error) { return makePlayground(specification) })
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
	return "default-src 'none'; script-src " + hashSource(playgroundScript) + "; style-src " + hashSource(botStyle+playgroundStyle) +
		"; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'" +
		"; require-trusted-types-for 'script'; trusted-types preview"
}

func hashSource(text string) string {
	hash := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func makePlayground(specification []byte) ([]byte, error) {
	api, err := parseReference(specification)
	if err != nil {
		return nil, err
	}
	layout, err := template.New("playground.html").Funcs(template.FuncMap{"markdown": safeHTML}).ParseFS(playgroundFiles, "*.html")
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = layout.Execute(&page, map[string]any{
		"Style":  template.CSS(botStyle + playgroundStyle),
		"Script": template.JS(playgroundScript),
		"API":    api,
	})
	return page.Bytes(), err
}
