package pdf

import (
	"os"
	"os/exec"
	"syscall"
)

// ownProgram names the running binary even after an upgrade has replaced its file.
func ownProgram() string { return "/proc/self/exe" }

// tieToParent has the kernel end the child with its parent, however busy it is.
func tieToParent(command *exec.Cmd) {
	command.Args = []string{os.Args[0]}
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
