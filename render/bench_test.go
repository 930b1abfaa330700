package render_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/render"
)

// A reader takes an address to the page's HTML, the first request included.
type reader func(address string) (string, error)

func get(address string) (string, error) {
	response, err := (&http.Client{Transport: loopback}).Get(address)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), err
}

func okurReader(b *testing.B, browser *render.Browser) reader {
	return func(address string) (string, error) {
		html, err := get(address)
		if err != nil {
			return "", err
		}
		r := renderAt(b.Context(), browser, address, html)
		return r.html, r.err
	}
}

// playwrightReader runs testdata/apps/playwright.ts on the same browser program.
func playwrightReader(b *testing.B) reader {
	command := exec.Command("npm", "run", "--silent", "playwright", "--", testenv.Chrome(b))
	command.Dir = testenv.NodeProject(b, appsFolder)
	input, _ := command.StdinPipe()
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		_ = input.Close()
		_ = command.Wait()
	})
	port, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		b.Fatalf("Playwright did not start: %v", err)
	}
	return func(address string) (string, error) {
		return get("http://127.0.0.1:" + strings.TrimSpace(port) + "/?url=" + url.QueryEscape(address))
	}
}

// stopwatch notes on the page the moment at which the last of the story appears.
// No reader can finish before that limit.
func stopwatch() string {
	var openings []string
	for _, paragraph := range story {
		openings = append(openings, strconv.Quote(paragraph[:20]))
	}
	return `<script>{
		let awaited = [` + strings.Join(openings, ",") + `];
		const observer = new MutationObserver((changes) => {
			const added = changes.flatMap((c) => c.type === "characterData" ? [c.target] : [...c.addedNodes]).filter((n) => !/script/i.test(n.nodeName + n.parentNode?.nodeName));
			const text = added.map((n) => n.textContent).join();
			if ((awaited = awaited.filter((opening) => !text.includes(opening))).length > 0) return;
			document.documentElement.dataset.shown = Date.now();
			observer.disconnect();
		});
		const watch = (root) => (observer.observe(root, {subtree: true, childList: true, characterData: true}), root);
		const attach = Element.prototype.attachShadow;
		Element.prototype.attachShadow = function (options) { return watch(attach.call(this, options)) };
		watch(document);
	}</script>`
}

var shownAt = regexp.MustCompile(`data-shown="(\d+)"`)

// lagging returns read, and adds to lags how long after the limit each page is finished.
func lagging(b *testing.B, read reader, lags *[]time.Duration) reader {
	return func(address string) (string, error) {
		html, err := read(address)
		if match := shownAt.FindStringSubmatch(html); match != nil {
			millis, _ := strconv.ParseInt(match[1], 10, 64)
			*lags = append(*lags, time.Since(time.UnixMilli(millis)))
		} else {
			b.Error("the page did not note when its text appeared")
		}
		return html, err
	}
}

func median(all []time.Duration) time.Duration { return slices.Sorted(slices.Values(all))[len(all)/2] }

// missed counts the story's paragraphs that a reader did not get.
func missed(b *testing.B, read reader, address string) (count int) {
	html, err := read(address)
	if err != nil {
		b.Error(err)
	}
	for _, paragraph := range story {
		if !strings.Contains(html, paragraph) {
			count++
		}
	}
	return count
}

// race runs a job for Okur and Playwright in turn. It reports the ratio of the
// median times, and the paragraphs that each missed.
func race(b *testing.B, okur, playwright reader, job func(reader) (missed int)) (okurTime, playwrightTime time.Duration) {
	var times [2][]time.Duration
	var misses [2]int
	for b.Loop() {
		for i, read := range []reader{okur, playwright} {
			began := time.Now()
			misses[i] += job(read)
			times[i] = append(times[i], time.Since(began))
			time.Sleep(500 * time.Millisecond) // lets it finish closing its tabs
		}
	}
	okurTime, playwrightTime = median(times[0]), median(times[1])
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(playwrightTime)/float64(okurTime), "times-as-fast")
	b.ReportMetric(float64(misses[0]), "okur-missed")
	b.ReportMetric(float64(misses[1]), "playwright-missed")
	return okurTime, playwrightTime
}

func BenchmarkBesidePlaywright(b *testing.B) {
	built := buildApps(b)
	for _, app := range apps {
		app.html = stopwatch() + app.html
		built["/"+app.name] = testsite.Page{Body: app.page()}
	}
	okur, playwright := okurReader(b, newBrowser(b, render.Config{})), playwrightReader(b)
	quick, slow := serveApps(b, built, 0), serveApps(b, built, 300*time.Millisecond)
	missed(b, okur, apps[0].address(quick)) // both browsers are up and warm before timing
	missed(b, playwright, apps[0].address(quick))

	onePage := func(address string) func(*testing.B) {
		return func(b *testing.B) {
			var lags []time.Duration
			ours, theirs := race(b, lagging(b, okur, &lags), playwright, func(read reader) int { return missed(b, read, address) })
			if !b.Failed() {
				b.ReportMetric(float64(median(lags).Milliseconds()), "past-limit-ms")
			}
			b.ReportMetric(float64(ours.Milliseconds()), "okur-ms")
			b.ReportMetric(float64(theirs.Milliseconds()), "playwright-ms")
		}
	}
	for _, app := range apps {
		b.Run("quick/"+app.name, onePage(app.address(quick)))
	}
	for _, app := range apps {
		b.Run("300ms/"+app.name, onePage(app.address(slow)))
	}
	b.Run("8-callers", func(b *testing.B) {
		const callers, pagesEach = 8, 6
		ours, theirs := race(b, okur, playwright, func(read reader) (total int) {
			misses := make(chan int, callers*pagesEach)
			var running sync.WaitGroup
			for range callers {
				running.Go(func() {
					for i := range pagesEach {
						misses <- missed(b, read, apps[i%2].address(quick))
					}
				})
			}
			running.Wait()
			for range len(misses) {
				total += <-misses
			}
			return total
		})
		b.ReportMetric(callers*pagesEach/ours.Seconds(), "okur-pages/s")
		b.ReportMetric(callers*pagesEach/theirs.Seconds(), "playwright-pages/s")
	})
}
