package browsernet

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/okur-reader/okur/reader/document"
)

// What one rendered page may load, so that nobody can use Okur to hammer a site.
const (
	MaxRequests = 200
	// MaxOrigins also bounds the requests for robots.txt that a page causes.
	MaxOrigins = 32
	// MaxBytes counts the bodies of requests and answers, decompressed.
	MaxBytes = 32 << 20
	// MaxRequestsPerHost is how many are open at once, for all pages together.
	MaxRequestsPerHost = 6
)

// A pageBudget counts what one page has loaded.
type pageBudget struct {
	bytes atomic.Int64

	mu       sync.Mutex
	requests int
	origins  map[string]bool
}

func (b *pageBudget) takeRequest(req *http.Request) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.requests++; b.requests > MaxRequests {
		return fmt.Errorf("%w: the limit for a page is %d requests", document.ErrTooLarge, MaxRequests)
	}
	origin := req.URL.Scheme + "://" + req.URL.Host
	if !b.origins[origin] && len(b.origins) == MaxOrigins {
		return fmt.Errorf("%w: the limit for a page is %d hosts", document.ErrTooLarge, MaxOrigins)
	}
	if b.origins == nil {
		b.origins = map[string]bool{}
	}
	b.origins[origin] = true
	return b.takeBytes(max(req.ContentLength, 0))
}

func (b *pageBudget) takeBytes(n int64) error {
	if b.bytes.Add(n) > MaxBytes {
		return fmt.Errorf("%w: the limit for all that a page loads is %d MB", document.ErrTooLarge, MaxBytes>>20)
	}
	return nil
}

// copiesOfABody is how often an answer is in memory on its way to the browser.
// One copy stays until the page ends, for the scripts that ask again.
const copiesOfABody = 4

// A meteredBody counts against its page's budget and memory.
type meteredBody struct {
	io.ReadCloser
	ctx     context.Context
	network *Network
	held    atomic.Int64
}

func (b *meteredBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err := b.network.budget.takeBytes(int64(n)); err != nil {
		b.network.Failed(b.network.Page, err)
		return 0, err
	}
	if err := b.network.Hold.Grow(b.ctx, copiesOfABody*n); err != nil {
		if b.ctx.Err() == nil {
			b.network.Failed(b.network.Page, err)
		}
		return 0, err
	}
	b.held.Add(int64(n))
	return n, err
}

func (b *meteredBody) Close() error {
	b.network.Hold.Shrink((copiesOfABody - 1) * int(b.held.Swap(0)))
	return b.ReadCloser.Close()
}

// Hosts bounds the requests that are open at each host. All pages share it,
// since ten of them that name one host are still one visitor.
type Hosts struct {
	mu    sync.Mutex
	gates map[string]*hostGate // of the hosts that have a request open or waiting
}

type hostGate struct {
	open  chan struct{}
	users int
}

// enter waits until another request to host may be opened.
func (h *Hosts) enter(ctx context.Context, host string) (leave func(), err error) {
	gate := h.use(host, +1)
	select {
	case gate.open <- struct{}{}:
		return sync.OnceFunc(func() {
			<-gate.open
			h.use(host, -1)
		}), nil
	case <-ctx.Done():
		h.use(host, -1)
		return nil, ctx.Err()
	}
}

func (h *Hosts) use(host string, change int) *hostGate {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.gates == nil {
		h.gates = map[string]*hostGate{}
	}
	gate := h.gates[host]
	if gate == nil {
		gate = &hostGate{open: make(chan struct{}, MaxRequestsPerHost)}
		h.gates[host] = gate
	}
	if gate.users += change; gate.users == 0 {
		delete(h.gates, host)
	}
	return gate
}
