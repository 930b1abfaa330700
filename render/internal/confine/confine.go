// Package confine stands in for Chrome's own sandbox on Linux, by means that
// need no privilege: Landlock limits its files, a seccomp filter its system
// calls, and it has no capabilities.
//
// A process can only restrict itself, and Go runs no code between fork and exec.
// So the running program is started again under another name. This package's
// init function sees the name, restricts the process and executes the browser.
// Importing the package is all the set-up that takes.
package confine

import "errors"

// Failure starts the line that a child prints if it cannot confine itself or execute the browser.
const Failure = "cannot start confined"

// ErrNotLinux is what Check returns on other systems.
var ErrNotLinux = errors.New("a browser can be confined on Linux only")
