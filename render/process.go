package render

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/render/internal/confine"
)

// answerLimit is how long the browser may take to start, or to open or close a
// tab, before it counts as hung.
const answerLimit = 20 * time.Second

var errBrowserDied = fmt.Errorf("%w: the browser stopped while it ran the page", ErrPageFailed)

// A process is one run of Chrome, with a profile folder of its own.
type process struct {
	config Config
	// life ends when the process is to stop. Its cause is what its tabs report.
	life context.Context
	stop context.CancelCauseFunc

	started chan struct{}   // closed once chrome is set or life has ended
	chrome  context.Context // chromedp's handle on the browser
	tabs    sync.Map        // *tab by cdp.BrowserContextID
	bloated atomic.Bool
	running atomic.Int32 // pages
	memory  int64        // at the last check

	served, inUse int // tabs; guarded by the pool's lock
}

func newProcess(ctx context.Context, config Config) *process {
	p := &process{config: config, started: make(chan struct{})}
	p.life, p.stop = context.WithCancelCause(ctx)
	return p
}

func (p *process) healthy() bool {
	return p.life.Err() == nil && !p.bloated.Load()
}

// run starts Chrome, and returns when Chrome and its profile folder are gone.
func (p *process) run() {
	profile, err := newProfile()
	if err != nil {
		p.failToStart(fmt.Errorf("%w: it needs a temporary folder that it can write to (set TMPDIR): %w", ErrCannotStart, err))
		return
	}
	defer profile.remove()

	wait, err := p.start(profile.path)
	if err != nil {
		p.failToStart(err)
		return
	}
	defer wait()
	capacity.WeighAsOne(p.browser().Process().Pid)
	close(p.started)

	p.watchMemory()
	p.stop(errBrowserDied)
	if errors.Is(context.Cause(p.life), errBrowserDied) {
		p.config.Logger.Warn("browser died or hung; the next page starts another")
	} else {
		p.config.Logger.Info("browser stopped")
	}
}

// start runs Chrome in the best sandbox that it can have, and sets p.chrome.
// wait returns when Chrome is gone.
func (p *process) start(profile string) (wait func(), err error) {
	lacking := confine.Check()
	box, err := chooseSandbox(p.config, os.Geteuid(), lacking)
	if err != nil {
		return nil, err
	}
	allocator, wait := chromedp.NewExecAllocator(p.life, launchOptions(p.config, profile, box)...)
	// chromedp's messages can quote the page, so they go to no log.
	chrome, cancel := chromedp.NewContext(allocator,
		chromedp.WithLogf(func(string, ...any) {}),
		chromedp.WithRuntimeDisabled(),
		chromedp.WithChildTargets(p.onTarget))
	context.AfterFunc(p.life, cancel)
	hung := time.AfterFunc(answerLimit, cancel)
	err = connect(chrome)
	hung.Stop()
	if err != nil {
		wait()
		// Only Chrome can tell whether its sandbox works here. No page has run yet, so none can cause this.
		if box == chromeSandbox && blamesSandbox(err) {
			p.config.chromeSandboxFailed.Store(true)
			return p.start(profile)
		}
		return nil, explainStart(err, box)
	}
	p.chrome = chrome
	p.config.Logger.Info("browser started", "sandbox", box)
	if box == weakSandbox {
		p.config.Logger.Warn("a page that exploits the browser may reach this user's files and network", "cause", lacking)
	}
	return wait, nil
}

// connect starts the browser and attaches to its first tab, which stays empty.
func connect(chrome context.Context) error {
	if err := chromedp.Do(chrome); err != nil {
		return err
	}
	// chromedp has asked for news of every tab, which nothing here reads.
	handle := chromedp.FromContext(chrome)
	quiet := target.SetDiscoverTargetsParams{Discover: false}
	return errors.Join(do(chrome, handle.Browser, target.SetDiscoverTargets, quiet), do(chrome, handle.Target, target.SetDiscoverTargets, quiet))
}

// attach has the session of a new tab passed to onTarget. It goes by way of the first
// tab, since chromedp leaves a child's session bare. For a tab of its own it turns on
// domains that Okur has no use for, which cost a twentieth of a page's CPU time.
func (p *process) attach(id target.ID) error {
	return do(p.chrome, chromedp.FromContext(p.chrome).Target, target.AttachToTarget, target.AttachToTargetParams{TargetID: id, Flatten: new(true)})
}

// onTarget passes a new session to the tab that it belongs to.
func (p *process) onTarget(ctx context.Context, session *chromedp.Target, info *target.Info) error {
	owner, _ := p.tabs.Load(info.BrowserContextID)
	if tab, ok := owner.(*tab); ok {
		return tab.onTarget(ctx, session, info)
	}
	return nil
}

func (p *process) failToStart(err error) {
	if p.life.Err() == nil {
		p.config.Logger.Error("browser did not start", "error", err)
	}
	p.stop(err)
	close(p.started)
}

// browser returns the session for commands that belong to no tab.
func (p *process) browser() *chromedp.Browser {
	return chromedp.FromContext(p.chrome).Browser
}

// failure returns why the process is gone, or nil while it runs.
func (p *process) failure() error {
	if p.life.Err() == nil {
		select {
		case <-p.browser().LostConnection:
			p.stop(errBrowserDied)
		default:
		}
	}
	return context.Cause(p.life)
}
