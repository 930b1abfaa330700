package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/okur-reader/okur/api/service"
)

const (
	politeCallers = 8
	// The polite key reads the first hosts. The hostile one has the rest, since
	// two pages of a host at once is a promise to sites that no key can exceed.
	politeHosts = 500
	// mostSlowdown is how many times its p99 alone the polite key may wait.
	mostSlowdown = 3
)

// hostileKey times a polite key alone, and then beside a key that does
// everything at once that could take the service from others.
func (l *lab) hostileKey(pages []int) error {
	okur, err := l.startOkur("--api-keys=polite,hostile")
	if err != nil {
		return err
	}
	defer okur.stop()
	// An origin that has served nobody may be paused for all, so each serves the polite key first.
	var greetings sync.WaitGroup
	for hosts := range slices.Chunk(l.hosts[:politeHosts], service.MaxPages) {
		greetings.Go(func() { _, _, _ = l.postAs("polite", okur.url+"/extract", fields{"urls": hosts}) }) // a 404 will do
	}
	greetings.Wait()
	alone := l.callPolitely(okur, pages, l.Soak/10)

	var attacks sync.WaitGroup
	ctx, stop := context.WithCancel(context.Background())
	for _, attack := range l.attacks(okur) {
		attacks.Go(func() {
			for ctx.Err() == nil {
				attack(ctx)
				time.Sleep(50 * time.Millisecond)
			}
		})
	}
	beside := l.callPolitely(okur, pages, l.Soak/2)
	stop()
	attacks.Wait()

	peak, err := okur.memory("VmHWM")
	if err != nil {
		return err
	}
	heading(fmt.Sprintf("A polite key beside a hostile one, for %v", l.Soak/2), "The polite key", "Alone", "Beside it")
	row("Calls answered with 200", len(alone.admitted), len(beside.admitted))
	row("Calls answered with 503, or not at all", len(alone.refused)+alone.unanswered, len(beside.refused)+beside.unanswered)
	row("Pages not read", alone.unread(), beside.unread())
	row("A call, median", alone.admitted.percentile(50), beside.admitted.percentile(50))
	row("A call, p99", alone.admitted.percentile(99), beside.admitted.percentile(99))
	row("The server's peak resident memory", "", size(peak))
	if len(beside.refused)+beside.unanswered+beside.unread() > 0 || beside.admitted.percentile(99) > mostSlowdown*alone.admitted.percentile(99) || peak > memoryBound {
		return errors.New("the hostile key hurts the polite one")
	}
	return nil
}

func (t *tally) unread() int { return len(t.admitted)*service.MaxPages - t.pages }

func (l *lab) callPolitely(okur *process, pages []int, duration time.Duration) *tally {
	return l.keepCalling(okur, "polite", politeCallers, duration, func(random *rand.Rand) []string {
		urls := make([]string, service.MaxPages)
		for i := range urls {
			urls[i] = fmt.Sprint(l.hosts[random.IntN(politeHosts)], "/soak/", pages[random.IntN(len(pages))])
		}
		return urls
	})
}

// attacks returns what the hostile key does, each again and again.
func (l *lab) attacks(okur *process) (attacks []func(context.Context)) {
	const html, text = "text/html", "text/plain"
	urls := func(path string, count int) (urls []string) {
		for range count {
			urls = append(urls, l.hosts[politeHosts+rand.IntN(len(l.hosts)-politeHosts)]+path)
		}
		return urls
	}
	call := func(callers int, request func() fields) {
		for range callers {
			attacks = append(attacks, func(context.Context) {
				if status, _, _ := l.postAs("hostile", okur.url+"/extract", request()); status != http.StatusOK {
					time.Sleep(time.Second)
				}
			})
		}
	}
	read := func(callers, count int, path string, options fields) {
		call(callers, func() fields {
			request := fields{"urls": urls(path, count), "timeout": soakTimeout, "max_tokens": 500}
			maps.Copy(request, options)
			return request
		})
	}
	served := func(name, contentType, body string) string {
		l.serve("/"+name, contentType, []byte(body))
		return "/" + name
	}
	repeat := strings.Repeat
	table := served("table", "text/csv", repeat("1234,tea,5678,leaf\n", 420_000))

	read(3, 10, served("dense", html, repeat("<p>One leaf of the tea.</p>", 37_000)), nil)
	read(1, 1, table, nil)
	read(1, 4, l.serveStalling(), nil)
	read(1, 1, served("nested", html, repeat("<div>", 60)+repeat("<p>Tea", 60)), fields{"timeout": 1, "selector": "nav" + repeat(" ~ p", 20)})
	read(1, 1, served("tables", html, repeat(repeat("<table><tr><td>a<td>b", 400)+repeat("</table>", 400), 30)), fields{"timeout": 1, "scope": "article"})
	read(1, 1, served("lines", text, repeat("a b.\n", 3_000_000)), fields{"timeout": 1, "query": "a b"})
	read(1, 10, served("book", "application/pdf", longPDF(9000)), nil)
	read(1, 10, served("app", html, `<div id="root"></div><script>root.append("Loading"); fetch("/hostile/0")</script>`), nil)
	read(2, 10, "/hostile/4", nil)
	read(88, 10, "/hostile/0", nil)
	call(50, func() fields { return fields{"urls": l.hosts[politeHosts] + "/soak/0"} })
	l.mux.HandleFunc("/status/{code}/{n}", func(w http.ResponseWriter, r *http.Request) {
		code, _ := strconv.Atoi(r.PathValue("code"))
		w.WriteHeader(code)
	})
	call(1, func() fields { // at hosts that the polite key reads
		host := l.hosts[rand.IntN(politeHosts)] + []string{"/status/403/", "/status/500/"}[rand.IntN(2)]
		return fields{"urls": []string{host + "1", host + "2", host + "3"}}
	})

	const head = "POST /extract HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer hostile\r\nContent-Length: %d\r\n\r\n%s"
	unread := fmt.Sprintf(`{"urls": %q}`, urls(table, 1)[0])
	return append(attacks,
		leaveOpen(okur, 2, fmt.Sprintf(head, len(unread), unread)),
		leaveOpen(okur, 1000, fmt.Sprintf(head, 1_000_000, repeat(" ", 999_000))))
}

// serveStalling serves an answer that unpacks to 60 MB and never ends.
func (l *lab) serveStalling() (path string) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write(bytes.Repeat([]byte("One leaf of the tea\n"), 3_000_000))
	_ = zipper.Flush()
	l.mux.HandleFunc("/stalling", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		w.Header().Set("Content-Encoding", "gzip")
		_, _ = w.Write(packed.Bytes())
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	return "/stalling"
}

// leaveOpen sends request on count connections, and reads nothing for a while.
func leaveOpen(okur *process, count int, request string) func(context.Context) {
	return func(ctx context.Context) {
		for i := 0; i < count && ctx.Err() == nil; i++ {
			if conn, err := net.Dial("tcp", strings.TrimPrefix(okur.url, "http://")); err == nil {
				defer conn.Close()
				_ = conn.SetDeadline(time.Now().Add(time.Second))
				_, _ = io.WriteString(conn, request) // okur may hang up on it
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(soakTimeout * time.Second):
		}
	}
}

// longPDF returns a PDF of equal pages. It has no index, which readers rebuild.
func longPDF(pages int) string {
	var kids, objects strings.Builder
	for n := 5; n < 5+pages; n++ {
		fmt.Fprintf(&kids, "%d 0 R ", n)
		fmt.Fprintf(&objects, "%d 0 obj <</Type/Page /Parent 2 0 R /Contents 4 0 R>> endobj\n", n)
	}
	content := "BT /F1 10 Tf 12 TL 50 750 Td " + strings.Repeat("(Green tea turns bitter in boiling water, so let it cool.) Tj T* ", 55) + "ET"
	return fmt.Sprintf(`%%PDF-1.7
1 0 obj <</Type/Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type/Pages /Count %d /Kids[%s] /MediaBox[0 0 595 842] /Resources<</Font<</F1 3 0 R>>>>>> endobj
3 0 obj <</Type/Font /Subtype/Type1 /BaseFont/Times-Roman>> endobj
4 0 obj <</Length %d>> stream
%s
endstream endobj
%strailer <</Root 1 0 R>>
%%%%EOF`, pages, &kids, len(content), content, &objects)
}
