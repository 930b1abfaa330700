package render

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// A pool hands out new tabs. It starts a browser process when one is needed,
// keeps one tab ready, and retires a process that is worn, dead or idle.
type pool struct {
	config   Config
	ctx      context.Context // ends at close
	cancel   context.CancelCauseFunc
	work     sync.WaitGroup // processes and the sweep
	launches atomic.Int64

	mu      sync.Mutex
	current *process // nil when no process takes new pages
	spare   *tab     // of current
	idle    *time.Timer
}

func newPool(config Config) *pool {
	p := &pool{config: config}
	p.ctx, p.cancel = context.WithCancelCause(context.Background())
	p.work.Go(sweepProfiles)
	return p
}

// take returns a tab that has shown no page. The caller must release it.
func (p *pool) take(ctx context.Context) (*tab, error) {
	tab, err := p.reserve()
	if err != nil {
		return nil, err
	}
	select {
	case <-tab.ready:
		if err = tab.openErr; err == nil && tab.crashed.Err() != nil {
			err = errBrowserDied // through no fault of this page
		}
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		p.release(tab)
		return nil, err
	}
	return tab, nil
}

// reserve returns the spare tab, which may still be opening, and orders the next.
func (p *pool) reserve() (*tab, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ctx.Err() != nil {
		return nil, ErrClosed
	}
	if p.current != nil && (p.current.served >= p.config.RecycleAfter || !p.current.healthy()) {
		p.retire()
	}
	if p.current == nil {
		p.launch()
	}
	p.current.served++
	p.current.inUse++
	tab := p.spare
	tab.hurry()
	p.spare = openTab(p.current)
	return tab, nil
}

func (p *pool) launch() {
	process := newProcess(p.ctx, p.config)
	p.launches.Add(1)
	p.work.Go(process.run)
	p.current, p.spare = process, openTab(process)
}

// retire gives the current process no more pages. It stops after its last one.
func (p *pool) retire() {
	if p.current.inUse == 0 {
		p.current.stop(errRetired)
	}
	p.current, p.spare = nil, nil
}

var errRetired = errors.New("the browser is no longer needed")

// release closes the tab in the background, since no caller needs to wait for that.
func (p *pool) release(tab *tab) {
	go func() {
		p.hurrySpare()
		tab.close()
		p.mu.Lock()
		defer p.mu.Unlock()
		process := tab.process
		if process.inUse--; process.inUse > 0 {
			return
		}
		if process != p.current {
			process.stop(errRetired)
			return
		}
		p.retireWhenIdle(process)
	}()
}

func (p *pool) hurrySpare() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.spare != nil {
		p.spare.hurry()
	}
}

func (p *pool) retireWhenIdle(process *process) {
	if p.idle != nil {
		p.idle.Stop()
	}
	served := process.served
	p.idle = time.AfterFunc(p.config.IdleTimeout, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.current == process && process.served == served {
			p.retire()
		}
	})
}

func (p *pool) close() {
	p.mu.Lock()
	p.cancel(ErrClosed)
	p.current, p.spare = nil, nil
	p.mu.Unlock()
	p.work.Wait()
}
