package service

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"maps"
	"sync"
	"time"

	"github.com/okur-reader/okur/internal/quota"
	"github.com/okur-reader/okur/reader"
)

// Stages of a call beside those of its reads.
const (
	StageSearch reader.Stage = "search" // the provider's time
	StageWrite  reader.Stage = "write"  // ranking, the budget and Markdown
)

// A Call is one request to the service: who makes it, and where its time goes.
type Call struct {
	ID    string
	Start time.Time
	// Key is the caller's API key. Without one it has no name and no limits.
	Key quota.Key
	// Progress, if set, is told as each page ends.
	Progress func(done, total int)

	hold *reader.Hold // set by Begin

	mu     sync.Mutex
	done   int
	stages map[reader.Stage]time.Duration
}

// NewCall starts a call with a fresh id.
func NewCall() *Call {
	var id [8]byte
	rand.Read(id[:])
	return &Call{ID: hex.EncodeToString(id[:]), Start: time.Now(), stages: map[reader.Stage]time.Duration{}}
}

type callKey struct{}

// WithCall returns a context that carries call.
func WithCall(ctx context.Context, call *Call) context.Context {
	return context.WithValue(ctx, callKey{}, call)
}

// CallOf returns the call that ctx carries, or a new one.
func CallOf(ctx context.Context) *Call {
	if call, ok := ctx.Value(callKey{}).(*Call); ok {
		return call
	}
	return NewCall()
}

// Stages returns the longest time that each stage took for any page.
func (c *Call) Stages() map[reader.Stage]time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.stages)
}

func (c *Call) record(stage reader.Stage, took time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stages[stage] = max(c.stages[stage], took)
}

func (c *Call) pageDone(total int) {
	if c.Progress == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.done++
	c.Progress(min(c.done, total), total)
}
