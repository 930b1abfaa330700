package webpage

import (
	"net/url"
	"strconv"
	"strings"
)

const (
	// maxRefreshSeconds is the longest wait after which a refresh is a redirect.
	maxRefreshSeconds = 5
	// maxReloadSeconds is the longest that a bot check keeps a visitor waiting. A
	// slower reload keeps a live page fresh.
	maxReloadSeconds = 20
)

// Refresh returns where the page redirects to, given its Refresh header (which
// may be empty). Ordinary articles refresh too, so only a thin page that goes
// to another address within five seconds counts.
func (p *Page) Refresh(header string) (target *url.URL, ok bool) {
	for _, value := range []string{header, p.refresh} {
		seconds, reference, valid := parseRefresh(value)
		if !valid || seconds > maxRefreshSeconds {
			continue
		}
		if target := p.Resolve(reference); target != nil && !p.isOwn(target) && p.Thin() {
			return target, true
		}
	}
	return nil, false
}

// Reloads reports whether the Refresh header or a thin page's meta refresh asks
// for the page's own address again at once.
func (p *Page) Reloads(header string) bool {
	for _, value := range []string{header, p.refresh} {
		if seconds, reference, valid := parseRefresh(value); valid && seconds <= maxReloadSeconds && (reference == "" || p.isOwn(p.Resolve(reference))) {
			return true
		}
	}
	return false
}

// metaRefresh returns the content of the page's first meta refresh, or "".
func (p *Page) metaRefresh() string {
	var elements Elements
	elements.collect(p.Root)
	return elements.Pragma("refresh")
}

func (p *Page) isOwn(target *url.URL) bool {
	return target != nil && p.URL != nil && target.Scheme == p.URL.Scheme &&
		strings.EqualFold(target.Host, p.URL.Host) && target.RequestURI() == p.URL.RequestURI()
}

// parseRefresh reads a value such as "0; url='/next'" as the HTML standard's
// declarative refresh steps do.
func parseRefresh(value string) (seconds int, reference string, ok bool) {
	value = strings.TrimSpace(value)
	rest := strings.TrimLeft(value, "0123456789.")
	if rest == value || rest != "" && !strings.ContainsAny(rest[:1], ";, \t\n") {
		return 0, "", false
	}
	whole, _, _ := strings.Cut(value[:len(value)-len(rest)], ".")
	seconds, _ = strconv.Atoi(whole) // 0 if empty, the largest int on overflow
	reference = strings.TrimLeft(rest, ";, \t\n")
	if key, after, found := strings.Cut(reference, "="); found && strings.EqualFold(strings.TrimSpace(key), "url") {
		reference = strings.TrimSpace(after)
	}
	if reference != "" && (reference[0] == '"' || reference[0] == '\'') {
		reference, _, _ = strings.Cut(reference[1:], reference[:1])
	}
	return seconds, reference, true
}
