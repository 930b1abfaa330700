// Package watch keeps the parsed form of a settings file up to date.
package watch

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"sync/atomic"
	"time"
)

// The file is read again at this interval. Comparing its bytes works wherever
// notifications and time stamps do not: across a rename, a swapped symbolic
// link or a network mount.
const interval = 250 * time.Millisecond

// A change counts once this many reads in a row agree, so that a file is not
// taken while it is being written. An empty or missing file gets longer, since
// many ways of saving pass through that state.
const (
	readsToSettle      = 3
	readsToSettleEmpty = 6
)

// File parses the file at path, and again within 2 s of each change until ctx
// ends. It fails if the first read or parse does. Later failures are logged,
// once each, and current goes on returning the last good value. The errors of
// parse should name the line, and hold nothing secret. A nil logger logs nothing.
func File[T any](ctx context.Context, path string, parse func([]byte) (T, error), logger *slog.Logger) (current func() T, err error) {
	w := &watcher[T]{path: path, parse: parse, logger: cmp.Or(logger, slog.New(slog.DiscardHandler))}
	first := read(path)
	if err := w.load(first); err != nil {
		return nil, err
	}
	go w.follow(ctx, first)
	return func() T { return *w.value.Load() }, nil
}

type watcher[T any] struct {
	path   string
	parse  func([]byte) (T, error)
	logger *slog.Logger
	value  atomic.Pointer[T]
}

func (w *watcher[T]) follow(ctx context.Context, settled reading) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	last, agreeing := settled, 0
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if now := read(w.path); now.same(last) {
			agreeing++
		} else {
			last, agreeing = now, 1
		}
		if agreeing == last.readsNeeded() && !last.same(settled) {
			settled = last
			w.reload(settled)
		}
	}
}

func (w *watcher[T]) reload(r reading) {
	if err := w.load(r); err != nil {
		w.logger.Error("file not reloaded; its last good version stays in force", "file", w.path, "error", err)
		return
	}
	w.logger.Info("file reloaded", "file", w.path)
}

func (w *watcher[T]) load(r reading) error {
	if r.err != nil {
		return r.err
	}
	value, err := w.parse(r.data)
	if err != nil {
		return fmt.Errorf("%s: %w", w.path, err)
	}
	w.value.Store(&value)
	return nil
}

type reading struct {
	data []byte
	err  error
}

func read(path string) reading {
	data, err := os.ReadFile(path)
	return reading{data, err}
}

func (r reading) same(other reading) bool {
	return (r.err == nil) == (other.err == nil) && bytes.Equal(r.data, other.data)
}

func (r reading) readsNeeded() int {
	if len(r.data) == 0 {
		return readsToSettleEmpty
	}
	return readsToSettle
}
