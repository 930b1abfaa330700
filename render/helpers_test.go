package render_test

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/render"
)

const (
	userAgent = "Okur/1.0 (self-hosted page reader)"
	htmlType  = "text/html; charset=utf-8"
)

// ample is enough text for a page to count as complete.
var ample = "<p>" + strings.Repeat("The ferry runs twice a day through the winter. ", 40) + "</p>"

var shared struct {
	once    sync.Once
	browser *render.Browser
}

func TestMain(m *testing.M) {
	code := m.Run()
	if shared.browser != nil {
		shared.browser.Close()
	}
	os.Exit(code)
}

// sharedBrowser serves the tests that do not look at the browser itself.
func sharedBrowser(t testing.TB) *render.Browser {
	t.Helper()
	config := configured(t, render.Config{})
	shared.once.Do(func() { shared.browser = render.New(config) })
	return shared.browser
}

func newBrowser(t testing.TB, config render.Config) *render.Browser {
	t.Helper()
	browser := render.New(configured(t, config))
	t.Cleanup(browser.Close)
	return browser
}

func configured(t testing.TB, config render.Config) render.Config {
	t.Helper()
	if config.Path == "" {
		config.Path = testenv.Chrome(t)
	}
	config.UserAgent = userAgent
	config.NoSandbox = true // tests also run in containers that cannot have it
	return config
}

// loopback is a network with no checks but one: it dials this machine only.
var loopback = &http.Transport{
	MaxIdleConnsPerHost: 16,
	DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		if !strings.HasPrefix(address, "127.") {
			return nil, net.InvalidAddrError(address)
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	},
}

// A rendering is all that Render returned, and the visible text of its snapshot.
type rendering struct {
	html, text  string
	navigatedTo *url.URL
	notes       []string
	err         error
}

func renderAt(ctx context.Context, browser *render.Browser, address, html string) (r rendering) {
	parsed, err := url.Parse(address)
	if err != nil {
		return rendering{err: err}
	}
	var snapshot []byte
	snapshot, r.navigatedTo, r.notes, r.err = browser.Render(ctx, parsed, []byte(html), htmlType, loopback)
	if page, err := webpage.Parse(snapshot, htmlType, parsed); err == nil {
		r.html, r.text = string(snapshot), visible.Text(page.Root)
	}
	return r
}

// show renders html as /page of a site that also serves pages.
func show(t *testing.T, html string, pages testsite.Pages) (rendering, *testsite.Site) {
	t.Helper()
	site := testsite.New(t, pages)
	r := renderAt(t.Context(), sharedBrowser(t), site.URL+"/page", html)
	if r.err != nil {
		t.Fatal(r.err)
	}
	return r, site
}

// draw is a page whose script puts html on the screen at once.
func draw(html string) string {
	return "<body><script>document.body.innerHTML = `" + html + "`</script>"
}

func script(source string) testsite.Page {
	return testsite.Page{Body: source, Header: map[string]string{"Content-Type": "text/javascript"}}
}

func wantText(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from %q", want, strings.ReplaceAll(text, "The ferry runs twice a day through the winter. ", ""))
		}
	}
}

func wantNoText(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			t.Errorf("the text holds %q", part)
		}
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
