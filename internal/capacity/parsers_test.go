package capacity

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

// takeEveryCore leaves no core free until the test ends, or the turns do.
func takeEveryCore(t *testing.T, p *Parsers) (leaveOne func()) {
	for range runtime.GOMAXPROCS(0) {
		leave, err := p.Wait(t.Context(), 1)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(leave)
		leaveOne = leave
	}
	return leaveOne
}

func TestAPageWaitsForACoreButNotBehindASlowPage(t *testing.T) {
	for othersTake, want := range map[time.Duration]time.Duration{3 * time.Millisecond: 3 * time.Millisecond, time.Minute: timeSlice} {
		synctest.Test(t, func(t *testing.T) {
			p := NewParsers()
			defer time.AfterFunc(othersTake, takeEveryCore(t, p)).Stop()
			start := time.Now()
			release, err := p.Wait(t.Context(), 1)
			if err != nil {
				t.Fatal(err)
			}
			release()
			if waited := time.Since(start); waited != want {
				t.Errorf("behind pages of %v it waited %v, want %v", othersTake, waited, want)
			}
		})
	}
}

func TestAWaitForACoreKeepsNoMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewParsers()
		takeEveryCore(t, p)
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		_, err := p.Wait(ctx, largePage)
		if _, ok := errors.AsType[*WaitError](err); !ok {
			t.Errorf("error = %#v, want Okur's own timeout", err)
		}
		if !p.largeTrees.TryAcquire(largeTreeBytes) {
			t.Fatal("the page still counts as a large tree")
		}
		p.largeTrees.Release(largeTreeBytes)
	})
}
