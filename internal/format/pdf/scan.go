package pdf

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/format/ocr"
	"github.com/okur-reader/okur/internal/format/pdf/layout"
)

// pictureBytes covers the largest picture of a page as it is sent, kept and turned.
const pictureBytes = 40 << 20

// OCR says how pages without a text layer are read. The zero value reads none.
type OCR struct {
	Program   string // the path of Tesseract
	FirstPage int    // where to start, from 1
}

// readScans adds to answer the scanned pages that can be read before ctx ends.
// It waits for a worker anew for each page, so that other files get theirs in between.
func (o OCR) readScans(ctx context.Context, body []byte, answer *reply) error {
	work, stop := beforeDeadline(ctx)
	defer stop()
	// The pages before the first come last.
	at, _ := slices.BinarySearch(answer.Scans, o.FirstPage-1)
	queue := slices.Concat(answer.Scans[at:], answer.Scans[:at])
	for _, i := range queue {
		answer.States[i] = outOfTime
	}
	pages := make([]layout.Page, len(answer.States))
	reader, err := ocr.NewReader(work, o.Program)
	if err == nil {
		var next atomic.Int64
		group, work := errgroup.WithContext(work)
		for range min(runtime.GOMAXPROCS(0), mostChildren, len(queue)) {
			group.Go(func() (err error) {
				for k := next.Add(1); int(k) <= len(queue) && err == nil; k = next.Add(1) {
					i := queue[k-1]
					pages[i], answer.States[i], err = readScan(work, reader, body, i)
				}
				return err
			})
		}
		err = group.Wait()
	}
	// What a scan has in its text layer, such as a stamp, is in its picture too.
	answer.Parts = slices.DeleteFunc(answer.Parts, func(part layout.Part) bool { return pages[part.Block.Page-1].Fragments() > 0 })
	answer.Parts = append(answer.Parts, layout.Parts(pages, nil)...)
	slices.SortStableFunc(answer.Parts, func(a, b layout.Part) int { return a.Block.Page - b.Block.Page })
	if len(answer.Parts) == 0 {
		return cmp.Or(ctx.Err(), err)
	}
	for i, state := range answer.States {
		if state == outOfTime && !errors.Is(err, context.DeadlineExceeded) {
			answer.States[i] = failed
		}
	}
	return ctx.Err()
}

// beforeDeadline leaves time to lay out and send the pages that are done.
func beforeDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	const least, most = 200 * time.Millisecond, time.Second
	deadline, has := ctx.Deadline()
	if !has {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, deadline.Add(-min(max(time.Until(deadline)/10, least), most)))
}

func readScan(ctx context.Context, reader *ocr.Reader, body []byte, index int) (layout.Page, pageState, error) {
	memory := capacity.PartOf(ctx)
	defer memory.Release()
	if err := memory.Resize(ctx, pictureBytes); err != nil {
		return layout.Page{}, outOfTime, err
	}
	c, err := children.take(ctx)
	if err != nil {
		return layout.Page{}, outOfTime, err
	}
	drawn, err := c.draw(ctx, body, index)
	// Tesseract runs as this child's worker.
	defer children.giveBack(c, err == nil && !drawn.Spent)
	if err != nil {
		return layout.Page{}, outOfTime, err
	}
	if drawn.Picture == nil {
		return layout.Page{}, broken, nil
	}
	text, err := reader.Read(ctx, drawn.Picture, drawn.DPI)
	if err != nil {
		return layout.Page{}, outOfTime, err
	}
	drawing, hasGaps := drawingOf(text, drawn.DPI)
	switch page := layout.NewPage(drawing); {
	case page.Fragments() == 0:
		return page, illegible, nil
	case hasGaps:
		return page, partlyRecognised, nil
	default:
		return page, recognised, nil
	}
}
