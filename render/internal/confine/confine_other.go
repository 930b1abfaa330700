//go:build !linux

package confine

import "os/exec"

// Check returns ErrNotLinux.
func Check() error { return ErrNotLinux }

// Command leaves cmd as it is.
func Command(*exec.Cmd, string) {}
