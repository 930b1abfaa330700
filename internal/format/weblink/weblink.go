// Package weblink decides which of a page's or file's links are passed on.
package weblink

import (
	"net/url"
	"strings"
)

// Clean returns an address on the web or of a mailbox, and "" for any other,
// such as a script or a path on the author's disk.
func Clean(target string) string {
	address, err := url.Parse(strings.TrimSpace(target))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" && address.Scheme != "mailto" {
		return ""
	}
	return address.String()
}

// Resolve returns the absolute http or https URL for reference, or nil if there
// is none or reference is longer than maxBytes. The base may be nil.
func Resolve(base *url.URL, reference string, maxBytes int) *url.URL {
	reference = strings.TrimSpace(reference)
	if reference == "" || len(reference) > maxBytes {
		return nil
	}
	address, err := url.Parse(reference)
	if err != nil {
		return nil
	}
	if base != nil {
		address = base.ResolveReference(address)
	} else if address.Scheme == "" {
		address.Scheme = "https" // for //host/path
	}
	if address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil
	}
	return address
}
