// Package rest serves the HTTP API that openapi.yaml describes.
package rest

//go:generate go tool -modfile=../../.ci/tools.mod oapi-codegen -config codegen.yaml ../../openapi.yaml
//go:generate cp ../../openapi.yaml openapi.yaml

import (
	"cmp"
	_ "embed"
	"log/slog"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/quota"
)

// specification is a copy of the one at the top, which go:embed cannot reach.
//
//go:embed openapi.yaml
var specification []byte

// Specification returns the OpenAPI document, which the caller must not change.
func Specification() []byte { return specification }

// Config says what a server offers, and to whom.
type Config struct {
	Service *service.Service
	// Authenticate finds the key that a caller presents. If it is nil the
	// server is keyless, and answers local callers only.
	Authenticate func(secret string) (key quota.Key, ok bool)
	// Open are the paths that anyone may GET; Keyed are guarded like the API.
	Open, Keyed map[string]http.Handler
	// Metrics, if set, answers /metrics for the keys that may see them.
	Metrics http.Handler
	// OnAnswer, if set, is told the status of every answer.
	OnAnswer func(status int)
	Logger   *slog.Logger
}

type server struct {
	Config
	open        map[string]bool
	largeBodies *capacity.Pool
}

// New returns the handler of all routes.
func New(config Config) http.Handler {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	s := &server{config, map[string]bool{"/healthz": true, "/openapi.yaml": true}, capacity.NewPool("large bodies", largeBodies)}
	getOrHead := []string{http.MethodGet, http.MethodHead}

	e := echo.New()
	e.HTTPErrorHandler = s.answerError
	RegisterHandlers(e, s)
	refuseToCrawl(e)
	e.HEAD("/healthz", s.Health)
	e.Match(getOrHead, "/openapi.yaml", func(c echo.Context) error {
		return c.Blob(http.StatusOK, "application/yaml", specification)
	})
	for path, handler := range config.Open {
		s.open[path] = true
		e.Match(getOrHead, path, echo.WrapHandler(handler))
	}
	for path, handler := range config.Keyed {
		e.Any(path, echo.WrapHandler(handler))
	}
	if config.Metrics != nil {
		e.Match(getOrHead, "/metrics", echo.WrapHandler(config.Metrics), s.guardMetrics)
	}
	// All of it comes before the router, which could not keep a page's URL whole.
	e.Pre(s.beginCall, s.tidyPath, s.guard, s.countMemory, s.onePage, repairQuery)
	return e
}

// tidyPath forgives the slashes that a base URL adds, without a redirect.
func (s *server) tidyPath(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		address := c.Request().URL
		address.Path, address.RawPath = "/"+strings.Trim(address.Path, "/"), ""
		if s.open[address.Path+"/"] {
			address.Path += "/"
		}
		return next(c)
	}
}
