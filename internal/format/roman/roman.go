// Package roman writes the numerals that label list items.
package roman

import "strings"

// Lower returns a number from 1 to 3999 as a lower-case Roman numeral.
func Lower(number int) string {
	signs := [...]string{"m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"}
	var numeral strings.Builder
	for i, value := range [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		for ; number >= value; number -= value {
			numeral.WriteString(signs[i])
		}
	}
	return numeral.String()
}
