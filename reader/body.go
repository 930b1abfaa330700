package reader

import (
	"context"
	"fmt"
	"io"
	"net/url"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/format"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
)

// Limits on a body, after decompression.
const (
	MaxHTMLBytes     = 16 << 20
	MaxDocumentBytes = 64 << 20
	MaxHeadBytes     = 400 << 10

	readChunk = 32 << 10
	// trustedLength is how much of a declared length is allocated unseen.
	trustedLength = 1 << 20
)

// payload is as much of a body as its type and the scope call for.
type payload struct {
	format.Type
	contentType string // as the site declared it
	data        []byte
	complete    bool
}

// download learns a body's type from its first bytes before it reads the rest.
func download(b *body, contentType string, address *url.URL, scope Scope) (*payload, error) {
	var err error
	if scope == ScopeHead {
		err = webpage.ReadHead(io.LimitReader(b, MaxHeadBytes))
	} else {
		err = b.fill(format.SniffBytes)
	}
	if err != nil {
		return nil, err
	}
	if len(b.data) == 0 {
		// An empty page can still redirect, by its Refresh header.
		return &payload{Type: format.Type{Kind: format.HTML, MediaType: "text/html"}, data: []byte(webpage.Empty), complete: true}, nil
	}
	t := format.Detect(b.data[:min(len(b.data), format.SniffBytes)], contentType, address)
	if scope != ScopeHead {
		if err := b.fillFor(t); err != nil {
			return nil, err
		}
	}
	return &payload{t, contentType, b.data, b.complete}, nil
}

// A body gathers as much of a stream as is asked for, and no more.
type body struct {
	source   io.Reader
	declared int64                 // the length that the source claims, or -1
	reserve  func(bytes int) error // is told the memory that data is about to take
	data     []byte
	complete bool
}

// newBody returns a body whose memory counts against the Hold that ctx carries.
func newBody(ctx context.Context, source io.Reader, declared int64) *body {
	memory := capacity.PartOf(ctx)
	return &body{source: source, declared: declared, reserve: func(bytes int) error { return memory.Resize(ctx, bytes) }}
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
		if err := b.grow(len(b.data) + b.room(size)); err != nil {
			return err
		}
	}
	n, err := b.source.Read(b.data[len(b.data):min(size, cap(b.data))])
	b.data = b.data[:len(b.data)+n]
	if b.complete = err == io.EOF; b.complete {
		err = nil
	}
	return err
}

func (b *body) grow(size int) error {
	if err := b.reserve(cap(b.data) + size); err != nil {
		return err
	}
	b.data = append(make([]byte, 0, size), b.data...)
	return b.reserve(size)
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
