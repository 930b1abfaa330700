package rest

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/okur-reader/okur/api/service"
)

// memoryPerBodyByte is what JSON of very short values takes once it is decoded.
const memoryPerBodyByte = 40

// countMemory counts a call against its caller's share of memory, from its
// request to the last byte of its answer.
func (s *server) countMemory(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		req := c.Request()
		if s.open[req.URL.Path] || req.URL.Path == "/metrics" { // an operator needs them most when memory is short
			return next(c)
		}
		conn := connOf(req.Context())
		ctx, end, err := s.Service.Begin(req.Context(), conn.memory()+memoryPerBodyByte*len(bodyOf(c)))
		if err != nil {
			return err
		}
		defer end()
		conn.identify()
		c.SetRequest(req.WithContext(ctx))

		// A client that does not take its answer cannot keep memory that another needs.
		stop := func() bool { return false }
		defer func() { stop() }()
		c.Response().Before(func() {
			if c.Response().Status != http.StatusOK {
				return
			}
			control := http.NewResponseController(c.Response().Writer)
			stop = context.AfterFunc(ctx, func() {
				if service.Evicted(ctx) {
					_ = control.SetWriteDeadline(time.Now()) // the connection may be gone already
				}
			})
		})
		return next(c)
	}
}
