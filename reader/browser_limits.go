package reader

import (
	"context"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
)

// What one rendered page may load, so that nobody can use Okur to hammer a site.
const (
	MaxBrowserRequests = 200
	// MaxBrowserOrigins also bounds the requests for robots.txt that a page causes.
	MaxBrowserOrigins = 32
	// MaxBrowserBytes counts the bodies of requests and answers, decompressed.
	MaxBrowserBytes = 32 << 20
	// MaxBrowserRequestsPerHost is how many are open at once, for all pages together.
	MaxBrowserRequestsPerHost = 6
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
	if b.requests++; b.requests > MaxBrowserRequests {
		return refuse(TooLarge, "the limit for a page is %d requests", MaxBrowserRequests)
	}
	origin := req.URL.Scheme + "://" + req.URL.Host
	if !b.origins[origin] && len(b.origins) == MaxBrowserOrigins {
		return refuse(TooLarge, "the limit for a page is %d hosts", MaxBrowserOrigins)
	}
	if b.origins == nil {
		b.origins = map[string]bool{}
	}
	b.origins[origin] = true
	return b.takeBytes(max(req.ContentLength, 0))
}

func (b *pageBudget) takeBytes(n int64) error {
	if b.bytes.Add(n) > MaxBrowserBytes {
		return refuse(TooLarge, "the limit for all that a page loads is %d MB", MaxBrowserBytes>>20)
	}
	return nil
}

// A meteredBody counts against its page's budget and, until it is closed, against
// the Reader's bytes in flight.
type meteredBody struct {
	io.ReadCloser
	ctx     context.Context
	network *browserNetwork
	held    atomic.Int64
}

func (b *meteredBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err := b.network.budget.takeBytes(int64(n)); err != nil {
		b.network.refused(b.network.page, RefusalOf(err))
		return 0, err
	}
	if err := b.network.visit.hold.Grow(b.ctx, n); err != nil {
		return 0, err
	}
	b.held.Add(int64(n))
	return n, err
}

func (b *meteredBody) Close() error {
	b.network.visit.hold.Shrink(int(b.held.Swap(0)))
	return b.ReadCloser.Close()
}

// browserHosts is shared by all pages: ten of them that name one host are still one visitor.
var browserHosts hostGates

type hostGates struct {
	mu    sync.Mutex
	gates map[string]*hostGate // of the hosts that have a request open or waiting
}

type hostGate struct {
	places chan struct{}
	users  int
}

// enter waits for one of the host's places.
func (h *hostGates) enter(ctx context.Context, host string) (leave func(), err error) {
	gate := h.use(host, +1)
	select {
	case gate.places <- struct{}{}:
		return sync.OnceFunc(func() {
			<-gate.places
			h.use(host, -1)
		}), nil
	case <-ctx.Done():
		h.use(host, -1)
		return nil, ctx.Err()
	}
}

func (h *hostGates) use(host string, change int) *hostGate {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.gates == nil {
		h.gates = map[string]*hostGate{}
	}
	gate := h.gates[host]
	if gate == nil {
		gate = &hostGate{places: make(chan struct{}, MaxBrowserRequestsPerHost)}
		h.gates[host] = gate
	}
	if gate.users += change; gate.users == 0 {
		delete(h.gates, host)
	}
	return gate
}
