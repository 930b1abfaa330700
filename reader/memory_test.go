package reader

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/okur-reader/okur/reader/turn"
)

func TestHoldsThatAllWantMoreStillFinishWithinTheBound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit, page = 100, 60
		r := &Reader{memory: memory{limit: limit}}
		var reads sync.WaitGroup
		for range 20 {
			reads.Go(func() {
				hold := r.NewHold()
				defer hold.Release()
				for range page / 10 {
					if err := hold.grow(t.Context(), 10); err != nil {
						t.Error(err)
					}
					if used, _ := r.BytesInFlight(); used > limit+page {
						t.Errorf("%d bytes in flight, want at most the limit and one page", used)
					}
					time.Sleep(time.Millisecond)
				}
			})
		}
		reads.Wait()
		if used, _ := r.BytesInFlight(); used != 0 {
			t.Errorf("%d bytes are still held", used)
		}
	})
}

func TestAWaitForMemoryEndsWithItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &Reader{memory: memory{limit: 10}}
		if err := r.NewHold().grow(t.Context(), 20); err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := r.NewHold().grow(ctx, 1); err == nil || RefusalOf(err).Outcome != Timeout {
			t.Errorf("error = %v, want a timeout", err)
		}
	})
}

func TestTheReadsOfOneCallPassTheBoundOneAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit, page = 100, 60
		r := &Reader{memory: memory{limit: limit}}
		call := r.NewHold()
		var reads sync.WaitGroup
		for i := range 10 {
			reads.Go(func() {
				hold := &Hold{memory: &r.memory, call: call}
				defer hold.Release()
				for range page / 10 {
					if err := hold.grow(t.Context(), 10); err != nil {
						t.Error(err)
					}
					if used, _ := r.BytesInFlight(); used > limit+3*page {
						t.Errorf("%d bytes in flight, want at most the limit, two kept pages and one more", used)
					}
					time.Sleep(time.Millisecond)
				}
				if i < 2 && hold.keep() != nil {
					t.Error("the call has no room for a small page")
				}
			})
		}
		reads.Wait()
		if used, _ := r.BytesInFlight(); used != 2*page {
			t.Errorf("%d bytes are held, want the two kept pages", used)
		}
		call.Release()
		if err := r.NewHold().grow(t.Context(), 2*limit); err != nil {
			t.Errorf("the next call cannot pass the bound: %v", err)
		}
	})
}

func TestACallKeepsOneHugePageButNotTen(t *testing.T) {
	r := &Reader{memory: memory{limit: maxCallBytes}}
	call := r.NewHold()
	for i := range 10 {
		hold := &Hold{memory: &r.memory, call: call}
		if err := hold.grow(t.Context(), maxCallBytes+1); err != nil {
			t.Fatal(err)
		}
		if err := hold.keep(); (err == nil) != (i == 0) || err != nil && RefusalOf(err).Outcome != TooLarge {
			t.Errorf("page %d: %v", i, err)
		}
		hold.Release()
	}
	if used, _ := r.BytesInFlight(); used != maxCallBytes+1 {
		t.Errorf("%d bytes are held, want one page", used)
	}
}

func TestAWaitForMemoryIsNotTheSitesFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &Reader{memory: memory{limit: 10}}
		r.NewHold().tryGrow(20)
		ctx, cancel := context.WithTimeout(t.Context(), fairWait)
		defer cancel()
		s := &slot{start: time.Now()}
		waited := RefusalOf(r.NewHold().grow(ctx, 1))
		if ours, theirs := s.result(waited).Kind, s.result(RefusalOf(ctx.Err())).Kind; ours != turn.Abandoned || theirs != turn.Failed {
			t.Errorf("a wait for memory ends as %v, and one for the site as %v", ours, theirs)
		}
	})
}
