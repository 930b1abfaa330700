package render_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/render"
)

// A tempFolder is a test's own TMPDIR. Its name is on the command line of the
// browsers that the test starts, and of no others.
type tempFolder struct {
	path   string
	groups map[int]bool // the browsers' process groups
}

func newTempFolder(t testing.TB) tempFolder {
	t.Helper()
	folder, err := os.MkdirTemp("", "okur-t") // t.TempDir is too long for Chrome's sockets
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	t.Setenv("TMPDIR", folder)
	return tempFolder{folder, map[int]bool{}}
}

func (f tempFolder) entries() []string {
	entries, _ := filepath.Glob(filepath.Join(f.path, "*"))
	return entries
}

// processes returns the command lines of the test's browser processes, by id.
func (f tempFolder) processes() map[int]string {
	found := map[int]string{}
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	slices.SortStableFunc(paths, func(a, b string) int { return len(a) - len(b) }) // parents first
	for _, path := range paths {
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
		command, _ := os.ReadFile(path) // empty once the process is dead
		group, _ := syscall.Getpgid(pid)
		if group == pid && bytes.Contains(command, []byte("--user-data-dir="+f.path+"/")) {
			f.groups[group] = true
		}
		if f.groups[group] && len(command) > 0 {
			found[pid] = string(command)
		}
	}
	return found
}

func (f tempFolder) killBrowser() {
	f.kill(func(command string) bool { return !strings.Contains(command, "--type=") })
}

func (f tempFolder) kill(chosen func(command string) bool) {
	for pid, command := range f.processes() {
		if chosen(command) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

func (f tempFolder) isClean() bool { return len(f.entries()) == 0 && len(f.processes()) == 0 }

func readsAPage(t testing.TB, browser *render.Browser) {
	t.Helper()
	r := renderAt(t.Context(), browser, "http://127.0.0.1/", draw(ample))
	if r.err != nil {
		t.Fatal(r.err)
	}
	wantText(t, r.text, "The ferry runs")
}

func TestTheBrowserRunsOnlyWhileItIsNeeded(t *testing.T) {
	folder := newTempFolder(t)
	browser := newBrowser(t, render.Config{IdleTimeout: time.Second})
	if !folder.isClean() || browser.Stats().Launches != 0 {
		t.Fatal("the browser started before any page needed it")
	}
	readsAPage(t, browser)
	eventually(t, "the idle browser is gone", folder.isClean)

	readsAPage(t, browser)
	if len(folder.processes()) < 2 {
		t.Fatal("found no running browser")
	}
	browser.Close()
	if left := folder.entries(); len(left) > 0 {
		t.Errorf("Close left %q", left)
	}
	eventually(t, "the closed browser is gone", folder.isClean)
	if r := renderAt(t.Context(), browser, "http://127.0.0.1/", ample); !errors.Is(r.err, render.ErrClosed) {
		t.Errorf("after Close, error = %v", r.err)
	}
}

func TestRecyclingCostsNoPage(t *testing.T) {
	folder := newTempFolder(t)
	browser := newBrowser(t, render.Config{RecycleAfter: 2})
	var pages sync.WaitGroup
	for range 5 {
		pages.Go(func() {
			if r := renderAt(t.Context(), browser, "http://127.0.0.1/", draw(ample)); r.err != nil || r.text == "" {
				t.Errorf("error %v, text %q", r.err, r.text)
			}
		})
	}
	pages.Wait()
	if got, want := browser.Stats(), (render.Stats{Launches: 3, Renders: 5}); got != want {
		t.Errorf("Stats = %+v, want %+v", got, want)
	}
	eventually(t, "only the newest browser is left", func() bool { return len(folder.entries()) == 1 })
}

func TestAKilledBrowserIsReplaced(t *testing.T) {
	folder := newTempFolder(t)
	browser := newBrowser(t, render.Config{})
	readsAPage(t, browser)
	folder.killBrowser()
	readsAPage(t, browser)

	// The spare tab's renderer can die alone.
	folder.kill(func(command string) bool { return strings.Contains(command, "--type=renderer") })
	time.Sleep(200 * time.Millisecond)
	readsAPage(t, browser)

	// A page under way gets one more try, and no more.
	site := testsite.New(t, testsite.Pages{"/never": {Delay: time.Hour}})
	done := make(chan rendering)
	go func() { done <- renderAt(t.Context(), browser, site.URL, `<script>fetch("/never")</script>`) }()
	for try := 1; try <= 2; try++ {
		eventually(t, "the page runs", func() bool { return site.Hits("/never") == try })
		folder.killBrowser()
	}
	if r := <-done; !errors.Is(r.err, render.ErrPageFailed) {
		t.Errorf("error = %v, want ErrPageFailed", r.err)
	}
	readsAPage(t, browser)
	browser.Close()
	eventually(t, "nothing is left", folder.isClean)
}

func TestABrowserKilledUnderLoadLosesNoPage(t *testing.T) {
	const pages = 6
	folder := newTempFolder(t)
	browser := newBrowser(t, render.Config{Tabs: pages / 2})
	killed := make(chan struct{})
	site := testsite.New(t, testsite.Pages{"/text": {Handler: func(w http.ResponseWriter, _ *http.Request) {
		<-killed
		_, _ = io.WriteString(w, "Steeped")
	}}})
	done := make(chan rendering, pages)
	for range pages {
		go func() {
			done <- renderAt(t.Context(), browser, site.URL, `<p id=p></p><script>fetch("/text").then(r => r.text()).then(s => p.append(s))</script>`)
		}()
	}
	eventually(t, "half of the pages run and half wait", func() bool { return site.Hits("/text") == pages/2 })
	folder.killBrowser()
	close(killed)
	for range pages {
		if r := <-done; r.err != nil || !strings.Contains(r.html, ">Steeped<") {
			t.Errorf("page = %q, %v", r.html, r.err)
		}
	}
	browser.Close()
	eventually(t, "nothing is left", folder.isClean)
}

func TestAPageThatExhaustsMemoryCostsOnlyItself(t *testing.T) {
	t.Parallel()
	browser := newBrowser(t, render.Config{})
	for name, script := range map[string]string{
		"script heap": `const all = []; for (;;) all.push(new Array(1e6).fill(1.5))`,
		"buffers":     `const all = []; while (all.length < 24) all.push(new Uint8Array(64 << 20).fill(1)); for (;;) all[0][0]++`,
	} {
		done := make(chan rendering)
		go func() { done <- renderAt(t.Context(), browser, "http://127.0.0.1/", "<script>"+script+"</script>") }()
		readsAPage(t, browser)
		if r := <-done; !errors.Is(r.err, render.ErrPageFailed) || !strings.Contains(r.err.Error(), "memory") {
			t.Errorf("%s: error = %v, want one that names memory", name, r.err)
		}
	}
	readsAPage(t, browser)
	if stats := browser.Stats(); stats.Launches != 1 || stats.Failures != 2 {
		t.Errorf("Stats = %+v, want one launch and two failures", stats)
	}
}

func TestPagesTogetherStayWithinTheBrowsersMemory(t *testing.T) {
	browser := newBrowser(t, render.Config{})
	// Each is within the limit for one page.
	const script = `<script>const all = []; while (all.length < 11) all.push(new Uint8Array(64 << 20).fill(1)); fetch("/never")</script>`
	site := testsite.New(t, testsite.Pages{"/never": {Delay: time.Hour}})
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan rendering)
	for range 2 {
		go func() { done <- renderAt(ctx, browser, site.URL, script) }()
	}
	if r := <-done; !errors.Is(r.err, render.ErrPageFailed) || !strings.Contains(r.err.Error(), "all pages together") {
		t.Errorf("error = %v, want one that names the total", r.err)
	}
	if cancel(); !errors.Is((<-done).err, context.Canceled) {
		t.Error("the other page was ended too")
	}
}

const doomedVariable = "OKUR_TEST_RENDER_UNTIL_KILLED"

func TestNothingOutlivesAKilledOkurPastTheNextStart(t *testing.T) {
	if address := os.Getenv(doomedVariable); address != "" {
		renderAt(context.Background(), newBrowser(t, render.Config{}), address,
			`<script>const x = new XMLHttpRequest(); x.open("GET", "/running", false); x.send(); for (;;) {}</script>`)
		return
	}
	testenv.Chrome(t)
	folder := newTempFolder(t)
	site := testsite.New(t, nil)
	okur := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	okur.Env = append(os.Environ(), doomedVariable+"="+site.URL)
	if err := okur.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the page runs", func() bool { return site.Hits("/running") > 0 })

	render.New(render.Config{}).Close()
	if len(folder.entries()) != 1 || len(folder.processes()) < 2 {
		t.Fatalf("a start beside a living Okur left %q, want its profile", folder.entries())
	}
	_ = okur.Process.Kill()
	_ = okur.Wait()
	eventually(t, "its browser is gone", func() bool { return len(folder.processes()) == 0 })
	render.New(render.Config{}).Close()
	if left := folder.entries(); len(left) > 0 {
		t.Errorf("the next start left %q", left)
	}
}

func TestTheBrowserKeepsNoPageTextAndSeesNoKeys(t *testing.T) {
	const mark = "zqxmarkedwords"
	folder := newTempFolder(t)
	t.Setenv("OKUR_API_KEYS", "secret-key")
	browser := newBrowser(t, render.Config{})
	site := testsite.New(t, testsite.Pages{"/" + mark + ".js": {
		Header: map[string]string{"Content-Type": "text/javascript", "Cache-Control": "max-age=3600"},
		Body: `const mark = "` + mark + `"; document.title = localStorage.a = sessionStorage.a = mark; console.error(mark);
			indexedDB.open(mark); caches.open(mark).then(c => c.put("/a", new Response(mark)));
			const link = document.createElement("a"); link.href = URL.createObjectURL(new Blob([mark])); link.download = mark; link.click();
			document.body.append(mark)`,
	}})
	r := renderAt(t.Context(), browser, site.URL+"/"+mark, ample+`<script src="/`+mark+`.js"></script>`)
	wantText(t, r.text, mark)

	files := 0
	wide := strings.Join(strings.Split(mark, ""), "\x00")
	_ = filepath.WalkDir(folder.path, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files++
			content, _ := os.ReadFile(path)
			if text := path + string(content); strings.Contains(text, mark) || strings.Contains(text, wide) {
				t.Errorf("%s holds page text", path)
			}
		}
		return nil
	})
	if files == 0 || len(folder.processes()) == 0 {
		t.Fatal("found no running browser with a profile to search")
	}
	for pid := range folder.processes() {
		if env, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid)); bytes.Contains(env, []byte("secret-key")) {
			t.Errorf("process %d was given Okur's keys", pid)
		}
	}
}

// fakeBrowser is a program that runs a line of shell, and fails.
func fakeBrowser(t *testing.T, line string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "browser")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+line+" >&2\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheBrowserIsToldNotToRelaunchItself(t *testing.T) {
	folder := newTempFolder(t)
	readsAPage(t, newBrowser(t, render.Config{}))
	var commands string
	for _, command := range folder.processes() {
		commands += command
	}
	wantText(t, commands, "--do-not-de-elevate", "--edge-skip-compat-layer-relaunch")
}

func TestAFailedStartNamesItsCauseAndRemedy(t *testing.T) {
	folder := newTempFolder(t)
	broken := fakeBrowser(t, "echo libnss3.so: cannot open shared object file")
	for path, want := range map[string]string{broken: "libnss3.so", "/no/such/browser": "apt-get install"} {
		browser := render.New(render.Config{Path: path, NoSandbox: os.Geteuid() == 0})
		r := renderAt(t.Context(), browser, "http://127.0.0.1/", ample)
		browser.Close()
		if !errors.Is(r.err, render.ErrCannotStart) || !errors.Is(r.err, errors.ErrUnsupported) || errors.Is(r.err, render.ErrPageFailed) || !strings.Contains(r.err.Error(), want) {
			t.Errorf("error = %v, want ErrCannotStart with %q", r.err, want)
		}
	}
	if left, _ := filepath.Glob(folder.path + "/okur-browser-*"); len(left) > 0 {
		t.Errorf("failed starts left %q", left)
	}
}

// megabytes returns the memory (PSS) of this process and the test's browser.
func (f tempFolder) megabytes() (megabytes float64) {
	processes := f.processes()
	processes[os.Getpid()] = ""
	for pid := range processes {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
		for lines := bufio.NewScanner(bytes.NewReader(rollup)); lines.Scan(); {
			var kilobytes float64
			_, _ = fmt.Sscanf(lines.Text(), "Pss: %f", &kilobytes)
			megabytes += kilobytes / 1024
		}
	}
	return megabytes
}

// BenchmarkMemory compares the memory after all renders with that after the first
// tenth of them. Run it with -benchtime=1000x.
func BenchmarkMemory(b *testing.B) {
	site := serveApps(b, buildApps(b), 0)
	folder := newTempFolder(b)
	read := okurReader(b, newBrowser(b, render.Config{}))
	run := func(pages int) float64 {
		var callers sync.WaitGroup
		for caller := range 4 {
			callers.Go(func() {
				for i := caller; i < pages; i += 4 {
					if missed(b, read, apps[i%2].address(site)) > 0 {
						b.Error("text was missed")
					}
				}
			})
		}
		callers.Wait()
		time.Sleep(time.Second) // the last tabs are closing
		return folder.megabytes()
	}
	first := max(b.N/10, 1)
	early := run(first)
	late := run(b.N - first)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(early, "early-MB")
	b.ReportMetric(late, "late-MB")
	b.ReportMetric(late/early, "late/early")
}
