package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/internal/html/webpage"
)

const allowLoopback = "--allow-network=127.0.0.0/8"

// A lab is a built okur, and loopback sites that serve real pages to it.
type lab struct {
	options
	folder string
	binary string
	// pages are the saved pages that still have their scripts.
	pages  []corpus.Record
	client *http.Client

	mux    *http.ServeMux
	site   *http.Server
	hosts  []string
	served sync.WaitGroup
}

func newLab(o options) (*lab, error) {
	folder, err := os.MkdirTemp("", "okur-bench")
	if err != nil {
		return nil, err
	}
	l := &lab{options: o, folder: folder, binary: filepath.Join(folder, "okur"), mux: http.NewServeMux()}
	l.client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}}
	l.site = &http.Server{Handler: l.mux, ReadHeaderTimeout: time.Minute}
	if out, err := exec.Command("go", "build", "-o", l.binary, "./cmd/okur").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, out)
	}
	if l.pages, err = corpus.Load(filepath.Join(o.Shared, "corpora"), "[tz]*"); err != nil {
		return nil, err
	}
	if err := l.openHosts(64); err != nil {
		return nil, err
	}
	for i, page := range l.pages {
		l.serve(fmt.Sprint("/page/", i), corpus.ContentType, []byte(page.HTML))
	}
	return l, nil
}

func (l *lab) close() {
	l.site.Close()
	l.served.Wait()
	os.RemoveAll(l.folder)
}

// openHosts serves the site under n addresses, since Okur's pace is per host.
func (l *lab) openHosts(n int) error {
	for i := len(l.hosts); i < n; i++ {
		listener, err := net.Listen("tcp", fmt.Sprintf("127.3.%d.%d:0", i/250, i%250+1))
		if err != nil {
			return err
		}
		l.hosts = append(l.hosts, "http://"+listener.Addr().String())
		l.served.Go(func() { _ = l.site.Serve(listener) }) // it ends with Close
	}
	return nil
}

// serve puts body at path, and returns its URL on the first host.
func (l *lab) serve(path, contentType string, body []byte) string {
	l.mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Content-Length", fmt.Sprint(len(body)))
		_, _ = w.Write(body)
	})
	return l.hosts[0] + path
}

func (l *lab) pageURL(host, page int) string {
	return fmt.Sprintf("%s/page/%d", l.hosts[host%len(l.hosts)], page)
}

// readablePages returns the pages that okur reads, smallest first. The rest
// declare a paywall or need a browser, which would flatter it beside its peers.
func (l *lab) readablePages(okur *process) ([]int, error) {
	var readable []int
	for i := range l.pages {
		if leadsElsewhere(l.pages[i].HTML) {
			continue
		}
		_, body, err := l.post(okur.url+"/extract", fields{"urls": l.pageURL(i, i), "render": "never"})
		if err != nil {
			return nil, err
		}
		if bytes.Contains(body, []byte(`"failed_results":[]`)) {
			readable = append(readable, i)
		}
	}
	slices.SortFunc(readable, func(a, b int) int { return cmp.Compare(len(l.pages[a].HTML), len(l.pages[b].HTML)) })
	return readable, nil
}

// leadsElsewhere reports whether reading a saved page would lead off the machine,
// to its old home: by a refresh, a frame, its Markdown or its scripts.
func leadsElsewhere(markup string) bool {
	here := &url.URL{Scheme: "http", Host: "127.0.0.1", Path: "/"}
	page, err := webpage.Parse([]byte(markup), corpus.ContentType, here)
	return err != nil || page.Pragma("refresh") != "" || len(page.Frames()) > 0 || page.Unfinished(challenge.IsVendorScript) != webpage.Finished
}

type fields = map[string]any

func (l *lab) post(address string, request fields) (status int, body []byte, err error) {
	return l.postAs("", address, request)
}

// postAs sends an API key, which a keyless server ignores.
func (l *lab) postAs(key, address string, request fields) (status int, body []byte, err error) {
	encoded, err := json.Marshal(request)
	if err != nil {
		return 0, nil, err
	}
	return l.send(http.MethodPost, address, encoded, http.Header{
		"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Authorization": {"Bearer " + key},
	})
}

func (l *lab) send(method, address string, request []byte, header http.Header) (status int, body []byte, err error) {
	req, err := http.NewRequest(method, address, bytes.NewReader(request))
	if err != nil {
		return 0, nil, err
	}
	req.Header = header
	resp, err := l.client.Do(req)
	if err != nil {
		return 0, nil, err
	}
	defer resp.Body.Close()
	body, err = io.ReadAll(resp.Body)
	return resp.StatusCode, body, err
}

// extract fails unless every page is read, so that a quick refusal is never timed as a read.
func (l *lab) extract(server *process, request fields) error {
	return expect(`"failed_results":[]`)(l.post(server.url+"/extract", request))
}

func expect(mark string) func(status int, body []byte, err error) error {
	return func(status int, body []byte, err error) error {
		if err == nil && (status != http.StatusOK || !bytes.Contains(body, []byte(mark))) {
			return fmt.Errorf("the answer lacks %s: %d %.300s", mark, status, body)
		}
		return err
	}
}
