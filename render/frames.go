package render

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

var (
	//go:embed scripts/probe.js
	probeScript string
	//go:embed scripts/snapshot.js
	snapshotScript string
	//go:embed scripts/stay.js
	stayScript string
	//go:embed scripts/timers.js
	timersScript string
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

func (f *frame) enter(ctx context.Context) error {
	if f.world != 0 {
		return nil
	}
	world, err := cdp.Call(ctx, f.session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: f.id, WorldName: "okur"})
	f.world = world.ExecutionContextID
	return err
}

// call runs one of the embedded functions in the frame.
func call[T any](ctx context.Context, f *frame, function string, arguments ...*runtime.CallArgument) (value T, err error) {
	if err := f.enter(ctx); err != nil {
		return value, err
	}
	reply, err := cdp.Call(ctx, f.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: function, ExecutionContextID: f.world, Arguments: arguments, ReturnByValue: new(true),
	})
	if err != nil {
		f.world = 0 // it may have gone with its document
		return value, err
	}
	if reply.ExceptionDetails != nil {
		return value, errors.New("the script was interrupted")
	}
	return value, json.Unmarshal(reply.Result.Value, &value)
}

// contentFrames lists the frames whose text is part of the page's, parents first.
// Beside ample text of the page's own, a frame from another origin is an embed or
// an advertisement.
func (t *tab) contentFrames(ctx context.Context, ownText int) []*frame {
	documents := t.documents(ctx, ownText < ampleText)
	origin := ""
	if i := slices.IndexFunc(documents, func(d document) bool { return d.ID == t.top.id }); i >= 0 {
		origin = documents[i].SecurityOrigin
	}
	frames := []*frame{t.top}
	for i := 0; i < len(frames); i++ {
		for _, d := range documents {
			isOwn := d.SecurityOrigin == origin || d.URL == "about:srcdoc" || d.URL == "about:blank"
			// A frame that was refused shows Chrome's error page.
			if d.ParentID == frames[i].id && d.UnreachableURL == "" && (isOwn || ownText < ampleText) && len(frames) <= maxFrames {
				frames = append(frames, &frame{session: d.session, id: d.ID, parent: frames[i]})
			}
		}
	}
	return frames[1:]
}

type document struct {
	*cdp.Frame
	session *chromedp.Target
}

// documents lists the frames in the page's own renderer and, if asked, in the others.
func (t *tab) documents(ctx context.Context, remoteToo bool) []document {
	sessions := t.sessions()
	if !remoteToo {
		sessions = sessions[:1]
	}
	// Half of the time is left for reading the frames that do answer.
	ctx, cancel := context.WithTimeout(ctx, frameLimit/2)
	defer cancel()
	found := make([][]document, len(sessions))
	var asking sync.WaitGroup
	for i, session := range sessions {
		asking.Go(func() {
			if tree, err := cdp.Call(ctx, session, page.GetFrameTree, cdp.Empty{}); err == nil {
				found[i] = flatten(tree.FrameTree, session)
			}
		})
	}
	asking.Wait()
	return slices.Concat(found...)
}

func flatten(tree *page.FrameTree, session *chromedp.Target) []document {
	documents := []document{{tree.Frame, session}}
	for _, child := range tree.ChildFrames {
		documents = append(documents, flatten(child, session)...)
	}
	return documents
}
