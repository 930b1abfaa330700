package demosite

import (
	"net/http"
	"strconv"
)

// BlockedHost is the sample that a site rule must block.
const BlockedHost = "opted-out.test"

const teaETag = `"tea-1"`

// A Sample is a page that shows one outcome.
type Sample struct {
	Outcome string
	URL     string
	// Fields are the request fields that the outcome needs, as a query string.
	Fields string

	title, snippet string // of a page that the search lists
	robots, page   http.HandlerFunc
}

// Samples returns a page for each outcome of /extract. Most have a host of
// their own, so that one site's "no" does not pause the others.
func Samples() []Sample {
	return []Sample{
		{Outcome: "ok", URL: "http://kettle.test/", page: file("tea.html"), robots: text(200, "User-agent: *\nContent-Signal: ai-train=no\nDisallow: /private\n"),
			title: "Brewing green tea", snippet: "How hot the water for green tea should be, and for how long."},
		{Outcome: "ok", URL: "http://kettle.test/black", page: file("black.html"), title: "Çay nasıl demlenir?", snippet: "Black tea, the Turkish way."},
		{Outcome: "ok", URL: "http://kettle.test/cooling", page: cooling},
		{Outcome: "not_modified", URL: "http://kettle.test/", Fields: "etag=tea-1"},
		{Outcome: "robots_disallowed", URL: "http://kettle.test/private", title: "Members' tea notes", snippet: "Tasting notes on green tea."},
		{Outcome: "robots_unavailable", URL: "http://broken-robots.test/", robots: text(500, "")},
		{Outcome: "ai_input_refused", URL: "http://no-ai.test/", robots: text(200, "User-agent: *\nContent-Signal: ai-input=no\n"),
			title: "A tea journal", snippet: "Essays on tea, for people only."},
		{Outcome: "operator_blocked", URL: "http://" + BlockedHost + "/"},
		{Outcome: "site_refused", URL: "http://forbidden.test/", page: text(403, "Forbidden"), title: "Tea prices", snippet: "What green tea costs this year."},
		{Outcome: "challenge", URL: "http://bot-check.test/", page: withHeader("Cf-Mitigated", "challenge", text(403, "Checking your browser"))},
		{Outcome: "login_required", URL: "http://members.test/", page: withHeader("Location", "/login?next=/", text(302, ""))},
		{Outcome: "backing_off", URL: "http://slow-down.test/", page: withHeader("Location", "/next", text(302, "")), robots: text(200, "User-agent: *\nCrawl-delay: 600\n")},
		{Outcome: "site_error", URL: "http://kettle.test/missing"},
		{Outcome: "unreachable", URL: "http://hangs-up.test/", robots: func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }},
		{Outcome: "timeout", URL: "http://silent.test/", Fields: "timeout=1", page: func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }},
		{Outcome: "invalid_url", URL: "ftp://kettle.test/"},
		{Outcome: "address_blocked", URL: "http://127.0.0.1/"},
		{Outcome: "unsupported_type", URL: "http://kettle.test/song.mp3", page: withHeader("Content-Type", "audio/mpeg", text(200, "ID3\x04\x00\x00\x00\x00\x00\x00"))},
		{Outcome: "too_large", URL: "http://kettle.test/endless", page: endless},
		{Outcome: "no_content", URL: "http://kettle.test/blank", page: withHeader("Content-Type", "text/html", text(200, "<!doctype html><title>Blank</title>"))},
		{Outcome: "needs_browser", URL: "http://kettle.test/app", Fields: "render=never", page: file("app.html"),
			title: "Tea timer", snippet: "A page that only a browser can read."},
	}
}

func text(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = w.Write([]byte(body))
	}
}

func withHeader(name, value string, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(name, value)
		next(w, r)
	}
}

func file(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if name == "tea.html" {
			w.Header().Set("ETag", teaETag)
		}
		http.ServeFileFS(w, r, pages, "pages/"+name)
	}
}

// cooling is an article on two pages.
func cooling(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("page") == "2" {
		file("cooling-2.html")(w, r)
		return
	}
	file("cooling.html")(w, r)
}

// endless claims a gigabyte and sends until the reader hangs up.
func endless(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html")
	w.Header().Set("Content-Length", strconv.Itoa(1<<30))
	for {
		if _, err := w.Write([]byte("<p>More tea.</p>\n")); err != nil {
			return
		}
	}
}
