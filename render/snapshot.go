package render

import (
	"context"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/reader/document"
)

// maxSnapshot is the most HTML, in characters, that is read out of a page.
const maxSnapshot = 16 << 20

var errTooLarge = fmt.Errorf("%w: %w: it grew past the limit of 16 MB of HTML", document.ErrTooLarge, ErrPageFailed)

// snapshot returns the page as HTML, with the content of its frames in their places.
func (t *tab) snapshot(ctx context.Context) ([]byte, error) {
	html, err := serialize(ctx, t.top, t.frameContents(ctx))
	return []byte(html), err
}

// frameContents returns, for the top frame's snapshot, each of its frames'
// element and HTML. A frame that cannot be read is left out.
func (t *tab) frameContents(ctx context.Context) []*runtime.CallArgument {
	// These frames have just answered, so a slow one is more likely starved than stuck.
	ctx, cancel := context.WithTimeout(ctx, 2*frameLimit)
	defer cancel()
	contents := map[*frame][]*runtime.CallArgument{}
	room := maxSnapshot
	for _, f := range slices.Backward(t.frames) {
		html, err := serialize(ctx, f, contents[f])
		if err != nil || html == "" || len(html) > room {
			continue
		}
		room -= len(html)
		if element, err := f.element(ctx); err == nil {
			contents[f.parent] = append(contents[f.parent], &runtime.CallArgument{ObjectID: element}, argument(html))
		}
	}
	return contents[t.top]
}

// serialize asks for a usual page first, so that only a large one holds the
// memory that it needs on its way here: as JSON, decoded, and as bytes.
func serialize(ctx context.Context, f *frame, frames []*runtime.CallArgument) (string, error) {
	const memoryPerCharacter = 12
	memory := capacity.PartOf(ctx)
	for _, limit := range []int{maxSnapshot / 32, maxSnapshot / 4, maxSnapshot} {
		if err := memory.Resize(ctx, memoryPerCharacter*limit); err != nil {
			return "", err
		}
		html, err := call[*string](ctx, f, snapshotScript, append([]*runtime.CallArgument{argument(limit)}, frames...)...)
		if err != nil {
			return "", err
		}
		if html != nil {
			return *html, memory.Resize(ctx, 2*len(*html))
		}
	}
	return "", errTooLarge
}

// element returns the <iframe> that holds f, as an object of its parent's world.
func (f *frame) element(ctx context.Context) (runtime.RemoteObjectID, error) {
	if err := f.parent.enter(ctx); err != nil {
		return "", err
	}
	owner, err := cdp.Call(ctx, f.parent.session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: f.id})
	if err != nil {
		return "", err
	}
	node, err := cdp.Call(ctx, f.parent.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: owner.BackendNodeID, ExecutionContextID: f.parent.world})
	if err != nil {
		return "", err
	}
	return node.Object.ObjectID, nil
}
