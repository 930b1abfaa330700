// Package testenv finds the programs and outside data that some tests need,
// and skips those tests where they are missing.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// requireVariable turns the skip for a missing program into a failure. CI sets it.
const requireVariable = "OKUR_TEST_REQUIRE_PROGRAMS"

// Program returns the path of the first of names that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, strings.Join(names, " or ")+" is not installed")
	return ""
}

// Chrome returns the path of a browser, the headless shell if there is one.
func Chrome(t testing.TB) string {
	t.Helper()
	return Program(t, "chromium-headless-shell", "chrome-headless-shell", "chromium", "google-chrome")
}

// NodeProject returns the folder dir, given from the project's root, once Node
// and the folder's npm packages are installed. Tests install nothing themselves.
func NodeProject(t testing.TB, dir string) string {
	t.Helper()
	Program(t, "node")
	path := filepath.Join(Root(), dir)
	if _, err := os.Stat(filepath.Join(path, "node_modules")); err != nil {
		Missing(t, "run npm ci in "+dir)
	}
	return path
}

// Python returns the interpreter of the virtual environment that has the
// packages of .ci/requirements.txt. -short skips the test: the race detector
// learns nothing from Python, which is slow to start.
func Python(t testing.TB) string {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out Python")
	}
	path := filepath.Join(Root(), ".ci", ".venv", "bin", "python")
	if _, err := os.Stat(path); err != nil {
		Missing(t, "run python3 -m venv .ci/.venv && .ci/.venv/bin/pip install -r .ci/requirements.txt")
	}
	return path
}

// Missing skips the test for want of a program, or fails it in CI.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv(requireVariable) != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Shared returns the path of a file in the folder of outside test data that
// lies beside the project, and skips the test if it is absent. So does
// -short, since thousands of pages take minutes under the race detector.
func Shared(t testing.TB, name string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out ../shared")
	}
	path := filepath.Join(Root(), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("../shared/%s is absent", name)
	}
	return path
}

// Root returns the project's root folder. A test starts in its package's.
func Root() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return folder
}
