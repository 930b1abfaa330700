// Package charsets turns the bytes of a page or text file into UTF-8.
package charsets

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const (
	byteOrderMark = "\uFEFF"
	// searchBytes is how far into a body its encoding is looked for.
	searchBytes = 256 << 10
	// minConfidence, of 100, is where chardet's answers stop being chance.
	minConfidence = 20
)

// Decode returns body as valid UTF-8 without a byte order mark. The body may be
// cut anywhere, and contentType may be empty or wrong.
func Decode(body []byte, contentType string) string {
	text := bytes.TrimPrefix(body, []byte(byteOrderMark))
	declared, name, _ := charset.DetermineEncoding(body, contentType)
	// Text in a legacy encoding is next to never valid UTF-8, so the bytes
	// outrank a label, but for the encodings that are made of ASCII bytes.
	if !strings.HasPrefix(name, "utf-16") && name != "iso-2022-jp" {
		if whole := withoutCutRune(text); utf8.Valid(whole) && (len(whole) == len(text) || name == "utf-8" || !isASCII(whole)) {
			return string(whole)
		}
		if len(text) == len(body) {
			declared = legacyEncoding(body[:min(len(body), searchBytes)], contentType)
		}
	}
	// These decoders replace bad bytes; they do not fail.
	text, _ = declared.NewDecoder().Bytes(text)
	return strings.TrimPrefix(string(text), byteOrderMark)
}

// legacyEncoding returns the encoding of a body that is not valid UTF-8.
func legacyEncoding(body []byte, contentType string) encoding.Encoding {
	inHeader, name, stated := charset.DetermineEncoding(nil, contentType)
	if stated && name != "utf-8" {
		return inHeader
	}
	guesses, _ := chardet.NewHtmlDetector().DetectAll(body) // no guess is an answer too
	// Equal guesses come in any order, and the same bytes must give the same text.
	// Shift_JIS goes before GB18030, which would take any bytes.
	slices.SortFunc(guesses, func(a, b chardet.Result) int {
		return cmp.Or(b.Confidence-a.Confidence, cmp.Compare(b.Charset, a.Charset))
	})
	if inMeta := metaEncoding(body); inMeta != nil && !hasUTF8(guesses) {
		return inMeta
	}
	if stated || hasUTF8(guesses) {
		return unicode.UTF8
	}
	for _, guess := range guesses {
		if guess.Confidence < minConfidence && fits(charmap.Windows1252, body) {
			break
		}
		if guessed, _ := charset.Lookup(strings.Replace(guess.Charset, "GB-", "GB", 1)); guessed != nil && fits(guessed, body) {
			return guessed
		}
	}
	return charmap.Windows1252
}

// fits reports whether every character of body exists in e, but for a last one that is cut.
func fits(e encoding.Encoding, body []byte) bool {
	text, _ := e.NewDecoder().Bytes(body)
	return !bytes.ContainsRune(bytes.TrimSuffix(text, []byte("\uFFFD")), utf8.RuneError)
}

// metaEncoding returns the encoding that a meta tag names, or nil. The library
// reads only 1,024 bytes, so it is shown one tag at a time.
func metaEncoding(body []byte) encoding.Encoding {
	for tag := range bytes.SplitAfterSeq(body, []byte(">")) {
		tag = tag[max(0, bytes.LastIndexByte(tag, '<')):]
		if len(tag) < len("<meta") || !bytes.EqualFold(tag[:len("<meta")], []byte("<meta")) {
			continue
		}
		if named, _, _ := charset.DetermineEncoding(tag, ""); named != charmap.Windows1252 && named != encoding.Nop {
			return named
		}
	}
	return nil
}

func hasUTF8(guesses []chardet.Result) bool {
	for _, guess := range guesses {
		if guess.Charset == "UTF-8" && guess.Confidence >= minConfidence {
			return true
		}
	}
	return false
}

// withoutCutRune drops the first bytes of a character from the end of text.
func withoutCutRune(text []byte) []byte {
	for i := len(text) - 1; i >= 0 && i > len(text)-utf8.UTFMax; i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRune(text[i:]) {
			return text[:i]
		}
	}
	return text
}

func isASCII(text []byte) bool {
	return utf8.RuneCount(text) == len(text)
}
