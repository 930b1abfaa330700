package challenge

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// A vendor is a bot-detection product. All values are in lower case.
type vendor struct {
	name string
	// header decides when it has one of values.
	header string
	values []string
	// redirectPath decides when a redirect's path holds it.
	redirectPath string
	// Any one of markers decides on a thin page.
	markers []marker
}

// A marker holds when all of its fields that are set do.
type marker struct {
	title     string // is the title, or its start before a separator
	titlePart string // is in the title
	id        string // is an element's id
	text      string // is in the visible text
	inline    string // is in an inline script
	script    string // is in a script's address
	iframe    string // is in an iframe's address
	asset     string // is in the address of a script, iframe, image, link element or form
	noMount   bool   // the page has no app mount
	sensor    string // if it is in a script's address, the page has next to no text
}

var vendors = []vendor{
	{name: "Cloudflare", header: "Cf-Mitigated", values: []string{"challenge"}, markers: []marker{
		{inline: "_cf_chl_opt"}, {title: "just a moment..."}, {title: "just a moment…"}, {title: "attention required!"},
	}},
	{name: "AWS WAF", header: "X-Amzn-Waf-Action", values: []string{"challenge", "captcha"}, markers: []marker{
		{inline: "gokuprops"},
	}},
	{name: "Akamai", markers: []marker{
		{id: "sec-if-cpt-container"}, {asset: "/_sec/cp_challenge/"}, {inline: "/_sec/cp_challenge/"},
		{title: "access denied", text: "errors.edgesuite.net"},
	}},
	{name: "DataDome", markers: []marker{
		{script: ".captcha-delivery.com/"}, {iframe: ".captcha-delivery.com/"},
	}},
	{name: "HUMAN", markers: []marker{
		{id: "px-captcha"}, {script: "//captcha.px-cdn.net/"}, {title: "access to this page has been denied"},
	}},
	{name: "Imperva", markers: []marker{
		{text: "incapsula incident id"}, {text: "pardon our interruption"}, {title: "pardon our interruption"},
		{iframe: "/_incapsula_resource"},
		// The same script is a passive sensor beside real content.
		{script: "/_incapsula_resource", noMount: true, sensor: "?swjiylwa="},
	}},
	{name: "Vercel", header: "X-Vercel-Mitigated", values: []string{"challenge", "deny"}, markers: []marker{
		{title: "vercel security checkpoint"},
	}},
	{name: "Anubis", redirectPath: "/.within.website/", markers: []marker{
		{id: "anubis_challenge"}, {asset: "/.within.website/x/cmd/anubis/"},
	}},
	{name: "Kasada", markers: []marker{
		{inline: "window.kpsdk", script: "/ips.js"},
	}},
	{name: "Sucuri", markers: []marker{
		{inline: "sucuri_cloudproxy_js"}, {titlePart: "sucuri website firewall"},
	}},
	{name: "DDoS-Guard", markers: []marker{
		{title: "ddos-guard"}, {script: "/.well-known/ddos-guard/"},
	}},
	{name: "F5", markers: []marker{
		{title: "request rejected", text: "your support id is"},
	}},
	{name: "Fastly", markers: []marker{
		{title: "client challenge", asset: "/_fs-ch-"},
	}},
}

// The domains and paths that the vendors' scripts and CAPTCHA widgets load from.
var (
	scriptHosts = []string{
		"challenges.cloudflare.com", "awswaf.com", "captcha-delivery.com", "datadome.co", "px-cdn.net", "px-cloud.net",
		"pxchk.net", "perimeterx.net", "ddos-guard.net", "hcaptcha.com", "recaptcha.net", "kasada.io",
	}
	scriptPaths = []string{
		"/cdn-cgi/challenge-platform/", "/cdn-cgi/bm/", "/_sec/cp_challenge/", "/akam/", "/_bm/", "/_incapsula_resource",
		"/.well-known/vercel/security/", "/.within.website/", "/.well-known/ddos-guard/", "/_fs-ch-", "/recaptcha/api",
		"/recaptcha/enterprise", "/recaptcha/releases/",
	}
)

// isKasadaScript knows the sensor, p.js, by the two UUIDs that it lies under:
// the name alone is too common.
func isKasadaScript(path string) bool {
	const uuids = len("/00000000-0000-0000-0000-000000000000") * 2
	folder, isSensor := strings.CutSuffix(path, "/p.js")
	return strings.HasSuffix(path, "/ips.js") || isSensor && len(folder) >= uuids && strings.Count(folder[len(folder)-uuids:], "-") == 8
}

func (v *vendor) decides(header http.Header, redirectTo *url.URL) bool {
	for _, line := range header[v.header] {
		for value := range strings.SplitSeq(line, ",") {
			if slices.Contains(v.values, strings.ToLower(strings.TrimSpace(value))) {
				return true
			}
		}
	}
	return v.redirectPath != "" && redirectTo != nil && strings.Contains(strings.ToLower(redirectTo.Path), v.redirectPath)
}
