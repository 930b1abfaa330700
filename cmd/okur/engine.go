package main

import (
	"context"
	"log/slog"
	"net/netip"
	"net/url"
	"os/exec"
	"slices"
	"strings"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/internal/botauth"
	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/internal/quota"
	"github.com/okur-reader/okur/internal/search"
	"github.com/okur-reader/okur/internal/siterules"
	"github.com/okur-reader/okur/internal/valkey"
	"github.com/okur-reader/okur/internal/watch"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/render"
)

// An engine is the service and its dependencies, wired from the flags.
type engine struct {
	logger *slog.Logger
	// These two are set beforehand by the demo alone.
	localSites map[string]netip.AddrPort
	rules      func() *siterules.Rules

	identity  reader.Identity
	proxy     *url.URL
	tesseract string
	signer    *botauth.Signer
	store     *valkey.Client
	pacer     *pace.Pacer
	meter     *quota.Meter
	browser   *render.Browser
	service   *service.Service
}

// withEngine runs a command that ends by itself. Print a long answer afterwards:
// a closed pipe kills the process, which would leave the browser's profile behind.
func withEngine(ctx context.Context, visit visitFlags, provider providerFlags, run func(*service.Service) error) error {
	e := &engine{logger: visit.logger(slog.LevelWarn)}
	defer e.close()
	if err := e.start(ctx, visit, provider); err != nil {
		return err
	}
	explainPDFWait()
	return run(e.service)
}

// start wires the parts. Call close afterwards, even if it fails.
func (e *engine) start(ctx context.Context, visit visitFlags, provider providerFlags) error {
	for _, step := range []func(visitFlags) error{e.setIdentity, e.setProxy, e.setPace, e.setBrowser, e.setOCR} {
		if err := step(visit); err != nil {
			return usageError{err}
		}
	}
	if err := e.watchRules(ctx, visit.SiteRules); err != nil {
		return usage("--site-rules: %w", err)
	}
	pages, err := reader.New(e.readerConfig(visit))
	if err != nil {
		return usageError{err}
	}
	searcher, err := search.New(search.Config{
		Provider:   provider.SearchProvider,
		SearxngURL: provider.SearxngURL,
		BraveKey:   provider.BraveKey,
		SerperKey:  provider.SerperKey,
		MwmblKey:   provider.MwmblKey,
		Contact:    visit.Contact,
		UserAgent:  e.identity.UserAgent(),
		Proxy:      e.proxy,
	})
	if err != nil {
		return usageError{err}
	}
	e.service = service.New(service.Config{Reader: pages, Searcher: searcher, Meter: e.meter, Logger: e.logger})
	return nil
}

func (e *engine) close() {
	if e.browser != nil {
		e.browser.Close()
	}
	if e.store != nil {
		e.store.Close()
	}
}

func (e *engine) readerConfig(f visitFlags) reader.Config {
	config := reader.Config{
		Identity:      e.identity,
		AllowNetworks: prefixes(f.AllowNetwork),
		LocalSites:    e.localSites,
		Proxy:         e.proxy,
		Pacer:         e.pacer,
		Tesseract:     e.tesseract,
		Logger:        e.logger,
		SiteRule:      func(host string) reader.SiteRule { return e.rules().For(host) },
	}
	if e.signer != nil {
		config.Sign = e.signer.Sign
	}
	if e.browser != nil {
		config.Renderer = e.browser
	}
	return config
}

func (e *engine) setIdentity(f visitFlags) error {
	publicURL := strings.TrimRight(strings.TrimSpace(f.PublicURL), "/")
	if publicURL != "" {
		u, err := reader.ParseURL(publicURL)
		if err != nil {
			return usage("--public-url: %w", err)
		}
		publicURL = strings.TrimRight(u.String(), "/")
	}
	e.identity = reader.Identity{BotName: f.BotName, PublicURL: publicURL, Contact: strings.TrimSpace(f.Contact)}
	if len(f.SigningKey) == 0 {
		return nil
	}
	keys, err := botauth.LoadKeys(f.SigningKey...)
	if err != nil {
		return usage("--signing-key: %w", err)
	}
	if publicURL == "" {
		e.logger.Warn("requests are not signed: --signing-key needs --public-url, where sites find the key")
		return nil
	}
	e.signer, err = botauth.NewSigner(keys, publicURL, botauth.Form(f.SignatureForm))
	return err
}

func (e *engine) setProxy(f visitFlags) (err error) {
	address := strings.TrimSpace(f.Proxy)
	if address == "" {
		return nil
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	// The parser's error would show the proxy's password.
	if e.proxy, err = url.Parse(address); err != nil || e.proxy.Hostname() == "" || strings.Contains(e.proxy.Host, ",") ||
		!slices.Contains([]string{"http", "https", "socks5", "socks5h"}, e.proxy.Scheme) {
		return usage("--proxy must be one http, https or socks5 URL, such as http://proxy.example:3128")
	}
	return nil
}

func (e *engine) setPace(f visitFlags) (err error) {
	config := pace.Config{Strict: f.Pace == "strict", MaxPagesPerMinute: int(f.MaxPagesPerMinute), Logger: e.logger}
	if f.RedisURL != "" {
		if e.store, err = valkey.Open(f.RedisURL, e.logger); err != nil {
			return usage("--redis-url: %w", err)
		}
		config.Store, e.meter = e.store, quota.NewMeter(e.store)
	}
	e.pacer = pace.New(config)
	return nil
}

func (e *engine) setBrowser(f visitFlags) (err error) {
	if f.Chrome == "off" || f.Pace == "strict" {
		return nil
	}
	path, found := render.Find()
	if f.Chrome != "" {
		if path, err = exec.LookPath(f.Chrome); err != nil {
			return usage(`--chrome: %q is not a program; give the browser's path, or "off"`, f.Chrome)
		}
	} else if !found {
		return nil
	}
	e.browser = render.New(render.Config{
		Path:      path,
		UserAgent: e.identity.UserAgent(),
		NoSandbox: f.ChromeNoSandbox,
		Tabs:      int(f.ChromeTabs),
		Logger:    e.logger,
	})
	return nil
}

func (e *engine) setOCR(f visitFlags) (err error) {
	e.tesseract, err = f.tesseract()
	return err
}

func (e *engine) watchRules(ctx context.Context, path string) (err error) {
	if path != "" {
		// Rules are still reloaded during a graceful shutdown.
		e.rules, err = watch.File(context.WithoutCancel(ctx), path, siterules.Reloader(), e.logger)
	} else if e.rules == nil {
		e.rules = func() *siterules.Rules { return nil }
	}
	return err
}
