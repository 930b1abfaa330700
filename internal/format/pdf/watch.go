package pdf

import (
	"fmt"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/reader/document"
)

// maxChildMemory is all that a child may take: its engines, the file and its text.
const maxChildMemory = 768 << 20

var errChildMemory = fmt.Errorf("%w: the PDF needs more than the limit of %d MB of memory", document.ErrTooLarge, maxChildMemory>>20)

// watch demotes the child once its file has taken long, after which it needs no
// core of its caller's, and kills it past its memory. Stop ends the watch and
// says which of the two happened.
func (c *child) watch(releaseCore func()) (stop func() (demoted bool, err error)) {
	const every = 100 * time.Millisecond
	stopping, stopped := make(chan struct{}), make(chan struct{})
	var demoted bool
	var err error
	go func() {
		defer close(stopped)
		for start, ticks := time.Now(), time.Tick(every); err == nil; {
			select {
			case <-stopping:
				return
			case <-ticks:
			}
			if !demoted && time.Since(start) > capacity.LongWork {
				capacity.Demote(c.pid)
				releaseCore()
				demoted = true
			}
			if capacity.PrivateMemory(c.pid) > maxChildMemory {
				c.kill()
				err = errChildMemory
			}
		}
	}()
	return func() (bool, error) {
		close(stopping)
		<-stopped
		return demoted, err
	}
}
