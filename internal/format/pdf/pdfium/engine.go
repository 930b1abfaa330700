// Package pdfium reads the glyphs, outline and metadata of a PDF with PDFium,
// which runs as WebAssembly and sees no files. A call into it cannot be
// interrupted, so it belongs in a process that can be killed.
package pdfium

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"reflect"
	"runtime"

	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// MemoryBytes is all that an engine may use, the file included.
	MemoryBytes   = 256 << 20
	wasmPageBytes = 64 << 10
	// scratchBytes holds what PDFium hands back: boxes, names, titles and links.
	scratchBytes = 8 << 10
	keyAt        = scratchBytes - 64
)

// An Engine is one PDFium. It is not safe for concurrent use.
type Engine struct {
	memory  *memory
	lookup  reflect.Value
	exports map[string]export
	stack   [8]uint64
	scratch uint64
	err     error // the first trap; the engine is useless afterwards
}

type export interface {
	CallWithStack(ctx context.Context, stack []uint64) error
}

// Start compiles PDFium, or loads it from cacheDir, which may be empty, and
// returns count engines.
func Start(cacheDir string, count int) ([]*Engine, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(MemoryBytes / wasmPageBytes)
	if cacheDir != "" {
		cache, err := wazero.NewCompilationCacheWithDir(cacheDir)
		if err != nil {
			return nil, err
		}
		config = config.WithCompilationCache(cache)
	}
	var newest *memory
	ctx := experimental.WithMemoryAllocator(context.Background(),
		experimental.MemoryAllocatorFunc(func(_, limit uint64) experimental.LinearMemory {
			newest = &memory{make([]byte, 0, limit)}
			return newest
		}))
	pool, err := webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(ctx, min(runtime.NumCPU(), 4)),
		MaxTotal: count, RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
	if err != nil {
		return nil, err
	}
	engines := make([]*Engine, count)
	for i := range engines {
		instance, err := pool.GetInstanceWithContext(ctx)
		if err != nil {
			return nil, err
		}
		// go-pdfium's wrappers lock, allocate and call malloc for each character.
		// Fn hands out the bare exports, but its result type is internal, so only
		// reflection can reach it.
		lookup := reflect.ValueOf(instance.GetImplementation()).MethodByName("Fn")
		engines[i] = &Engine{memory: newest, lookup: lookup, exports: map[string]export{}}
		engines[i].scratch = engines[i].call("malloc", scratchBytes)
	}
	return engines, nil
}

// Err returns the failure that stopped the engine, if any.
func (e *Engine) Err() error { return e.err }

// MemoryUsed returns the most memory that PDFium has needed so far.
func (e *Engine) MemoryUsed() int { return len(e.memory.bytes) }

func (e *Engine) export(name string) export {
	if e.exports[name] == nil {
		e.exports[name] = e.lookup.Call([]reflect.Value{reflect.ValueOf(name)})[0].Interface().(export)
	}
	return e.exports[name]
}

// call runs a function that returns a pointer or an integer. After a trap it returns 0.
func (e *Engine) call(name string, args ...uint64) uint64 {
	return uint64(uint32(e.run(e.export(name), args...)))
}

func (e *Engine) callInt(name string, args ...uint64) int { return int(int32(e.call(name, args...))) }

func (e *Engine) run(f export, args ...uint64) uint64 {
	if e.err != nil {
		return 0
	}
	copy(e.stack[:], args)
	if err := f.CallWithStack(context.Background(), e.stack[:]); err != nil {
		e.err = fmt.Errorf("PDFium stopped: %w", err)
		return 0
	}
	return e.stack[0]
}

// results returns the scratch memory, where PDFium is told to write.
func (e *Engine) results() []byte { return e.memory.bytes[e.scratch : e.scratch+scratchBytes] }

// float returns the i-th float in the scratch memory.
func (e *Engine) float(i int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(e.results()[4*i:]))
}

// integer returns the i-th integer in the scratch memory.
func (e *Engine) integer(i int) uint32 { return binary.LittleEndian.Uint32(e.results()[4*i:]) }

// key puts a short name at the end of the scratch memory, and returns its address.
func (e *Engine) key(name string) uint64 {
	copy(e.results()[keyAt:], name+"\x00")
	return e.scratch + keyAt
}

// double returns the i-th double in the scratch memory.
func (e *Engine) double(i int) float32 {
	return float32(math.Float64frombits(binary.LittleEndian.Uint64(e.results()[8*i:])))
}

// written returns a result of the given length, or nil if it did not fit.
func (e *Engine) written(length int) []byte {
	if length < 0 || length > scratchBytes {
		return nil
	}
	return e.results()[:length]
}

// memory reserves PDFium's whole allowance at once. Untouched pages cost
// nothing, whereas growing by copies peaks at three times the size.
type memory struct{ bytes []byte }

func (m *memory) Reallocate(size uint64) []byte {
	m.bytes = m.bytes[:size]
	return m.bytes
}

func (m *memory) Free() {}
