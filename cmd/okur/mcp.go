package main

import (
	"context"
	"log/slog"

	"github.com/okur-reader/okur/api/mcp"
	"github.com/okur-reader/okur/api/service"
)

type mcpCommand struct {
	providerFlags `embed:""`
	visitFlags    `embed:""`
}

func (c *mcpCommand) Run(ctx context.Context) error {
	return withEngine(ctx, c.visitFlags, c.providerFlags, func(s *service.Service) error {
		preparePDFs(ctx, c.logger(slog.LevelWarn))
		if err := mcp.ServeStdio(ctx, s, version); ctx.Err() == nil {
			return err
		}
		return nil
	})
}
