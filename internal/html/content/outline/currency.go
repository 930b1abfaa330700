package outline

import (
	"strings"
	"unicode"
)

// namesCurrency reports whether a short text has a currency that is written in
// letters, as in "EUR 12" or "480 TL".
func namesCurrency(text string) bool {
	const longestPrice = 40
	if len(text) > longestPrice {
		return false
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch word {
		case "USD", "EUR", "GBP", "CHF", "CAD", "AUD", "NZD", "JPY", "CNY", "INR", "BRL", "MXN", "SEK", "NOK", "DKK", "PLN", "CZK", "HUF",
			"TRY", "AED", "SAR", "TL", "kr", "zł", "Kč", "Ft", "lei", "Rs", "Rp", "лв", "руб", "грн", "円", "元", "원":
			return true
		}
	}
	return false
}
