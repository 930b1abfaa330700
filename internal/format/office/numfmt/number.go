package numfmt

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

func (t token) isDigit() bool { return t.code == "0" || t.code == "#" || t.code == "?" }

func countDigits(tokens []token) int {
	count := 0
	for _, t := range tokens {
		if t.isDigit() {
			count++
		}
	}
	return count
}

// number shows a value that is not negative.
func (s *section) number(value float64) string {
	tokens := s.tokens
	if slash := indexOf(tokens, "/"); slash > 0 && tokens[slash-1].isDigit() {
		return fraction(tokens, slash, value)
	}
	if e := indexOf(tokens, "e"); e >= 0 {
		return scientific(tokens[:e], tokens[e].text, tokens[e+1:], value)
	}
	return decimal(tokens, value)
}

func splitAtPoint(tokens []token) (whole, decimals []token) {
	if point := indexOf(tokens, "."); point >= 0 {
		return tokens[:point], tokens[point+1:]
	}
	return tokens, nil
}

func decimal(tokens []token, value float64) string {
	if countDigits(tokens) == 0 {
		var text strings.Builder
		for _, t := range tokens {
			if t.code == "general" || t.code == "@" {
				t.text = general(value)
			}
			text.WriteString(t.text)
		}
		return text.String()
	}
	value, grouped := scale(tokens, value)
	whole, decimals := splitAtPoint(tokens)
	before, after, _ := strings.Cut(rounded(value, countDigits(decimals)), ".")
	return fillWhole(whole, strings.TrimLeft(before, "0"), grouped) + fillDecimals(decimals, strings.TrimRight(after, "0"))
}

// scale applies percent signs, and the commas after the last digit, which stand for thousands.
func scale(tokens []token, value float64) (scaled float64, grouped bool) {
	afterDigit := false
	for i, t := range tokens {
		switch {
		case t.code == "%":
			value *= 100
		case t.code != "," || !afterDigit:
		case i+1 < len(tokens) && tokens[i+1].isDigit():
			grouped = true
		default:
			value /= 1000
		}
		afterDigit = t.isDigit() || afterDigit && t.code == ","
	}
	return value, grouped
}

// rounded takes halves up, by the decimal value: 1.005 is stored as a little less.
func rounded(value float64, places int) string {
	if power := math.Pow10(places); value*power < 1e14 {
		value = math.Round(value*power*(1+1e-15)) / power
	}
	return strconv.FormatFloat(value, 'f', places, 64)
}

// fillWhole sets digits into their places from the right. The first place takes all that are left.
func fillWhole(tokens []token, digits string, grouped bool) string {
	first := slices.IndexFunc(tokens, token.isDigit)
	var reversed []byte
	count := 0
	put := func(digit byte) {
		if grouped && count > 0 && count%3 == 0 {
			reversed = append(reversed, ',')
		}
		reversed, count = append(reversed, digit), count+1
	}
	take := func(most int) {
		for ; most > 0 && digits != ""; most, digits = most-1, digits[:len(digits)-1] {
			put(digits[len(digits)-1])
		}
	}
	if first < 0 {
		take(len(digits))
	}
	for i, t := range slices.Backward(tokens) {
		switch {
		case i == first && digits != "":
			take(len(digits))
		case t.isDigit() && digits != "":
			take(1)
		case t.code == "0":
			put('0')
		case !t.isDigit() && t.code != ",":
			for k := len(t.text) - 1; k >= 0; k-- {
				reversed = append(reversed, t.text[k])
			}
		}
	}
	slices.Reverse(reversed)
	return string(reversed)
}

func fillDecimals(tokens []token, digits string) string {
	var text []byte
	point := "."
	for _, t := range tokens {
		switch {
		case t.isDigit() && digits != "":
			text, point, digits = append(append(text, point...), digits[0]), "", digits[1:]
		case t.code == "0":
			text, point = append(append(text, point...), '0'), ""
		case !t.isDigit() && t.code != ",":
			text = append(text, t.text...)
		}
	}
	return string(text)
}

func scientific(mantissa []token, sign string, power []token, value float64) string {
	whole, decimals := splitAtPoint(mantissa)
	step, exponent := max(1, countDigits(whole)), 0 // "##0.0E+0" goes by thousands
	if value != 0 {
		exponent = step * int(math.Floor(math.Log10(value)/float64(step)))
		if before, _, _ := strings.Cut(rounded(value/math.Pow10(exponent), countDigits(decimals)), "."); len(before) > step {
			exponent += step
		}
	}
	if exponent < 0 {
		sign = "-"
	} else if sign == "-" {
		sign = ""
	}
	return decimal(mantissa, value/math.Pow10(exponent)) + "E" + sign + decimal(power, math.Abs(float64(exponent)))
}

func fraction(tokens []token, slash int, value float64) string {
	start, end := slash, slash+1
	for start > 0 && tokens[start-1].isDigit() {
		start--
	}
	var below strings.Builder
	for ; end < len(tokens) && len(tokens[end].text) == 1 && strings.ContainsAny(tokens[end].text, "0123456789#?"); end++ {
		below.WriteString(tokens[end].text)
	}
	whole := 0.0
	if countDigits(tokens[:start]) > 0 {
		whole = math.Floor(value)
	}
	denominator, _ := strconv.ParseFloat(below.String(), 64)
	if denominator == 0 {
		denominator = bestDenominator(value-whole, min(below.Len(), 3))
	}
	numerator, unit := math.Round((value-whole)*denominator), decimal(tokens[end:], 0)
	if numerator == 0 || numerator == denominator {
		return general(whole+numerator/denominator) + unit
	}
	return fmt.Sprintf("%s%.0f/%.0f%s", decimal(tokens[:start], whole), numerator, denominator, unit)
}

// bestDenominator follows a continued fraction for as long as its denominators fit.
func bestDenominator(value float64, digits int) float64 {
	previous, best := 0.0, 1.0
	for rest := value - math.Floor(value); rest > 1e-9; {
		term := math.Floor(1/rest + 1e-9)
		next := term*best + previous
		if next >= math.Pow10(digits) {
			break
		}
		previous, best, rest = best, next, 1/rest-term
	}
	return best
}
