// Package weblink decides which of a file's links are passed on.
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
