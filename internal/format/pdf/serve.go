package pdf

import (
	"encoding/binary"
	"encoding/gob"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/okur-reader/okur/internal/format/pdf/pdfium"
)

// spentBytes is the use of memory after which a child is replaced, since
// WebAssembly never gives memory back.
const spentBytes = 96 << 20

func init() {
	if dir, isChild := strings.CutPrefix(os.Getenv(childVariable), "cache="); isChild {
		serve(dir)
		os.Exit(1)
	}
}

// serve is the child's whole life: it answers files from standard input.
func serve(cacheDir string) {
	// A signal to the whole group must leave the parent its children while it drains.
	signal.Ignore(os.Interrupt, syscall.SIGTERM)
	engineCount := min(runtime.GOMAXPROCS(0), 2)
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), engineCount+1)) // an engine never yields, and receive must run
	files := make(chan job)
	go receive(files)

	engines, hello := startEngines(cacheDir, engineCount)
	debug.FreeOSMemory()
	// The engines' reserved memory counts as heap, and would let garbage grow as large.
	debug.SetGCPercent(15)
	if _, err := io.WriteString(os.Stdout, firstLine); err != nil {
		return
	}
	replies := gob.NewEncoder(os.Stdout)
	for err := replies.Encode(hello); err == nil && hello.Error == ""; {
		answer := (<-files).do(engines)
		for _, engine := range engines {
			answer.Spent = answer.Spent || engine.Err() != nil || engine.MemoryUsed() > spentBytes
		}
		err = replies.Encode(answer)
	}
}

// A job is a request with its file.
type job struct {
	request
	body []byte
}

func (j job) do(engines []*pdfium.Engine) (answer reply) {
	if j.Draw == 0 {
		return read(engines, j.body)
	}
	if file, err := engines[0].Open(j.body); err == nil {
		defer file.Close()
		answer.Picture, answer.DPI = file.Picture(int(j.Draw) - 1)
	}
	return answer
}

// receive ends the process when the parent is gone.
func receive(files chan<- job) {
	for {
		var r request
		if binary.Read(os.Stdin, binary.LittleEndian, &r) != nil {
			os.Exit(0)
		}
		body := make([]byte, r.Length)
		if _, err := io.ReadFull(os.Stdin, body); err != nil {
			os.Exit(0)
		}
		files <- job{r, body}
	}
}

// startEngines does without a cache that cannot be read or written.
func startEngines(cacheDir string, count int) ([]*pdfium.Engine, greeting) {
	if cacheDir != "" {
		if engines, err := pdfium.Start(cacheDir, count); err == nil {
			if !isCompiled(cacheDir) {
				_ = os.WriteFile(compiledMark(cacheDir), nil, 0o600) // without it, Okur only expects a wait that does not come
			}
			return engines, greeting{}
		}
		// If the cache is damaged, the next child fills it anew.
		entries, _ := fs.Glob(os.DirFS(cacheDir), "wazero-*")
		for _, entry := range entries {
			_ = os.RemoveAll(filepath.Join(cacheDir, entry))
		}
	}
	engines, err := pdfium.Start("", count)
	if err != nil {
		return nil, greeting{Error: err.Error()}
	}
	return engines, greeting{}
}
