// Package reader turns one URL into one Document, with the site's consent.
//
// It reads robots.txt before every request, keeps to a pace per host, sends
// one User-Agent and no cookies, and stores nothing. When a site says no, the
// error is a *Refusal and no other way is tried.
//
// What a site sends beyond the length it declared is written by net/http to the
// standard log package. A program that must log no page text discards that log.
package reader

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/browsernet"
	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/fetch"
	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/reader/turn"
	"github.com/okur-reader/okur/robotscache"
)

// DefaultBotName is the name that sites use for Okur in robots.txt.
const DefaultBotName = "Okur"

const defaultBytesInFlight = 368 << 20

// A Pacer gives out turns at hosts, on behalf of all callers.
type Pacer interface {
	// Take waits for a turn, or fails with a *turn.Denied or ctx's error. Done
	// ends the turn and returns the wait until the same request can go again.
	Take(ctx context.Context, request turn.Request) (done func(turn.Result) time.Duration, err error)
	// Strict reports whether the pace rules out the browser.
	Strict() bool
}

// A Renderer runs the scripts of a JS-only page.
type Renderer interface {
	// Render loads html as the page at address, with network as its only way
	// out. It returns the page as UTF-8 HTML, or where a script navigated. An
	// error that is errors.ErrUnsupported says that no browser is to be had.
	Render(ctx context.Context, address *url.URL, html []byte, contentType string, network http.RoundTripper) (snapshot []byte, navigatedTo *url.URL, notes []string, err error)
}

// A SiteRule is what the operator has decided about a site. It only tightens
// what the site allows.
type SiteRule struct {
	Domain      string
	Block       bool // never fetched, and left out of search results
	TitleOnly   bool // never fetched, listed with title and link
	NoImages    bool
	NoRender    bool
	Delay       time.Duration // between pages
	Concurrency int           // pages at once; 0 sets no limit
}

// Identity is how a Reader introduces itself.
type Identity struct {
	BotName   string // letters, "-" and "_"; DefaultBotName if empty
	PublicURL string // where the bot page is served
	Contact   string
}

// UserAgent returns the User-Agent of every request.
func (id Identity) UserAgent() string {
	about := cmp.Or(id.Contact, "self-hosted page reader")
	if id.PublicURL != "" {
		about = "+" + strings.TrimRight(id.PublicURL, "/") + "/bot/"
	}
	return fmt.Sprintf("%s/1.0 (%s)", cmp.Or(id.BotName, DefaultBotName), about)
}

// Validate reports a name that robots.txt could not address, and text that
// would not stay inside the User-Agent's comment.
func (id Identity) Validate() error {
	if strings.Trim(strings.ToLower(id.BotName), "abcdefghijklmnopqrstuvwxyz-_") != "" {
		return errors.New(`the bot name may hold only letters, "-" and "_", since robots.txt can address no other`)
	}
	if strings.ContainsFunc(id.Contact+id.PublicURL, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`()\`, r) }) {
		return errors.New("the contact and the public URL go into the User-Agent, so they must be ASCII without brackets")
	}
	return nil
}

// Config sets up a Reader. The zero value is safe: it reads the public
// internet at the default pace, without a browser.
type Config struct {
	Identity
	// AllowNetworks are the non-public ranges that pages may be read from.
	AllowNetworks []netip.Prefix
	// LocalSites gives host names an address of their own, public or not,
	// without opening that address's other ports.
	LocalSites map[string]netip.AddrPort
	// Proxy carries every request. Proxy variables in the environment are ignored.
	Proxy *url.URL
	// RootCAs replaces the system's certificate authorities.
	RootCAs *x509.CertPool
	// Sign adds proof of identity to a request that is about to be sent.
	Sign func(*http.Request)
	// SiteRule returns the operator's rule for a host name.
	SiteRule func(host string) SiteRule
	Pacer    Pacer
	Renderer Renderer
	// Tesseract is the path of the program that reads scanned PDF pages. If it is empty, none is read.
	Tesseract string
	// BytesInFlight bounds the memory of all reads together: bodies, trees and
	// blocks. One caller gets at most seven eighths. The default is 368 MB.
	BytesInFlight int
	// Logger is told of faults in Okur itself, never of a page's path or text.
	Logger *slog.Logger
}

// A Reader reads pages. It is safe for concurrent use, and meant to be shared:
// pace and robots.txt are remembered per Reader.
type Reader struct {
	config  Config
	client  *fetch.Client
	robots  *robotscache.Cache
	memory  *capacity.Pool
	cores   *capacity.Pool
	fetches flights[fetchKey, *response]
	renders flights[renderKey, *rendering]
	// browserHosts bounds what all rendered pages together ask of one host.
	browserHosts browsernet.Hosts
}

// New returns a Reader.
func New(config Config) (*Reader, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	config.BotName = cmp.Or(config.BotName, DefaultBotName)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	if config.Pacer == nil {
		config.Pacer = pace.New(pace.Config{Logger: config.Logger})
	}
	if config.SiteRule == nil {
		config.SiteRule = func(string) SiteRule { return SiteRule{} }
	}
	r := &Reader{config: config, memory: capacity.NewMemory(cmp.Or(config.BytesInFlight, defaultBytesInFlight)), cores: capacity.NewCores()}
	unpackers := capacity.NewUnpackers()
	r.client = fetch.New(fetch.Config{
		UserAgent:     config.UserAgent(),
		AllowNetworks: config.AllowNetworks,
		LocalSites:    config.LocalSites,
		Sign:          config.Sign,
		Proxy:         config.Proxy,
		RootCAs:       config.RootCAs,
		TakeCore:      func(ctx context.Context) (func(), error) { return unpackers.Take(ctx, 1) },
	})
	r.robots = robotscache.New(robotscache.Config{
		BotName: config.BotName,
		Fetch:   r.fetchRobots,
	})
	return r, nil
}

// Strict reports whether the Reader keeps the strict pace.
func (r *Reader) Strict() bool { return r.config.Pacer.Strict() }

// SiteRule returns the operator's rule for a URL's host.
func (r *Reader) SiteRule(u *url.URL) SiteRule { return r.config.SiteRule(u.Hostname()) }

// Robots returns the Reader's cache of robots.txt files.
func (r *Reader) Robots() *robotscache.Cache { return r.robots }

// Close drops the Reader's idle connections.
func (r *Reader) Close() { r.client.Close() }
