package reader

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/okur-reader/okur/internal/calllog"
	"github.com/okur-reader/okur/internal/capacity"
)

// overtime is how long shared work may pass the deadline of the read that began
// it. It is within the margin by which a turn's lease passes that deadline.
const overtime = 4 * time.Second

// flights lets reads share work that is under way. The work belongs to none of
// them: it runs until the last one leaves, and nothing of it is kept after that.
type flights[K comparable, V any] struct {
	mu   sync.Mutex
	open map[K]*flight[V]
}

type flight[V any] struct {
	hold     *capacity.Hold // ends the work when it is released
	deadline time.Time      // zero if there is none
	readers  int            // guarded by the lock of its flights
	// shut keeps further reads from joining.
	shut func()

	done  chan struct{}
	value V
	err   error
}

// shared is work that reads can share.
type shared[V any] struct {
	run func(ctx context.Context, shut func()) (V, error)
	// hurried reports whether more time might have given another result.
	hurried func(V, error) bool
}

// share returns the result of the work under key, which it begins if no other
// read has. Without an error, the caller must call leave when it is done with
// the value. Leave reports whether that read was the last.
func (fs *flights[K, V]) share(ctx context.Context, v *visit, key K, work shared[V]) (value V, leave func() (last bool), err error) {
	for {
		f := fs.join(ctx, v, key, work)
		leave = sync.OnceValue(func() bool { return fs.leave(key, f) })
		select {
		case <-f.done:
		case <-ctx.Done():
			if !leave() {
				return value, nil, ctx.Err()
			}
			<-f.done // it is ending, and can say what it waited for
		}
		deadline, bounded := ctx.Deadline()
		hasMoreTime := ctx.Err() == nil && !f.deadline.IsZero() && (!bounded || deadline.Sub(f.deadline) > time.Second)
		again := hasMoreTime && work.hurried(f.value, f.err)
		if f.err == nil && !again {
			return f.value, leave, nil
		}
		f.shut()
		if leave(); !again {
			return value, nil, ownError(ctx, f.err)
		}
	}
}

// ownError gives a read whose context has ended that as the cause of a timeout.
func ownError(ctx context.Context, err error) error {
	refusal := *RefusalOf(err)
	if refusal.Outcome == Timeout && ctx.Err() != nil {
		refusal.cause = ctx.Err()
		if wait, ok := errors.AsType[*capacity.WaitError](err); ok {
			refusal.cause = &capacity.WaitError{For: wait.For, Err: ctx.Err()}
		}
	}
	return &refusal
}

func (fs *flights[K, V]) join(ctx context.Context, v *visit, key K, work shared[V]) *flight[V] {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f := fs.open[key]
	if f == nil {
		f = &flight[V]{done: make(chan struct{})}
		f.shut = func() {
			fs.mu.Lock()
			defer fs.mu.Unlock()
			if fs.open[key] == f {
				delete(fs.open, key)
			}
		}
		if fs.open == nil {
			fs.open = map[K]*flight[V]{}
		}
		fs.open[key] = f
		f.start(ctx, v, work)
	}
	f.readers++
	v.hold.Use(f.hold)
	return f
}

func (f *flight[V]) start(first context.Context, v *visit, work shared[V]) {
	ctx, hold := v.memory.NewHold(context.WithoutCancel(first))
	cancel := func() {}
	if deadline, ok := first.Deadline(); ok {
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(overtime))
		ctx, f.deadline = plannedFor{ctx, deadline}, deadline
	}
	f.hold = hold
	go func() {
		defer close(f.done)
		defer cancel()
		defer containPanic(calllog.From(ctx, v.config.Logger), &f.err)
		if f.value, f.err = work.run(ctx, f.shut); f.err != nil {
			f.err = evictionOr(ctx, f.err)
			f.shut()
		}
	}()
}

func (fs *flights[K, V]) leave(key K, f *flight[V]) (last bool) {
	fs.mu.Lock()
	f.readers--
	if last = f.readers == 0; last && fs.open[key] == f {
		delete(fs.open, key)
	}
	fs.mu.Unlock()
	if last {
		f.hold.Release()
	}
	return last
}

// plannedFor has the pacer and the browser plan for a deadline that is earlier
// than the context's end.
type plannedFor struct {
	context.Context
	deadline time.Time
}

func (p plannedFor) Deadline() (time.Time, bool) { return p.deadline, true }
