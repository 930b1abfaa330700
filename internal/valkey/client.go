// Package valkey keeps the pace and the quotas that replicas share, in Valkey
// or Redis. Each change is one script: atomic, one round trip, and timed by the
// server's clock.
package valkey

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gomodule/redigo/redis"
)

const (
	// timeout is how long the server may be silent before it counts as down.
	timeout       = 2 * time.Second
	probeInterval = 250 * time.Millisecond
	connections   = 32
	// idleTimeout is below the time after which servers and proxies hang up.
	idleTimeout = 30 * time.Second
)

var (
	errDown    = errors.New("the shared store is down")
	errCluster = errors.New("the server runs in cluster mode, which Okur does not support; name a single Valkey or Redis server")
	// clusterReply matches what only the node of a cluster answers.
	clusterReply = regexp.MustCompile(`^(CROSSSLOT|MOVED|CLUSTERDOWN)\b|in cluster mode`)
)

// A Client is a pace.Store and a quota.Store. When a call fails, the store
// counts as down: further calls fail at once, until a probe in the background
// finds it working again. It is safe for concurrent use.
type Client struct {
	replica string
	scripts scripts
	dial    func(context.Context) (redis.Conn, error)
	logger  *slog.Logger

	pool atomic.Pointer[redis.Pool] // nil while the store is down

	life       context.Context
	end        context.CancelFunc
	background sync.WaitGroup

	mu       sync.Mutex
	onReturn []func()
}

// Open returns a client for the server at address, which has the form
// redis://[[user]:password@]host[:port][/database]; rediss:// is TLS. It fails
// if address is malformed or names a cluster, but not if the server is down. A
// nil logger logs nothing.
func Open(address string, logger *slog.Logger) (*Client, error) {
	if !wellFormed(address) {
		// The address may hold a password, so it is not quoted.
		return nil, errors.New("the Redis URL must have the form redis://[[user]:password@]host[:port][/database], " +
			"or rediss:// for TLS, with any punctuation in the password percent-encoded")
	}
	return open(dialer(address), newScripts(clockSource), logger)
}

func wellFormed(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Fragment != "" || strings.Contains(u.RawQuery, "@") ||
		!slices.Contains([]string{"redis", "rediss", "valkey", "valkeys"}, u.Scheme) {
		return false
	}
	_, err = strconv.ParseUint(cmp.Or(strings.TrimPrefix(u.Path, "/"), "0"), 10, 16)
	return err == nil
}

func dialer(address string) func(context.Context) (redis.Conn, error) {
	return func(ctx context.Context) (redis.Conn, error) {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		return redis.DialURLContext(ctx, address,
			redis.DialReadTimeout(timeout), redis.DialWriteTimeout(timeout), redis.DialTLSHandshakeTimeout(timeout))
	}
}

func open(dial func(context.Context) (redis.Conn, error), scripts scripts, logger *slog.Logger) (*Client, error) {
	c := &Client{replica: rand.Text()[:12], scripts: scripts, dial: dial, logger: cmp.Or(logger, slog.New(slog.DiscardHandler))}
	c.life, c.end = context.WithCancel(context.Background())
	pool := c.newPool()
	c.pool.Store(pool)
	if err := c.probe(pool); errors.Is(err, errCluster) {
		c.Close()
		return nil, err
	} else if err != nil {
		c.fail(pool, err)
	}
	return c, nil
}

func (c *Client) newPool() *redis.Pool {
	return &redis.Pool{DialContext: c.dial, MaxActive: connections, MaxIdle: connections, Wait: true, IdleTimeout: idleTimeout}
}

// Close ends the client's connections and goroutines.
func (c *Client) Close() {
	c.mu.Lock()
	c.end()
	c.mu.Unlock()
	c.background.Wait()
	if pool := c.pool.Swap(nil); pool != nil {
		_ = pool.Close() // always nil
	}
}

// Up reports whether the store answers.
func (c *Client) Up() bool {
	return c.pool.Load() != nil
}

// OnReturn has f called whenever the store is up again.
func (c *Client) OnReturn(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.onReturn = append(c.onReturn, f)
}

// run runs script, and scans the list that it returns into results.
func (c *Client) run(script *redis.Script, keysAndArgs []any, results ...any) error {
	pool := c.pool.Load()
	if pool == nil {
		return errDown
	}
	err := c.runOn(pool, script, keysAndArgs, results...)
	if err != nil {
		c.fail(pool, err)
	}
	return err
}

func (c *Client) runOn(pool *redis.Pool, script *redis.Script, keysAndArgs []any, results ...any) error {
	conn, err := pool.GetContext(c.life)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }() // only hands it back to the pool
	reply, err := redis.Values(script.Do(conn, keysAndArgs...))
	// Servers and proxies hang up on idle connections, which says nothing of the store.
	if broken := conn.Err(); broken != nil && !errors.Is(broken, os.ErrDeadlineExceeded) {
		reply, err = c.runOnNewConn(script, keysAndArgs)
	}
	if err != nil {
		return err
	}
	_, err = redis.Scan(reply, results...)
	return err
}

func (c *Client) runOnNewConn(script *redis.Script, keysAndArgs []any) ([]any, error) {
	conn, err := c.dial(c.life)
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }() // the reply is all that matters
	return redis.Values(script.Do(conn, keysAndArgs...))
}

// probe writes, because a server that is full or read-only still answers PING.
func (c *Client) probe(pool *redis.Pool) error {
	err := c.runOn(pool, c.scripts.probe, []any{keyPrefix + "probe", keyPrefix + "pages"})
	if reply, ok := errors.AsType[redis.Error](err); ok && clusterReply.MatchString(string(reply)) {
		return errCluster
	}
	return err
}

// fail marks the store as down. The whole pool goes, since its other
// connections are likely to be dead too.
func (c *Client) fail(pool *redis.Pool, cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.pool.CompareAndSwap(pool, nil) {
		return
	}
	_ = pool.Close() // always nil
	if c.life.Err() == nil {
		c.logger.Error("the shared store is down; this replica keeps the strict pace and counts quotas alone", "error", cause)
		c.background.Go(c.awaitReturn)
	}
}

func (c *Client) awaitReturn() {
	for toldOfCluster := false; ; {
		select {
		case <-time.After(probeInterval):
		case <-c.life.Done():
			return
		}
		// Each probe dials anew: after a failover, the name leads to another server.
		pool := c.newPool()
		err := c.probe(pool)
		if err == nil {
			c.resume(pool)
			return
		}
		if errors.Is(err, errCluster) && !toldOfCluster {
			c.logger.Error("the shared store stays down", "error", err)
			toldOfCluster = true
		}
		_ = pool.Close() // always nil
	}
}

func (c *Client) resume(pool *redis.Pool) {
	c.mu.Lock()
	c.pool.Store(pool)
	c.logger.Info("the shared store is up again")
	onReturn := slices.Clone(c.onReturn)
	c.mu.Unlock()
	for _, f := range onReturn {
		f()
	}
}

const keyPrefix = "okur:"

// keyOf hashes name, so that the store holds no host, URL or key name in the clear.
func keyOf(kind, name string) string {
	sum := sha256.Sum256([]byte(name))
	return keyPrefix + kind + ":" + hex.EncodeToString(sum[:16])
}
