package reader

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/fetch"
	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/reader/turn"
	"github.com/okur-reader/okur/robotscache"
)

// errorBodyBytes and errorBodyWait bound the look for a challenge in an answer
// whose status has already decided the rest.
const (
	errorBodyBytes = 64 << 10
	errorBodyWait  = 2 * time.Second
)

// An answer is a site's reply to one request, and the turn that it came in.
type answer struct {
	*http.Response
	target      *url.URL
	permission  Permission
	turn        *activeTurn
	next        *url.URL // where it redirects to, if it does
	badLocation error    // why its redirect cannot be followed
}

// ask is the one way in which a Reader reaches a site, for a page, a robots.txt
// or the browser: consent, a turn, one exchange, and the test for a challenge
// or a wall. It follows no redirect; asked is the address before any.
// The caller closes the answer's body and ends its turn.
func (r *Reader) ask(req *http.Request, kind turn.Kind, asked *url.URL, opts Options) (*answer, error) {
	var err error
	ctx, a := req.Context(), &answer{target: req.URL}
	if a.permission, err = r.consent(ctx, a.target, kind, opts); err != nil {
		return nil, err
	}
	if a.turn, err = r.takeTurn(ctx, a.target, kind, a.permission, opts); err != nil {
		return nil, err
	}
	// An opt-out may have been saved during the wait.
	if refusal := r.SiteRule(a.target).Refusal(); refusal != nil {
		return nil, a.turn.end(refusal)
	}
	memory := capacity.PartOf(ctx)
	req = req.WithContext(fetch.WithMeter(ctx, func(bytes int) error { return memory.Resize(ctx, bytes) }))
	if a.Response, err = r.client.RoundTrip(req); err != nil {
		memory.Release()
		return nil, a.turn.end(err)
	}
	a.Body = fetch.AfterClose(a.Body, memory.Release)
	a.turn.answered(a.Response)
	a.next, a.badLocation = redirectTarget(a.target, a.Response)
	if err := a.screenWalls(ctx, kind, asked); err != nil {
		a.Body.Close()
		return nil, a.turn.end(err)
	}
	return a, nil
}

func get(ctx context.Context, target *url.URL, header http.Header) *http.Request {
	return (&http.Request{Method: http.MethodGet, URL: target, Host: target.Host, Header: header}).WithContext(ctx)
}

// screenWalls looks for a challenge or a wall in the headers, and in a body
// that will not be read as a page: an error, a redirect or a robots.txt.
func (a *answer) screenWalls(ctx context.Context, kind turn.Kind, asked *url.URL) (err error) {
	verdict := challenge.InHeaders(asked, a.Header, a.next)
	if class := a.StatusCode / 100; verdict.Kind == challenge.None && (class != 2 || kind == turn.Robots) {
		start := newBody(ctx, a.Body, a.ContentLength)
		if kind != turn.Robots || class != 2 && class != 4 {
			body := a.Body
			timer := time.AfterFunc(errorBodyWait, func() { body.Close() })
			_ = start.fill(errorBodyBytes) // the status stands however the body ends
			timer.Stop()
		} else if err := start.fill(robotscache.MaxBytes + 1); err != nil {
			return err // the byte past the limit shows the parser that the last line is cut
		}
		a.replay(start.data)
		if verdict, err = bodyVerdict(ctx, a.target, a.Response, start.data); err != nil {
			return err
		}
	}
	// A login page in place of robots.txt only means that the site has no rules.
	if kind == turn.Robots && verdict.Kind != challenge.Challenge {
		return nil
	}
	return wallRefusal(verdict)
}

// replay makes data, which was read from the body, all that the body gives.
func (a *answer) replay(data []byte) {
	a.Body = struct {
		io.Reader
		io.Closer
	}{bytes.NewReader(data), a.Body}
}
