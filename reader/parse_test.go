package reader

import (
	"context"
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

// takeEveryCore leaves no core free until the test ends, or the turns do.
func takeEveryCore(t *testing.T) (leaveOne func()) {
	for range runtime.GOMAXPROCS(0) {
		leave, err := waitToParse(t.Context(), 1)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(leave)
		leaveOne = leave
	}
	return leaveOne
}

func TestAPageWaitsForACoreButNotBehindASlowPage(t *testing.T) {
	for othersTake, want := range map[time.Duration]time.Duration{3 * time.Millisecond: 3 * time.Millisecond, time.Minute: longestTurn} {
		synctest.Test(t, func(t *testing.T) {
			defer time.AfterFunc(othersTake, takeEveryCore(t)).Stop()
			start := time.Now()
			_, release, err := parseHTML(t.Context(), []byte("<p>Tea"), "", nil, Options{})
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

func TestAWaitForACoreIsNotTheSitesFailureAndKeepsNoMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		takeEveryCore(t)
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		_, _, err := parseHTML(ctx, make([]byte, largePage), "", nil, Options{})
		if err == nil || RefusalOf(err).Outcome != Timeout || !RefusalOf(err).ours {
			t.Errorf("error = %#v, want Okur's own timeout", err)
		}
		if !largeTrees.TryAcquire(MaxHTMLBytes) {
			t.Fatal("the page still counts as a large tree")
		}
		largeTrees.Release(MaxHTMLBytes)
	})
}
