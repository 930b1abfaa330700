package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/okur-reader/okur/internal/format/pdf/layout"
	"github.com/okur-reader/okur/internal/format/pdf/pdfium"
	"github.com/okur-reader/okur/internal/format/pdf/ruling"
)

// A second engine needs its own copy of the file and its fonts, which only pays
// for many pages and few bytes.
const (
	sharedPages = 8
	sharedBytes = 16 << 20
)

// A reading is the work on one file, which several engines may share.
type reading struct {
	pages             []layout.Page
	states            []pageState
	isScan            []bool
	next              atomic.Int64
	glyphs, fragments atomic.Int64
}

// read does all that a child does with one file.
func read(engines []*pdfium.Engine, body []byte) reply {
	file, err := engines[0].Open(body)
	if err != nil {
		return refusal(engines, err)
	}
	defer file.Close()
	count := max(0, file.PageCount())
	if count > maxPages {
		return reply{Failure: tooLarge, Reason: fmt.Sprintf("the PDF has %d pages, over the limit of %d", count, maxPages)}
	}
	r := &reading{pages: make([]layout.Page, count), states: make([]pageState, count), isScan: make([]bool, count)}
	var helpers sync.WaitGroup
	if count >= sharedPages && len(body) <= sharedBytes {
		for _, engine := range engines[1:] {
			helpers.Go(func() {
				if copied, err := engine.Open(body); err == nil {
					defer copied.Close()
					r.readPages(copied)
				}
			})
		}
	}
	outline := file.Outline()
	r.readPages(file)
	helpers.Wait()
	if slices.ContainsFunc(engines, func(e *pdfium.Engine) bool { return e.Err() != nil }) {
		return refusal(engines, pdfium.ErrCorrupt)
	}
	return r.finish(file, outline, isCutShort(body))
}

func refusal(engines []*pdfium.Engine, err error) reply {
	for _, engine := range engines {
		if engine.Err() != nil {
			return reply{Failure: tooLarge, Reason: fmt.Sprintf(
				"the PDF is corrupt or needs more than the limit of %d MB of memory", pdfium.MemoryBytes>>20)}
		}
	}
	if errors.Is(err, pdfium.ErrPassword) {
		return reply{Failure: unsupported, Reason: err.Error() + ", which Okur does not have"}
	}
	return reply{Failure: unsupported, Reason: err.Error()}
}

func isCutShort(body []byte) bool {
	const trailerBytes = 2048
	return !bytes.Contains(body[max(0, len(body)-trailerBytes):], []byte("%%EOF"))
}

func (r *reading) isTooLarge() bool {
	return r.glyphs.Load() > maxGlyphs || r.fragments.Load() > maxFragments
}

func (r *reading) readPages(file *pdfium.File) {
	for file.Err() == nil && !r.isTooLarge() {
		i := int(r.next.Add(1) - 1)
		if i >= len(r.pages) {
			return
		}
		page := file.Page(i)
		r.glyphs.Add(int64(len(page.Glyphs)))
		onlyStamped := hasOnlyStamps(page.Drawing)
		r.pages[i] = layout.NewPage(page.Drawing)
		r.fragments.Add(int64(r.pages[i].Fragments()))
		switch {
		case page.Broken:
			r.states[i] = broken
		case r.pages[i].Fragments() == 0 && len(page.Shapes) == 0 && page.Undecoded == 0:
			r.states[i] = blank
		case 10*page.Undecoded > len(page.Glyphs):
			r.states[i], r.isScan[i] = undecoded, true
		case r.pages[i].Fragments() == 0, onlyStamped:
			r.states[i], r.isScan[i] = withoutText, true
		case page.Undecoded+page.Guessed > 0:
			r.states[i] = undecoded
		}
	}
}

// hasOnlyStamps reports whether a picture fills a page whose text is a few words
// at its top or foot, as scanners and archives add.
func hasOnlyStamps(d layout.Drawing) bool {
	const longestStamp, margin = 200, 0.08
	return len(d.Glyphs) < longestStamp && slices.ContainsFunc(d.Shapes, func(s ruling.Shape) bool {
		return s.Kind == ruling.Picture && s.Width()*s.Height() > 0.8*d.Width*d.Height
	}) && !slices.ContainsFunc(d.Glyphs, func(g layout.Glyph) bool {
		return g.Rune != ' ' && margin*d.Height < g.Baseline && g.Baseline < (1-margin)*d.Height
	})
}

func (r *reading) finish(file *pdfium.File, outline []layout.Bookmark, cutShort bool) reply {
	switch {
	case r.isTooLarge():
		return reply{Failure: tooLarge, Reason: fmt.Sprintf(
			"the PDF's text is over the limit of %d characters or %d lines and cells", maxGlyphs, maxFragments)}
	case r.fragments.Load() > 0:
	case cutShort || len(r.pages) == 0 || slices.Contains(r.states, broken):
		return reply{Failure: unsupported, Reason: pdfium.ErrCorrupt.Error()}
	}
	answer := reply{Parts: layout.Parts(r.pages, outline), States: r.states, Metadata: metadataOf(file)}
	for i, isScan := range r.isScan {
		if isScan {
			answer.Scans = append(answer.Scans, i)
		}
	}
	if cutShort {
		answer.Notes = append(answer.Notes, "The PDF lacks its end marker, so it may be cut short and text may be missing.")
	}
	if count := file.Attachments(); count > 0 {
		answer.Notes = append(answer.Notes, fmt.Sprintf("Files attached to the PDF were not read (%d).", count))
	}
	return answer
}
