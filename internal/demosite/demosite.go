// Package demosite is the sample site and search engine behind "okur demo".
package demosite

import (
	"cmp"
	"embed"
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
)

//go:embed pages
var pages embed.FS

// A Site serves all the samples' hosts on one loopback port.
type Site struct {
	// Hosts leads each sample's host name to the site.
	Hosts map[string]netip.AddrPort
	// SearchURL answers like a SearXNG instance.
	SearchURL string

	server *http.Server
}

// Start serves the samples until Close.
func Start() (*Site, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := netip.MustParseAddrPort(listener.Addr().String())
	site := &Site{Hosts: map[string]netip.AddrPort{}, SearchURL: "http://" + address.String()}
	mux := http.NewServeMux()
	mux.HandleFunc("/search", search)
	for _, sample := range Samples() {
		u, err := url.Parse(sample.URL)
		if err != nil || !strings.HasSuffix(u.Host, ".test") {
			continue
		}
		site.Hosts[u.Host] = address
		if sample.robots != nil {
			mux.Handle(u.Host+"/robots.txt", sample.robots)
		}
		if sample.page != nil && u.Path == "/" {
			mux.Handle(u.Host+"/{$}", sample.page)
		} else if sample.page != nil {
			mux.Handle(u.Host+u.Path, sample.page)
		}
	}
	site.server = &http.Server{Handler: mux, ReadHeaderTimeout: time.Second}
	go func() { _ = site.server.Serve(listener) }() // it ends with Close
	return site, nil
}

// Close stops the site.
func (s *Site) Close() error { return s.server.Close() }

// search lists the samples that have a title, those with most of the query's words first.
func search(w http.ResponseWriter, r *http.Request) {
	type hit struct {
		URL     string `json:"url"`
		Title   string `json:"title"`
		Content string `json:"content"`
		matches int
	}
	var hits []hit
	for _, sample := range Samples() {
		if sample.title == "" {
			continue
		}
		found := hit{URL: sample.URL, Title: sample.title, Content: sample.snippet}
		for word := range strings.FieldsSeq(strings.ToLower(r.FormValue("q"))) {
			if strings.Contains(strings.ToLower(sample.title+" "+sample.snippet), word) {
				found.matches++
			}
		}
		hits = append(hits, found)
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(b.matches, a.matches) })
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]any{"results": hits})
}
