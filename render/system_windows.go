package render

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

// killAsGroup has nothing to do here: Chrome keeps its children in a job object,
// which ends with it.
func killAsGroup(*exec.Cmd) {}

// lockFolder fails if another holds the folder: Windows refuses to remove a file
// that a living process has open.
func lockFolder(path string) (*os.File, error) {
	lock := filepath.Join(path, "okur.lock")
	if err := os.Remove(lock); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return os.Create(lock)
}
