package render

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/okur-reader/okur/internal/capacity"
)

const (
	// runLimit is the longest that a page's scripts run, whatever the caller allows.
	runLimit = 20 * time.Second
	// snapshotLimit is the longest that reading out a stopped page may take.
	snapshotLimit = 5 * time.Second

	noteOutOfTime  = "The page was still loading when time ran out, so some of its text may be missing."
	noteUnanswered = "The page was still waiting for an answer from its site, so some of its text may be missing."
)

var errStillLoading = &capacity.WaitError{For: "the page's scripts, and it still showed only that it is loading", Err: context.DeadlineExceeded}

// A source is a page as it was fetched, and the way to all else that it loads.
type source struct {
	address     *url.URL
	html        []byte
	contentType string
	network     http.RoundTripper
}

type result struct {
	snapshot    []byte
	navigatedTo *url.URL
	notes       []string
}

// A navigation ends a render as its context's cause.
type navigation struct{ to *url.URL }

func (navigation) Error() string { return "the page navigated away" }

// render runs the page in the tab, and names the cause if that fails.
func (t *tab) render(caller context.Context, source source) (result, error) {
	t.process.running.Add(1)
	defer t.process.running.Add(-1)
	ctx, end := context.WithCancelCause(caller)
	defer end(nil)
	// Calls to a dead renderer are never answered.
	defer context.AfterFunc(t.crashed, func() { end(errCrashed) })()
	defer context.AfterFunc(t.process.chrome, func() { end(errBrowserDied) })()

	requests := newRequests(ctx, source, t.top.id, func(to *url.URL) { end(navigation{to}) })
	t.requests.Store(requests)
	defer requests.stop()

	read, err := t.run(ctx, source.address, requests)
	if moved, ok := errors.AsType[navigation](context.Cause(ctx)); ok {
		return result{navigatedTo: moved.to}, nil
	}
	switch {
	case err == nil:
		return read, nil
	case caller.Err() != nil:
		return result{}, caller.Err()
	case t.process.failure() != nil:
		return result{}, t.process.failure()
	case t.crashed.Err() != nil:
		return result{}, errCrashed
	case errors.Is(err, ErrPageFailed), errors.Is(err, errStillLoading), errors.As(err, new(*capacity.Shortage)):
		return result{}, err
	default:
		// The browser's own words can quote the page.
		return result{}, fmt.Errorf("%w: its text could not be read out", ErrPageFailed)
	}
}

// run loads the page, lets it settle and reads it out.
func (t *tab) run(ctx context.Context, address *url.URL, requests *requests) (result, error) {
	running, cancel := context.WithTimeout(ctx, timeToRun(ctx))
	defer cancel()

	read, err := t.runToEnd(running, address, requests)
	if !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
		return read, err
	}

	stopped, cancel := context.WithTimeout(ctx, snapshotLimit)
	defer cancel()
	t.stopScripts(stopped, requests)
	// The snapshot needs to know of frames that came after the last look.
	if last, err := t.probe(stopped, nudge{}); err == nil && last.isPlaceholder() {
		return result{}, errStillLoading
	}
	snapshot, err := t.snapshot(stopped)
	return result{snapshot: snapshot, notes: []string{noteOutOfTime}}, err
}

func (t *tab) runToEnd(ctx context.Context, address *url.URL, requests *requests) (read result, err error) {
	loaded, err := cdp.Call(ctx, t.top.session, page.Navigate, page.NavigateParams{URL: address.String()})
	if err != nil {
		return result{}, err
	}
	if loaded.ErrorText != "" {
		return result{}, fmt.Errorf("%w: the browser did not load it (%s)", ErrPageFailed, loaded.ErrorText)
	}
	if err := t.settle(ctx, &requests.meter); err != nil {
		return result{}, err
	}
	if requests.meter.read().open > 0 {
		read.notes = append(read.notes, noteUnanswered)
	}
	read.snapshot, err = t.snapshot(ctx)
	return read, err
}

// timeToRun keeps back a part of the caller's time, for the snapshot and for
// what the caller does with it.
func timeToRun(ctx context.Context) time.Duration {
	deadline, ok := ctx.Deadline()
	if !ok {
		return runLimit
	}
	left := time.Until(deadline)
	return min(runLimit, left-min(left/3, 1500*time.Millisecond))
}

// stopScripts frees the page's threads from whatever holds them.
func (t *tab) stopScripts(ctx context.Context, requests *requests) {
	// A frame that has crashed never answers.
	ctx, cancel := context.WithTimeout(ctx, frameLimit/2)
	defer cancel()
	var stopping sync.WaitGroup
	for _, session := range t.sessions() {
		// This command interrupts a running script, and lets no other start.
		stopping.Go(func() {
			_ = do(ctx, session, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
		})
		stopping.Go(func() {
			for ctx.Err() == nil && !answers(ctx, session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}) {
				requests.abort() // a synchronous request holds the thread too
				answers(ctx, session, runtime.TerminateExecution, cdp.Empty{})
			}
		})
	}
	stopping.Wait()
}

// answers reports whether the session replies to the command at once, even if with an error.
func answers[P, R any](ctx context.Context, session cdp.Session, command cdp.Command[P, R], params P) bool {
	ctx, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
	defer cancel()
	return !errors.Is(do(ctx, session, command, params), context.DeadlineExceeded)
}
