package confine

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// childName is the first argument of a child. The profile folder follows, and then the browser's command line.
const childName = "okur-confine"

// firstUnusedFile follows the standard streams and Chrome's two DevTools pipes.
const firstUnusedFile = 5

// Check returns what the kernel lacks, or nil if a browser can be confined in full.
func Check() error { return errors.Join(checkLandlock(), checkSeccomp()) }

// Command changes cmd to run confined, with profile as its working folder and
// the only one that it can write to. What Check finds lacking is left out.
func Command(cmd *exec.Cmd, profile string) {
	if cmd.Path == "" {
		return // Start reports it
	}
	cmd.Args = append([]string{childName, profile, cmd.Path}, cmd.Args[1:]...)
	cmd.Path = "/proc/self/exe"
}

// Go runs init functions on one thread. The restrictions are set on that thread
// alone, and exec ends all the others.
func init() {
	// A setuid program must not run whatever its caller names.
	if len(os.Args) > 2 && os.Args[0] == childName && os.Getuid() == os.Geteuid() && os.Getgid() == os.Getegid() {
		fmt.Fprintf(os.Stderr, "%s: %v\n", Failure, execConfined(os.Args[1], os.Args[2:]))
		os.Exit(1)
	}
}

// execConfined returns only if it fails.
func execConfined(profile string, command []string) (err error) {
	if command[0], err = filepath.Abs(command[0]); err != nil {
		return err
	}
	if err := os.Chdir(profile); err != nil {
		return err
	}
	if err := dropCapabilities(); err != nil {
		return fmt.Errorf("dropping capabilities: %w", err)
	}
	if checkLandlock() == nil {
		// Landlock does not cover files that are open already, such as keys that Okur was given on a descriptor.
		if err := unix.CloseRange(firstUnusedFile, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC); err != nil {
			return fmt.Errorf("closing inherited files: %w", err)
		}
		if err := restrictFiles(command[0], profile); err != nil {
			return fmt.Errorf("setting up Landlock: %w", err)
		}
	}
	if checkSeccomp() == nil {
		if err := restrictCalls(); err != nil {
			return fmt.Errorf("setting up seccomp: %w", err)
		}
	}
	return fmt.Errorf("%s: %w", command[0], unix.Exec(command[0], command, os.Environ()))
}

// dropCapabilities also sets no_new_privs, without which root would get them back at exec.
func dropCapabilities() error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	// This ends past the last capability, or at once for a user who may not change the bounding set.
	for capability := uintptr(0); unix.Prctl(unix.PR_CAPBSET_DROP, capability, 0, 0, 0) == nil; capability++ {
		continue
	}
	var none [2]unix.CapUserData
	return unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0])
}
