// Package calllog carries a call's logger in its context, so that parts which
// all calls share can still say whose request a line is about.
package calllog

import (
	"context"
	"log/slog"
)

type key struct{}

// With returns a context that carries logger.
func With(ctx context.Context, logger *slog.Logger) context.Context {
	return context.WithValue(ctx, key{}, logger)
}

// From returns the logger that ctx carries, or else shared.
func From(ctx context.Context, shared *slog.Logger) *slog.Logger {
	if logger, ok := ctx.Value(key{}).(*slog.Logger); ok {
		return logger
	}
	return shared
}
