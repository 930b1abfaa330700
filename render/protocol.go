package render

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/chromedp"
)

// do runs a command whose result is not needed.
func do[P, R any](ctx context.Context, session cdp.Session, command cdp.Command[P, R], params P) error {
	return session.Call(ctx, command.Method, params, nil)
}

// listen calls handle with each of the session's events of a kind, in the background,
// until the session ends. cdp.Events would stop for good at the first event that is
// not UTF-8, such as a request with a binary body.
func listen[E any](session cdp.Session, kind cdp.Event[E], handle func(*E)) {
	events, _ := session.Subscribe(kind.Method)
	go func() {
		for encoded := range events {
			if event := new(E); jsonv2.Unmarshal(encoded, event, chromedp.DefaultUnmarshalOptions) == nil {
				handle(event)
			}
		}
	}()
}
