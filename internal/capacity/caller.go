package capacity

import (
	"context"
	"time"
)

// A caller is who asks, and since when its call has run.
type caller struct {
	name  string
	since time.Time
}

type callerKey struct{}

// WithCaller starts a call: all that is taken under the context counts as
// name's. If ctx already belongs to a call, that one goes on.
func WithCaller(ctx context.Context, name string) context.Context {
	if ctx.Value(callerKey{}) != nil {
		return ctx
	}
	return context.WithValue(ctx, callerKey{}, caller{name, time.Now()})
}

func callerOf(ctx context.Context) caller {
	c, _ := ctx.Value(callerKey{}).(caller)
	return c
}
