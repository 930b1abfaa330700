package reader

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
)

// What one page's frames may cost.
const (
	MaxFrames     = 8
	maxFrameDepth = 3
)

const frameNeeds = "the page's text is in a frame"

// A frame is a document that holds some of its page's text.
type frame struct {
	webpage.Frame
	html *markup
}

// A framing is the reading of one page's frames, and of theirs.
type framing struct {
	*visit
	top   *markup
	asked map[string]bool
	// failure is that of the first frame that was not read.
	failure error
}

// readFrames reads the frames that hold a page's content, without a browser.
// One that is not read costs a note, unless the page has nothing else.
func (v *visit) readFrames(ctx context.Context, resp *response, html *markup) error {
	if len(html.Iframes) == 0 {
		return nil
	}
	ctx, cancel := withTimeToSpare(ctx)
	defer cancel()
	f := framing{visit: v, top: html, asked: map[string]bool{withoutFragment(resp.target): true}}
	if err := f.readAll(ctx, html, 1); err != nil {
		return err
	}
	if f.failure != nil && html.isBare() {
		return f.failure
	}
	return nil
}

func (f *framing) readAll(ctx context.Context, parent *markup, depth int) error {
	isOwn := sameSiteAs(f.top.URL)
	allowed := func(address *url.URL) bool { return parent.IsFrameset() || isOwn(address) }
	for _, place := range parent.Frames() {
		address := withoutFragment(place.URL)
		if !allowed(place.URL) || f.asked[address] {
			continue
		}
		if len(f.asked) > MaxFrames || depth > maxFrameDepth {
			f.note(fmt.Sprintf("Only %d frames are read, up to %d deep. The others are given as links.", MaxFrames, maxFrameDepth))
			return nil
		}
		f.asked[address] = true
		html, err := f.read(ctx, place.URL, allowed)
		if err != nil {
			refusal := RefusalOf(err)
			failure := withholding{place.URL.Hostname(), isOwn(place.URL), refusal}
			if failure.endsRead() {
				return failure.asOutcome(frameNeeds)
			}
			if f.failure == nil {
				f.failure = failure.asOutcome(frameNeeds)
			}
			f.note(fmt.Sprintf("The frame at %s was not read (%s).", address, refusal.Outcome))
		}
		if html == nil {
			continue
		}
		if err := f.readAll(ctx, html, depth+1); err != nil {
			return err
		}
		if !html.isBare() || html.unfinished() != webpage.Finished || parent.IsFrameset() {
			parent.frames = append(parent.frames, frame{place, html})
			f.top.partial, f.top.signals = true, withNew(f.top.signals, html.signals)
			f.sourceBytes += html.sourceBytes
		}
	}
	return nil
}

// read returns a frame's markup, or nil if it is a file of another type or leaves the allowed addresses.
func (f *framing) read(ctx context.Context, address *url.URL, allowed func(*url.URL) bool) (*markup, error) {
	resp, err := f.fetchPart(ctx, address, acceptPages, allowed)
	if resp == nil || resp.Kind != format.HTML {
		return nil, err
	}
	html, err := parseHTML(ctx, resp.data, resp.contentType, resp.target, f.opts)
	if err != nil {
		return nil, err
	}
	f.trees = append(f.trees, html)
	if err := f.screenMarkup(resp, html); err != nil {
		return nil, err
	}
	// The target of a refresh counts as one more frame.
	if next, ok := html.Refresh(resp.Header.Get("Refresh")); ok && !f.asked[withoutFragment(next)] && len(f.asked) <= MaxFrames {
		f.asked[withoutFragment(next)] = true
		return f.read(ctx, next, allowed)
	}
	html.noImages = resp.permission.Rule.NoImages
	return html, nil
}

func (f *framing) note(note string) {
	if f.top.partial = true; !slices.Contains(f.top.notes, note) {
		f.top.notes = append(f.top.notes, note)
	}
}

// withFrames converts the page, and puts each frame's text after the link that stands for it.
func (m *markup) withFrames(ctx context.Context, mediaType string, opts Options) (*Page, error) {
	own := opts
	if m.IsFrameset() && opts.Scope != ScopeLinks && opts.Scope != ScopeHead {
		own.Scope = ScopePage // it has only its frames' links to choose from
	}
	page, err := m.convert(ctx, mediaType, own)
	if len(m.frames) == 0 || err != nil && RefusalOf(err).Outcome != NoContent {
		return page, err
	}
	if err != nil {
		page = &Page{MediaType: mediaType}
		page.Metadata, _ = metadata.Of(m.Page)
	}
	links := len(page.Blocks)
	for _, f := range m.framesFor(opts) {
		inner, at := opts, slices.IndexFunc(page.Blocks, f.isLinkedIn)
		if at >= 0 {
			inner.Selector = nil // the frame itself was selected
		} else {
			at = len(page.Blocks) - 1
		}
		if m.IsFrameset() && opts.Scope != ScopeLinks {
			at = len(page.Blocks) - links - 1 // its text comes before the list of its frames
		}
		part, err := f.html.withFrames(ctx, mediaType, inner)
		if err != nil && RefusalOf(err).Outcome != NoContent {
			return nil, err
		} else if err != nil {
			continue
		}
		if f.html.noImages {
			part.DropImages()
		}
		page.Blocks = slices.Insert(page.Blocks, at+1, part.Blocks...)
		page.Notes, page.LeftOut = withNew(page.Notes, part.Notes), append(page.LeftOut, part.LeftOut...)
		page.Title, page.Links = cmp.Or(page.Title, part.Title), append(page.Links, part.Links...)
	}
	if len(page.Blocks) == 0 {
		return nil, err
	}
	if opts.Scope == ScopeLinks {
		page.Blocks = convert.WithoutRepeatedLinks(page.Blocks)
	}
	return page, nil
}

// framesFor leaves out the frames that were excluded and, from a frameset's main content, its menus.
func (m *markup) framesFor(opts Options) []frame {
	frames := slices.DeleteFunc(slices.Clone(m.frames), func(f frame) bool { return !m.Has(f.Node) })
	if !m.IsFrameset() || opts.Selector != nil || opts.Scope == ScopePage || opts.Scope == ScopeLinks {
		return frames
	}
	if texts := slices.DeleteFunc(slices.Clone(frames), func(f frame) bool { return f.html.IsMenu() }); len(texts) > 0 {
		return texts
	}
	return frames
}

func (f frame) isLinkedIn(block document.Block) bool {
	return slices.ContainsFunc(block.Spans, func(span document.Span) bool { return span.Link == f.URL.String() })
}
