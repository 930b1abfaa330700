package render

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"golang.org/x/sync/errgroup"
)

// spareDelay lets a page do its loading before the next tab competes with it. By
// then most pages are only waiting.
const spareDelay = 100 * time.Millisecond

var errCrashed = fmt.Errorf("%w: it crashed its tab, most likely by using too much memory (the limit is 256 MB for scripts and 1 GB in all)", ErrPageFailed)

// A tab shows one page, in a browser context of its own.
type tab struct {
	process *process
	wanted  chan struct{} // closed when a page has claimed the tab
	ready   chan struct{} // closed when opening has ended, with openErr or without
	openErr error

	ctx    context.Context // chromedp's handle on the tab
	cancel context.CancelFunc
	main   *chromedp.Target
	top    *frame
	last   reading // of the top frame alone

	crashed   context.Context // ends when the tab's renderer dies
	crash     context.CancelFunc
	requests  atomic.Pointer[requests] // nil until the tab has a page
	hasWorker atomic.Bool

	mu           sync.Mutex
	remoteFrames map[*chromedp.Target]struct{} // frames that run in another renderer
}

// openTab returns at once. The tab opens in the background, when it is wanted or
// after spareDelay.
func openTab(process *process) *tab {
	t := &tab{process: process, wanted: make(chan struct{}), ready: make(chan struct{}), remoteFrames: map[*chromedp.Target]struct{}{}}
	t.crashed, t.crash = context.WithCancel(context.Background())
	go func() {
		defer close(t.ready)
		<-process.started
		select {
		case <-t.wanted:
		case <-time.After(spareDelay):
		}
		if t.openErr = process.failure(); t.openErr != nil {
			return
		}
		hung := time.AfterFunc(answerLimit, func() { process.stop(errBrowserDied) })
		defer hung.Stop()
		if err := t.open(); err != nil {
			// A browser that cannot open an empty tab is of no more use.
			process.stop(errBrowserDied)
			t.openErr = process.failure()
		}
	}()
	return t
}

func (t *tab) open() error {
	t.ctx, t.cancel = chromedp.NewContext(t.process.chrome,
		chromedp.WithNewBrowserContext(),
		chromedp.WithRuntimeDisabled(),
		chromedp.WithListener(t.onEvent),
		chromedp.WithChildTargets(t.onChild))
	if err := chromedp.Do(t.ctx); err != nil {
		return err
	}
	handle := chromedp.FromContext(t.ctx)
	t.main = handle.Target
	t.top = &frame{session: t.main, id: cdp.FrameID(t.main.TargetID)}

	var calls errgroup.Group
	// chromedp turns these domains on. Their events cost time, and nothing here reads them.
	for _, disable := range []cdp.Command[cdp.Empty, cdp.Empty]{css.Disable, dom.Disable, log.Disable, network.Disable} {
		calls.Go(func() error { return do(t.ctx, t.main, disable, cdp.Empty{}) })
	}
	calls.Go(func() error {
		return do(t.ctx, t.main, target.SetDiscoverTargets, target.SetDiscoverTargetsParams{Discover: false})
	})
	calls.Go(func() error {
		return do(t.ctx, t.process.browser(), browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior: browser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: handle.BrowserContextID,
		})
	})
	calls.Go(func() error { return t.prepare(t.ctx, t.main) })
	return calls.Wait()
}

// prepare sets up the tab, or a frame in another renderer, before its first script runs.
func (t *tab) prepare(ctx context.Context, session *chromedp.Target) error {
	paused := cdp.Events(ctx, session, fetch.RequestPaused)
	go func() {
		for request, err := range paused {
			if requests := t.requests.Load(); err == nil && requests != nil {
				requests.handle(session, &request)
			}
		}
	}()
	var calls errgroup.Group
	calls.Go(func() error { return do(ctx, session, fetch.Enable, fetch.EnableParams{}) })
	calls.Go(func() error {
		return do(ctx, session, emulation.SetDocumentCookieDisabled, emulation.SetDocumentCookieDisabledParams{Disabled: true})
	})
	calls.Go(func() error {
		source := "(" + timersScript + ")();(" + stayScript + ")()"
		return do(ctx, session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	})
	if agent := t.process.config.UserAgent; agent != "" {
		calls.Go(func() error { return do(ctx, session, emulation.SetUserAgentOverride, identity(agent)) })
	}
	return calls.Wait()
}

// identity makes navigator.userAgentData name the same program as the User-Agent.
func identity(agent string) emulation.SetUserAgentOverrideParams {
	product, _, _ := strings.Cut(agent, " ")
	name, version, _ := strings.Cut(product, "/")
	brands := []*emulation.UserAgentBrandVersion{{Brand: name, Version: version}}
	return emulation.SetUserAgentOverrideParams{
		UserAgent:         agent,
		UserAgentMetadata: &emulation.UserAgentMetadata{Brands: brands, FullVersionList: brands},
	}
}

// onEvent must not block: it runs on the goroutine that reads the tab's messages.
func (t *tab) onEvent(event any) {
	switch event.(type) {
	case *page.EventJavascriptDialogOpening: // of a kind that stay.js cannot head off
		go func() {
			_ = do(t.ctx, t.main, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: false})
		}()
	case *inspector.EventTargetCrashed:
		t.crash()
	}
}

// onChild meets each worker and each frame of another site while it is still paused.
func (t *tab) onChild(ctx context.Context, child *chromedp.Target, info *target.Info) error {
	if info.Type != "iframe" {
		t.hasWorker.Store(true)
		return nil
	}
	t.mu.Lock()
	t.remoteFrames[child] = struct{}{}
	t.mu.Unlock()
	context.AfterFunc(ctx, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.remoteFrames, child)
	})
	return errors.Join(do(ctx, child, page.Enable, page.EnableParams{}), t.prepare(ctx, child))
}

// sessions returns the tab's own session, then those of its frames in other renderers.
func (t *tab) sessions() []*chromedp.Target {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.AppendSeq([]*chromedp.Target{t.main}, maps.Keys(t.remoteFrames))
}

// close discards the browser context with all that the page stored in it.
func (t *tab) close() {
	<-t.ready
	if t.cancel == nil {
		return
	}
	// The context goes first, while the tab's messages are still read: chromedp
	// stops reading before it detaches, and a talkative page would block every tab.
	ctx, cancel := context.WithTimeout(t.process.chrome, answerLimit)
	defer cancel()
	params := target.DisposeBrowserContextParams{BrowserContextID: chromedp.FromContext(t.ctx).BrowserContextID}
	if err := do(ctx, t.process.browser(), target.DisposeBrowserContext, params); err != nil {
		t.process.stop(errBrowserDied)
	}
	t.cancel()
}

// do runs a command whose result is not needed.
func do[P, R any](ctx context.Context, session cdp.Session, command cdp.Command[P, R], params P) error {
	return session.Call(ctx, command.Method, params, nil)
}
