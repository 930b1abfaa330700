package document

import "strings"

// planeFourteen starts the UTF-8 form of every character from U+E0000 to U+E0FFF.
const planeFourteen = "\xf3\xa0"

// StripInvisible returns text without the characters that spell out a message
// which no screen shows: Unicode tag characters, and supplementary variation
// selectors other than the one that may follow an ideograph. Text that has
// none is returned as it is.
func StripInvisible(text string) string {
	if !strings.Contains(text, planeFourteen) {
		return text
	}
	var previous rune
	return strings.Map(func(r rune) rune {
		afterIdeograph := previous >= 0x3400 && previous <= 0xFAFF || previous >= 0x20000 && previous <= 0x3FFFF
		previous = r
		if r < 0xE0000 || r > 0xE0FFF || r >= 0xE0100 && r <= 0xE01EF && afterIdeograph {
			return r
		}
		return -1
	}, text)
}
