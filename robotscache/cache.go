package robotscache

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const fetchTimeout = 20 * time.Second

// Config sets up a Cache. Only Fetch is required.
type Config struct {
	BotName    string        // the robots.txt token; default Okur
	MaxBytes   int           // bounds the memory of all cached files together; default 32 MB
	FailureTTL time.Duration // how long a failed fetch is remembered; default 1 minute

	// Fetch requests one robots.txt and follows its redirects. After an error
	// nothing of that origin may be read for FailureTTL. An error with a method
	// Backoff() time.Duration can lengthen that; one with a method Transient() bool
	// that returns true is not remembered at all.
	//
	// The context has the values of the caller that came first, but 20 seconds
	// of its own, so that one caller's impatience is not cached for everyone.
	Fetch func(ctx context.Context, robotsURL *url.URL) (*Response, error)
}

// Unavailable says that a site's robots.txt could not be had, so that nothing
// there may be read.
type Unavailable struct {
	Err   error
	Until time.Time // when it will next be asked for
}

func (e *Unavailable) Error() string { return "robots.txt is unavailable: " + e.Err.Error() }
func (e *Unavailable) Unwrap() error { return e.Err }

// Stats is a Cache's size and its counts since it was made.
type Stats struct {
	Entries, Bytes int
	Hits           uint64 // answers from memory, remembered failures included
	Misses         uint64 // callers that had to wait for a fetch
	Fetches        uint64
	Failures       uint64 // fetches that failed
	Evictions      uint64 // files dropped to stay within MaxBytes
}

// A Cache keeps each origin's robots.txt for at most MaxAge and never uses an
// expired copy. It is safe for concurrent use and runs nothing while idle.
type Cache struct {
	config Config

	mu      sync.Mutex
	entries *simplelru.LRU[origin, *entry]
	pending map[origin]*entry
	stats   Stats
}

type origin struct{ scheme, host string }

// An entry is immutable once ready is closed.
type entry struct {
	ready   chan struct{}
	rules   *Rules
	err     error
	expires time.Time
	size    int
}

// New returns an empty Cache.
func New(config Config) *Cache {
	config.MaxBytes = cmp.Or(config.MaxBytes, 32<<20)
	config.FailureTTL = cmp.Or(config.FailureTTL, time.Minute)
	c := &Cache{config: config, pending: map[origin]*entry{}}
	// The bound is in bytes, not entries. NewLRU fails only for a size under 1.
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ origin, e *entry) { c.stats.Bytes -= e.size })
	return c
}

// Decide returns what the robots.txt of u's origin says about u. It is fetched
// once however many callers wait. The error is ctx's or an *Unavailable.
func (c *Cache) Decide(ctx context.Context, u *url.URL) (Decision, error) {
	if err := ctx.Err(); err != nil {
		return Decision{}, err
	}
	e, cached := c.lookup(ctx, originOf(u))
	if !cached {
		select {
		case <-e.ready:
		case <-ctx.Done():
			return Decision{}, ctx.Err()
		}
	}
	if e.err != nil {
		return Decision{}, &Unavailable{Err: e.err, Until: e.expires}
	}
	return e.rules.Decide(u), nil
}

// Stats returns the current figures.
func (c *Cache) Stats() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	stats := c.stats
	stats.Entries = c.entries.Len()
	return stats
}

func originOf(u *url.URL) origin {
	o := origin{strings.ToLower(u.Scheme), strings.TrimSuffix(strings.ToLower(u.Host), ":")}
	switch o.scheme {
	case "http":
		o.host = strings.TrimSuffix(o.host, ":80")
	case "https":
		o.host = strings.TrimSuffix(o.host, ":443")
	}
	return o
}

// lookup returns the origin's cached entry, or else the one being fetched.
func (c *Cache) lookup(ctx context.Context, o origin) (e *entry, cached bool) {
	now := time.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	if e, ok := c.entries.Get(o); ok {
		// Round(0) compares by the wall clock, which goes on while a laptop sleeps.
		if now.Before(e.expires) && now.Round(0).Before(e.expires) {
			c.stats.Hits++
			return e, true
		}
		c.entries.Remove(o)
	}
	c.stats.Misses++
	if e = c.pending[o]; e == nil {
		e = &entry{ready: make(chan struct{})}
		// Cloning frees the URL, so that the cache keeps no path in memory.
		o = origin{strings.Clone(o.scheme), strings.Clone(o.host)}
		c.pending[o] = e
		c.stats.Fetches++
		go c.fill(context.WithoutCancel(ctx), o, e)
	}
	return e, false
}

func (c *Cache) fill(ctx context.Context, o origin, e *entry) {
	var lifetime time.Duration
	if e.rules, lifetime, e.err = c.fetch(ctx, o); e.err != nil {
		lifetime = c.failureLifetime(e.err)
	}
	e.expires = time.Now().Add(lifetime)
	e.size = entryOverhead + len(o.host) + e.rules.size()

	c.mu.Lock()
	defer c.mu.Unlock()
	defer close(e.ready)
	delete(c.pending, o)
	if e.err != nil {
		c.stats.Failures++
	}
	if lifetime <= 0 {
		return
	}
	c.entries.Add(o, e)
	c.stats.Bytes += e.size
	// The newest file stays even if it is over the bound alone, or its site
	// would be asked for it before every page.
	for c.stats.Bytes > c.config.MaxBytes && c.entries.Len() > 1 {
		c.entries.RemoveOldest()
		c.stats.Evictions++
	}
}

func (c *Cache) fetch(ctx context.Context, o origin) (rules *Rules, lifetime time.Duration, err error) {
	// No caller's stack is above this one to recover a panic.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	response, err := c.config.Fetch(ctx, &url.URL{Scheme: o.scheme, Host: o.host, Path: robotsPath})
	if err != nil {
		return nil, 0, err
	}
	rules, err = response.rules(c.config.BotName)
	return rules, response.lifetime(), err
}

func (c *Cache) failureLifetime(err error) time.Duration {
	var transient interface{ Transient() bool }
	if errors.As(err, &transient) && transient.Transient() {
		return 0
	}
	var pause interface{ Backoff() time.Duration }
	if errors.As(err, &pause) {
		return max(c.config.FailureTTL, pause.Backoff())
	}
	return c.config.FailureTTL
}
