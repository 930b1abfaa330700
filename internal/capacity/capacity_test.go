package capacity

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func as(t *testing.T, caller string) context.Context { return WithCaller(t.Context(), caller) }

func mustTake(t *testing.T, p *Pool, caller string, n int) (release func()) {
	t.Helper()
	release, ok := p.TryTake(as(t, caller), n)
	if !ok {
		t.Fatalf("%s did not get %d of %+v", caller, n, p.Usage())
	}
	return release
}

func TestALoneCallerLeavesAReserveForTheNext(t *testing.T) {
	for size, want := range map[int]int{1: 1, 3: 2, 8: 7, 1000: 875, SizeFor(16): 16} {
		p, got := NewPool("tabs", size), 0
		for ok := true; ok; got++ {
			_, ok = p.TryTake(as(t, "heavy"), 1)
		}
		if got-1 != want {
			t.Errorf("of %d, a lone caller got %d, want %d", size, got-1, want)
		}
		if _, ok := p.TryTake(as(t, "next"), 1); ok != (size > 1) {
			t.Errorf("of %d, the next caller got one: %v", size, ok)
		}
	}
}

func TestCallersThatAllWantMoreGetEqualShares(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool("tabs", 8)
		var done [2]atomic.Int32
		var work sync.WaitGroup
		for i, eager := range []int{100, 5} {
			ctx, cancel := context.WithTimeout(as(t, strconv.Itoa(i)), time.Minute)
			defer cancel()
			for range eager {
				work.Go(func() {
					for ctx.Err() == nil {
						if release, err := p.Take(ctx, 1); err == nil {
							time.Sleep(time.Second)
							done[i].Add(1)
							release()
						}
					}
				})
			}
			synctest.Wait()
		}
		work.Wait()
		if heavy, light := done[0].Load(), done[1].Load(); light < 2*heavy/3 || p.Usage() != (Usage{Size: 8}) {
			t.Errorf("the heavy caller did %d and the light one %d, leaving %+v", heavy, light, p.Usage())
		}
	})
}

func TestAWaitEndsWithItsContextAndNamesTheResource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool("a browser tab", 1)
		mustTake(t, p, "a", 1)
		ctx, cancel := context.WithTimeout(as(t, "b"), time.Second)
		defer cancel()
		if _, err := p.Take(ctx, 1); !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "a browser tab") {
			t.Errorf("error = %v", err)
		}
	})
}

// Seeded crowds of calls grow in steps and keep what they read until they end.
func TestWorkThatGrowsNeverPassesTheBoundNorWaitsForEver(t *testing.T) {
	for seed := range uint64(30) {
		synctest.Test(t, func(t *testing.T) {
			p, random := NewMemory(1000), rand.New(rand.NewPCG(seed, 1))
			var calls sync.WaitGroup
			var finished atomic.Int32
			for range 10 {
				ctx, call := p.NewHold(as(t, strconv.Itoa(random.IntN(3))))
				var reads sync.WaitGroup
				for range 5 {
					step, pause := 1+random.IntN(60), time.Duration(random.IntN(50))*time.Millisecond
					reads.Go(func() {
						ctx, read := p.NewHold(ctx)
						defer read.Release()
						for range 5 {
							if read.Grow(ctx, step) != nil {
								return
							}
							if usage := p.Usage(); usage.Used > usage.Size {
								t.Errorf("seed %d: %+v", seed, usage)
							}
							time.Sleep(pause)
						}
						read.Shrink(4 * step)
						read.MoveTo(call)
						finished.Add(1)
					})
				}
				calls.Go(func() {
					reads.Wait()
					call.Release()
				})
			}
			calls.Wait()
			if p.Usage().Used != 0 || finished.Load() < 5 {
				t.Errorf("seed %d: %d reads of 50 finished, leaving %+v", seed, finished.Load(), p.Usage())
			}
		})
	}
}

func TestWhatCanNeverFitIsRefusedAtOnce(t *testing.T) {
	p := NewMemory(800 << 20)
	ctx, call := p.NewHold(as(t, "a"))
	_, read := p.NewHold(ctx)
	if short, ok := errors.AsType[*Shortage](read.Grow(ctx, 701<<20)); !ok || short.Passing || !strings.Contains(short.Error(), "700 MB") {
		t.Errorf("a page past the limit: %v", short)
	}
	call.TryGrow(500 << 20)
	if short, ok := errors.AsType[*Shortage](read.Grow(ctx, 300<<20)); !ok || !short.Passing {
		t.Errorf("a page that its own call leaves no room for: %v", short)
	}
}

func TestACallThatBlocksItselfCostsNoOtherCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewMemory(800)
		first, kept := p.NewHold(as(t, "a"))
		kept.TryGrow(500)
		time.Sleep(time.Second)
		second := make(chan error)
		go func() {
			ctx, read := p.NewHold(as(t, "a"))
			second <- read.Grow(ctx, 500)
		}()
		synctest.Wait()
		if _, read := p.NewHold(first); read.Grow(first, 500) == nil {
			t.Error("the first call got two pages")
		}
		if kept.Release(); <-second != nil {
			t.Error("the second call was refused, though it only had to wait")
		}
	})
}

func TestLongWorkIsNotBegunJustBeforeTheDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(WithCores(as(t, "a"), NewCores()), 100*time.Millisecond)
		defer cancel()
		for bytes, want := range map[int]error{10 << 20: nil, 300 << 20: context.DeadlineExceeded} {
			if err := Run(ctx, PartOf(ctx), func(need Need) error { return need(bytes) }); !errors.Is(err, want) {
				t.Errorf("work on %d MB: error = %v, want %v", bytes>>20, err, want)
			}
		}
	})
}

func TestMemoryIsTakenBackOnlyFromACallerPastItsShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewMemory(800)
		var stalled []context.Context
		for _, n := range []int{300, 200, 200} {
			ctx, hold := p.NewHold(as(t, "heavy"))
			hold.TryGrow(n)
			context.AfterFunc(ctx, hold.Release)
			stalled = append(stalled, ctx)
		}
		ctx, cancel := context.WithTimeout(as(t, "greedy"), time.Minute)
		defer cancel()
		if _, err := p.Take(ctx, 500); err == nil || p.Usage().Used != 700 {
			t.Errorf("more than an equal share gave %v, leaving %+v", err, p.Usage())
		}
		start := time.Now()
		if _, err := p.Take(as(t, "light"), 250); err != nil || time.Since(start) != evictAfter {
			t.Errorf("an equal share gave %v after %v", err, time.Since(start))
		}
		if _, short := errors.AsType[*Shortage](context.Cause(stalled[0])); !short || stalled[1].Err() != nil || stalled[2].Err() != nil {
			t.Error("want the largest work ended, and no other")
		}
	})
}

// takeCores returns how many of n cores a caller gets at once.
func takeCores(t *testing.T, p *Pool, caller string, n int) (got int) {
	ctx, cancel := context.WithCancel(WithCores(as(t, caller), p))
	cancel()
	for ; got < n; got++ {
		release, err := TakeCore(ctx)
		if t.Cleanup(release); err != nil {
			break
		}
	}
	return got
}

func TestLongWorkCountsOnlyAgainstItsOwnCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, all := NewCores(), runtime.GOMAXPROCS(0)
		heavy := takeCores(t, p, "heavy", 2*all)
		time.Sleep(2 * timeSlice)
		more, light := takeCores(t, p, "heavy", 1), takeCores(t, p, "light", 2*all)
		if heavy != all || more != 0 || light != all {
			t.Errorf("of %d cores, one caller got %d and then %d more, and the other %d", all, heavy, more, light)
		}
	})
}

func TestACallersOldestCallGoesFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool("tabs", 1)
		release := mustTake(t, p, "a", 1)
		var calls [3]context.Context
		for i := range calls {
			calls[i] = as(t, "a")
			time.Sleep(time.Second)
		}
		served := make(chan int, len(calls))
		for _, i := range []int{1, 2, 0} {
			go func() {
				release, _ := p.Take(calls[i], 1)
				served <- i
				release()
			}()
			synctest.Wait()
		}
		release()
		if order := [...]int{<-served, <-served, <-served}; order != [...]int{0, 1, 2} {
			t.Errorf("served in the order %v", order)
		}
	})
}

func TestANewCallerWaitsForACoreButNotBehindLongWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewCores()
		for i := range p.Usage().Size {
			takeCores(t, p, strconv.Itoa(i), 1)
		}
		start := time.Now()
		ctx := WithCores(as(t, "new"), p)
		if err := Run(ctx, PartOf(ctx), func(Need) error { return nil }); err != nil || time.Since(start) != timeSlice {
			t.Errorf("Run = %v after %v", err, time.Since(start))
		}
	})
}

func TestWorkThatWaitsForMemoryGivesUpItsCore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores, memory := NewCores(), NewMemory(80)
		release := mustTake(t, memory, "a", 70)
		ctx, _ := memory.NewHold(WithCores(as(t, "a"), cores))
		ran := make(chan error)
		go func() { ran <- Run(ctx, PartOf(ctx), func(need Need) error { return need(10) }) }()
		if synctest.Wait(); cores.Usage().Used != 0 || memory.Usage().Waiting != 1 {
			t.Errorf("cores %+v, memory %+v", cores.Usage(), memory.Usage())
		}
		if release(); <-ran != nil || cores.Usage().Used != 0 || memory.Usage().Used != 10 {
			t.Errorf("afterwards: cores %+v, memory %+v", cores.Usage(), memory.Usage())
		}
	})
}

func TestMemoryThatIsInUseNeverWaits(t *testing.T) {
	p := NewMemory(800)
	_, body := p.NewHold(as(t, "a"))
	_, read := p.NewHold(as(t, "a"))
	read.Use(body)
	body.TryGrow(200)
	p.TryTake(as(t, "a"), 300)
	if err := read.Cover(100); err != nil || read.Cover(50) != nil || p.Usage().Used != 600 {
		t.Fatalf("got %v, with %+v", err, p.Usage())
	}
	// The caller may have 700, and the body is a part of the read.
	for n, passing := range map[int]bool{500: true, 501: false} {
		if short, ok := errors.AsType[*Shortage](read.Cover(n)); !ok || short.Passing != passing {
			t.Errorf("%d: got %v", n, short)
		}
	}
}
