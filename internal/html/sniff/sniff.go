// Package sniff recognises HTML, and its encoding, in text that is not parsed yet.
package sniff

import (
	"regexp"
	"strings"
)

var (
	pageStart = regexp.MustCompile(`(?is)^(\s|\x{FEFF}|<!--.*?-->|<\?[^>]*>)*<(!doctype\s+html|html|head|body)[\s>]`)
	commonTag = regexp.MustCompile(`(?i)</(a|div|h[1-6]|li|p|pre|span|td)>|` +
		`^\s*<(article|header|img|link|main|meta|nav|ol|section|span|ul)[\s>]`)
	metaCharset = regexp.MustCompile(`(?i)<meta\s[^>]*charset\s*=["'\s]*([\w:.-]+)`)
)

// IsPage reports whether text begins as a whole HTML document does.
func IsPage(text string) bool { return pageStart.MatchString(text) }

// HasTags reports whether text has tags that are common in HTML and rare in other XML.
func HasTags(text string) bool { return commonTag.MatchString(text) }

// HasCode reports whether text has an element whose lines may look like those of another format.
func HasCode(text string) bool {
	return strings.Contains(text, "<pre") || strings.Contains(text, "<script")
}

// Charset returns the encoding that a meta element names, or "". Unlike
// package charset, it looks past the first 1,024 bytes, as browsers do.
func Charset(body []byte) string {
	if label := metaCharset.FindSubmatch(body); label != nil {
		return string(label[1])
	}
	return ""
}
