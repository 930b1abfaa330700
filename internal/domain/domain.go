// Package domain reads domain names as people type them and matches hosts against them.
package domain

import (
	"errors"
	"iter"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

const maxLength = 253

var errNotADomain = errors.New("not a domain or an IP address; write it like example.org")

// Site returns the domain that stands for a whole site: Parse without "www.".
// That label stays where the rest is a public suffix, as www.gov.uk is one site among many.
func Site(typed string) (string, error) {
	name, err := Parse(typed)
	if rest, ok := strings.CutPrefix(name, "www."); ok {
		if suffix, _ := publicsuffix.PublicSuffix(rest); suffix != rest {
			return rest, nil
		}
	}
	return name, err
}

// Parse returns the host that typed names, in the form of Canonical. It takes a
// host, an IP address or a URL, with or without a leading "*." or ".".
func Parse(typed string) (string, error) {
	authority := strings.TrimSpace(typed)
	if scheme, rest, ok := strings.Cut(authority, "//"); ok && !strings.ContainsAny(scheme, "./") {
		authority = rest
	}
	if end := strings.IndexAny(authority, `/\?#`); end >= 0 {
		authority = authority[:end]
	}
	authority = strings.TrimPrefix(strings.TrimPrefix(authority, "*."), ".")
	if _, err := netip.ParseAddr(authority); err == nil {
		return Canonical(authority), nil
	}
	u, err := url.Parse("//" + authority)
	if err != nil {
		return "", errNotADomain
	}
	name := Canonical(u.Hostname())
	if !IsAddress(name) && !isName(name) {
		return "", errNotADomain
	}
	return name, nil
}

func isName(name string) bool {
	const alphabet = "abcdefghijklmnopqrstuvwxyz0123456789-_"
	for label := range strings.SplitSeq(name, ".") {
		if label == "" || strings.Trim(label, alphabet) != "" {
			return false
		}
	}
	return len(name) <= maxLength
}

// IsAddress reports whether a canonical host is an IP address.
func IsAddress(host string) bool {
	// Most names end in a letter, and ParseAddr's error would cost an allocation.
	if host == "" || host[len(host)-1] > '9' && !strings.Contains(host, ":") {
		return false
	}
	_, err := netip.ParseAddr(host)
	return err == nil
}

// Canonical gives every spelling of a host without a port one form: lower case,
// punycode and no final dot, or an IP address in its shortest form.
func Canonical(host string) string {
	if strings.ContainsFunc(host, func(r rune) bool { return r > '~' }) {
		if ascii, err := idna.Lookup.ToASCII(host); err == nil {
			host = ascii
		}
	}
	if strings.Contains(host, ":") {
		if address, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
			return address.Unmap().WithZone("").String()
		}
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

// Lineage yields a canonical host and then each domain above it. An IP address has none above it.
func Lineage(host string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name, more := host, true; more && yield(name) && !IsAddress(host); {
			_, name, more = strings.Cut(name, ".")
		}
	}
}

// Covers reports whether a canonical host is name or lies under it.
func Covers(name, host string) bool {
	for above := range Lineage(host) {
		if above == name {
			return true
		}
	}
	return false
}
