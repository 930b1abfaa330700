package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/okur-reader/okur/internal/corpus"
)

// firecrawl times Firecrawl's routes, each beside the call of Okur's own that
// gives the same text.
func (l *lab) firecrawl() error {
	okur, err := l.startOkur("--searxng-url", l.hosts[0]+"/firecrawl")
	if err != nil {
		return err
	}
	defer okur.stop()
	pages, err := l.readablePages(okur)
	if err != nil {
		return err
	}
	heading("Firecrawl's routes", "Call", "`/extract` or `/search`", "`/v1`", "`/v2`")
	compare := func(name, mark, ownRoute string, own fields, route string, theirs fields) error {
		taken, err := medians(101,
			func() error { return expect(mark)(l.post(okur.url+ownRoute, own)) },
			func() error { return expect(mark)(l.post(okur.url+"/v1"+route, theirs)) },
			func() error { return expect(mark)(l.post(okur.url+"/v2"+route, theirs)) },
		)
		if err == nil {
			row(name, taken[0], taken[1], taken[2])
		}
		return err
	}

	const wasRead = `"outcome":"ok"`
	for i, page := range l.threeSizes(pages) {
		address := l.serve(fmt.Sprint("/firecrawl/", i), corpus.ContentType, []byte(page))
		for _, formats := range [][]string{{"markdown"}, {"markdown", "links"}} {
			name := "Scrape " + size(len(page))
			if slices.Contains(formats, "links") {
				name += ", and its links"
			}
			if err := compare(name, wasRead, "/extract", fields{"urls": address, "include_images": true}, "/scrape", fields{"url": address, "formats": formats}); err != nil {
				return err
			}
		}
	}

	var results []fields
	for i := range 5 {
		results = append(results, fields{"url": l.pageURL(i, pages[len(pages)/2+i]), "title": "Listed"})
	}
	l.mux.HandleFunc("/firecrawl/search", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(fields{"results": results})
	})
	if err := compare("List 5 results", "Listed", "/search", fields{"query": "news", "read_pages": 0}, "/search", fields{"query": "news"}); err != nil {
		return err
	}
	return compare("Search and read 5 pages", wasRead,
		"/search", fields{"query": "news", "include_raw_content": true, "include_images": true},
		"/search", fields{"query": "news", "scrapeOptions": fields{"formats": []string{"markdown"}}})
}
