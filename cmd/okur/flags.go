package main

import (
	"errors"
	"log/slog"
	"net/netip"
	"os"
	"strings"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/internal/domain"
)

// visitFlags say who Okur is to sites, and how it treats them.
type visitFlags struct {
	BotName       string   `group:"Identity" default:"Okur" placeholder:"NAME" help:"The robots.txt token and the start of the User-Agent."`
	PublicURL     string   `group:"Identity" name:"public-url" placeholder:"URL" help:"Where this server is reached from outside. The User-Agent links to its bot page."`
	Contact       string   `group:"Identity" placeholder:"EMAIL" help:"Whom site owners can write to."`
	SigningKey    []string `group:"Identity" placeholder:"FILE" predictor:"file" help:"Sign every request (Web Bot Auth); needs --public-url. The first key signs, and all are published."`
	SignatureForm string   `group:"Identity" default:"string" enum:"string,dictionary" help:"The form of the Signature-Agent header: ${enum}."`

	Pace              string `group:"Conduct" default:"default" enum:"default,strict" help:"How gently each host is treated: ${enum}."`
	MaxPagesPerMinute uint   `group:"Conduct" placeholder:"N" help:"A cap on the pages of all hosts together."`
	SiteRules         string `group:"Conduct" placeholder:"FILE" predictor:"file" help:"Your rules per site, as YAML. Edits apply within 2 s."`
	RedisURL          string `group:"Conduct" name:"redis-url" placeholder:"URL" help:"Share pace, back-off and quotas with other replicas through Valkey or Redis."`

	AllowNetwork []network `group:"Network" placeholder:"CIDR" help:"Non-public ranges that pages may be read from."`
	Proxy        string    `group:"Network" placeholder:"URL" help:"Send every request through this one proxy. Proxy variables are ignored."`

	Chrome          string `group:"Browser" placeholder:"PATH" predictor:"file" help:"The browser for JS-only pages; found on PATH by default. \"off\" uses none."`
	ChromeTabs      uint   `group:"Browser" placeholder:"N" help:"How many pages the browser runs at once (default 8)."`
	ChromeNoSandbox bool   `group:"Browser" help:"Turn Chrome's sandbox off, and run the browser even where Okur cannot confine it."`

	ocrFlags `embed:""`

	LogLevel  string `group:"Logs" enum:",debug,info,warn,error" default:"" placeholder:"LEVEL" help:"debug, info, warn or error. The default is info for a server and warn otherwise."`
	LogFormat string `group:"Logs" enum:"text,json" default:"text" help:"${enum}."`
}

// providerFlags choose the search provider.
type providerFlags struct {
	SearchProvider string `group:"Search" placeholder:"NAME" help:"starter (keyless; the default), searxng, brave or serper. Setting a provider's URL or key selects it."`
	SearxngURL     string `group:"Search" name:"searxng-url" placeholder:"URL" help:"Your SearXNG instance, with JSON turned on."`
	BraveKey       string `group:"Search" placeholder:"KEY" help:"A key for Brave's Search API."`
	SerperKey      string `group:"Search" placeholder:"KEY" help:"A key for Serper."`
	MwmblKey       string `group:"Search" placeholder:"KEY" help:"An optional key for Mwmbl, one half of the starter."`
}

// addressFlags say where Okur's requests come from.
type addressFlags struct {
	EgressRanges []network  `group:"Identity" placeholder:"CIDR" help:"The ranges that Okur's requests come from, published in /bot/ips.json."`
	ReverseDNS   domainName `group:"Identity" name:"reverse-dns" placeholder:"DOMAIN" help:"The domain under which those addresses have their reverse DNS names."`
}

// pageFlags are the fields of a call.
type pageFlags struct {
	JSON            bool    `name:"json" help:"Print JSON, as the HTTP API returns it."`
	Format          string  `placeholder:"FORMAT" predictor:"format" help:"markdown (the default) or text."`
	Scope           string  `placeholder:"SCOPE" predictor:"scope" help:"main (the default), article, page, head or links."`
	Selector        string  `placeholder:"CSS" help:"Read only the parts that match this selector."`
	ExcludeSelector string  `placeholder:"CSS" help:"Leave out the parts that match this selector."`
	IncludeLinks    *bool   `negatable:"" help:"Keep link targets (the default)."`
	IncludeImages   bool    `help:"Include images."`
	ChunksPerSource int     `placeholder:"N" help:"How many passages each page gives for a query."`
	MaxTokens       *int    `placeholder:"N" help:"One budget for all the page text."`
	Render          string  `placeholder:"WHEN" predictor:"render" help:"auto (the default) or never: whether JS-only pages go to the browser."`
	Timeout         float64 `placeholder:"SECONDS" help:"Seconds for the whole call."`
}

func (f pageFlags) options(query string) service.Options {
	return service.Options{
		Format:          f.Format,
		Scope:           f.Scope,
		Selector:        f.Selector,
		ExcludeSelector: f.ExcludeSelector,
		IncludeLinks:    f.IncludeLinks,
		IncludeImages:   f.IncludeImages,
		Query:           query,
		ChunksPerSource: f.ChunksPerSource,
		MaxTokens:       f.MaxTokens,
		Render:          f.Render,
		Timeout:         f.Timeout,
		Together:        true,
	}
}

func (f pageFlags) plain() bool { return f.options("").Plain() }

// logger writes to standard error, which leaves standard output to the answer.
func (f visitFlags) logger(level slog.Level) *slog.Logger {
	if f.LogLevel != "" {
		_ = level.UnmarshalText([]byte(f.LogLevel)) // the flag's enum has checked it
	}
	options := &slog.HandlerOptions{Level: level}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

// A domainName is a domain in canonical form.
type domainName string

func (d *domainName) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	name, err := domain.Parse(string(text))
	*d = domainName(name)
	return err
}

// A network is an address range, or one address.
type network netip.Prefix

func (n *network) UnmarshalText(text []byte) error {
	cidr := strings.TrimSpace(string(text))
	if addr, err := netip.ParseAddr(cidr); err == nil {
		cidr = netip.PrefixFrom(addr, addr.BitLen()).String()
	}
	prefix, err := netip.ParsePrefix(cidr)
	if err != nil {
		return errors.New("expected a range such as 10.0.0.0/8, or an address")
	}
	*n = network(prefix.Masked())
	return nil
}

func prefixes(networks []network) []netip.Prefix {
	list := make([]netip.Prefix, len(networks))
	for i, n := range networks {
		list[i] = netip.Prefix(n)
	}
	return list
}
