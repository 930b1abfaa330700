package service

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/passage"
)

// writingGrace is how long writing may go on after the reads' deadline, so that
// a page that came in at the last moment is not lost.
const writingGrace = 100 * time.Millisecond

// prepare does the part of writing that grows with the page. It follows each
// read at once, so that a slow site does not take another page's time.
func (s settings) prepare(ctx context.Context, r *Result, logger *slog.Logger) {
	if r.Page == nil {
		return
	}
	defer containPanic(r, logger)
	ctx, cancel := withGrace(ctx)
	defer cancel()
	if s.read.ListLinks {
		r.listLinks()
	}
	var err error
	if s.ranks() {
		r.ranking, err = passage.Score(ctx, s.query, r.source())
	}
	if err == nil && (!s.ranks() || s.whole || r.Page.Picked) {
		opts := s.write
		opts.Page = r.source().URL
		r.draft, err = passage.NewDraftContext(ctx, r.Page.Blocks, opts)
	}
	r.LeftOut = passage.SumUp(r.Page.LeftOut) // last, when the token filter is in the cache
	if err != nil {
		r.outOfTime()
	}
}

// prepare runs on a core, and is timed as a part of writing.
func (j *job) prepare(ctx context.Context, s settings, r Result) Result {
	defer j.timed(StageWrite)()
	if r.Page == nil {
		return r
	}
	waiting, cancel := withGrace(ctx)
	defer cancel()
	release, err := capacity.TakeCore(waiting) // the read has reserved the memory
	defer release()
	if err != nil {
		return resultOf(r.URL, nil, err)
	}
	s.prepare(ctx, &r, j.logger)
	return r
}

func (s settings) ranks() bool {
	return s.query != "" && !s.noPassages && s.read.Scope != reader.ScopeHead
}

func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(writingGrace, cancel) })
	return later, func() {
		stop()
		cancel()
	}
}

func (r *Result) outOfTime() {
	*r = Result{URL: r.URL, Refusal: &reader.Refusal{
		Outcome:    reader.Timeout,
		SiteStatus: r.Page.SiteStatus,
		Reason:     "the page was fetched, but its text was too long to go through in the time left",
	}}
}

// eachPage works on the pages at once.
func eachPage(pages []*Result, logger *slog.Logger, work func(i int, r *Result)) {
	if len(pages) == 1 {
		inTurn(pages, logger, work)
		return
	}
	var group sync.WaitGroup
	for i, r := range pages {
		group.Go(func() { workOn(i, r, logger, work) })
	}
	group.Wait()
}

// inTurn works on the pages one after another.
func inTurn(pages []*Result, logger *slog.Logger, work func(i int, r *Result)) {
	for i, r := range pages {
		workOn(i, r, logger, work)
	}
}

func workOn(i int, r *Result, logger *slog.Logger, work func(i int, r *Result)) {
	defer containPanic(r, logger)
	if r.Page != nil {
		work(i, r)
	}
}

// containPanic, when deferred, lets a panic cost only its own page.
func containPanic(r *Result, logger *slog.Logger) {
	if recover() != nil {
		logger.Error("panic while writing a page", "stack", string(debug.Stack()))
		*r = Result{URL: r.URL, Refusal: reader.Fault()}
	}
}
