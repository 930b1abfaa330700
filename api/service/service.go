// Package service is what Okur does for a caller: extract and search. REST,
// MCP and the command line are thin layers over it, so the cap of 10 pages,
// the defaults and the limits stand here and nowhere else.
package service

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/quota"
	"github.com/okur-reader/okur/internal/search"
	"github.com/okur-reader/okur/reader"
)

// Defaults and limits of a call.
const (
	MaxPages = 10

	DefaultResults   = 5
	MaxResults       = 20
	DefaultReadPages = 3
	DefaultChunks    = 3
	MaxChunks        = 5
	MaxQueryBytes    = 4000

	DefaultExtractTimeout = 25 * time.Second
	DefaultSearchTimeout  = 10 * time.Second
	MaxTimeout            = 60 * time.Second

	// DefaultPagesInFlight lets 100 full calls run at once.
	DefaultPagesInFlight = 100 * MaxPages
)

// A Searcher turns a query into URLs.
type Searcher interface {
	Name() string
	Search(context.Context, search.Query) (search.Results, error)
}

// Hooks are told what the service does. Any may be nil.
type Hooks struct {
	Read   func(key string, outcome reader.Outcome)
	Stage  func(stage reader.Stage, took time.Duration)
	Search func(key, provider string, failed bool)
}

// Config holds what a Service stands on.
type Config struct {
	Reader        *reader.Reader
	Searcher      Searcher
	Meter         *quota.Meter // nil counts in memory
	PagesInFlight int
	Logger        *slog.Logger
	Hooks         Hooks
}

// A Service answers calls. It is safe for concurrent use.
type Service struct {
	Config
	// pages counts those of the calls in progress.
	pages func() *capacity.Pool
}

// New returns a Service.
func New(config Config) *Service {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.PagesInFlight = cmp.Or(config.PagesInFlight, DefaultPagesInFlight)
	if config.Meter == nil {
		config.Meter = quota.NewMeter(nil)
	}
	s := &Service{Config: config}
	s.pages = sync.OnceValue(func() *capacity.Pool { return capacity.NewPool("pages in flight", s.PagesInFlight) })
	return s
}
