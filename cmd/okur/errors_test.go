package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
)

func TestRunningOutOfFilesIsAnInternalError(t *testing.T) {
	okur := okurCommand(t, "convert", "--json", filepath.Join(testenv.Root(), "docs", "sample.pdf"))
	limited := exec.Command(testenv.Program(t, "sh"), append([]string{"-c", `ulimit -n 10 && exec "$@"`, "sh"}, okur.Args...)...)
	limited.Env = okur.Env
	answer, _ := limited.Output() // the exit status says that the file was not read
	wantIn(t, string(answer), `"outcome":"internal_error"`, "too many open files")
}

func TestTheCommandNamesTheFlagThatHelps(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Body: `<!doctype html><div id="root"></div><script src="/app.js"></script>`}})
	wantIn(t, runOkur(t, "", "check", site.URL).stdout, "with --allow-network")
	wantIn(t, runOkur(t, "", "read", "--json", loopback, "--chrome=off", site.URL).stdout, "with --chrome")
}
