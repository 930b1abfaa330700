package format

import (
	"net/url"
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	const page, rss = "<!DOCTYPE html><title>a</title>", `<?xml version="1.0"?><!-- c --><rss version="2.0">`
	longJSON := `{"a":[` + strings.Repeat(`"word",`, 1000)
	tests := []struct {
		name, head, contentType, path string
		want                          Kind
	}{
		{"page without a type", page, "", "/", HTML},
		{"page as plain text", page, "text/plain", "/a", HTML},
		{"error page at a PDF's address", page, "application/pdf", "/a.pdf", HTML},
		{"page with a stray control", page + "\x0b\x00", "text/html", "/", HTML},
		{"page in UTF-16", utf16Of(page), "", "/", HTML},
		{"page that starts with an icon", "<svg></svg><p>a</p>", "text/html", "/", HTML},
		{"XHTML", `<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml">`, "application/xml", "/", HTML},
		{"fragment", "<section>a</section>", "", "/", HTML},
		{"fragment after text", `See <a href="/">this</a>`, "", "/", HTML},
		{"bare words as HTML", "Hello", "text/html", "/a.php", HTML},
		{"page that shows a file", page, "text/html", "/README.md", HTML},
		{"page in a repository", page, "text/plain", "/g/p/-/raw/main/a.html", Code},
		{"Markdown that starts with HTML", "<p align=center>a</p>", "text/plain", "/README.md", Markdown},
		{"Markdown as plain text", "# Title\n", "text/plain", "/a", Markdown},
		{"text that mentions a tag", "Use </p> to close.", "text/plain", "/a", Text},
		{"text that mentions PDF", "A file starts with %PDF-1.4", "text/plain", "/a", Text},
		{"source", "package a", "text/plain", "/a.go", Code},
		{"TypeScript as video", "let a = 1", "video/mp2t", "/a.ts", Code},
		{"script", "#!/bin/sh\n# comment\n", "", "/install", Code},
		{"JSON as HTML", longJSON, "text/html", "/api", Code},
		{"JSON after a byte order mark", "\uFEFF" + longJSON, "", "/api", Code},
		{"XML", "<catalog><book/></catalog>", "", "/", Code},
		{"XML after a comment", "<!-- generated -->\n<catalog><book/></catalog>", "", "/", Code},
		{"feed as HTML", rss, "text/html", "/", Feed},
		{"Atom", `<feed xmlns="http://www.w3.org/2005/Atom">`, "text/plain", "/", Feed},
		{"JSON Feed", `{"version":"https://jsonfeed.org/version/1.1"`, "application/json", "/", Feed},
		{"sitemap", "<urlset>", "text/xml", "/", Sitemap},
		{"packed sitemap", gzipOf("<sitemapindex>"), "", "/", Sitemap},
		{"CSV as Excel", "a;b\n1;2\n", "application/vnd.ms-excel", "/export", CSV},
		{"CSV that starts like a program", "MZ,count\n1,2\n", "", "/a.csv", CSV},
		{"PDF as HTML", "%PDF-1.7\n", "text/html", "/", PDF},
		{"PDF after a warning", "Notice: x\n%PDF-1.7\n", "application/pdf", "/", PDF},
		{"Word without a type", wordFile("a"), "application/octet-stream", "/get", Office},
		{"image as text", pngOf(1, 1), "text/plain", "/a.txt", Image},
		{"archive", zipOf("a.txt", "a"), "", "/", Unsupported},
		{"packed text", gzipOf("words"), "", "/", Text},
		{"packed picture", gzipOf(pngOf(1, 1)), "", "/", Unsupported},
		{"notebook without a name", `{"cells": [{"cell_type": "code"`, "text/plain", "/", Notebook},
		{"JSON with cells", `{"cells": [{"x": 1}]}`, "application/json", "/", Code},
		{"e-mail as text", "Received: from a\nSubject: b\n\n<html>", "text/plain", "/", Mail},
		{"text that quotes an e-mail", "Title: Mail\n\nMIME-Version: 1.0\n", "text/plain", "/", Text},
		{"subtitles as text", "1\r\n00:00:01,000 --> 00:00:02,000\r\n", "text/plain", "/", Subtitles},
		{"program as HTML", "\x7fELF\x02\x01\x01" + strings.Repeat("\x00", 60), "text/html", "/", Unsupported},
		{"noise", strings.Repeat("\x01\x02\x90\x03", 50), "text/plain", "/", Unsupported},
		{"RTF", `{\rtf1 a}`, "", "/", Unsupported},
	}
	for _, tt := range tests {
		if got := Detect([]byte(tt.head), tt.contentType, &url.URL{Path: tt.path}); got.Kind != tt.want {
			t.Errorf("%s: got %+v, want kind %d", tt.name, got, tt.want)
		}
	}
}

func TestRawFileURL(t *testing.T) {
	for page, want := range map[string]string{
		"https://github.com/o/r/blob/main/a%20b/c.go?plain=1#L3": "https://raw.githubusercontent.com/o/r/main/a%20b/c.go",
		"https://gitlab.com/g/sub/p/-/blob/v1/README.md":         "https://gitlab.com/g/sub/p/-/raw/v1/README.md",
		"http://git.example.org:8080/g/p/-/blob/main/a.py":       "http://git.example.org:8080/g/p/-/raw/main/a.py",
		"https://github.com/o/r/tree/main/docs":                  "",
		"https://github.com/o/r/blob/main":                       "",
		"https://example.org/o/r/blob/main/a.go":                 "",
	} {
		address, _ := url.Parse(page)
		if raw, ok := RawFileURL(address); ok != (want != "") || ok && raw.String() != want {
			t.Errorf("RawFileURL(%s) = %v, %v, want %q", page, raw, ok, want)
		}
	}
}
