package pdf

import (
	"context"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync/atomic"
)

// Prepare compiles PDFium into the cache if it is not there, so that the first
// file need not wait for that. A file that comes meanwhile waits for the same work.
func Prepare(ctx context.Context) error {
	if dir := cacheDir(); isCompiled(dir) || os.MkdirAll(dir, 0o700) != nil {
		return nil
	}
	c, err := children.take(ctx)
	if err == nil {
		children.giveBack(c, true)
	}
	return err
}

var onCompiling atomic.Pointer[func()]

// OnCompiling has tell called once, if a file has to wait for PDFium to be compiled.
func OnCompiling(tell func()) { onCompiling.Store(&tell) }

func tellIfCompiling() {
	if tell := onCompiling.Swap(nil); tell != nil && !isCompiled(cacheDir()) {
		(*tell)()
	}
}

func isCompiled(cacheDir string) bool {
	_, err := os.Stat(compiledMark(cacheDir))
	return cacheDir != "" && err == nil
}

// compiledMark names the empty file that says that the cache holds this build's
// PDFium. The cache's own file is named by a hash that only wazero knows.
func compiledMark(cacheDir string) string {
	name := []string{"wazero-ready"}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if strings.HasSuffix(module.Path, "/wazero") || strings.HasSuffix(module.Path, "/go-pdfium") {
				name = append(name, module.Version)
			}
		}
	}
	return filepath.Join(cacheDir, strings.Join(name, "-"))
}
