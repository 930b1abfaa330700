package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/okur-reader/okur/api/mcp"
	"github.com/okur-reader/okur/api/rest"
	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/web"
	"github.com/okur-reader/okur/internal/botauth"
	"github.com/okur-reader/okur/internal/quota"
	"github.com/okur-reader/okur/reader"
)

// Limits on a caller's connection.
const (
	requestTime    = 10 * time.Second // to send the whole request
	answerTime     = 30 * time.Second // to take the answer
	maxHeaderBytes = 128 << 10
)

type serverFlags struct {
	Listen        string   `default:"127.0.0.1:8080" placeholder:"ADDRESS" help:"Where to listen (default ${default})."`
	APIKeys       []string `name:"api-keys" placeholder:"KEY" help:"Bearer keys. They are needed beyond loopback or with a public URL; if none is set there, one is made and printed."`
	KeysFile      string   `placeholder:"FILE" predictor:"file" help:"Named keys with rates and daily quotas, as YAML. Edits apply within 2 s."`
	PagesInFlight uint     `default:"${pages_in_flight}" placeholder:"N" help:"How many pages all calls may ask for at once; past it, callers get 503 (default ${default})."`

	addressFlags `embed:""`
	visitFlags   `embed:""`

	demo *web.Demo // what okur demo adds to the playground
}

type serveCommand struct {
	serverFlags   `embed:""`
	providerFlags `embed:""`
}

func (serveCommand) Help() string {
	return `Example:

    okur serve
    curl localhost:8080/https://example.org/
    curl localhost:8080/search -d '{"query": "green tea"}'`
}

func (c *serveCommand) Run(ctx context.Context) error {
	return c.serve(ctx, &engine{}, c.providerFlags, func(string, string) {})
}

// serve answers until ctx ends, and then until the calls in progress have.
// Ready is told the server's origin, and a key if one was made.
func (f *serverFlags) serve(ctx context.Context, e *engine, provider providerFlags, ready func(origin, key string)) error {
	e.logger = f.logger(slog.LevelInfo)
	defer e.close()
	if err := e.start(ctx, f.visitFlags, provider); err != nil {
		return err
	}
	preparePDFs(ctx, e.logger)
	listener, err := net.Listen("tcp", f.Listen)
	if err != nil {
		return usage("--listen: %w", err)
	}
	defer listener.Close()

	config := f.routes(e)
	key := f.ensureKey(listener.Addr())
	if len(f.APIKeys) > 0 || f.KeysFile != "" {
		keys, err := quota.NewKeys(ctx, f.APIKeys, f.KeysFile, e.logger)
		if err != nil {
			return usageError{err}
		}
		config.Authenticate = keys.Find
	}
	origin := "http://" + listener.Addr().String()
	e.logger.Info("listening", "url", origin, "version", version, "user_agent", e.identity.UserAgent(),
		"search", e.service.Searcher.Name(), "browser", e.browser != nil, "keys", config.Authenticate != nil)
	ready(strings.Replace(origin, "[::]", "localhost", 1), key)
	return serveUntilDrained(ctx, listener, rest.New(config), e.logger)
}

// ensureKey makes a key if the server can be reached from outside and has none.
func (f *serverFlags) ensureKey(address net.Addr) (key string) {
	tcp, _ := address.(*net.TCPAddr)
	if len(f.APIKeys) > 0 || f.KeysFile != "" || tcp.IP.IsLoopback() && f.PublicURL == "" {
		return ""
	}
	key = "okur-" + rand.Text()
	f.APIKeys = []string{key}
	fmt.Printf("This server can be reached from outside, so it needs a key. Set --api-keys to keep one across restarts.\n"+
		"Authorization: Bearer %s\n", key)
	return key
}

func (f *serverFlags) routes(e *engine) rest.Config {
	e.service.PagesInFlight = int(f.PagesInFlight)
	collector := measure(e)
	config := rest.Config{
		Service: e.service,
		Open: map[string]http.Handler{
			"/":                web.Playground(rest.Specification(), f.demo),
			"/bot/":            web.Bot(f.botConfig(e)),
			botauth.RangesPath: botauth.Ranges(prefixes(f.EgressRanges)),
		},
		Keyed: map[string]http.Handler{
			"/mcp":          mcp.Handler(e.service, version),
			web.PreviewPath: web.Preview(),
		},
		Metrics:  collector,
		OnAnswer: collector.Answer,
		Logger:   e.logger,
	}
	if e.signer != nil {
		config.Open[botauth.DirectoryPath] = e.signer.Directory()
	}
	return config
}

// botConfig describes the running server to site owners.
func (f *serverFlags) botConfig(e *engine) web.BotConfig {
	config := web.BotConfig{
		BotName:           e.identity.BotName,
		UserAgent:         e.identity.UserAgent(),
		Contact:           e.identity.Contact,
		PublicURL:         e.identity.PublicURL,
		Signer:            e.signer,
		EgressRanges:      prefixes(f.EgressRanges),
		ReverseDNSDomain:  string(f.ReverseDNS),
		Pace:              e.pacer.Policy(),
		RobotsRetry:       reader.RobotsRetry(f.Pace == "strict"),
		MaxPagesPerMinute: int(f.MaxPagesPerMinute),
		Browser:           e.browser != nil,
		SiteRules:         e.rules,
	}
	if f.Pace == "strict" {
		config.SearchPagesPerHost = service.StrictPagesPerHost
	}
	return config
}

func serveUntilDrained(ctx context.Context, listener net.Listener, handler http.Handler, logger *slog.Logger) error {
	server := &http.Server{
		Handler:        handler,
		ReadTimeout:    requestTime,
		WriteTimeout:   service.MaxTimeout + answerTime,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: maxHeaderBytes,
		ErrorLog:       slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	listener = rest.Watch(server, listener)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	logger.Info("draining")
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), server.WriteTimeout)
	defer cancel()
	return server.Shutdown(drain)
}
