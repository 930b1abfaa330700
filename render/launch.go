package render

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/render/internal/confine"
)

// flags are all that Chrome is started with. chromedp's defaults would turn off
// the popup blocker and the protection against floods of messages.
const flags = `
headless
disable-gpu
no-first-run
disable-sync
disable-background-networking
disable-component-update
disable-extensions
disable-dev-shm-usage
disable-breakpad
mute-audio
password-store=basic
use-mock-keychain
disable-background-timer-throttling
disable-renderer-backgrounding
disable-backgrounding-occluded-windows
` + noRelaunchFlags + noPaintFlags + noNetworkFlags

// noRelaunchFlags keep the process that Okur started. On Windows, Chrome in an
// elevated shell and Edge under a compatibility layer would each start a copy
// and exit, and the copy does not get the pipe.
const noRelaunchFlags = `
do-not-de-elevate
edge-skip-compat-layer-relaunch
`

// noPaintFlags spare Chrome from painting what nobody sees, which can be most of a
// page's CPU time: the window is one pixel, and there is no memory for its tiles.
// The page is laid out for the screen that its tab emulates.
const noPaintFlags = `
window-size=1,1
force-gpu-mem-available-mb=0
`

// noNetworkFlags leave Chrome no way out but the requests that Okur answers.
// Workers, popups, beacons and sockets bypass interception; the resolver rule,
// which covers IP addresses too, makes them fail. WebRTC's UDP passes even that
// rule: the headless shell obeys the first WebRTC flag, full Chrome the second.
// Only one disable-features counts, so it also names two that merely cost time: a
// spare renderer, and a new frame host for the move from about:blank. A network
// service with no network does not need a process of its own.
const noNetworkFlags = `
host-resolver-rules=MAP * ~NOTFOUND
no-proxy-server
disable-quic
enable-features=NetworkServiceInProcess2
force-webrtc-ip-handling-policy=disable_non_proxied_udp
webrtc-ip-handling-policy=disable_non_proxied_udp
disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter,HttpsUpgrades,SpareRendererForSitePerProcess,RenderDocument
block-new-web-contents
site-per-process
blink-settings=imagesEnabled=false
js-flags=--max-old-space-size=256
`

func launchOptions(config Config, profile string, box sandbox) []chromedp.ExecAllocatorOption {
	path := config.Path
	if path == "" {
		path, _ = Find()
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.UserDataDir(profile),
		chromedp.Flag("no-sandbox", box != chromeSandbox),
		chromedp.StartTimeout(answerLimit),
		chromedp.NoInheritEnv,
		chromedp.Env(environment(profile, box)...),
		chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) {
			if killAsGroup(cmd); box != chromeSandbox {
				confine.Command(cmd, profile)
			}
		}),
	}
	if config.UserAgent != "" {
		options = append(options, chromedp.UserAgent(config.UserAgent))
	}
	for flag := range strings.FieldsFuncSeq(flags, func(r rune) bool { return r == '\n' }) {
		if name, value, ok := strings.Cut(flag, "="); ok {
			options = append(options, chromedp.Flag(name, value))
		} else {
			options = append(options, chromedp.Flag(name, true))
		}
	}
	return options
}

// environment is what Chrome needs in order to run. The rest of Okur's
// environment holds keys, which a process that runs strangers' code must not see.
func environment(profile string, box sandbox) []string {
	needed := []string{
		"PATH", "HOME", "USER", "LANG", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "XDG_RUNTIME_DIR",
		"FONTCONFIG_PATH", "FONTCONFIG_FILE", "CHROME_DEVEL_SANDBOX",
		"SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PROGRAMDATA",
	}
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains(needed, strings.ToUpper(name))
	})
	// What Chrome writes beside its profile goes into it, and is removed with it.
	env = append(env, "XDG_CONFIG_HOME="+profile)
	confined := box != chromeSandbox && runtime.GOOS == "linux"
	if confined {
		env = append(env, "HOME="+profile)
	}
	// Full Chrome makes a socket under TMPDIR, and a socket's path must be short.
	if len(profile) <= 55 {
		env = append(env, "TMPDIR="+profile)
	} else if confined {
		env = append(env, "TMPDIR=/proc/self/cwd") // the profile, by a shorter name
	}
	return env
}

// explainStart turns a failed start into its cause and remedy.
func explainStart(err error, box sandbox) error {
	output := words.OneLine(err.Error())
	remedy := "check that render.Config.Path names Chrome, Chromium or Edge, and that it runs"
	switch lower := strings.ToLower(output); {
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, fs.ErrNotExist), strings.Contains(lower, "exec: no command"),
		strings.Contains(output, confine.Failure) && strings.Contains(lower, "no such file"):
		remedy = "install one (Debian: apt-get install chromium-headless-shell), or give its path with render.Config.Path"
	case box == okurSandbox:
		remedy += "; it is confined, so that must be its own program or a distribution's launcher, and not a snap or a script that runs it from another folder"
	}
	return fmt.Errorf("%w: %s (%.300s)", ErrCannotStart, remedy, output)
}
