// Package charsets turns the bytes of a page or text file into UTF-8.
package charsets

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/okur-reader/okur/internal/html/sniff"
)

const (
	// searchBytes is how far into a body its encoding is looked for.
	searchBytes = 256 << 10
	// minConfidence, of 100, is where chardet's answers stop being chance.
	minConfidence = 20
)

// Decode returns body as valid UTF-8 without a byte order mark. The body may be
// cut anywhere, and contentType may be empty or wrong. The text may share body's
// memory, so body must not change afterwards.
func Decode(body []byte, contentType string) string {
	_, name, stated := charset.DetermineEncoding(body, contentType)
	switch {
	case strings.HasPrefix(name, "utf-16"), name == "iso-2022-jp": // their bytes can pass for UTF-8
	case utf8.Valid(body): // as those of other encodings next to never do
		return strings.TrimPrefix(unsafe.String(unsafe.SliceData(body), len(body)), "\uFEFF")
	case !stated || name == "utf-8":
		name = guess(body[:min(len(body), searchBytes)], stated)
	}
	return decode(body, name)
}

// DecodedBytes returns the most bytes that Decode can make of body.
func DecodedBytes(body []byte) int {
	size := len(body)
	if !utf8.Valid(body) {
		for _, c := range body {
			size += 2 * int(c>>7)
		}
	}
	return size
}

// guess names the encoding of a body that is not valid UTF-8.
func guess(body []byte, saidUTF8 bool) string {
	guesses, _ := chardet.NewHtmlDetector().DetectAll(body)
	guesses = append(guesses, chardet.Result{Charset: "windows-1252", Confidence: minConfidence})
	if slices.ContainsFunc(guesses, func(g chardet.Result) bool { return g.Charset == "UTF-8" && g.Confidence > minConfidence }) {
		return "utf-8"
	}
	if _, name := charset.Lookup(sniff.Charset(body)); name != "" && !strings.HasPrefix(name, "utf-16") {
		return name
	}
	if saidUTF8 {
		return "utf-8"
	}
	// Equal guesses come in any order, and the same bytes must give the same text.
	slices.SortFunc(guesses, func(a, b chardet.Result) int {
		return cmp.Or(b.Confidence-a.Confidence, cmp.Compare(b.Charset, a.Charset))
	})
	for _, g := range guesses {
		if e, name := charset.Lookup(g.Charset); e != nil && !strings.Contains(decode(body, name), "\uFFFD") {
			return name
		}
	}
	return "windows-1252"
}

// decode replaces bad bytes, and drops a last character that is cut.
func decode(body []byte, name string) string {
	encoding, _ := charset.Lookup(name)
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), body)
	return strings.TrimRight(strings.ToValidUTF8(string(text), "\uFFFD"), "\uFFFD")
}
