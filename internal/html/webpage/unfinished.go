package webpage

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/html/dom"
)

// Evidence is why a page is taken to have text that only a script will show.
type Evidence string

// The kinds of evidence.
const (
	Finished   Evidence = ""
	Route      Evidence = "route"       // the address's fragment names a view of an app
	Shell      Evidence = "shell"       // the HTML has next to no content
	Gap        Evidence = "gap"         // a place in the content is empty, or says "Loading"
	ScriptData Evidence = "script data" // holds much more prose than the page shows
)

// Unfinished returns the evidence that a script brings some of the page's content.
// isSensor tells the scripts of bot detectors, which bring none; it may be nil.
func (p *Page) Unfinished(isSensor func(*url.URL) bool) Evidence {
	if p.Body == nil || len(p.Scripts) == 0 {
		return Finished
	}
	evidence := p.evidence()
	if evidence == Finished || !slices.ContainsFunc(p.Scripts, func(script *html.Node) bool { return mayDraw(script, isSensor) }) {
		return Finished
	}
	return evidence
}

func (p *Page) evidence() Evidence {
	if p.hasRoute() {
		return Route
	}
	shown := p.ownLength()
	if shown < besideMount && p.isShell(p.survey(besideMount)) {
		return Shell
	}
	gap := p.widestGap(shown)
	switch {
	case shown < gap:
		return Gap
	case p.holdsBackProse(shown, gap > 0):
		return ScriptData
	}
	return Finished
}

// IsBare reports whether the page has nothing to give but its title and menus.
func (p *Page) IsBare() bool { return p.survey(besideMount).isBare() && p.MediaDescription() == "" }

// SaysLoading reports whether a placeholder stands in the content.
func (p *Page) SaysLoading() bool {
	return slices.ContainsFunc(p.gaps, func(g gap) bool {
		return g.text != "" && placeholderWidth(g) >= longContent && standsIn(g.Node, p.contentBox())
	})
}

// hasRoute reports whether the address ends as "#/guide" or "#!guide" do.
func (p *Page) hasRoute() bool {
	if p.URL == nil {
		return false
	}
	route, _, _ := strings.Cut(p.URL.Fragment, ":~:") // what follows only marks text
	return strings.IndexAny(route, "/!") == 0 && strings.Trim(route, "/!") != ""
}

// measure returns the length of the content, up to longContent: the article or main region
// around the page's title if there is one, and else all but the furniture.
func (p *Page) measure() int {
	box, seen := p.contentBox(), survey{enough: longContent}
	seen.visit(box, region{main: box != p.Body})
	return min(seen.content(), longContent)
}

// mayDraw reports whether a script runs, and is more than a sensor or a counter.
func mayDraw(script *html.Node, isSensor func(*url.URL) bool) bool {
	kind := strings.ToLower(strings.TrimSpace(dom.Attr(script, "type")))
	if kind != "" && kind != "module" && !dom.ContainsAny(kind, "javascript", "ecmascript") {
		return false
	}
	watches := func(reference string) bool {
		address, err := url.Parse(strings.TrimSpace(reference))
		return err == nil && (isSensor != nil && isSensor(address) ||
			dom.ContainsAny(address.Host, "googletagmanager.com", "google-analytics.com", "cloudflareinsights.com", "plausible.io"))
	}
	if src := dom.Attr(script, "src"); src != "" {
		return !watches(src)
	}
	// Sensors and counters are set up by snippets; anything longer is a program.
	source := strings.TrimSpace(dom.Source(script))
	if len(source) > 2000 || dom.ContainsAny(source, "fetch(", "import", "document.write", "textContent") {
		return true
	}
	strs := strings.FieldsFunc(source, func(r rune) bool { return r == '"' || r == '\'' })
	return source != "" && !dom.ContainsAny(source, "gtag(", "_pxAppId", "ddjskey") && !slices.ContainsFunc(strs, watches)
}
