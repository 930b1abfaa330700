package render

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/runtime"
)

// A reading is one look at the page. See scripts/probe.js.
type reading struct {
	Length         int     `json:"length"`
	Parsed         bool    `json:"parsed"`
	SaysLoading    bool    `json:"saysLoading"`
	Spinner        bool    `json:"spinner"`
	NextTimeout    float64 `json:"nextTimeout"` // milliseconds from now, or -1
	NextRepeat     float64 `json:"nextRepeat"`
	AwaitsDrawing  bool    `json:"awaitsDrawing"`
	EndedAnimation bool    `json:"endedAnimation"`
	HasFrames      bool    `json:"hasFrames"`
}

// A nudge brings out the text that an idle page holds back.
type nudge struct {
	// Some pages load more on animationend. Once a page is otherwise idle, ending
	// its animations early cannot reorder events, so there is no need to wait for them.
	endAnimationsWithin time.Duration
	// Observers and the ends of animations are reported only with a drawn frame,
	// which on a busy machine can be long in coming.
	draw bool
	// Frameworks leave short timeouts behind, and only running one tells whether it brings text.
	skipToTimeout bool
}

// probe reads the page, together with the frames that count as its content.
// It keeps those that answered for the snapshot.
func (t *tab) probe(ctx context.Context, nudge nudge) (reading, error) {
	arguments := []*runtime.CallArgument{argument(int(nudge.endAnimationsWithin.Milliseconds())), argument(nudge.draw), argument(nudge.skipToTimeout)}
	total, err := call[reading](ctx, t.top, probeScript, arguments...)
	if err != nil {
		return reading{}, err
	}
	t.frames = nil
	if t.hasWorker.Load() {
		total.NextRepeat = 0
	}
	if !total.HasFrames {
		return total, nil
	}
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	frames, complete := t.contentFrames(ctx, total.Length)
	total.Parsed = total.Parsed && complete
	for _, frame := range frames {
		if r, err := call[reading](ctx, frame, probeScript, arguments...); err == nil {
			total.addFrame(r)
			t.frames = append(t.frames, frame)
		} else {
			total.Parsed = false // busy, or between documents
		}
	}
	return total, nil
}

// isPlaceholder reports whether the page shows no more than that it is loading.
func (r *reading) isPlaceholder() bool {
	return r.Length == 0 || r.Length < someText && r.Spinner || r.Length < ampleText && r.SaysLoading
}

func (r *reading) addFrame(frame reading) {
	r.Length += frame.Length
	r.Parsed = r.Parsed && frame.Parsed
	r.SaysLoading = r.SaysLoading || frame.SaysLoading
	r.Spinner = r.Spinner || frame.Spinner
	r.NextTimeout = sooner(r.NextTimeout, frame.NextTimeout)
	r.NextRepeat = sooner(r.NextRepeat, frame.NextRepeat)
	r.EndedAnimation = r.EndedAnimation || frame.EndedAnimation
	// Another site's frame is not drawn while it is out of view, so this wait needs an end.
	if frame.AwaitsDrawing {
		r.NextRepeat = 0
	}
}

func sooner(a, b float64) float64 {
	if a < 0 || b < 0 {
		return max(a, b)
	}
	return min(a, b)
}
