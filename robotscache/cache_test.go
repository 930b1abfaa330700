package robotscache_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/okur-reader/okur/robotscache"
)

const closedSite = "User-agent: *\nDisallow: /"

type fetchFunc = func(context.Context, *url.URL) (*robotscache.Response, error)

func answer(status int, cacheControl, body string) fetchFunc {
	return func(context.Context, *url.URL) (*robotscache.Response, error) {
		return &robotscache.Response{Status: status, Header: http.Header{"Cache-Control": {cacheControl}}, Body: []byte(body)}, nil
	}
}

func fail(err error) fetchFunc {
	return func(context.Context, *url.URL) (*robotscache.Response, error) { return nil, err }
}

type fetchError struct {
	backoff   time.Duration
	transient bool
}

func (fetchError) Error() string            { return "no answer" }
func (e fetchError) Backoff() time.Duration { return e.backoff }
func (e fetchError) Transient() bool        { return e.transient }

func TestWhatEachAnswerMeansAndHowLongItIsKept(t *testing.T) {
	const day = 24 * time.Hour
	tests := []struct {
		name  string
		fetch fetchFunc
		want  string
		kept  time.Duration
	}{
		{"200", answer(200, "", closedSite), "refused", day},
		{"204", answer(204, "", ""), "allowed", day},
		{"plain 403", answer(403, "", "Forbidden"), "allowed", day},
		{"404 page that quotes rules", answer(404, "", "\n<pre>\n"+closedSite), "allowed", day},
		{"rules served as 418", answer(418, "", closedSite), "refused", day},
		{"short max-age", answer(200, "public, Max-Age=300", ""), "allowed", 5 * time.Minute},
		{"max-age 0", answer(200, "max-age=0", ""), "allowed", time.Minute},
		{"long max-age", answer(200, "max-age=9000000000000000000, s-maxage=1", ""), "allowed", day},
		{"429", answer(429, "", ""), "unavailable", time.Minute},
		{"503", answer(503, "max-age=600", ""), "unavailable", time.Minute},
		{"unfollowed redirect", answer(302, "", ""), "unavailable", time.Minute},
		{"short back-off", fail(fetchError{backoff: time.Second}), "unavailable", time.Minute},
		{"long back-off", fail(fmt.Errorf("wrapped: %w", fetchError{backoff: time.Hour})), "unavailable", time.Hour},
		{"panic", func(context.Context, *url.URL) (*robotscache.Response, error) { panic("oops") }, "unavailable", time.Minute},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				cache := robotscache.New(robotscache.Config{Fetch: tt.fetch})
				for _, step := range []struct {
					wait    time.Duration
					fetches uint64
				}{{0, 1}, {tt.kept - 1, 1}, {1, 2}} {
					time.Sleep(step.wait)
					if got := outcome(t, cache, "https://site.test/a"); got != tt.want || cache.Stats().Fetches != step.fetches {
						t.Errorf("%s after %d fetches, want %s after %d", got, cache.Stats().Fetches, tt.want, step.fetches)
					}
				}
			})
		})
	}
}

func outcome(t *testing.T, cache *robotscache.Cache, address string) string {
	t.Helper()
	decision, err := cache.Decide(t.Context(), mustURL(t, address))
	switch {
	case errors.As(err, new(*robotscache.Unavailable)):
		return "unavailable"
	case err != nil:
		return err.Error()
	case decision.Allowed:
		return "allowed"
	}
	return "refused"
}

func TestATransientFailureIsNotRemembered(t *testing.T) {
	cause := fetchError{transient: true}
	cache := robotscache.New(robotscache.Config{Fetch: fail(cause)})
	for range 2 {
		if _, err := cache.Decide(t.Context(), mustURL(t, "https://site.test/")); !errors.Is(err, cause) {
			t.Errorf("error = %v, want it to wrap the cause", err)
		}
	}
	if stats := cache.Stats(); stats.Fetches != 2 || stats.Failures != 2 || stats.Entries != 0 {
		t.Errorf("%+v, want two failed fetches and nothing kept", stats)
	}
}

func TestOneFetchServesEveryoneAndOutlivesAnImpatientCaller(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var fetches atomic.Int32
		cache := robotscache.New(robotscache.Config{Fetch: func(ctx context.Context, _ *url.URL) (*robotscache.Response, error) {
			fetches.Add(1)
			time.Sleep(5 * time.Second)
			return &robotscache.Response{Status: 200, Body: []byte(closedSite)}, ctx.Err()
		}})
		hurried, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := cache.Decide(hurried, mustURL(t, "https://site.test/")); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("error = %v, want the caller's deadline", err)
		}
		var callers sync.WaitGroup
		for range 50 {
			callers.Go(func() {
				if got := outcome(t, cache, "https://site.test/a"); got != "refused" {
					t.Errorf("got %s, want refused", got)
				}
			})
		}
		callers.Wait()
		if fetches.Load() != 1 {
			t.Errorf("%d fetches, want 1", fetches.Load())
		}
	})
}

func TestAFetchThatHangsEndsAtItsOwnDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cache := robotscache.New(robotscache.Config{FailureTTL: time.Hour, Fetch: func(ctx context.Context, _ *url.URL) (*robotscache.Response, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		}})
		_, err := cache.Decide(t.Context(), mustURL(t, "https://site.test/"))
		if got, ok := errors.AsType[*robotscache.Unavailable](err); !ok || time.Until(got.Until) != time.Hour {
			t.Errorf("error = %#v, want unavailable for an hour", err)
		}
	})
}

func TestOneFilePerSchemeHostAndPort(t *testing.T) {
	var asked []string
	cache := robotscache.New(robotscache.Config{Fetch: func(_ context.Context, u *url.URL) (*robotscache.Response, error) {
		asked = append(asked, u.String())
		return &robotscache.Response{Status: 404}, nil
	}})
	for address := range strings.FieldsSeq("https://a.test/x?y#z https://A.test:443 http://a.test:80 http://a.test http://a.test:443 https://[::1]:443") {
		outcome(t, cache, address)
	}
	const want = "https://a.test/robots.txt http://a.test/robots.txt http://a.test:443/robots.txt https://[::1]/robots.txt"
	if got := strings.Join(asked, " "); got != want {
		t.Errorf("asked for %s, want %s", got, want)
	}
}

func TestMemoryIsBoundedAndBusySitesStay(t *testing.T) {
	const bound = 200_000
	cache := robotscache.New(robotscache.Config{MaxBytes: bound, Fetch: answer(200, "", usualFile())})
	for i := range 100 {
		outcome(t, cache, "https://busy.test/")
		outcome(t, cache, fmt.Sprintf("https://site%d.test/", i))
	}
	if s := cache.Stats(); s.Bytes > bound || s.Evictions == 0 || s.Fetches != 101 || s.Hits != 99 {
		t.Errorf("%+v, want at most %d bytes and one fetch per site", s, bound)
	}
}

// usualFile has 100 rules for everyone, a quarter of them with wildcards.
func usualFile() string {
	var file strings.Builder
	file.WriteString("User-agent: otherbot\nDisallow: /\n\nUser-agent: *\nContent-Signal: search=yes, ai-train=no\n")
	for i := range 25 {
		fmt.Fprintf(&file, "Disallow: /admin%d/\nDisallow: /cart/%[1]d\nAllow: /static/%[1]d/\nDisallow: /*?sort%[1]d=\n", i)
	}
	return file.String()
}

func BenchmarkCachedDecision(b *testing.B) {
	for name, file := range map[string]string{"usual": usualFile(), "500KB": strings.Repeat(usualFile(), 230)} {
		b.Run(name, func(b *testing.B) {
			cache := robotscache.New(robotscache.Config{Fetch: answer(200, "", file)})
			page := mustURL(b, "https://site.test/blog/2026/how-to-steep-green-tea?page=2")
			for b.Loop() {
				if _, err := cache.Decide(b.Context(), page); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkParse(b *testing.B) {
	file := []byte(usualFile())
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		robotscache.Parse(file, "Okur")
	}
}
