package layout

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A marker is the bullet, number or letter that starts a list item.
type marker struct {
	length  int  // in bytes, with the space after it; 0 if there is none
	number  int  // of a numbered item, else 0
	certain bool // it cannot be the start of a wrapped line of prose
	letter  bool // as in "(a)", which Markdown has no list for
}

func markerOf(text string) marker {
	first, size := utf8.DecodeRuneInString(text)
	word, rest, _ := strings.Cut(text, " ")
	isSymbolFont := 0xF000 <= first && first <= 0xF0FF
	switch {
	case first > 0xFF && len(text) > size && (isSymbolFont || strings.ContainsRune("•◦▪▫●○■□‣⁃➢➤►▶❖❑◆➔✓✔・", first)):
		return marker{length: len(text) - len(strings.TrimLeft(text[size:], " ")), certain: true}
	case rest == "" || len(word) > 6:
		return marker{}
	case len(word) == size && strings.ContainsRune("-–*∗·", first):
		return marker{length: size + 1}
	case !strings.HasSuffix(word, ".") && !strings.HasSuffix(word, ")"):
		return marker{}
	}
	label := word[:len(word)-1]
	if number := wholeNumber(label); 0 < number && number < 1000 {
		return marker{length: len(word) + 1, number: number}
	}
	label = strings.TrimPrefix(label, "(")
	isLetter := len(label) == 1 && 'a' <= label[0] && label[0] <= 'z'
	if isLetter || wholeNumber(label) > 0 && len(label) < 3 || label != "" && strings.Trim(label, "ivx") == "" {
		return marker{length: len(word) + 1, letter: true}
	}
	return marker{}
}

// wholeNumber returns the value of a few digits, or 0.
func wholeNumber(digits string) int {
	value := 0
	for _, r := range digits {
		if !isDigit(r) {
			return 0
		}
		value = 10*value + int(r-'0')
	}
	return value
}

// isCaption reports whether text starts as "Table 3" or "Figure A.1" does.
func isCaption(text string) bool {
	word, rest, _ := strings.Cut(text, " ")
	names := []string{"table", "figure", "fig.", "exhibit", "chart", "tableau", "tabelle", "abbildung", "tabla", "figura", "tabella", "tabela"}
	if len(word) > len("abbildung") || !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, word) }) {
		return false
	}
	return strings.ContainsFunc(firstToken(rest), isDigit)
}
