package reader_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/reader"
)

func refreshTo(location string) testsite.Page {
	return testsite.Page{Body: `<meta http-equiv="refresh" content="0; url=` + location + `">`}
}

func TestNoKindOfRedirectResetsTheCountOfRefusals(t *testing.T) {
	for _, hop := range []func(string) testsite.Page{redirectTo, refreshTo} {
		pages := testsite.Pages{"/story": {Body: story}}
		for i := range 3 {
			closed := fmt.Sprint("/closed", i)
			pages[fmt.Sprint("/", i)], pages[closed] = hop(closed), testsite.Page{Status: http.StatusForbidden}
		}
		site, r := testsite.New(t, pages), newReader(t, reader.Config{})
		for i := range 3 {
			mustRefuse(t, r, fmt.Sprint(site.URL, "/", i), reader.Options{}, reader.SiteRefused)
		}
		mustRefuse(t, r, site.URL+"/story", reader.Options{}, reader.BackingOff)
	}
}

func TestALoopThatWantsACookieIsRememberedLikeAnyChallenge(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/": {Status: http.StatusFound, Header: header{"Location": "/", "Set-Cookie": "a=1"}}})
	r := newReader(t, reader.Config{})
	for range 2 {
		if got := mustRefuse(t, r, site.URL, reader.Options{}, reader.Challenge).SiteStatus; got != http.StatusFound {
			t.Errorf("site status = %d", got)
		}
	}
	wantRequests(t, site, "/robots.txt", "/")
}

func TestARobotsFileThatRedirectsToAHostNotReadIsAskedForOnce(t *testing.T) {
	blocked := testsite.New(t, nil)
	site := testsite.New(t, testsite.Pages{"/robots.txt": redirectTo(blocked.URL + "/robots.txt")})
	r := newReader(t, reader.Config{SiteRule: func(host string) reader.SiteRule {
		return reader.SiteRule{Domain: host, Block: strings.Contains(blocked.URL, host+":")}
	}})
	for range 2 {
		if got := mustRefuse(t, r, site.URL, reader.Options{}, reader.OperatorBlocked).Reason; !strings.Contains(got, "robots.txt redirects") {
			t.Errorf("reason = %q", got)
		}
	}
	wantRequests(t, site, "/robots.txt")
	wantRequests(t, blocked)
}

func TestAHomePageInPlaceOfRobotsIsNoChallengeHoweverLongItsHead(t *testing.T) {
	home := `<!doctype html><title>Tea</title><script>function pick(l) { document.cookie = "lang=" + l; location.reload() }</script><style>` +
		strings.Repeat("a{}", 30_000) + "</style><p>" + strings.Repeat(sentence+" ", 40)
	site := testsite.New(t, testsite.Pages{"/robots.txt": redirectTo("/home"), "/home": {Body: home}, "/": {Body: story}})
	mustRead(t, newReader(t, reader.Config{}), site.URL, reader.Options{})
}

func TestACallHoldsOnlyThePagesThatItKeeps(t *testing.T) {
	site := testsite.New(t, testsite.Pages{"/old": refreshTo("/"), "/": {Body: story}, "/no": {Body: withHead(`<meta name="robots" content="noai">`)}})
	r := newReader(t, reader.Config{})
	opts := reader.Options{Hold: r.NewHold()}
	mustRead(t, r, site.URL+"/old", opts)
	mustRefuse(t, r, site.URL+"/no", opts, reader.AIInputRefused)
	if used, _ := r.BytesInFlight(); used < len(story) || used > 1000 {
		t.Errorf("%d bytes are held, want those of one small page", used)
	}
}

func TestATableIsCountedByItsCellsBeforeAndAfterItIsParsed(t *testing.T) {
	const rows, cells = 1000, 4000
	site := testsite.New(t, testsite.Pages{"/": {Header: header{"Content-Type": "text/csv"}, Body: strings.Repeat("1,2,3,4\n", rows)}})
	r := newReader(t, reader.Config{})
	var whileParsing int
	mustRead(t, r, site.URL, reader.Options{Hold: r.NewHold(), OnStage: func(stage reader.Stage, _ time.Duration) {
		if stage == reader.StageParse {
			whileParsing, _ = r.BytesInFlight()
		}
	}})
	if kept, _ := r.BytesInFlight(); kept < 80*cells || whileParsing < kept {
		t.Errorf("%d bytes were held while parsing and %d after, want at least 80 for each of %d cells", whileParsing, kept, cells)
	}
}
