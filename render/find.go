package render

import (
	"os"
	"os/exec"
	"runtime"
)

// Find returns the path of an installed Chrome, Chromium or Edge. It prefers the
// headless shell, which is quicker and half the size.
func Find() (path string, ok bool) {
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, true
		}
	}
	return "", false
}

// candidates lists the names on PATH and the usual places on a system, best first.
func candidates(system string, getenv func(string) string) []string {
	list := []string{"chromium-headless-shell", "chrome-headless-shell", "headless-shell", "headless_shell"}
	within := func(folders []string, programs ...string) {
		for _, program := range programs {
			for _, folder := range folders {
				if folder != "" {
					list = append(list, folder+program)
				}
			}
		}
	}
	switch system {
	case "darwin":
		within([]string{"/opt/homebrew/bin", "/usr/local/bin"}, "/chrome-headless-shell")
		within([]string{"/Applications", getenv("HOME") + "/Applications"},
			"/Google Chrome.app/Contents/MacOS/Google Chrome",
			"/Chromium.app/Contents/MacOS/Chromium",
			"/Microsoft Edge.app/Contents/MacOS/Microsoft Edge")
		return append(list, "chromium", "google-chrome")
	case "windows":
		within([]string{getenv("ProgramFiles"), getenv("ProgramFiles(x86)"), getenv("LocalAppData")},
			`\Google\Chrome\Application\chrome.exe`,
			`\Chromium\Application\chrome.exe`,
			`\Microsoft\Edge\Application\msedge.exe`)
		return append(list, "chrome", "chromium", "msedge")
	default:
		return append(list,
			"/usr/bin/chromium-headless-shell", "/usr/lib64/chromium-browser/headless_shell", "/headless-shell/headless-shell",
			// Chrome comes before chromium-browser, which on Ubuntu may be a stub that asks for a snap.
			"chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome",
			"microsoft-edge", "microsoft-edge-stable",
			"/usr/bin/chromium", "/opt/google/chrome/chrome", "/snap/bin/chromium", "/opt/microsoft/msedge/msedge")
	}
}
