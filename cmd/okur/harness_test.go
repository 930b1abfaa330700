package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// asOkur makes the test binary run main, so the tests drive real processes
// without a second build.
const asOkur = "OKUR_TEST_AS_OKUR"

const (
	sentence = "Green tea turns bitter in boiling water."
	story    = `<!doctype html><title>Tea</title><main><h1>Tea</h1><p>` + sentence + ` Let the <a href="/kettle">kettle</a> cool first.</p></main>`
	loopback = "--allow-network=127.0.0.0/8"
)

// withoutDNS makes that okur print errNoDNS in place of asking a name server.
const withoutDNS = "OKUR_TEST_WITHOUT_DNS"

var errNoDNS = errors.New("this test has no DNS")

func TestMain(m *testing.M) {
	if os.Getenv(withoutDNS) != "" {
		net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
			fmt.Fprintln(os.Stderr, errNoDNS)
			return nil, errNoDNS
		}}
	}
	if os.Getenv(asOkur) != "" {
		main()
	}
	os.Exit(m.Run())
}

func okurCommand(t testing.TB, arguments ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(self, arguments...)
	command.Env = append(os.Environ(), asOkur+"=1")
	return command
}

// A ran is what a command printed, and how it ended.
type ran struct {
	stdout, stderr string
	status         int
}

func runOkur(t testing.TB, stdin string, arguments ...string) ran {
	t.Helper()
	var stdout, stderr strings.Builder
	command := okurCommand(t, arguments...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return ran{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// An output collects what a running process prints.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// await returns the last group of pattern, once the process has printed it.
func (o *output) await(t testing.TB, pattern string) string {
	t.Helper()
	compiled := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if match := compiled.FindStringSubmatch(o.String()); match != nil {
			return match[len(match)-1]
		}
	}
	t.Fatalf("okur never printed %s:\n%s", pattern, o)
	return ""
}

// A server is a running okur.
type server struct {
	*exec.Cmd
	url            string
	stdout, stderr output
}

// startServer runs okur serve on a free port, allowed to read loopback sites.
func startServer(t testing.TB, flags ...string) *server {
	t.Helper()
	return startListening(t, append([]string{"serve", loopback}, flags...)...)
}

func startListening(t testing.TB, arguments ...string) *server {
	t.Helper()
	s := &server{Cmd: okurCommand(t, append(arguments, "--listen=127.0.0.1:0")...)}
	s.Stdout, s.Stderr = &s.stdout, &s.stderr
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// Shutdown waits for connections that were opened and never used.
		http.DefaultClient.CloseIdleConnections()
		if s.Process.Signal(syscall.SIGTERM) != nil {
			_ = s.Process.Kill()
		}
		_ = s.Wait()
	})
	s.url = s.stderr.await(t, `msg=listening url=(\S+)`)
	return s
}

// get returns the status and body of a route. Headers come as name, value.
func (s *server) get(t testing.TB, target string, headers ...string) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+target, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(body)
}

func parseJSON[T any](t testing.TB, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.300q", err, text)
	}
	return value
}

func writeFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantIn(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%.2000s", want, text)
		}
	}
}
