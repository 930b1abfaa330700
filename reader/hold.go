package reader

import (
	"context"
	"errors"

	"github.com/okur-reader/okur/internal/capacity"
)

// A Hold counts pages against a Reader's memory bound until it is released.
// Give one to reads whose pages are kept for a while, such as those of one call.
type Hold struct{ held *capacity.Hold }

// NewHold returns an empty Hold that belongs to no named caller.
func (r *Reader) NewHold() *Hold {
	_, hold := r.BeginCall(context.Background(), "")
	return hold
}

// BeginCall returns an empty Hold for the reads of one call, and the context to
// make them under. They share memory, cores, PDF workers and tabs fairly with
// those of other callers. The context ends early if the caller holds more than
// its share of memory and another needs it.
func (r *Reader) BeginCall(ctx context.Context, caller string) (context.Context, *Hold) {
	ctx, held := r.memory.NewHold(capacity.WithCores(capacity.WithCaller(ctx, caller), r.cores))
	return ctx, &Hold{held}
}

// Release returns all that h holds.
func (h *Hold) Release() { h.held.Release() }

// BytesInFlight returns the memory that reads and Holds now take, and its bound.
func (r *Reader) BytesInFlight() (used, limit int) {
	usage := r.memory.Usage()
	return usage.Used, usage.Size
}

// evictionOr returns the cause if ctx ended because its memory was taken back, or else err.
func evictionOr(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); errors.Is(err, context.Canceled) && is[*capacity.Shortage](cause) {
		return cause
	}
	return err
}
