package render

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

const (
	maxFrames = 16
	// frameLimit is how long a page's frames may take to answer. One that is
	// stuck must not cost the page around it.
	frameLimit = 2 * time.Second
)

// A frame is one document of a page.
type frame struct {
	session *chromedp.Target
	id      cdp.FrameID
	parent  *frame
	// world is where Okur's scripts run: the page's DOM, without the page's
	// changes to JavaScript's own objects. It is 0 until needed.
	world runtime.ExecutionContextID
}

// contentFrames lists the frames whose text is part of the page's, parents first.
// Beside ample text of the page's own, a frame from another origin is an embed or
// an advertisement. The list is not complete if a renderer was too busy to answer.
func (t *tab) contentFrames(ctx context.Context, ownText int) (frames []*frame, complete bool) {
	documents, complete := t.documents(ctx, ownText < ampleText)
	origin := ""
	if i := slices.IndexFunc(documents, func(d frameDocument) bool { return d.ID == t.top.id }); i >= 0 {
		origin = documents[i].SecurityOrigin
	}
	frames = []*frame{t.top}
	for i := 0; i < len(frames); i++ {
		for _, d := range documents {
			isOwn := d.SecurityOrigin == origin || d.URL == "about:srcdoc" || d.URL == "about:blank"
			// A frame that was refused shows Chrome's error page.
			if d.ParentID == frames[i].id && d.UnreachableURL == "" && (isOwn || ownText < ampleText) && len(frames) <= maxFrames {
				frames = append(frames, &frame{session: d.session, id: d.ID, parent: frames[i]})
			}
		}
	}
	return frames[1:], complete
}

type frameDocument struct {
	*cdp.Frame
	session *chromedp.Target
}

// documents lists the frames in the page's own renderer and, if asked, in the others.
func (t *tab) documents(ctx context.Context, remoteToo bool) (documents []frameDocument, complete bool) {
	sessions := t.sessions()
	if !remoteToo {
		sessions = sessions[:1]
	}
	// Half of the time is left for reading the frames that do answer.
	ctx, cancel := context.WithTimeout(ctx, frameLimit/2)
	defer cancel()
	found := make([][]frameDocument, len(sessions))
	var asking sync.WaitGroup
	for i, session := range sessions {
		asking.Go(func() {
			if tree, err := cdp.Call(ctx, session, page.GetFrameTree, cdp.Empty{}); err == nil {
				found[i] = flatten(tree.FrameTree, session)
			}
		})
	}
	asking.Wait()
	return slices.Concat(found...), ctx.Err() == nil
}

func flatten(tree *page.FrameTree, session *chromedp.Target) []frameDocument {
	documents := []frameDocument{{tree.Frame, session}}
	for _, child := range tree.ChildFrames {
		documents = append(documents, flatten(child, session)...)
	}
	return documents
}
