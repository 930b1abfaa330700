package confine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// systemPaths are the patterns of what any browser may read and run. They name
// parts of /etc, /usr and /proc and never the whole: keys are mounted under the
// first two, and /proc shows Okur's command line to every process.
const systemPaths = `
/bin /usr/bin /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib/*.so* /nix/store
/etc/ld.so.cache /etc/ld-musl-*.path /etc/localtime /usr/share/zoneinfo /usr/share/icu
/etc/fonts /usr/share/fonts /usr/share/fontconfig /usr/local/share/fonts /var/cache/fontconfig
/etc/chromium /etc/chromium.d /usr/share/chromium /opt/google/chrome* /opt/microsoft/msedge*
/proc/cpuinfo /proc/meminfo /proc/sys/fs/inotify /sys/devices/system/cpu
/dev/urandom /dev/random /dev/zero
`

// browserFiles are the patterns of what Chrome keeps beside its program. The
// folder as a whole may be one that also holds keys.
const browserFiles = `
*.pak *.so *.so.* *snapshot*.bin icudtl.dat *_icd.json locales
chrome chromium msedge *headless?shell *_crashpad_handler
`

func checkLandlock() error {
	if _, err := ll.LandlockGetABIVersion(); err != nil {
		return fmt.Errorf("no Landlock: %w", err)
	}
	return nil
}

// restrictFiles also keeps the process from signalling any outside its own
// tree, and from reading their memory, environment and open files.
func restrictFiles(program, profile string) error {
	rules := []landlock.Rule{
		landlock.RWDirs(profile),
		landlock.RWFiles("/dev/null"),
		// Chrome counts its threads and open files by listing them.
		landlock.PathAccess(ll.AccessFSReadDir, "/proc"),
	}
	for _, path := range readable(program) {
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.IsDir():
			rules = append(rules, landlock.RODirs(path))
		default:
			rules = append(rules, landlock.ROFiles(path))
		}
	}
	ruleset, flags, err := landlock.V9.BestEffort().NewRulesetFD(rules...)
	if err != nil {
		return err
	}
	defer unix.Close(ruleset)
	return ll.LandlockRestrictSelf(ruleset, flags)
}

// readable lists the paths that the browser at program needs. Some may not exist.
func readable(program string) []string {
	paths := []string{program, os.Getenv("FONTCONFIG_FILE")}
	for pattern := range strings.FieldsSeq(systemPaths) {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	if target, err := filepath.EvalSymlinks(program); err == nil {
		paths = append(paths, within(filepath.Dir(target), browserFiles)...)
	}
	for _, folder := range filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")) {
		paths = append(paths, within(folder, "*.so *.so.*")...)
	}
	return append(paths, within(os.Getenv("FONTCONFIG_PATH"), "fonts.conf conf.d")...)
}

// within returns the entries of folder that match one of patterns.
func within(folder, patterns string) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		matches := func(pattern string) bool { ok, _ := filepath.Match(pattern, entry.Name()); return ok }
		if slices.ContainsFunc(strings.Fields(patterns), matches) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}
