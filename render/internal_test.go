package render

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/render/internal/confine"
)

func TestBrowsersAreSoughtInTheirUsualPlaces(t *testing.T) {
	env := map[string]string{"HOME": "/Users/a", "ProgramFiles": `C:\Program Files`, "ProgramFiles(x86)": `C:\Program Files (x86)`}
	for system, wanted := range map[string][]string{
		"linux": {"chromium", "google-chrome", "microsoft-edge", "/snap/bin/chromium"},
		"darwin": {
			"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
			"/Users/a/Applications/Chromium.app/Contents/MacOS/Chromium",
			"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
		},
		"windows": {`C:\Program Files\Google\Chrome\Application\chrome.exe`, `C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe`},
	} {
		list := candidates(system, func(name string) string { return env[name] })
		firstFull := slices.IndexFunc(list, func(path string) bool { return !strings.Contains(path, "headless") })
		for i, path := range list {
			if i > firstFull && strings.Contains(path, "headless") || strings.HasPrefix(path, `\`) {
				t.Errorf("%s: %s is out of place", system, path)
			}
		}
		for _, path := range wanted {
			if !slices.Contains(list, path) {
				t.Errorf("%s: %s is not tried", system, path)
			}
		}
	}
}

func TestTheBrowserHasASandboxUnlessTheOperatorOptsOut(t *testing.T) {
	const root, user, windows = 0, 1000, -1
	oldKernel := errors.New("no Landlock")
	for _, test := range []struct {
		user                 int
		optOut, chromeFailed bool
		lacking              error
		want                 sandbox
	}{
		{user, false, false, nil, chromeSandbox},
		{user, false, false, oldKernel, chromeSandbox},
		{windows, false, false, confine.ErrNotLinux, chromeSandbox},
		{user, false, true, nil, okurSandbox},
		{user, true, false, nil, okurSandbox},
		{root, false, false, nil, okurSandbox},
		{user, true, false, oldKernel, weakSandbox},
		{root, false, false, confine.ErrNotLinux, weakSandbox},
		{root, false, false, oldKernel, ""},
		{user, false, true, oldKernel, ""},
		{user, false, true, confine.ErrNotLinux, ""},
	} {
		config := Config{NoSandbox: test.optOut, chromeSandboxFailed: new(atomic.Bool)}
		config.chromeSandboxFailed.Store(test.chromeFailed)
		if got, err := chooseSandbox(config, test.user, test.lacking); got != test.want || errors.Is(err, ErrCannotStart) != (got == "") {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
}

func TestASpareTabIsReadyForTheNextPage(t *testing.T) {
	t.Parallel()
	browser := New(Config{Path: testenv.Chrome(t), NoSandbox: true})
	defer browser.Close()
	first, err := browser.pool.take(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	spare := browser.pool.spare
	<-spare.ready
	second, err := browser.pool.take(t.Context())
	if err != nil || second != spare || second == first {
		t.Errorf("the second page did not get the spare tab (error %v)", err)
	}

	second.process.bloated.Store(true)
	if third, err := browser.pool.take(t.Context()); err != nil || third.process == second.process {
		t.Errorf("a bloated browser got another page (error %v)", err)
	}
}

func TestOnlyCacheBustersAreIgnored(t *testing.T) {
	now := time.Unix(1_800_000_000, 0)
	for text, want := range map[string]string{
		"_=" + strconv.FormatInt(now.UnixMilli()-50, 10): "_=",
		"t=1800000001&page=2":                            "t=&page=2",
		"r=0.8401877171547095":                           "r=",
		"before=1799990000":                              "before=1799990000",
		"id=123456789012345678901234":                    "id=123456789012345678901234",
		"zoom=0.5":                                       "zoom=0.5",
	} {
		if got := withoutCacheBusters(text, now); got != want {
			t.Errorf("withoutCacheBusters(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSamePage(t *testing.T) {
	page, _ := url.Parse("https://Example.org:443?q=ş#a")
	for address, want := range map[string]bool{
		"https://example.org/?q=%C5%9F#b":     true,
		"https://example.org/?q=%C5%9F&try=2": false,
		"http://example.org/?q=%C5%9F":        false,
		"https://example.org/a?q=%C5%9F":      false,
	} {
		if other, _ := url.Parse(address); samePage(page, other) != want {
			t.Errorf("samePage(%s) = %v", address, !want)
		}
	}
}
