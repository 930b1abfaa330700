package service

import (
	"context"
	"log/slog"
	"time"

	"github.com/okur-reader/okur/reader"
)

// Logger returns a logger whose every line names the call and its key.
func (c *Call) Logger(shared *slog.Logger) *slog.Logger {
	return shared.With("request_id", c.ID, "key", c.Key.Name)
}

// logRead records enough to trace a site's complaint to a key: never a path.
func (j *job) logRead(ctx context.Context, result *Result) {
	attrs := []slog.Attr{
		slog.String("host", hostOf(result.URL)),
		slog.Int("status", result.SiteStatus()),
		slog.String("outcome", string(result.Outcome())),
	}
	if final := hostOf(result.FinalURL()); final != "" && final != attrs[0].Value.String() {
		attrs = append(attrs, slog.String("final_host", final))
	}
	j.logger.LogAttrs(ctx, slog.LevelInfo, "read", attrs...)
	if j.Hooks.Read != nil {
		j.Hooks.Read(j.call.Key.Name, result.Outcome())
	}
}

// logCall records a whole call, with the start of its query.
func (j *job) logCall(ctx context.Context, name, query string, read int) {
	const excerptRunes = 40
	attrs := []slog.Attr{
		slog.Int64("pages_tried", j.tried.Load()),
		slog.Int("pages_read", read),
		slog.Int64("ms", time.Since(j.call.Start).Milliseconds()),
	}
	if runes := []rune(query); len(runes) > 0 {
		attrs = append(attrs, slog.String("query", string(runes[:min(len(runes), excerptRunes)])))
	}
	j.logger.LogAttrs(ctx, slog.LevelInfo, name, attrs...)
}

func hostOf(rawURL string) string {
	u, err := reader.ParseURL(rawURL)
	if err != nil {
		return ""
	}
	return u.Hostname()
}
