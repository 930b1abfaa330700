package web

import (
	"bytes"
	"fmt"
	"html/template"
	"io"
	"net/http"
)

// PreviewPath is where the playground sends Markdown to be rendered.
const PreviewPath = "/playground/preview"

const maxPreviewBytes = 64 << 10

// Preview returns the handler that turns the Markdown in a request's body into
// HTML that runs nothing and loads nothing.
func Preview() http.Handler {
	semaphore := make(chan struct{}, 1) // previews never take more than one core from the API
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			w.Header().Set("Allow", http.MethodPost)
			http.Error(w, "this route takes only POST", http.StatusMethodNotAllowed)
			return
		}
		text, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxPreviewBytes))
		if err != nil {
			http.Error(w, fmt.Sprintf("a preview holds at most %d KB", maxPreviewBytes>>10), http.StatusRequestEntityTooLarge)
			return
		}
		if isTooDense(text) {
			http.Error(w, "its markup is too dense for a preview", http.StatusRequestEntityTooLarge)
			return
		}
		select {
		case semaphore <- struct{}{}:
		case <-r.Context().Done():
			return
		}
		rendered := func() template.HTML {
			defer func() { <-semaphore }()
			return safeHTML(string(text))
		}()
		// As plain text it is inert wherever else a browser may meet it.
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = io.WriteString(w, string(rendered))
	})
}

// isTooDense reports whether text could take far more time than its size suggests.
// The parser pads each row to its table's width, checks each line against every open list or footnote,
// repeats a target for each reference to it, and pairs emphasis marks in
// quadratic time.
func isTooDense(text []byte) bool {
	var lines, longest, mostMarks int
	for line := range bytes.Lines(text) {
		lines, longest, mostMarks = lines+1, max(longest, len(line)), max(mostMarks, countOf(line, "|>-+*.)^"))
	}
	return mostMarks > 2000 || lines*mostMarks > 400_000 || countOf(text, "[<`")*longest > 8<<20 || countOf(text, "*_~") > 8000
}

func countOf(text []byte, marks string) (count int) {
	for _, mark := range []byte(marks) {
		count += bytes.Count(text, []byte{mark})
	}
	return count
}
