package fetch

import (
	"cmp"
	"context"
	"io"
)

// largeBody is the unpacked size past which a body needs a core. A few
// kilobytes from a site can be tens of megabytes of work.
const largeBody = 1 << 20

// An unpacking holds a core while a large body's decoders run, and ends them
// with its context.
type unpacking struct {
	ctx      context.Context
	takeCore func(context.Context) (release func(), err error)
	bytes    int    // that all the decoders have put out
	release  func() // nil while no core is held
	err      error  // that ended it
}

// resume takes a core if the body is large and none is held.
func (u *unpacking) resume() error {
	if u.bytes > largeBody && u.err == nil {
		if u.err = u.ctx.Err(); u.err == nil && u.release == nil && u.takeCore != nil {
			u.release, u.err = u.takeCore(u.ctx)
		}
	}
	return u.err
}

func (u *unpacking) pause() {
	if u.release != nil {
		u.release()
		u.release = nil
	}
}

// onCore is a decoder. Each has its own, since one can feed the next for
// minutes with data that stands for no text.
type onCore struct {
	decoder io.Reader
	*unpacking
}

func (o onCore) Read(p []byte) (int, error) {
	if err := o.resume(); err != nil {
		return 0, err
	}
	n, err := o.decoder.Read(p)
	o.bytes += n
	return n, err
}

// offCore is the site, which no core is held for.
type offCore struct {
	site io.Reader
	*unpacking
}

func (o offCore) Read(p []byte) (int, error) {
	o.pause()
	n, err := o.site.Read(p)
	return n, cmp.Or(err, o.resume())
}
