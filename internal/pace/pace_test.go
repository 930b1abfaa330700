package pace_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/internal/pace/pacetest"
	"github.com/okur-reader/okur/reader/turn"
)

const maxHosts = 100_000

func TestMemory(t *testing.T) {
	pacetest.Run(t, nil)
}

func visit(ctx context.Context, p *pace.Pacer, req turn.Request, kind turn.ResultKind) error {
	done, err := p.Take(ctx, req)
	if err == nil {
		done(turn.Result{Kind: kind})
	}
	return err
}

func flood(t *testing.T, p *pace.Pacer, hosts int, kind turn.ResultKind) {
	t.Helper()
	for i := range hosts {
		if err := visit(t.Context(), p, turn.Request{Host: strconv.Itoa(i) + ".example"}, kind); err != nil {
			t.Fatalf("host %d: %v", i, err)
		}
	}
}

func TestAFloodOfHostsPushesOutNoPauseAndNoGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pace.New(pace.Config{})
		paused, spaced := turn.Request{Host: "paused.example"}, turn.Request{Host: "spaced.example", CrawlDelay: time.Hour}
		if err := errors.Join(visit(t.Context(), p, paused, turn.Throttled), visit(t.Context(), p, spaced, turn.Served)); err != nil {
			t.Fatal(err)
		}

		flood(t, p, maxHosts*3/2, turn.Failed)

		if hosts := p.Stats().Hosts; hosts > maxHosts {
			t.Errorf("%d hosts are kept", hosts)
		}
		for _, req := range []turn.Request{paused, spaced} {
			if _, ok := errors.AsType[*turn.Denied](visit(t.Context(), p, req, turn.Served)); !ok {
				t.Errorf("%s was forgotten", req.Host)
			}
		}
	})
}

func TestNewHostsAreDeniedWhileTheTableIsFullOfPauses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, newcomer := pace.New(pace.Config{}), turn.Request{Host: "new.example"}
		flood(t, p, maxHosts, turn.Throttled)

		if err := visit(t.Context(), p, newcomer, turn.Served); err == nil || !strings.Contains(err.Error(), "100000 hosts") {
			t.Errorf("Take = %v, want a denial that names the limit", err)
		}
		if got, want := p.Stats(), (pace.Stats{Turns: maxHosts, Denied: 1, Pauses: maxHosts, Hosts: maxHosts}); got != want {
			t.Errorf("Stats = %+v, want %+v", got, want)
		}
		time.Sleep(time.Minute)
		if err := visit(t.Context(), p, newcomer, turn.Served); err != nil {
			t.Errorf("after the pauses, Take = %v", err)
		}
	})
}

func BenchmarkPage(b *testing.B) {
	for _, hosts := range []int{1, 2 * maxHosts} {
		b.Run(strconv.Itoa(hosts)+" hosts", func(b *testing.B) {
			p := pace.New(pace.Config{})
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if err := visit(b.Context(), p, turn.Request{Host: strconv.Itoa(i % hosts)}, turn.Served); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
