package reader

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/reader/document"
)

// Limits on a body, after decompression.
const (
	MaxHTMLBytes     = 16 << 20
	MaxDocumentBytes = 64 << 20
	MaxHeadBytes     = 400 << 10

	// errorBodyBytes and errorBodyWait bound the look for a challenge in an
	// answer whose status has already decided the rest.
	errorBodyBytes = 64 << 10
	errorBodyWait  = 2 * time.Second

	readChunk = 32 << 10
	// trustedLength is how much of a declared length is allocated unseen.
	trustedLength = 1 << 20
)

// A body gathers as much of a stream as is asked for, and no more.
type body struct {
	source   io.Reader
	declared int64             // the length that the source claims, or -1
	count    func(n int) error // is told of the bytes as they arrive
	data     []byte
	complete bool
}

// Read takes more from the source and keeps it in data.
func (b *body) Read(p []byte) (int, error) {
	start := len(b.data)
	err := b.readOnce(start + len(p))
	n := copy(p, b.data[start:])
	if err == nil && b.complete {
		err = io.EOF
	}
	return n, err
}

// fill reads until data holds size bytes or the source ends.
func (b *body) fill(size int) error {
	for len(b.data) < size && !b.complete {
		if err := b.readOnce(size); err != nil {
			return err
		}
	}
	return nil
}

func (b *body) readOnce(size int) error {
	if len(b.data) == cap(b.data) {
		b.data = append(make([]byte, 0, len(b.data)+b.room(size)), b.data...)
	}
	n, err := b.source.Read(b.data[len(b.data):min(size, cap(b.data))])
	b.data = b.data[:len(b.data)+n]
	if b.complete = err == io.EOF; b.complete {
		err = nil
	}
	if b.count != nil && n > 0 {
		if err := b.count(n); err != nil {
			return err
		}
	}
	return err
}

// room returns how much to grow by on the way to size. The extra bytes let the
// read that finds the end, or passes a limit, do so without another copy.
func (b *body) room(size int) int {
	room := max(len(b.data)+1, readChunk)
	if rest := b.declared - int64(len(b.data)); rest >= 0 {
		room = int(min(rest+1, int64(max(room, trustedLength))))
	}
	if len(b.data) >= trustedLength {
		room = min(room, size-len(b.data))
	}
	return room
}

// fillFor reads what a parser needs of a body of the given type.
func (b *body) fillFor(t format.Type) error {
	limit, name := MaxDocumentBytes, "a document"
	switch t.Kind {
	case format.Unsupported:
		return nil
	case format.Image:
		return b.fill(format.ImageBytes)
	case format.HTML:
		limit, name = MaxHTMLBytes, "an HTML page"
	}
	if b.declared <= int64(limit) {
		if err := b.fill(limit + 1); err != nil || len(b.data) <= limit {
			return err
		}
	}
	return fmt.Errorf("%w: it is over the limit of %d MB for %s", document.ErrTooLarge, limit>>20, name)
}

// fillHead reads to the end of an HTML head. It takes a tokenizer to find
// that, because scripts and comments can hold "</head>" too.
func (b *body) fillHead() error {
	tokens := html.NewTokenizer(io.LimitReader(b, MaxHeadBytes))
	for {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			if tokens.Err() == io.EOF { //nolint:errorlint // the tokenizer returns io.EOF itself
				return nil
			}
			return tokens.Err()
		}
		name, _ := tokens.TagName()
		if tag := atom.Lookup(name); kind == html.EndTagToken && tag == atom.Head || kind == html.StartTagToken && tag == atom.Body {
			return nil
		}
	}
}

// errorBody returns the start of an answer that is not a page.
func errorBody(resp *http.Response) []byte {
	timer := time.AfterFunc(errorBodyWait, func() { resp.Body.Close() })
	defer timer.Stop()
	data, _ := io.ReadAll(io.LimitReader(resp.Body, errorBodyBytes)) // the status stands however the body ends
	return data
}

// heldBody returns resp's body, counted against hold.
func heldBody(ctx context.Context, resp *http.Response, hold *capacity.Hold) *body {
	return &body{source: resp.Body, declared: resp.ContentLength, count: func(n int) error { return hold.Grow(ctx, n) }}
}
