// Package challenge recognises bot checks, login walls, consent walls and not-found
// notices, so that Okur can stop at them. Nothing here solves or avoids one.
package challenge

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/domain"
	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/internal/html/webpage"
)

// Kind says what stands between the reader and a page.
type Kind uint8

// The kinds of verdict.
const (
	None      Kind = iota // nothing does
	Challenge             // a bot check
	Login                 // a login wall
	Consent               // a consent wall
)

// A Verdict is the result of a test. The zero Verdict lets the read go on.
type Verdict struct {
	Kind Kind
	// Vendor names the maker of a Challenge, if it is known.
	Vendor string
}

// InHeaders tests a response to asked, at any status, before its body is read.
// redirectTo is the absolute address that it redirects to, or nil.
func InHeaders(asked *url.URL, header http.Header, redirectTo *url.URL) Verdict {
	for i := range vendors {
		if vendors[i].decides(header, redirectTo) {
			return Verdict{Challenge, vendors[i].name}
		}
	}
	if asked == nil || redirectTo == nil {
		return Verdict{}
	}
	return Verdict{Kind: wallAt(asked, redirectTo)}
}

// ByMarker tests a page, at any status, for the marks of a known vendor.
func ByMarker(page *webpage.Page) Verdict {
	if !page.Thin() {
		return Verdict{}
	}
	return vendorOf(observe(page).has)
}

// InHead is ByMarker for a page of which only the head was read, where a lack
// of text proves nothing.
func InHead(page *webpage.Page) Verdict {
	seen := observe(page)
	verdict := vendorOf(func(m marker) bool { return !m.noMount && seen.has(m) })
	// A longer title may be that of an article about bot checks.
	const bareTitle = 40
	if len(seen.title) <= bareTitle && dom.ContainsAny(seen.title, verificationPhrases...) {
		verdict.Kind = Challenge
	}
	return verdict
}

func vendorOf(holds func(marker) bool) Verdict {
	for i := range vendors {
		if slices.ContainsFunc(vendors[i].markers, holds) {
			return Verdict{Challenge, vendors[i].name}
		}
	}
	return Verdict{}
}

// InPage tests a page that was served without a refusing status for a login
// form in place of content, and for a challenge by an unknown vendor.
func InPage(page *webpage.Page, header http.Header) Verdict {
	if !page.Thin() {
		return Verdict{}
	}
	seen := observe(page)
	if isLoginForm(page, seen) {
		return Verdict{Kind: Login}
	}
	if seen.asksForVerification() || seen.isBareCaptcha() || seen.setsCookieAndLeaves() || setsCookieAndReloads(page, seen, header) {
		return Verdict{Kind: Challenge}
	}
	return Verdict{}
}

// IsVendorScript reports whether u belongs to a bot-detection product, be it a
// challenge, a CAPTCHA or a passive sensor.
func IsVendorScript(u *url.URL) bool {
	host, path := domain.Canonical(u.Hostname()), strings.ToLower(u.Path)
	return slices.ContainsFunc(scriptHosts, func(name string) bool { return domain.Covers(name, host) }) ||
		dom.ContainsAny(path, scriptPaths...) || isKasadaScript(path)
}
