package dom

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// ContinuesSentence reports whether text starts as only the rest of a sentence does.
func ContinuesSentence(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(text))
	return unicode.IsLower(first) || strings.ContainsRune(",.;)", first)
}
