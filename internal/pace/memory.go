package pace

import (
	"crypto/sha256"
	"hash/maphash"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	maxHosts    = 100_000
	maxRefusals = 50_000
	firstSweep  = 1024 // hosts
)

// memory keeps the state of one process.
type memory struct {
	mu       sync.Mutex
	hosts    map[string]*host
	sweepAt  int       // the number of hosts at which the next sweep is due
	fullTill time.Time // no sweep before this can be expected to make room
	refusals *simplelru.LRU[[sha256.Size]byte, rememberedRefusal]
	seed     maphash.Seed
	pages    []time.Time // starts within the last minute, if there is a cap
}

type rememberedRefusal struct {
	Refusal
	until time.Time
}

func newMemory() *memory {
	refusals, _ := simplelru.NewLRU[[sha256.Size]byte, rememberedRefusal](maxRefusals, nil) // fails only for a size below 1
	return &memory{hosts: map[string]*host{}, sweepAt: firstSweep, refusals: refusals, seed: maphash.MakeSeed()}
}

// acquire grants claim, or says what stands in its way.
func (m *memory) acquire(claim Claim) Answer {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	answer := m.obstacle(claim, now)
	if answer.Obstacle == Granted {
		m.hold(claim, now)
	}
	return answer
}

// peek answers as acquire would, and takes nothing.
func (m *memory) peek(claim Claim) Answer {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.obstacle(claim, time.Now())
}

// record notes a claim that the shared store has granted.
func (m *memory) record(claim Claim) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.hold(claim, time.Now())
}

func (m *memory) release(report Report) Pause {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	if report.changesNothing() && m.hosts[report.Host] == nil {
		return Pause{}
	}
	if report.Remember > 0 {
		m.refusals.Add(sha256.Sum256([]byte(report.URL)), rememberedRefusal{report.Refusal, now.Add(report.Remember)})
	}
	before := m.longestPause(report.Scopes, now)
	h := m.use(report.Host, now)
	h.release(report, now)
	if report.Reset {
		for _, name := range []string{report.Origin, report.Own} {
			if narrow := m.hosts[name]; narrow != nil {
				narrow.count(report, now)
			}
		}
	}
	if report.Narrow && m.makeRoom(now) && len(m.hosts)+2 <= maxHosts {
		url, own := maphash.String(m.seed, report.URL), m.use(report.Own, now)
		if !h.servesAnother(report.Caller, now) && own.cause == "" {
			m.use(report.Origin, now).countOnce(url, report, now)
		}
		own.countOnce(url, report, now)
	}
	after := m.longestPause(report.Scopes, now)
	after.Added = after.Left - before.Left
	return after
}

// longestPause returns the running pause that ends last, or the widest of equal ones.
func (m *memory) longestPause(scopes Scopes, now time.Time) (longest Pause) {
	for _, name := range scopes.List() {
		if h := m.hosts[name]; h != nil && h.pausedUntil.Sub(now) > longest.Left {
			longest = Pause{Left: h.pausedUntil.Sub(now), Scope: name, Cause: h.cause}
		}
	}
	return longest
}

func (m *memory) obstacle(claim Claim, now time.Time) Answer {
	h, known := m.hosts[claim.Host]
	if !known {
		h = &host{}
	}
	paused := m.longestPause(claim.Scopes, now)
	if claim.Page && m.refusals.Len() > 0 {
		if r, ok := m.refusals.Peek(sha256.Sum256([]byte(claim.URL))); ok && r.until.After(now) {
			return Answer{Obstacle: Remembered, Wait: max(r.until.Sub(now), paused.Left), Refusal: r.Refusal}
		}
	}
	switch {
	case paused.Left > 0:
		return Answer{Obstacle: Paused, Wait: paused.Left, Cause: paused.Cause, Scope: paused.Scope}
	case !known && !m.makeRoom(now):
		return Answer{Obstacle: Full, Wait: time.Minute}
	case claim.Concurrency == 0:
		return Answer{}
	}
	if answer := h.obstacle(claim, now); answer.Obstacle != Granted {
		return answer
	}
	return m.capObstacle(claim, now)
}

func (m *memory) capObstacle(claim Claim, now time.Time) Answer {
	for len(m.pages) > 0 && now.Sub(m.pages[0]) >= time.Minute {
		m.pages = m.pages[1:]
	}
	if claim.PerMinute > 0 && len(m.pages) >= claim.PerMinute {
		return Answer{Obstacle: Capped, Wait: m.pages[0].Add(time.Minute).Sub(now)}
	}
	return Answer{}
}

func (m *memory) hold(claim Claim, now time.Time) {
	if claim.Concurrency > 0 {
		m.use(claim.Host, now).hold(claim, now)
	}
	if claim.PerMinute > 0 {
		m.pages = append(m.pages, now)
	}
}

func (m *memory) use(name string, now time.Time) *host {
	h := m.hosts[name]
	if h == nil || h.forgotten(now) {
		h = &host{}
		// The name may be cut from a long URL, which must not be kept alive.
		m.hosts[strings.Clone(name)] = h
	}
	h.used = now
	return h
}

// makeRoom reports whether another host fits. It never drops a host whose
// turn, gap or pause is running: sooner than that, new hosts are turned away.
func (m *memory) makeRoom(now time.Time) bool {
	if len(m.hosts) >= m.sweepAt && !now.Before(m.fullTill) {
		maps.DeleteFunc(m.hosts, func(_ string, h *host) bool { return h.forgotten(now) })
		if len(m.hosts) > maxHosts*9/10 {
			maps.DeleteFunc(m.hosts, func(_ string, h *host) bool { return !h.owedUntil().After(now) })
		}
		if len(m.hosts) > maxHosts*99/100 {
			m.fullTill = now.Add(time.Second)
		}
		m.sweepAt = min(max(2*len(m.hosts), firstSweep), maxHosts)
	}
	return len(m.hosts) < maxHosts
}

// pauses returns the end of every running pause, with its cause, by host.
func (m *memory) pauses() map[string]runningPause {
	m.mu.Lock()
	defer m.mu.Unlock()
	now, pauses := time.Now(), map[string]runningPause{}
	for name, h := range m.hosts {
		if h.pausedUntil.After(now) {
			pauses[name] = runningPause{h.pausedUntil, h.cause}
		}
	}
	return pauses
}

type runningPause struct {
	until time.Time
	cause string
}

func (m *memory) size() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.hosts)
}
