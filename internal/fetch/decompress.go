package fetch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

const (
	acceptEncoding = "gzip, deflate, br, zstd"
	// maxZstdWindow is what RFC 9659 lets a site ask of a client's memory.
	maxZstdWindow = 8 << 20
	// maxCodings allows for a cache that compresses twice. Each costs a decoder's memory.
	maxCodings = 2
)

// ErrEncoding means that a body is not in the Content-Encoding it claims.
var ErrEncoding = errors.New("broken content encoding")

var decoders = map[string]func(io.Reader) (io.Reader, error){
	"gzip":    newGzip,
	"x-gzip":  newGzip,
	"deflate": newDeflate,
	"br":      func(r io.Reader) (io.Reader, error) { return brotli.NewReader(r), nil },
	"zstd": func(r io.Reader) (io.Reader, error) {
		// With a concurrency of 1 the decoder starts no goroutine and needs no Close.
		return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	},
}

func newGzip(r io.Reader) (io.Reader, error) {
	unzipped, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	// Like browsers, ignore what a cache plug-in appends after the stream.
	unzipped.Multistream(false)
	return unzipped, nil
}

// newDeflate reads the zlib stream that the standard means by "deflate", or
// the bare one that some servers send.
func newDeflate(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	if head, _ := buffered.Peek(2); len(head) == 2 && head[0]&0x0f == 8 && (int(head[0])<<8|int(head[1]))%31 == 0 {
		return zlib.NewReader(buffered)
	}
	return flate.NewReader(buffered), nil
}

// decompress makes resp's body the decoded one. Names that are no coding, such
// as "identity" or a misplaced "utf-8", are passed over as browsers do.
func (c *Client) decompress(ctx context.Context, resp *http.Response, meter Meter) {
	var codings []string
	for _, line := range resp.Header.Values("Content-Encoding") {
		for name := range strings.SplitSeq(strings.ToLower(line), ",") {
			if name = strings.TrimSpace(name); decoders[name] != nil {
				codings = append(codings, name)
			}
		}
	}
	if len(codings) == 0 {
		resp.Body = &wire{ReadCloser: resp.Body}
		return
	}
	resp.Body = &decodedBody{wire: wire{ReadCloser: resp.Body}, codings: codings, meter: meter, core: unpacking{ctx: ctx, takeCore: c.config.TakeCore}}
	resp.Header.Del("Content-Encoding")
	resp.Header.Del("Content-Length")
	resp.ContentLength = -1
}

// A wire is a body as it arrives. It remembers how the connection failed, to
// tell that from bad data.
type wire struct {
	io.ReadCloser
	bytes int
	err   error
}

func (w *wire) Read(p []byte) (int, error) {
	n, err := w.ReadCloser.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // readers return io.EOF itself
		err = exchangeError(err)
	}
	w.bytes += n
	w.err = err
	return n, err
}

// A decodedBody starts its decoders at the first Read, since they block.
type decodedBody struct {
	wire    wire
	codings []string
	meter   Meter
	core    unpacking
	decoded io.Reader
}

func (b *decodedBody) Read(p []byte) (n int, err error) {
	if b.decoded == nil {
		b.decoded, err = b.open()
	}
	if err == nil {
		n, err = b.decoded.Read(p)
	}
	b.core.pause()
	switch {
	case err == nil:
		return n, nil
	case b.core.err != nil:
		return n, b.core.err
	case errors.Is(b.wire.err, ErrExchange):
		return n, b.wire.err
	case err == io.EOF, b.wire.bytes == 0 && b.wire.err != nil: //nolint:errorlint // the decoders return io.EOF itself
		// The connection is reused only once its end has been seen.
		_, _ = io.CopyN(io.Discard, &b.wire, 4<<10)
		return n, io.EOF
	}
	return n, fmt.Errorf("%w: %w", ErrEncoding, err)
}

func (b *decodedBody) open() (io.Reader, error) {
	if len(b.codings) > maxCodings {
		return nil, fmt.Errorf("more than %d codings", maxCodings)
	}
	var r io.Reader = offCore{&b.wire, &b.core}
	windows := 0
	for _, name := range slices.Backward(b.codings) {
		buffered := bufio.NewReader(r)
		windows += windowBytes(name, buffered)
		b.core.pause() // the meter may wait
		err := b.meter(windows)
		if err != nil {
			return nil, err
		}
		if r, err = decoders[name](buffered); err != nil {
			return nil, err
		}
		r = onCore{r, &b.core}
	}
	return r, nil
}

func (b *decodedBody) Close() error { return b.wire.Close() }
