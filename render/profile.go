package render

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

const profilePrefix = "okur-browser-"

// A profile is Chrome's temporary folder. It is locked for as long as it is in
// use, which tells it from one that a killed Okur left behind.
type profile struct {
	path string
	lock *os.File
}

func newProfile() (profile, error) {
	temp, err := filepath.Abs(os.TempDir()) // a confined browser has another working folder
	if err != nil {
		return profile{}, err
	}
	path, err := os.MkdirTemp(temp, profilePrefix)
	if err != nil {
		return profile{}, err
	}
	lock, err := lockFolder(path)
	if err != nil {
		_ = os.Remove(path)
		return profile{}, err
	}
	return profile{path, lock}, nil
}

// remove tries for a while, since Chrome's children take a moment to die.
func (p profile) remove() {
	_ = p.lock.Close()
	for tries := 0; os.RemoveAll(p.path) != nil && tries < 40; tries++ {
		time.Sleep(50 * time.Millisecond)
	}
}

// sweepProfiles removes the profiles that no living process holds.
func sweepProfiles() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), profilePrefix) {
			continue
		}
		path := filepath.Join(os.TempDir(), entry.Name())
		// An empty folder may be one that its maker is just about to lock.
		if files, _ := os.ReadDir(path); len(files) == 0 {
			continue
		}
		if lock, err := lockFolder(path); err == nil {
			profile{path, lock}.remove()
		}
	}
}
