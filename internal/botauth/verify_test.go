package botauth_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/okur-reader/okur/internal/botauth"
)

// zone maps an address to its names, and a name to its addresses.
type zone map[string]string

func (z zone) LookupAddr(_ context.Context, key string) ([]string, error) {
	if z[key] == "" || z[key] == "timeout" {
		return nil, &net.DNSError{IsNotFound: z[key] == "", IsTimeout: z[key] != ""}
	}
	return strings.Fields(z[key]), nil
}

func (z zone) LookupNetIP(ctx context.Context, _, host string) (addresses []netip.Addr, err error) {
	answers, err := z.LookupAddr(ctx, host)
	for _, answer := range answers {
		addresses = append(addresses, netip.MustParseAddr(answer))
	}
	return addresses, err
}

func prefixes(list string) (ranges []netip.Prefix) {
	for prefix := range strings.FieldsSeq(list) {
		ranges = append(ranges, netip.MustParsePrefix(prefix))
	}
	return ranges
}

func TestVerify(t *testing.T) {
	const visitor = "192.0.2.8"
	for _, tt := range []struct {
		name, ranges string
		dns          zone
		want         botauth.Verdict
	}{
		{"in range, DNS down", "2001:db8::/32 192.0.2.0/28", zone{visitor: "timeout"}, botauth.Verified},
		{"out of range, no name", "192.0.2.0/29", nil, botauth.NotVerified},
		{"confirmed", "", zone{visitor: "x.test. A.Okur.example.", "a.okur.example.": "192.0.2.1 ::ffff:" + visitor}, botauth.Verified},
		{"the domain itself", "", zone{visitor: "okur.example.", "okur.example.": visitor}, botauth.Verified},
		{"forged name", "", zone{visitor: "a.okur.example.", "a.okur.example.": "192.0.2.1"}, botauth.NotVerified},
		{"name that does not exist", "", zone{visitor: "a.okur.example."}, botauth.NotVerified},
		{"look-alike", "", zone{visitor: "notokur.example.", "notokur.example.": visitor}, botauth.NotVerified},
		{"reverse timeout", "192.0.2.0/29", zone{visitor: "timeout"}, botauth.Unknown},
		{"forward timeout", "", zone{visitor: "a.okur.example.", "a.okur.example.": "timeout"}, botauth.Unknown},
	} {
		identity := botauth.Identity{Ranges: prefixes(tt.ranges), Domain: ".Okur.example"}
		report, err := botauth.Verify(t.Context(), netip.MustParseAddr("::ffff:"+visitor), identity, tt.dns)
		if err != nil || report.Verdict != tt.want || len(report.Findings) == 0 {
			t.Errorf("%s: %+v, %v, want %v", tt.name, report, err, tt.want)
		}
	}
	if _, err := botauth.Verify(t.Context(), netip.MustParseAddr(visitor), botauth.Identity{}, zone{}); err == nil {
		t.Error("there was a verdict with nothing to check against")
	}
}

func TestRangesAreDatedDailyAndCacheable(t *testing.T) {
	get := func(handler http.Handler, etag string) *httptest.ResponseRecorder {
		req := httptest.NewRequest(http.MethodGet, botauth.RangesPath, nil)
		req.Header.Set("If-None-Match", etag)
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, req)
		return answer
	}
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Hour)
		handler := botauth.Ranges(prefixes("192.0.2.9/24 2001:db8::1/64 ::ffff:192.0.2.0/120"))
		first := get(handler, "")
		const want = `{"creationTime":"2000-01-01T01:00:00Z","prefixes":[{"ipv4Prefix":"192.0.2.0/24"},{"ipv6Prefix":"2001:db8::/64"}]}`
		if first.Body.String() != want || first.Header().Get("Content-Type") != "application/json" {
			t.Errorf("got %s with %v, want %s", first.Body, first.Header(), want)
		}
		time.Sleep(time.Hour)
		if got := get(handler, first.Header().Get("ETag")).Code; got != http.StatusNotModified {
			t.Errorf("status = %d, want 304", got)
		}
		time.Sleep(24 * time.Hour)
		if got := get(handler, first.Header().Get("ETag")).Body.String(); !strings.Contains(got, "2000-01-02T00:00:00Z") {
			t.Errorf("a day later: %q", got)
		}
		if got := get(botauth.Ranges(nil), "").Body.String(); !strings.Contains(got, `"prefixes":[]`) {
			t.Errorf("without ranges: %s", got)
		}
	})
}
