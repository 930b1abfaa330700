//go:build !linux

package pdf

import (
	"os"
	"os/exec"
)

func ownProgram() string {
	if path, err := os.Executable(); err == nil {
		return path
	}
	return os.Args[0]
}

// tieToParent has nothing to add here: the child exits when its input closes.
func tieToParent(*exec.Cmd) {}
