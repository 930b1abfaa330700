package valkey

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gomodule/redigo/redis"

	"github.com/okur-reader/okur/internal/pace"
	"github.com/okur-reader/okur/internal/quota"
	"github.com/okur-reader/okur/internal/valkey/valkeytest"
	"github.com/okur-reader/okur/reader/turn"
)

// A replica is one process's client and pacer, on the real clock.
type replica struct {
	*pace.Pacer
	t      testing.TB
	client *Client
	log    strings.Builder // safe to read once the client is closed
}

func newReplica(t testing.TB, address string) *replica {
	t.Helper()
	r := &replica{t: t}
	var err error
	if r.client, err = Open(address, slog.New(slog.NewTextHandler(&r.log, nil))); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.client.Close)
	r.Pacer = pace.New(pace.Config{Store: r.client})
	return r
}

func (r *replica) take(host string) func(turn.Result) time.Duration {
	r.t.Helper()
	done, err := r.Take(r.t.Context(), turn.Request{Host: host, URL: "https://" + host + "/private-path"})
	if err != nil {
		r.t.Fatalf("Take(%s) = %v", host, err)
	}
	return done
}

func (r *replica) denies(req turn.Request) bool {
	ctx, cancel := context.WithTimeout(r.t.Context(), 50*time.Millisecond)
	defer cancel()
	done, err := r.Take(ctx, req)
	if err == nil {
		done(turn.Result{Kind: turn.Abandoned})
	}
	return err != nil
}

func (r *replica) paused(host string) bool {
	_, err := r.Take(r.t.Context(), turn.Request{Host: host, Kind: turn.Resource})
	_, denied := errors.AsType[*turn.Denied](err)
	return denied
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 20*time.Second {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

var throttled = turn.Result{Kind: turn.Throttled, Status: 429}

func TestAKilledStoreMeansTheStrictPaceUntilItReturns(t *testing.T) {
	server := valkeytest.New(t)
	a, b := newReplica(t, server.URL), newReplica(t, server.URL)
	a.take("before.example")(throttled)
	if !b.paused("before.example") || b.Strict() {
		t.Fatal("the pause is not shared")
	}
	inFlight := a.take("busy.example")

	server.Kill()

	if pause := a.take("during.example")(throttled); pause != 30*time.Minute || !a.Strict() || !a.Stats().StoreDown {
		t.Errorf("pause = %v, Stats = %+v, want the strict pace", pause, a.Stats())
	}
	if !a.denies(turn.Request{Host: "busy.example"}) {
		t.Error("a page from before the outage does not count as the one request")
	}
	inFlight(turn.Result{})
	if b.paused("other.example") || !b.paused("before.example") {
		t.Error("a pause heard from the store was lost")
	}

	server.Start()

	eventually(t, "both are back at the default pace", func() bool { return !a.Strict() && !b.Strict() })
	c := newReplica(t, server.URL)
	eventually(t, "the empty store learned the pauses", func() bool { return c.paused("before.example") && c.paused("during.example") })
	a.client.Close()
	if log := a.log.String(); strings.Count(log, "store is down") != 1 || strings.Count(log, "store is up again") != 1 {
		t.Errorf("log = %s", log)
	}
}

func TestAHangingStoreIsDownAndGetsItsSlotsBack(t *testing.T) {
	t.Parallel()
	server := valkeytest.New(t)
	a, b := newReplica(t, server.URL), newReplica(t, server.URL)
	done := a.take("example.org")

	server.Do("CLIENT", "PAUSE", 60_000, "WRITE")
	if pause := done(turn.Result{}); pause != 0 || !a.Strict() {
		t.Errorf("pause = %v, Stats = %+v", pause, a.Stats())
	}
	a.take("other.example")
	server.Do("CLIENT", "UNPAUSE")

	eventually(t, "the turn is free", func() bool {
		return b.client.Up() && !b.denies(turn.Request{Host: "example.org", Concurrency: 1})
	})
}

func TestAStoreThatCannotWriteIsDown(t *testing.T) {
	server := valkeytest.New(t)
	server.Do("CONFIG", "SET", "maxmemory", 1)
	r := newReplica(t, server.URL)
	eventually(t, "it is down", r.Strict)
	server.Do("CONFIG", "SET", "maxmemory", 0)
	eventually(t, "it is up", r.client.Up)
}

func TestStartingWithTheStoreDown(t *testing.T) {
	server := valkeytest.New(t)
	server.Kill()
	r := newReplica(t, server.URL)
	eventually(t, "it is seen to be down, with no request made", r.Strict)
	r.take("example.org")
	server.Start()
	eventually(t, "it is up", r.client.Up)
}

func TestAStaleConnectionIsDialledAgain(t *testing.T) {
	server := valkeytest.New(t)
	a, b := newReplica(t, server.URL), newReplica(t, server.URL)
	a.take("example.org")(throttled)
	server.Do("CLIENT", "KILL", "TYPE", "normal")
	if !b.paused("example.org") || b.Strict() {
		t.Errorf("after its connection was dropped, the replica missed a pause or lost the store: %+v", b.Stats())
	}
}

func TestAClusterIsRefusedByName(t *testing.T) {
	server := valkeytest.New(t, "--cluster-enabled", "yes")
	for _, database := range []string{"", "/1"} {
		if _, err := Open(server.URL+database, nil); err == nil || !strings.Contains(err.Error(), "cluster mode") {
			t.Errorf("Open(%q) = %v", database, err)
		}
	}
	slots := make([]any, 16384)
	for i := range slots {
		slots[i] = i
	}
	server.Do("CLUSTER", append([]any{"ADDSLOTS"}, slots...)...)
	if _, err := Open(server.URL, nil); !errors.Is(err, errCluster) {
		t.Errorf("a cluster of one node with every slot: %v", err)
	}
}

func TestWhatRelease1StoredStillHolds(t *testing.T) {
	server := valkeytest.New(t)
	// The keys of "example.org" and of the API key "a", and their values, as 1.0 wrote them.
	const hostKey, quotaKey = "okur:host:bfabc37432958b063360d3ad6461c9c4", "okur:quota:ca978112ca1bbdcafac231b39a23dc4d"
	now := time.Now()
	server.Do("SET", hostKey, fmt.Sprintf(`{"slots":{},"line":{},"streaks":{"3":3},"gap":0,"ended":0,"paused":%d,"cause":"the site answered 500","forget":%d}`,
		now.Add(time.Hour).UnixMilli(), now.Add(25*time.Hour).UnixMilli()))
	server.Do("HSET", quotaKey, "day", now.Add(time.Minute).Unix()/86400, "searches", 0, "pages", 3, "paid", 0)

	r := newReplica(t, server.URL)
	if _, err := r.client.Release(pace.Report{Scopes: pace.Scopes{Host: "example.org"}, Reset: true}); err != nil || !r.paused("example.org") {
		t.Errorf("the pause is lost (%v)", err)
	}
	if _, err := quota.NewMeter(r.client).Spend(quota.Key{Name: "a", DailyPages: new(3)}, quota.Cost{Pages: 1}); err == nil {
		t.Error("the quota is lost")
	}
}

func TestQuotasGoOnFromTheLastFiguresHeard(t *testing.T) {
	server := valkeytest.New(t)
	a, b := quota.NewMeter(newReplica(t, server.URL).client), quota.NewMeter(newReplica(t, server.URL).client)
	fits := func(meter *quota.Meter) bool {
		_, err := meter.Spend(quota.Key{Name: "a", DailyPages: new(3)}, quota.Cost{Pages: 1})
		return err == nil
	}
	if !fits(a) || !fits(b) {
		t.Fatal("the first pages do not fit")
	}
	server.Kill()
	if third, fourth := fits(b), fits(b); !third || fourth {
		t.Errorf("of a limit of 3, the third page fits: %v, the fourth: %v", third, fourth)
	}
}

func TestPasswordsWorkAndAreNeverShown(t *testing.T) {
	server := valkeytest.New(t)
	server.Do("CONFIG", "SET", "requirepass", "s3cret/+")
	address := strings.TrimPrefix(server.URL, "redis://")

	right, wrong := newReplica(t, "redis://:s3cret%2F+@"+address+"/2"), newReplica(t, "redis://:s3cret@"+address)
	if right.take("example.org"); right.Strict() {
		t.Error("the right password does not work")
	}
	eventually(t, "the wrong one is noticed", wrong.Strict)
	wrong.client.Close()
	if log := wrong.log.String(); !strings.Contains(log, "WRONGPASS") || strings.Contains(log, "s3cret") {
		t.Errorf("log = %s", log)
	}
	for _, bad := range []string{address, "http://:s3cret@" + address, "redis://:s3cret/+@" + address, "redis://:s3cret@" + address + "/x", "redis:s3cret"} {
		if _, err := Open(bad, nil); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("Open(%q) = %v", bad, err)
		}
	}
}

func TestTheStoreHoldsNoNamesAndEveryKeyExpires(t *testing.T) {
	server := valkeytest.New(t)
	server.Do("CONFIG", "SET", "rdbcompression", "no")
	r := newReplica(t, server.URL)
	r.Pacer = pace.New(pace.Config{Store: r.client, MaxPagesPerMinute: 10})
	r.take("private.example")(turn.Result{Kind: turn.Refused, Status: 403})
	if _, err := quota.NewMeter(r.client).Spend(quota.Key{Name: "private-name", DailyPages: new(1)}, quota.Cost{Pages: 1}); err != nil {
		t.Fatal(err)
	}

	keys, err := redis.Strings(server.Do("KEYS", "*"), nil)
	if err != nil || len(keys) < 4 {
		t.Fatalf("keys = %v, %v; want a host, a refusal, the cap and a quota", keys, err)
	}
	for _, key := range keys {
		if held := fmt.Sprintf("%s %s", key, server.Do("DUMP", key)); strings.Contains(held, "private") || server.Do("PTTL", key) == int64(-1) {
			t.Errorf("the store holds %q, for %v ms", held, server.Do("PTTL", key))
		}
	}
}

type countingConn struct {
	net.Conn
	writes *atomic.Int64
}

func (c countingConn) Write(data []byte) (int, error) {
	c.writes.Add(1)
	return c.Conn.Write(data)
}

func TestAPageCostsTwoRoundTrips(t *testing.T) {
	server := valkeytest.New(t)
	var writes atomic.Int64
	client, _ := open(func(context.Context) (redis.Conn, error) {
		conn, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "redis://"))
		return redis.NewConn(countingConn{conn, &writes}, 0, 0), err
	}, newScripts(clockSource), nil)
	defer client.Close()
	r := &replica{t: t, Pacer: pace.New(pace.Config{Store: client, MaxPagesPerMinute: 100})}
	r.take("example.org")(turn.Result{})             // loads the scripts
	newReplica(t, server.URL).take("shared.example") // another replica's page is no reason for more

	for _, tt := range []struct {
		kind   turn.Kind
		result turn.Result
		want   int64
	}{{turn.Robots, turn.Result{}, 1}, {turn.Resource, turn.Result{}, 1}, {turn.Page, turn.Result{}, 2}, {turn.Page, throttled, 2}} {
		writes.Store(0)
		done, err := r.Take(t.Context(), turn.Request{Host: "shared.example", Kind: tt.kind})
		if err != nil {
			t.Fatal(err)
		}
		if done(tt.result); writes.Load() != tt.want {
			t.Errorf("%+v took %d round trips", tt, writes.Load())
		}
	}
}

func BenchmarkPage(b *testing.B) {
	r := newReplica(b, valkeytest.New(b).URL)
	b.ReportAllocs()
	for b.Loop() {
		r.take("example.org")(turn.Result{})
	}
}
