package dom

import (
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
	for _, r := range text {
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
	for i := range len(text) {
		if c := text[i]; c > ' ' {
			return c >= utf8.RuneSelf && strings.TrimSpace(text[i:]) == ""
		}
	}
	return true
}
