package render

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

var (
	//go:embed scripts/images.js
	imagesScript string
	//go:embed scripts/probe.js
	probeScript string
	//go:embed scripts/snapshot.js
	snapshotScript string
	//go:embed scripts/stay.js
	stayScript string
	//go:embed scripts/timers.js
	timersScript string
)

// initScript runs in the page's main world, before the scripts of each of its documents.
func initScript() string {
	const fullWindow = "outerWidth = screen.width; outerHeight = screen.height;" // the real one is a pixel
	return fullWindow + "(" + imagesScript + ")();(" + stayScript + ")();(" + timersScript + ")()"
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

func argument[T int | bool | string](value T) *runtime.CallArgument {
	encoded, _ := json.Marshal(value) // cannot fail for these types
	return &runtime.CallArgument{Value: encoded}
}
