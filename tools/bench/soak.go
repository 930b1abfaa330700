package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/internal/corpus"
)

const (
	// watermark is in the text of every page of the soak, and must turn up nowhere but in answers.
	watermark   = "oolongwatermark"
	soakTimeout = 10 // seconds
	soakHosts   = 1000
	memoryBound = 600 << 20
)

// A tally is what the soak's callers saw.
type tally struct {
	sync.Mutex
	admitted, refused times
	pages, unanswered int
}

// soak overloads the server, and then sets a hostile key beside a polite one.
func (l *lab) soak() error {
	pages, err := l.prepareSoak()
	if err != nil {
		return err
	}
	return errors.Join(l.overload(pages), l.hostileKey(pages))
}

// hostile is the second half of the soak alone.
func (l *lab) hostile() error {
	pages, err := l.prepareSoak()
	if err != nil {
		return err
	}
	return l.hostileKey(pages)
}

func (l *lab) prepareSoak() ([]int, error) {
	if err := l.openHosts(soakHosts); err != nil {
		return nil, err
	}
	l.serveSoak()
	return l.shuffledPages()
}

// overload calls with as many callers as the server admits, for comparison, and then
// with twice as many. Sites take half a second, and one page in fifty is hostile.
func (l *lab) overload(pages []int) error {
	okur, err := l.startOkur()
	if err != nil {
		return err
	}
	defer okur.stop()
	before, err := l.resources(okur)
	if err != nil {
		return err
	}

	const capacity = service.DefaultPagesInFlight / service.MaxPages
	urls := func(random *rand.Rand) []string { return l.soakURLs(random, pages) }
	full := l.keepCalling(okur, "", capacity, l.Soak/10, urls)
	double := l.keepCalling(okur, "", 2*capacity, l.Soak, urls)
	return l.reportSoak(okur, before, full, double)
}

func (l *lab) keepCalling(okur *process, key string, callers int, duration time.Duration, urls func(*rand.Rand) []string) *tally {
	var seen tally
	var group sync.WaitGroup
	end := time.Now().Add(duration)
	for caller := range callers {
		random := rand.New(rand.NewPCG(uint64(callers), uint64(caller)))
		group.Go(func() {
			for time.Now().Before(end) {
				l.soakCall(okur, key, urls(random), &seen)
			}
		})
	}
	group.Wait()
	return &seen
}

func (l *lab) serveSoak() {
	l.mux.HandleFunc("/soak/{page}", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.PathValue("page"))
		time.Sleep(500 * time.Millisecond)
		w.Header().Set("Content-Type", corpus.ContentType)
		_, _ = io.WriteString(w, l.pages[page].HTML)
		_, _ = io.WriteString(w, "<p>"+watermark)
	})
	var bomb bytes.Buffer
	zipper := gzip.NewWriter(&bomb)
	_, _ = zipper.Write(bytes.Repeat([]byte("<p>"+watermark+"</p>"), 10_000_000))
	_ = zipper.Close()
	l.mux.HandleFunc("/hostile/{kind}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", corpus.ContentType)
		switch r.PathValue("kind") {
		case "0": // never answers
			<-r.Context().Done()
		case "1": // drips
			for ; r.Context().Err() == nil; time.Sleep(time.Second) {
				_, _ = io.WriteString(w, watermark)
				_ = http.NewResponseController(w).Flush()
			}
		case "2": // lies about its length
			w.Header().Set("Content-Length", "100000")
			_, _ = io.WriteString(w, watermark)
		case "3": // redirects for ever
			http.Redirect(w, r, "?"+r.URL.RawQuery+"x", http.StatusFound)
		case "4": // unpacks to 200 MB
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(bomb.Bytes())
		}
	})
}

func (l *lab) soakURLs(random *rand.Rand, pages []int) []string {
	urls := make([]string, service.MaxPages)
	for i := range urls {
		path := fmt.Sprint("/soak/", pages[random.IntN(len(pages))])
		if random.IntN(50) == 0 {
			path = fmt.Sprint("/hostile/", random.IntN(5))
		}
		urls[i] = l.hosts[random.IntN(len(l.hosts))] + path
	}
	return urls
}

func (l *lab) soakCall(okur *process, key string, urls []string, seen *tally) {
	start := time.Now()
	status, body, err := l.postAs(key, okur.url+"/extract", fields{"urls": urls, "timeout": soakTimeout})
	seen.Lock()
	switch {
	case err == nil && status == http.StatusOK:
		seen.admitted = append(seen.admitted, time.Since(start))
		seen.pages += bytes.Count(body, []byte(`"outcome":"ok"`))
	case err == nil && status == http.StatusServiceUnavailable:
		seen.refused = append(seen.refused, time.Since(start))
	default:
		seen.unanswered++
	}
	seen.Unlock()
	if status != http.StatusOK {
		time.Sleep(time.Second) // as Retry-After asks
	}
}

type resources struct{ goroutines, files int }

func (l *lab) resources(okur *process) (r resources, err error) {
	if r.goroutines, err = l.metric(okur, "go_goroutines"); err == nil {
		r.files, err = l.metric(okur, "process_open_fds")
	}
	return r, err
}

func (l *lab) reportSoak(okur *process, before resources, full, seen *tally) error {
	l.client.CloseIdleConnections()
	time.Sleep(35 * time.Second) // until okur's idle connections to the sites have closed
	after, err := l.resources(okur)
	if err != nil {
		return err
	}
	peak, err := okur.memory("VmHWM")
	if err != nil {
		return err
	}
	copies, err := filesHolding(l.scratch(), watermark)
	if err != nil {
		return err
	}
	heading(fmt.Sprintf("A soak of %v at twice capacity", l.Soak), "Measure", "Figure")
	row("Calls answered with 200, with 503, not at all", fmt.Sprintf("%d, %d, %d", len(seen.admitted), len(seen.refused), seen.unanswered))
	row("Pages read", seen.pages)
	row("An admitted call, median", seen.admitted.percentile(50))
	row("The same at capacity, where none is refused", full.admitted.percentile(50))
	row("A 503, median", seen.refused.percentile(50))
	row("A 503, p99", seen.refused.percentile(99))
	row("Peak resident memory", size(peak))
	row("Goroutines before and after", fmt.Sprintf("%d, %d", before.goroutines, after.goroutines))
	row("File descriptors before and after", fmt.Sprintf("%d, %d", before.files, after.files))
	row("Logs and temporary files that hold page text", copies)
	if seen.unanswered > 0 || full.unanswered+len(full.refused) > 0 || peak > memoryBound || copies > 0 || after.goroutines > before.goroutines || after.files > before.files {
		return errors.New("a bound does not hold")
	}
	return nil
}

func filesHolding(folder, text string) (count int, err error) {
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(path)
		if bytes.Contains(content, []byte(text)) {
			count++
		}
		return err
	})
	return count, err
}
