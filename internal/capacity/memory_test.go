package capacity

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/okur-reader/okur/reader/document"
)

func TestHoldsThatAllWantMoreStillFinishWithinTheBound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit, page = 100, 60
		r := NewMemory(limit)
		var reads sync.WaitGroup
		for range 20 {
			reads.Go(func() {
				hold := r.NewHold(nil)
				defer hold.Release()
				for range page / 10 {
					if err := hold.Grow(t.Context(), 10); err != nil {
						t.Error(err)
					}
					if used, _ := r.InUse(); used > limit+page {
						t.Errorf("%d bytes in flight, want at most the limit and one page", used)
					}
					time.Sleep(time.Millisecond)
				}
			})
		}
		reads.Wait()
		if used, _ := r.InUse(); used != 0 {
			t.Errorf("%d bytes are still held", used)
		}
	})
}

func TestAWaitForMemoryEndsWithItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewMemory(10)
		if err := r.NewHold(nil).Grow(t.Context(), 20); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := r.NewHold(nil).Grow(ctx, 1); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("error = %v, want a timeout", err)
		}
	})
}

func TestTheReadsOfOneCallPassTheBoundOneAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit, page = 100, 60
		r := NewMemory(limit)
		call := r.NewHold(nil)
		var reads sync.WaitGroup
		for i := range 10 {
			reads.Go(func() {
				hold := r.NewHold(call)
				defer hold.Release()
				for range page / 10 {
					if err := hold.Grow(t.Context(), 10); err != nil {
						t.Error(err)
					}
					if used, _ := r.InUse(); used > limit+3*page {
						t.Errorf("%d bytes in flight, want at most the limit, two kept pages and one more", used)
					}
					time.Sleep(time.Millisecond)
				}
				if i < 2 && hold.Keep() != nil {
					t.Error("the call has no room for a small page")
				}
			})
		}
		reads.Wait()
		if used, _ := r.InUse(); used != 2*page {
			t.Errorf("%d bytes are held, want the two kept pages", used)
		}
		call.Release()
		if err := r.NewHold(nil).Grow(t.Context(), 2*limit); err != nil {
			t.Errorf("the next call cannot pass the bound: %v", err)
		}
	})
}

func TestACallKeepsOneHugePageButNotTen(t *testing.T) {
	r := NewMemory(maxCallBytes)
	call := r.NewHold(nil)
	for i := range 10 {
		hold := r.NewHold(call)
		if err := hold.Grow(t.Context(), maxCallBytes+1); err != nil {
			t.Fatal(err)
		}
		if err := hold.Keep(); (err == nil) != (i == 0) || err != nil && !errors.Is(err, document.ErrTooLarge) {
			t.Errorf("page %d: %v", i, err)
		}
		hold.Release()
	}
	if used, _ := r.InUse(); used != maxCallBytes+1 {
		t.Errorf("%d bytes are held, want one page", used)
	}
}
