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
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"golang.org/x/sync/errgroup"
)

// spareDelay lets a quick page finish before the next tab competes with it for
// the CPU. By then a slower page is mostly waiting.
const spareDelay = 600 * time.Millisecond

var errCrashed = fmt.Errorf("%w: its tab crashed or was killed, perhaps for using too much memory (the limit is 256 MB for its scripts, 1 GB for all of it, and 1.25 GB for all pages together)", ErrPageFailed)

// desktop is the screen that a page is laid out for. The real window keeps its size.
var desktop = emulation.SetDeviceMetricsOverrideParams{
	Width: 1280, Height: 1024, ScreenWidth: 1280, ScreenHeight: 1024, DeviceScaleFactor: 1,
	DontSetVisibleSize: new(true),
}

// A tab shows one page, in a browser context of its own.
type tab struct {
	process *process
	hurry   func()        // opens the tab now, if it is still waiting to
	ready   chan struct{} // closed when opening has ended, with openErr or without
	openErr error

	context  cdp.BrowserContextID
	attached chan error // gets the result of preparing the tab's session
	top      *frame
	frames   []*frame // that answered the last probe, parents first

	crashed   context.Context // ends when the tab's renderer dies
	crash     context.CancelFunc
	requests  atomic.Pointer[requests] // nil until the tab has a page
	hasWorker atomic.Bool

	mu           sync.Mutex
	remoteFrames map[*chromedp.Target]struct{} // frames that run in another renderer
}

// openTab returns at once. The tab opens in the background, when it is hurried or
// after spareDelay.
func openTab(process *process) *tab {
	wanted := make(chan struct{})
	t := &tab{
		process:      process,
		hurry:        sync.OnceFunc(func() { close(wanted) }),
		ready:        make(chan struct{}),
		attached:     make(chan error, 1),
		remoteFrames: map[*chromedp.Target]struct{}{},
	}
	t.crashed, t.crash = context.WithCancel(context.Background())
	go func() {
		defer close(t.ready)
		<-process.started
		select {
		case <-wanted:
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
	ctx, chrome := t.process.chrome, t.process.browser()
	created, err := cdp.Call(ctx, chrome, target.CreateBrowserContext, target.CreateBrowserContextParams{})
	if err != nil {
		return err
	}
	t.context = created.BrowserContextID
	t.process.tabs.Store(t.context, t)

	var calls errgroup.Group
	calls.Go(func() error {
		return do(ctx, chrome, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior: browser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: t.context,
		})
	})
	calls.Go(func() error {
		blank, err := cdp.Call(ctx, chrome, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: t.context, NewWindow: new(true)})
		if err != nil {
			return err
		}
		t.top = &frame{id: cdp.FrameID(blank.TargetID)}
		if err := t.process.attach(blank.TargetID); err != nil {
			return err
		}
		select {
		case err := <-t.attached:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	})
	return calls.Wait()
}

// onTarget is called for the tab itself, then for each of its workers and cross-site
// frames, before their first scripts run. ctx ends when the target is gone.
func (t *tab) onTarget(ctx context.Context, session *chromedp.Target, info *target.Info) error {
	switch {
	case cdp.FrameID(info.TargetID) == t.top.id:
		t.top.session = session
		listen(session, inspector.TargetCrashed, func(*inspector.EventTargetCrashed) { t.crash() })
		// Dismiss the dialogs that stay.js cannot prevent.
		listen(session, page.JavascriptDialogOpening, func(*page.EventJavascriptDialogOpening) {
			_ = do(ctx, session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: false})
		})
		t.attached <- errors.Join(do(ctx, session, emulation.SetDeviceMetricsOverride, desktop), t.prepare(ctx, session))
	case info.Type == "iframe":
		t.addRemoteFrame(ctx, session)
		return t.prepare(ctx, session)
	default:
		t.hasWorker.Store(true)
	}
	return nil
}

// prepare sets up the tab, or a frame in another renderer, before its first script runs.
func (t *tab) prepare(ctx context.Context, session *chromedp.Target) error {
	listen(session, fetch.RequestPaused, func(paused *fetch.EventRequestPaused) {
		if requests := t.requests.Load(); requests != nil {
			requests.handle(session, paused)
		}
	})
	var calls errgroup.Group
	calls.Go(func() error { return do(ctx, session, page.Enable, page.EnableParams{}) })
	calls.Go(func() error { return do(ctx, session, fetch.Enable, fetch.EnableParams{}) })
	calls.Go(func() error {
		return do(ctx, session, emulation.SetDocumentCookieDisabled, emulation.SetDocumentCookieDisabledParams{Disabled: true})
	})
	calls.Go(func() error {
		return do(ctx, session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: initScript()})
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

func (t *tab) addRemoteFrame(ctx context.Context, child *chromedp.Target) {
	t.mu.Lock()
	t.remoteFrames[child] = struct{}{}
	t.mu.Unlock()
	context.AfterFunc(ctx, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.remoteFrames, child)
	})
}

// sessions returns the tab's own session, then those of its frames in other renderers.
func (t *tab) sessions() []*chromedp.Target {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.AppendSeq([]*chromedp.Target{t.top.session}, maps.Keys(t.remoteFrames))
}

// close discards the browser context with all that the page stored in it.
func (t *tab) close() {
	<-t.ready
	if t.context == "" {
		return
	}
	defer t.process.tabs.Delete(t.context)
	ctx, cancel := context.WithTimeout(t.process.chrome, answerLimit)
	defer cancel()
	if err := do(ctx, t.process.browser(), target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: t.context}); err != nil {
		t.process.stop(errBrowserDied)
	}
}
