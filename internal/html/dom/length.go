package dom

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// LettersPerIdeograph is about how many letters it takes to say as much as one ideograph.
const LettersPerIdeograph = 3

// IsIdeograph reports whether r is a Chinese, Japanese or Korean character.
func IsIdeograph(r rune) bool { return r >= 0x3040 && r <= 0xd7af }

// TextLength measures text in letters, without its spaces, so that a sentence
// is about as long in every script.
func TextLength(text string) int {
	length := 0
	for _, r := range withoutIndent(text) {
		switch {
		case r < utf8.RuneSelf:
			if r > ' ' { // compiles to no branch, which spaces would mispredict
				length++
			}
		case unicode.IsSpace(r):
		case IsIdeograph(r):
			length += LettersPerIdeograph
		default:
			length++
		}
	}
	return length
}

// IsSpace reports whether text is empty or all white space.
func IsSpace(text string) bool {
	text = withoutIndent(text)
	return text == "" || text[0] >= utf8.RuneSelf && strings.TrimSpace(text) == ""
}

// TrimSpace is strings.TrimSpace for text nodes, most of which are only indentation.
func TrimSpace(text string) string {
	if IsSpace(text) {
		return ""
	}
	return strings.TrimSpace(text)
}

// withoutIndent cuts the ASCII spaces and controls off the start of text, eight at a time.
func withoutIndent(text string) string {
	const lift, tops = 0x5f5f5f5f5f5f5f5f, 0x8080808080808080
	for len(text) >= 8 {
		eight := binary.LittleEndian.Uint64([]byte(text[:8]))
		if above := (eight + lift | eight) & tops; above != 0 {
			return text[bits.TrailingZeros64(above)/8:]
		}
		text = text[8:]
	}
	for text != "" && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}
