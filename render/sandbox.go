package render

import (
	"errors"
	"fmt"
	"strings"

	"github.com/okur-reader/okur/render/internal/confine"
)

// A sandbox is what holds back a page that has taken over the browser.
type sandbox string

const (
	chromeSandbox sandbox = "chrome"
	okurSandbox   sandbox = "okur" // see package confine
	// weakSandbox is those parts of okurSandbox that the system offers, if any.
	weakSandbox sandbox = "incomplete"
)

// chooseSandbox returns the best sandbox that the browser can have. lacking is
// the result of confine.Check.
func chooseSandbox(config Config, user int, lacking error) (sandbox, error) {
	switch {
	case !config.NoSandbox && user != 0 && !config.chromeSandboxFailed.Load():
		return chromeSandbox, nil
	case lacking == nil:
		return okurSandbox, nil
	case config.NoSandbox, user == 0 && errors.Is(lacking, confine.ErrNotLinux):
		return weakSandbox, nil
	}
	return "", fmt.Errorf("%w: it would run with no sandbox, since Chrome's needs user namespaces and a user other than root, "+
		"and Okur's cannot be set up (%s); provide either, or accept the risk with render.Config.NoSandbox",
		ErrCannotStart, strings.ReplaceAll(lacking.Error(), "\n", "; "))
}

// blamesSandbox reports whether a failed start was Chrome finding that it cannot have its own sandbox.
func blamesSandbox(err error) bool {
	output := strings.ToLower(err.Error())
	return strings.Contains(output, "sandbox") || strings.Contains(output, "namespace")
}
