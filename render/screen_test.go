package render_test

import (
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/testsite"
)

// drawnWork writes a line for each kind of callback that only a drawn frame brings.
// What it observes lies near the screen's far corner, or past it.
const drawnWork = `<!DOCTYPE html><body style="margin:0">
<style>@keyframes fade { to { opacity: .5 } } #wide { display: none } @media (min-width: 1200px) { #wide { display: block } }</style>
<p id="wide">Laid out for a desktop.</p>
<div id="corner" style="position:absolute; left:1100px; top:800px; width:9px; height:9px; animation: fade 30ms"></div>
<div id="below" style="position:absolute; top:5000px; width:9px; height:9px"></div>
<script>
const say = (text) => document.body.append(text + " ");
say("Window " + outerWidth + " on " + screen.width + " at " + devicePixelRatio + "x.");
requestAnimationFrame(() => requestAnimationFrame(() => say("Frames are drawn.")));
requestIdleCallback(() => say("Idle time comes."));
corner.onanimationend = () => say("Animations end.");
new ResizeObserver(() => say("Sizes are reported.")).observe(corner);
const watcher = new IntersectionObserver((all) => all.forEach((e) => say(e.target.id + (e.isIntersecting ? " is in view." : " is out of view."))));
watcher.observe(corner);
watcher.observe(below);
</script>`

func TestAPageRunsAsOnADesktopScreen(t *testing.T) {
	t.Parallel()
	other := testsite.New(t, testsite.Pages{"/frame": {Body: drawnWork}})
	framed := `<body style="margin:0"><iframe width="1250" height="900" src="` + other.URL + `/frame"></iframe>`
	for name, page := range map[string]struct{ address, html string }{
		"page":                  {other.URL + "/page", drawnWork},
		"frame of another site": {strings.Replace(other.URL, "127.0.0.1", "127.0.0.2", 1) + "/page", framed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := renderAt(t.Context(), sharedBrowser(t), page.address, page.html)
			if r.err != nil {
				t.Fatal(r.err)
			}
			wantText(t, r.text, "Laid out for a desktop.", "Window 1280 on 1280 at 1x.",
				"Frames are drawn.", "Idle time comes.", "Animations end.",
				"Sizes are reported.", "corner is in view.", "below is out of view.")
		})
	}
}
