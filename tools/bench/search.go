package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// search times whole calls against a provider and sites that answer at once,
// so nearly all of the time is Okur's.
func (l *lab) search() error {
	pages, err := l.shuffledPages()
	if err != nil {
		return err
	}
	l.mux.HandleFunc("/search", func(w http.ResponseWriter, r *http.Request) {
		var first int
		_, _ = fmt.Sscan(r.FormValue("q"), &first)
		var results []fields
		for i := first; i < first+10; i++ {
			results = append(results, fields{"url": l.pageURL(i, pages[i]), "title": l.pages[pages[i]].Title})
		}
		_ = json.NewEncoder(w).Encode(fields{"results": results})
	})
	okur, err := l.startOkur("--searxng-url", l.hosts[0])
	if err != nil {
		return err
	}
	defer okur.stop()

	heading("A search that reads 10 real pages", "Answer", "Median", "p99")
	for _, variant := range []struct {
		name    string
		request fields
	}{
		{"Passages", fields{}},
		{"Passages and whole pages", fields{"include_raw_content": true}},
		{"The same within 8,000 tokens", fields{"include_raw_content": true, "max_tokens": 8000}},
	} {
		var calls times
		for first := 0; first+10 <= len(pages); first += 5 {
			words := strings.Fields(l.pages[pages[first]].Title + " what is new")
			variant.request["query"], variant.request["read_pages"] = fmt.Sprint(first, " ", strings.Join(words[:min(len(words), 8)], " ")), 10
			start := time.Now()
			if err := expect(`"outcome":"ok"`)(l.post(okur.url+"/search", variant.request)); err != nil {
				return err
			}
			calls = append(calls, time.Since(start))
		}
		row(variant.name, calls.percentile(50), calls.percentile(99))
	}
	return nil
}
