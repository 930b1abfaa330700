package render

import (
	"sync"
	"time"
)

// traffic is the state of a page's requests.
type traffic struct {
	open int
	// lastSeen is when a request last began or ended.
	lastSeen time.Time
	// lastNew is when a path was last asked for, or answered, for the first time.
	// A page that is loading goes on to new paths; one that is polling does not.
	lastNew time.Time
}

// A meter follows a page's traffic. Its zero value is ready for use.
type meter struct {
	mu      sync.Mutex
	traffic traffic
	seen    map[step]bool
}

// A step is the beginning or the end of a request.
type step struct {
	path  string
	opens int // +1 or -1
}

func (m *meter) count(s step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.traffic.open += s.opens
	m.traffic.lastSeen = time.Now()
	if m.seen == nil {
		m.seen = map[step]bool{}
	}
	if !m.seen[s] {
		m.seen[s], m.traffic.lastNew = true, m.traffic.lastSeen
	}
}

func (m *meter) read() traffic {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.traffic
}
